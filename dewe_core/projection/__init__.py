"""Two- and three-dimensional projections of spaces."""
