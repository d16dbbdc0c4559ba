"""One file a task. Each takes any `Space`."""
