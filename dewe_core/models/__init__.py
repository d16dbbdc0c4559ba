"""Settings, kernels and one file a model. Each model gives a `Space`."""
