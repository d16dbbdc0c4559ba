"""Comparing runs, and studying one term."""
