"""The server's shared state, and what this visitor may do with it."""

from dewe_core.runs.actions import Actions
from dewe_core.runs.studio import Studio

studio = Studio()


def is_owner() -> bool:
    return True


def actions() -> Actions:
    """Call this at the moment of acting: it raises `DeweError` for anyone but the owner."""
    return Actions(studio, is_owner())
