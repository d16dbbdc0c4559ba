"""Settings, kernels and one file for each model. Each model gives a `Space`."""
