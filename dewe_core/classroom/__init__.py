"""The lesson and the description game."""
