"""Why a lookup gave a result, and where its description lies on the map."""

from dewe_core.plot.explanation_chart import explanation_figure
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.ranking import Ranking, rank
from dewe_core.ui import map_view, url
from dewe_core.ui.figures import chart
from dewe_core.ui.run_picker import Shown


def why(ranking: Ranking, meant: str) -> None:
    """The word that was meant is offered first, if it is a candidate."""
    space = ranking.space
    rows = [row for row in space.rows_of([meant]).tolist() if row >= 0 and ranking.rank(row)] + ranking.best(8).tolist()
    results = dict.fromkeys(space.terms[row] for row in rows)
    if result := url.menu("Result", results, "why", width=320):
        plot = explanation_figure(ranking, space.lexicon.require(result))
        chart(plot, "why", "The share of each typed word in the score")


def description_map(best: Shown, text: str, filters: Filters) -> None:
    (run,) = map_view.held_still([best])
    ranking = rank(run.space, text, filters=filters)
    map_view.vector_map(run, "your description", ranking.vector, ranking.best(8))
