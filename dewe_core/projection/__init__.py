"""Spaces as points on a page."""
