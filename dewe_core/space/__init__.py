"""`Space`, which is terms with vectors, and the questions that it answers."""
