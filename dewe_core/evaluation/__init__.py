"""One file for each task. Each takes any `Space`."""
