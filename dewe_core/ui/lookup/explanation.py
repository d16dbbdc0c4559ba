"""Why a lookup gave a result, and where its description lies on the map."""

from collections import defaultdict

from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.ranking import Ranking, rank
from dewe_core.ui import map_view, url
from dewe_core.ui.figures import CATEGORY_COLORS, MUTED, axis, chart, figure, legend
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.text import plot_text


def why(ranking: Ranking, meant: str) -> None:
    """The word that was meant is offered first, if it is a candidate."""
    space = ranking.space
    rows = [row for row in space.rows_of([meant]).tolist() if row >= 0 and ranking.rank(row)] + ranking.best(8).tolist()
    results = dict.fromkeys(space.terms[row] for row in rows)
    if result := url.menu("Result", results, "why", width=320):
        _chart(ranking, space.lexicon.require(result))


def _chart(ranking: Ranking, row: int) -> None:
    """A term's score as the shares of each typed word and of the entry's own features."""
    shares = ranking.why(row).to_numpy().tolist()
    totals: dict[str, float] = defaultdict(float)
    for part, _, share in shares:
        totals[part] += share
    labels = {part: plot_text(part, 32) for part in sorted(totals, key=lambda part: -abs(totals[part]))[:9]}
    kinds: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for part, kind, share in shares:
        kinds[kind][labels.get(part, "all the rest")] += share
    colors = {"a typed word": CATEGORY_COLORS[0]}
    traces = [
        {"type": "bar", "orientation": "h", "name": kind, "marker": {"color": colors.get(kind, MUTED)}}
        | {"x": list(bars.values()), "y": list(bars), "hovertemplate": "%{x:.3f}"}
        for kind, bars in kinds.items()
    ]
    order = [*labels.values(), *["all the rest"] * (len(totals) > len(labels))]
    parts = axis(type="category", categoryorder="array", categoryarray=order[::-1], dtick=1)
    plot = figure(
        traces,
        300,
        barmode="relative",
        showlegend=False,
        yaxis=parts,
        xaxis=axis(f"adding up to {ranking.scores[row]:.2f}"),
    )
    chart(plot, "why", "The share of each typed word in the score")
    legend((kind, colors.get(kind, MUTED)) for kind in kinds)


def description_map(best: Shown, text: str, filters: Filters) -> None:
    (run,) = map_view.held_still([best])
    ranking = rank(run.space, text, filters=filters)
    map_view.vector_map(run, "your description", ranking.vector, ranking.best(8))
