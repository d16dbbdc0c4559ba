"""Why a lookup gave a term its score."""

from collections import defaultdict

import plotly.graph_objects as go

from dewe_core.plot.figures import CATEGORY_COLORS, MUTED, axis, figure, plot_text
from dewe_core.retrieval.ranking import Ranking
from dewe_core.retrieval.scoring import OF_A_WORD

_MOST_PARTS = 9


def explanation_figure(ranking: Ranking, row: int) -> go.Figure:
    """A term's score as the shares of each typed word and of the entry's own features."""
    shares = ranking.why(row).to_numpy().tolist()
    totals: dict[str, float] = defaultdict(float)
    for part, _, share in shares:
        totals[part] += share
    labels = {part: plot_text(part, 32) for part in sorted(totals, key=lambda part: -abs(totals[part]))[:_MOST_PARTS]}
    kinds: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for part, kind, share in shares:
        kinds[kind][labels.get(part, "all the rest")] += share
    colors = {OF_A_WORD: CATEGORY_COLORS[0]}
    traces = [
        {"type": "bar", "orientation": "h", "name": kind, "marker": {"color": colors.get(kind, MUTED)}}
        | {"x": list(bars.values()), "y": list(bars), "hovertemplate": "%{x:.3f}"}
        for kind, bars in kinds.items()
    ]
    order = [*labels.values(), *["all the rest"] * (len(totals) > len(labels))]
    parts = axis(type="category", categoryorder="array", categoryarray=order[::-1], dtick=1)
    total = axis(f"adding up to {ranking.scores[row]:.2f}")
    return figure(traces, 330, barmode="relative", showlegend=True, yaxis=parts, xaxis=total)
