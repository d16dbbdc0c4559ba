"""Saved runs and background jobs."""
