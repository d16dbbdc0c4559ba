"""The description game."""
