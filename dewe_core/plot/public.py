"""The charts as a notebook calls them. Each checks its arguments, and hands them to the function that a page uses."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dewe_core.errors import DeweError, require_choice, require_count, require_texts
from dewe_core.library.contrasting import contrast_of
from dewe_core.library.scoring import named
from dewe_core.models.registry import MODELS
from dewe_core.notebook import shows_progress
from dewe_core.plot.explanation_chart import explanation_figure
from dewe_core.plot.figures import CATEGORY_COLORS, for_print
from dewe_core.plot.gain_chart import gain_figure
from dewe_core.plot.loss_chart import loss_layout, loss_traces
from dewe_core.plot.map_chart import map_figure
from dewe_core.plot.score_chart import score_figure
from dewe_core.progress import Progress, silent
from dewe_core.projection.maps import MOST_POINTS
from dewe_core.retrieval.ranking import rank, scorer_for
from dewe_core.runs import labels
from dewe_core.runs.opening import as_space
from dewe_core.runs.store import Run
from dewe_core.space.history import prominent
from dewe_core.space.space import Space

_USUAL_POINTS = 300


def map(
    run: Any,
    terms: Iterable[str] = (),
    *,
    pairs: Iterable[Sequence[str]] = (),
    others: int | None = None,
    method: str = "pca",
) -> go.Figure:
    """A map of some terms, with an arrow for each of some pairs. `method` is pca or umap.

    `others` adds that many of the most prominent terms. If no term is given, it is 300.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["France", "Paris", "Rome"], [[1, 0], [3, 4], [0, 1]])
    >>> len(dewe.plot.map(space, ["Rome"], pairs=[("France", "Paris")]).layout.annotations)
    1
    """
    space, method = as_space(run), require_choice("method", method, ("pca", "umap"))
    ends = [[space.require_trained(name) for name in require_texts(pair, "A pair")] for pair in pairs]
    if any(len(pair) != 2 for pair in ends):
        raise DeweError("Each pair must have two terms.")
    rows = [space.require_trained(name) for name in require_texts(terms, "The terms")]
    chosen = list(dict.fromkeys([*rows, *(row for pair in ends for row in pair)]))
    count = min(require_count(others, "others"), MOST_POINTS) if others else 0 if chosen else _USUAL_POINTS
    rest = prominent(space.lexicon, space.entries)
    rest = rest[space.trained[rest] & ~np.isin(rest, chosen)][:count]
    if not chosen and not len(rest):
        raise DeweError("This run has no term with a vector to draw.")
    return for_print(map_figure(space, chosen, rest, [(start, end) for start, end in ends], method))


def loss(runs: Any) -> go.Figure:
    """Each loss component by epoch, as a share of its first value. `runs` is one run, a list or a dict by name.

    >>> import dewe_core as dewe
    >>> space = dewe.train(dewe.load_corpus("primer"), "skipgram", dim=8, epochs=2)
    >>> dewe.plot.loss(space).layout.xaxis.range
    (0, 2)
    """
    spaces = named(runs)
    if not any(space.history and space.history.losses for space in spaces.values()):
        raise DeweError("These runs have no loss to show: they were counted or imported, not trained step by step.")
    colors = labels.colors([Run(name, space.provenance) for name, space in spaces.items()])
    histories = [(name, color, space.history) for (name, space), color in zip(spaces.items(), colors, strict=True)]
    epochs = max(space.provenance.settings.get("epochs", 0) for space in spaces.values())
    return for_print(go.Figure(loss_traces(histories), loss_layout(epochs, 360)))


def scores(table: pd.DataFrame, metric: str | None = None, *, variant: str | None = None) -> go.Figure:
    """The table from `evaluate` as bars with their intervals. The metric and the variant default to the first.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat", "dog", "purrs"], [[1, 0], [0, 1], [2, 1]])
    >>> table = dewe.evaluate({"toy": space}, descriptions=[("cat", "purrs")])
    >>> dewe.plot.scores(table, "median rank").data[0].name
    'toy'
    """
    needed = {"run", "test", "metric", "value", "low", "high"}
    if not (isinstance(table, pd.DataFrame) and needed <= set(table.columns) and len(table)):
        raise DeweError("This chart needs a table of scores, as dewe.evaluate gives it.")
    for column, wanted in (("metric", metric), ("variant", variant)):
        if column in table:
            offered = list(dict.fromkeys(table[column]))
            table = table[table[column] == require_choice(column, wanted or offered[0], offered)]
        elif wanted:
            raise DeweError("This table has one variant. Choose another in dewe.evaluate.")
    # A run that is named for its model has the color that it has in the app.
    own = {name: kind.color for model, kind in MODELS.items() for name in (model, kind.label.lower())}
    spare = zip(table["run"].astype(str).unique(), cycle(CATEGORY_COLORS[1:]), strict=False)
    return for_print(score_figure(table, {name: own.get(name.lower(), color) for name, color in spare}))


@shows_progress
def gain(
    a: Any,
    b: Any,
    descriptions: Any,
    *,
    method: str = "cosine",
    reseeded: Sequence[Sequence[Space]] = ((), ()),
    progress: Progress = silent,
) -> go.Figure:
    """The gain of `b` over `a` on each description, against its target's frequency. It takes what `contrast` takes.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat", "dog", "purrs"], [[1, 0], [0, 1], [2, 1]])
    >>> dewe.plot.gain(space, space, [("cat", "purrs")]).data[0].hovertext
    ('cat<br>rank 2 → 2',)
    """
    contrast = contrast_of(as_space(a), as_space(b), descriptions, method, reseeded, progress)
    if contrast.table["gain"].isna().all():
        raise DeweError("No description has a target that both runs can rank.")
    return for_print(gain_figure(contrast))


def explanation(run: Any, text: str, term: str | None = None, *, method: str = "best") -> go.Figure:
    """What each word of a description adds to a term's score in a lookup. The term defaults to the first answer.

    >>> import dewe_core as dewe
    >>> space = dewe.Space.from_vectors(["cat", "small", "purrs"], [[1, 0], [0, 1], [2, 1]])
    >>> dewe.plot.explanation(space, "small, purrs", "cat").data[0].y
    ('small', 'purrs')
    """
    space = as_space(run)
    ranking = rank(space, text, scorer_for(method))
    rows = ranking.best(1).tolist() if term is None else [space.lexicon.require(term)]
    if not (rows and ranking.rank(rows[0])):
        raise DeweError(
            f"“{term}” is not among the candidates of this lookup." if term else "The lookup has no answer."
        )
    return for_print(explanation_figure(ranking, rows[0]))
