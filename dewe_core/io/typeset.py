"""Tables as Markdown or LaTeX. Every cell is escaped, so users' text stays text."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|$&~]")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "−": "$-$"}
    # At the start of a row, these two would be read as part of the line break before it.
    | {"[": "{[}", "*": "{*}"}
)


def markdown(table: pd.DataFrame) -> str:
    header, *body = [[_MARKDOWN.sub(r"\\\g<0>", cell) for cell in row] for row in _cells(table)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *body])


def latex(table: pd.DataFrame) -> str:
    """A `tabular` with the rules of the booktabs package."""
    header, *body = [" & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in _cells(table)]
    columns = "".join("r" if kind.kind in "iuf" else "l" for kind in table.dtypes)
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *body, r"\bottomrule"]
    return "\n".join([*lines, r"\end{tabular}", ""])


def number(value: float) -> str:
    return f"{value:,.3f}" if abs(value) < 100 else f"{value:,.0f}"


def _cells(table: pd.DataFrame) -> list[list[str]]:
    rows: list[Any] = [table.columns, *table.astype(object).where(table.notna(), "").itertuples(index=False)]
    return [[number(cell) if isinstance(cell, float) else " ".join(str(cell).split()) for cell in row] for row in rows]
