"""Arithmetic: adding and subtracting words."""

from dewe_core.ui import run_picker
from dewe_core.ui.course import arithmetic_view
from dewe_core.ui.url import switch

shown = run_picker.header("Arithmetic", "Differences between vectors carry meaning too.")
VIEWS = {
    "Analogy": arithmetic_view.analogy,
    "Expression": arithmetic_view.expression,
    "Odd one out": arithmetic_view.odd_one_out,
    "Axes": arithmetic_view.axes,
}
VIEWS[switch("View", VIEWS, "view")](shown)
