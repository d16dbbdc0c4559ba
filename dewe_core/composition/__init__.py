"""Arithmetic and composition, after the tutorial."""
