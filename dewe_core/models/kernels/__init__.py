"""The numba kernels and their primitives. Start at reference.py."""
