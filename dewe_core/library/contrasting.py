"""Where two runs differ, and whether by more than a new seed would make them."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from dewe_core.corpus.loading import as_corpus
from dewe_core.errors import DeweError, require_count
from dewe_core.evaluation.contrast import Contrast
from dewe_core.evaluation.descriptions import as_descriptions
from dewe_core.library.scoring import evaluate
from dewe_core.models.registry import MODELS
from dewe_core.notebook import shows_progress
from dewe_core.progress import Progress, silent, within
from dewe_core.runs import corpora, error_notes, retraining
from dewe_core.runs.opening import as_space
from dewe_core.space.space import Space

_COLUMNS = ["target", "description", "rank_a", "rank_b", "gain"]


@shows_progress
def contrast(
    a: Any,
    b: Any,
    descriptions: Any,
    *,
    method: str = "cosine",
    reseeded: Sequence[Sequence[Space]] = ((), ()),
    details: bool = False,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Each description's rank under two runs. Columns: target, description, rank_a, rank_b, gain.

    Gain is log2(rank_a / rank_b), so 1 means that `b` halves the rank. A target that a run cannot rank has neither.
    `reseeded` has the result of `reseed` for `a` and for `b`, and adds beyond_noise: whether the gain is more than any
    seed gave. `details` adds mentions, outcome, and the tags and note from the Errors page.

    >>> import dewe_core as dewe
    >>> right = dewe.Space.from_vectors(["cat", "dog", "purrs"], [[1, 0], [0, 1], [2, 1]])
    >>> wrong = dewe.Space.from_vectors(["cat", "dog", "purrs"], [[1, 0], [0, 1], [1, 2]])
    >>> dewe.contrast(wrong, right, [("cat", "purrs")])[["rank_a", "rank_b"]].to_numpy().tolist()
    [[3, 2]]
    """
    a, b = as_space(a), as_space(b)
    table = contrast_of(a, b, descriptions, method, reseeded, progress).table
    table = table.rename(columns=lambda name: name.lower().replace(" ", "_"))
    columns = _COLUMNS + ["beyond_noise"] * ("beyond_noise" in table)
    if not details:
        return table[columns]
    notes = error_notes.read(a.provenance.identity, b.provenance.identity)
    return error_notes.beside(table[[*columns, "mentions", "outcome"]], notes)


def contrast_of(
    a: Space, b: Space, descriptions: Any, method: str, reseeded: Sequence[Sequence[Space]], progress: Progress
) -> Contrast:
    is_pair = isinstance(reseeded, list | tuple) and len(reseeded) == 2
    if not (is_pair and all(isinstance(copies, list | tuple) for copies in reseeded)):
        raise DeweError("reseeded must be two lists of runs, as in (dewe.reseed(a), dewe.reseed(b)).")
    copies = [list(map(as_space, each)) for each in reseeded]
    return Contrast(a, b, as_descriptions(descriptions), method, copies, progress)


@shows_progress
def reseed(run: Any, seeds: int = retraining.SEEDS, *, corpus: Any = None, progress: Progress = silent) -> list[Space]:
    """The run trained again with each of the next few seeds. Give `corpus` if it was read from memory.

    >>> import dewe_core as dewe
    >>> space = dewe.train(dewe.load_corpus("primer"), "skipgram", dim=8, epochs=1, seed=1)
    >>> [copy.provenance.settings["seed"] for copy in dewe.reseed(space, 2)]
    [2, 3]
    """
    made, seeds = as_space(run).provenance, require_count(seeds, "seeds")
    if made.model not in MODELS or made.dictionary:
        raise DeweError(f"{made.title} was not trained by DEWE as it stands, so it has no seed to change.")
    if corpus is None and not made.origin:
        raise DeweError("This run's corpus was read from memory. Give it again, as corpus=.")
    corpus = corpora.reopen(made, progress) if corpus is None else as_corpus(corpus, progress)
    if made.fingerprint not in ("", corpus.digest):
        raise DeweError("That is not the corpus that this run was trained on.")
    reports = zip(retraining.next_seeds(made, seeds), within(progress, seeds), strict=True)
    return [retraining.retrain(made, corpus, report, seed=seed) for seed, report in reports]


@shows_progress
def seed_variance(
    run: Any,
    task: str | Sequence[str] | None = None,
    descriptions: Any = None,
    *,
    seeds: int = retraining.SEEDS,
    corpus: Any = None,
    progress: Progress = silent,
    **options: Any,
) -> pd.DataFrame:
    """How a run's scores vary over its own seed and the next few. Columns: task, test, metric, mean, std, min, max.

    The other options are those of `evaluate`.

    >>> import dewe_core as dewe
    >>> space = dewe.train(dewe.load_corpus("primer"), "skipgram", dim=8, epochs=1)
    >>> dewe.seed_variance(space, "link-prediction", seeds=1).columns.tolist()
    ['task', 'test', 'metric', 'mean', 'std', 'min', 'max']
    """
    space, (training, scoring) = as_space(run), within(progress, 2)
    copies = [space, *reseed(space, seeds, corpus=corpus, progress=training)]
    table = evaluate(dict(enumerate(copies)), task, descriptions, progress=scoring, **options)
    keys = [name for name in ("task", "test", "variant", "metric") if name in table]
    return table.groupby(keys, sort=False)["value"].agg(["mean", "std", "min", "max"]).reset_index()
