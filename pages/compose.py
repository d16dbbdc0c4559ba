"""Compose: from the vectors of words to those of phrases and derived words."""

from dewe_core.ui import run_picker
from dewe_core.ui.course import compose_view
from dewe_core.ui.url import switch

shown = run_picker.header("Compose", "The meaning of a phrase, from the meanings of its parts.")
VIEWS = {
    "Mixtures": compose_view.mixtures,
    "Lexical function": compose_view.lexical_function,
    "Decomposition": compose_view.decomposition,
    "Plausibility": compose_view.plausibility,
    "Affixes": compose_view.affixes,
}
VIEWS[switch("View", VIEWS, "view")](shown)
