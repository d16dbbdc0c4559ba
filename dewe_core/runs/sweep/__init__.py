"""A grid of models, settings and seeds, trained and evaluated on a Dask cluster."""
