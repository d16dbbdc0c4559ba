"""Every task, by name. A file with `evaluate(space, own)` and a line here put one on the page and in `dewe eval`."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from dewe_core.errors import require_choice

if TYPE_CHECKING:
    from dewe_core.evaluation.task import OwnFiles, Result
    from dewe_core.space.space import Space


@dataclass(frozen=True)
class Task:
    label: str
    about: str
    module: str
    data_set: str = ""
    """The benchmark in the catalog that it needs."""
    own_files: str = ""
    """The field of `OwnFiles` that it reads."""


TASKS = {
    "reverse-dictionary": Task(
        "Reverse dictionary",
        "Where the right term ranks for a description. Ties and missing terms count against the model.",
        "reverse_dictionary",
        own_files="descriptions",
    ),
    "similarity": Task(
        "Word similarity",
        "How well cosines agree with people's ratings of word pairs, by Spearman's rho.",
        "similarity",
        "word-similarity",
        own_files="pairs",
    ),
    "link-prediction": Task(
        "Link prediction",
        "Whether the documents nearest to one are those that link to it. As in the paper, the links were seen "
        "in training.",
        "link_prediction",
    ),
    "classification": Task(
        "Classification",
        "How well logistic regression tells a document's first category from its vector, over 10 folds.",
        "classification",
    ),
    "analogy": Task(
        "Analogy",
        "How often b - a + c is nearest to the fourth word, of the questions whose words are all known.",
        "analogy",
        "analogy",
    ),
    "categorization": Task(
        "Categorization",
        "How purely k-means sorts concepts such as dog and hammer into their categories.",
        "categorization",
        "categorization",
    ),
    "phrase-similarity": Task(
        "Phrase similarity",
        "How well the cosines of composed two-word phrases agree with each person's ratings, by Spearman's rho.",
        "phrase_similarity",
        "phrase-similarity",
    ),
}


def evaluate(space: "Space", task: str, own: "OwnFiles | None" = None) -> "Result":
    from dewe_core.evaluation.task import OwnFiles

    module = import_module(f"{__package__}.{TASKS[require_choice('task', task, TASKS)].module}")
    return module.evaluate(space, own or OwnFiles())
