"""A reproduction report, for people."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dewe_core.evaluation.paper.claims import RULE
from dewe_core.evaluation.paper.experiments import SIMILARITY

_NOTES = """\
- **Literal** rows turn off all our additions: subsampling, centering, keeping rare entries and the extra definition
  steps. They have fewer entries to choose from, and a description of an entry that they dropped is a miss.
- **Averaged** is a control that the paper lacks, and **DEWE+** is our own model, here at the paper's settings.
- GloVe is not centered. Its vectors for rare terms are short, so centering would make them nearly all alike.
- A tie counts against a model. A missing target, or a description with no known word, ranks after every candidate.
- The paper's medians in Table 4 cannot all be right: one is 112, though 67% of those ranks are within 100. Its "rank
  variance" is a standard deviation.
- The links that are predicted were seen in training, as in the paper. MAP@10 divides by the smaller of 10 and the
  number of right answers. The paper defines neither this nor its classifier, which here is logistic regression.
- The paper's corpus was 21,234 Wikipedia pages on computer science, so compare differences between rows, not levels."""


def as_markdown(report: dict[str, Any]) -> str:
    return "\n\n".join(_sections(report)) + "\n"


def verdict_rows(report: dict[str, Any]) -> list[tuple[str, str, str]]:
    return [
        (
            each["claim"],
            each["verdict"],
            "" if each["noise"] is None else f"{each['difference']:+.3f} ± {each['noise']:.3f}",
        )
        for each in report["verdicts"]
    ]


def _sections(report: dict[str, Any]) -> Iterator[str]:
    corpus, sets = report["corpus"], report["description_sets"]
    yield f"# The paper, reproduced on {_text(corpus['name'])}"
    yield (
        f"Written by `dewe reproduce` in {report['seconds']} s on {report['settings']['threads']} threads. "
        f"The corpus has {corpus['entries']:,} entries and {corpus['tokens']:,} tokens, and the vocabulary "
        f"{corpus['vocabulary']:,} terms. Every model has the paper's settings. A cell gives the mean over "
        f"{report['seeds']} seeds ± their standard deviation, and then the paper's figure in brackets. "
        "Unseen descriptions: "
        + (", ".join(f"{_text(name)} ({count})" for name, count in sets.items()) or "none")
        + "."
    )
    yield from (f"Not run: {task}. {_text(reason)}" for task, reason in report["skipped"].items())
    yield "## Verdicts"
    yield _grid(["Claim", "Verdict", "Difference ± noise"], verdict_rows(report))
    yield RULE
    sections = {
        "Table 1: nearest neighbors": _examples(report["neighbors"]),
        "Table 5: answers": _examples(report["answers"]),
    }
    sections |= {name: _figures(name, rows) for name, rows in report["tables"].items()}
    for name, grid in sorted(sections.items(), key=lambda section: section[0].split(":")[0]):
        yield f"## {name}\n\n{grid}"
    yield f"## Notes\n\n{_NOTES}"


def _figures(name: str, rows: dict[str, Any]) -> str:
    first = next(iter(rows.values()))
    lines = [[row, *(_figure(cells.get(column), "rank" in column) for column in first)] for row, cells in rows.items()]
    if name == SIMILARITY:
        lines.append(["*Pairs covered*", *(f"{cell['coverage']:.0%}" for cell in first.values())])
    return _grid(["", *first], lines)


def _figure(cell: dict[str, Any] | None, is_rank: bool) -> str:
    if cell is None:
        return ""
    form = ",.0f" if is_rank else ".3f"
    spread = "" if cell["spread"] is None else f" ± {cell['spread']:{form}}"
    return f"{cell['mean']:{form}}{spread}" + ("" if cell["paper"] is None else f" [{cell['paper']:{form}}]")


def _examples(rows: list[dict[str, Any]]) -> str:
    lines, last = [], None
    for row in rows:
        probe = _text(row["probe"]) + (f" (in place of {row['replaces']})" if row["replaces"] else "")
        paper = "" if row["replaces"] else _text(", ".join(row["paper"]))
        lines.append(["" if probe == last else probe, row["row"], _text("; ".join(row["ours"])), paper])
        last = probe
    return _grid(["Probe", "Model", "Ours, first seed", "The paper's"], lines)


def _grid(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|$&~]", r"\\\g<0>", " ".join(text.split()))
