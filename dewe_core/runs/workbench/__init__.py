"""The researcher's jobs and notes."""
