"""Linear maps between sets of vectors."""
