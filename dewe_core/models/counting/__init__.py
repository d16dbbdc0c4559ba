"""Count models: counting, weighting and dimensionality reduction."""
