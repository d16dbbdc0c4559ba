"""The paper's claims, and the rule that judges them."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from dewe_core.arrays import Floats
from dewe_core.evaluation.paper.experiments import (
    CLASSES,
    LINKS,
    SEEN_FREQUENT,
    SIMILARITY,
    UNSEEN,
    Cell,
    Measured,
    among,
)

HOLDS, WITHIN_NOISE, FAILS, UNTESTABLE = "holds", "within noise", "does not hold", "not testable on this corpus"
LEAST_COVERAGE, FEWEST_QUESTIONS = 0.5, 30

RULE = (
    "A claim holds if the mean difference is in its favor by more than the noise, and does not hold if it is against "
    "it by more. The noise is a 95% margin that adds, in quadrature, the spread between seeds and the spread between "
    f"questions, both paired. A claim is not testable with under {FEWEST_QUESTIONS} questions, or if the vocabulary "
    f"covers under {LEAST_COVERAGE:.0%} of them."
)


@dataclass(frozen=True)
class Claim:
    text: str
    cell: Cell
    beats: str | float
    """What the row is claimed to beat: another row of the same table, or a number."""


@dataclass(frozen=True)
class Verdict:
    claim: str
    verdict: str
    difference: float | None = None
    noise: float | None = None


_SEEN, _UNSEEN = among(SEEN_FREQUENT, "entries"), among(UNSEEN, "entries")
_TOP = "accuracy@10"

CLAIMS = [
    *(
        Claim(f"DEWE beats skip-gram on {test}", Cell(SIMILARITY, "DEWE", test), "Skip-gram")
        for test in ("MEN", "MTurk-771", "YP-130", "SimLex-999")
    ),
    Claim("DEWE beats GloVe on MEN", Cell(SIMILARITY, "DEWE", "MEN"), "GloVe"),
    Claim("GloVe beats skip-gram on WS-353", Cell(SIMILARITY, "GloVe", "WS-353"), "Skip-gram"),
    Claim("DEWE beats skip-gram on seen definitions", Cell(_SEEN, "DEWE+tfidf", _TOP), "Skip add+tfidf"),
    Claim("DEWE reaches 90% on seen definitions", Cell(_SEEN, "DEWE+tfidf", _TOP), 0.9),
    Claim(
        "DEWE without TF-IDF beats skip-gram with it, on seen definitions", Cell(_SEEN, "DEWE", _TOP), "Skip add+tfidf"
    ),
    Claim("DEWE beats skip-gram on unseen descriptions", Cell(_UNSEEN, "DEWE+tfidf", _TOP), "Skip add+tfidf"),
    Claim("DEWE reaches 35% on unseen descriptions", Cell(_UNSEEN, "DEWE+tfidf", _TOP), 0.35),
    Claim("TF-IDF weights help DEWE on unseen descriptions", Cell(_UNSEEN, "DEWE+tfidf", _TOP), "DEWE"),
    Claim("Adding words beats multiplying them", Cell(_UNSEEN, "Skip add", _TOP), "Skip mult"),
    Claim("DEWE beats skip-gram at link prediction", Cell(LINKS, "DEWE+tfidf", "MAP@10"), "Skip add+tfidf"),
    Claim("DEWE beats Paragraph Vector at link prediction", Cell(LINKS, "DEWE+tfidf", "MAP@10"), "PV"),
    Claim("DEWE beats skip-gram at classification", Cell(CLASSES, "DEWE+tfidf", "micro F1"), "Skip add+tfidf"),
    Claim("DEWE beats Paragraph Vector at classification", Cell(CLASSES, "DEWE+tfidf", "micro F1"), "PV"),
    *(
        Claim(
            f"With none of our additions, DEWE beats skip-gram on {name}",
            Cell(table, "DEWE+tfidf, literal", _TOP),
            "Skip add+tfidf, literal",
        )
        for name, table in (("seen definitions", _SEEN), ("unseen descriptions", _UNSEEN))
    ),
    Claim(
        "Our question: Eq. 5 beats mere averaging on unseen descriptions",
        Cell(_UNSEEN, "DEWE+tfidf", _TOP),
        "Averaged (control)",
    ),
]


def judge(claim: Claim, by_seed: list[dict[Cell, Measured]]) -> Verdict:
    differences: list[Floats] = []
    for cells in by_seed:
        ours = cells.get(claim.cell)
        if ours is None or ours.items is None or ours.coverage < LEAST_COVERAGE or len(ours.items) < FEWEST_QUESTIONS:
            return Verdict(claim.text, UNTESTABLE)
        if isinstance(claim.beats, str):
            rival = cells.get(claim.cell._replace(row=claim.beats))
            if rival is None or rival.items is None:
                return Verdict(claim.text, UNTESTABLE)
            differences.append(ours.items - rival.items)
        else:
            differences.append(ours.items - claim.beats)

    seeds = np.mean(differences, axis=1)
    between_seeds = stats.t.ppf(0.975, len(seeds) - 1) * stats.sem(seeds) if len(seeds) > 1 else 0
    noise = float(np.hypot(between_seeds, 1.96 * stats.sem(np.mean(differences, axis=0))))
    difference = float(seeds.mean())
    verdict = HOLDS if difference > noise else FAILS if difference < -noise else WITHIN_NOISE
    return Verdict(claim.text, verdict, difference, noise)
