"""Every task, by name. A task needs a file with `evaluate(space, own)` and an entry here."""

from collections.abc import Sequence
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
    like_for_like: str = "for_words"
    """The function in space/like_for_like.py that makes several runs comparable for this task."""

    @property
    def equal_terms(self) -> str:
        return {
            "for_words": "A word counts only if every run has a vector for it.",
            "for_questions": "A word counts only if every run has it. If a run never saw it in text, that is a miss.",
            "for_lookups": "All the runs choose among the entries that they share.",
            "for_documents": "All the runs use the first run's entries.",
        }[self.like_for_like]


TASKS = {
    "reverse-dictionary": Task(
        "Reverse dictionary",
        "Where the right term ranks for a description. Ties and missing terms count against the model.",
        "reverse_dictionary",
        own_files="descriptions",
        like_for_like="for_lookups",
    ),
    "similarity": Task(
        "Word similarity",
        "How well cosines agree with people's ratings of word pairs, by Spearman's rho.",
        "word_similarity",
        "word-similarity",
        own_files="pairs",
    ),
    "link-prediction": Task(
        "Link prediction",
        "Whether the documents nearest to one are those that link to it. As in the paper, the links were seen "
        "in training.",
        "link_prediction",
        like_for_like="for_documents",
    ),
    "classification": Task(
        "Classification",
        "How well logistic regression tells a document's first category from its vector, over 10 folds.",
        "classification",
        like_for_like="for_documents",
    ),
    "analogy": Task(
        "Analogy",
        "How often b - a + c is nearest to the fourth word, among the questions whose words are all known.",
        "analogy",
        "analogy",
        like_for_like="for_questions",
    ),
    "categorization": Task(
        "Categorization",
        "The purity of the clusters that k-means finds for concepts such as dog and hammer.",
        "categorization",
        "categorization",
        like_for_like="for_questions",
    ),
    "phrase-similarity": Task(
        "Phrase similarity",
        "How well the cosines of composed two-word phrases agree with each person's ratings, by Spearman's rho.",
        "phrase_similarity",
        "phrase-similarity",
    ),
}


def evaluate(space: Space, task: str, own: OwnFiles | None = None, among: Sequence[Space] = ()) -> Result:
    """Score a space on a task.

    `among` has all the runs of a comparison, this one included, so that all get the same questions.

    >>> import dewe_core as dewe
    >>> corpus = dewe.load_corpus("primer")
    >>> space = dewe.train(corpus, "skipgram", dim=8, epochs=1)
    >>> dewe.evaluate_task(space, "link-prediction").scores[0].metric
    'MAP@10'
    """
    from dewe_core.evaluation.task import OwnFiles
    from dewe_core.space import like_for_like

    module = import_module(f"{__package__}.{TASKS[require_choice('task', task, TASKS)].module}")
    if among:
        space = getattr(like_for_like, TASKS[task].like_for_like)(among)[among.index(space)]
    return module.evaluate(space, own or OwnFiles())
