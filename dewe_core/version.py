"""The one place that states DEWE's version. The package's metadata is built from it."""

__version__ = "0.2.0.dev0"

AS_IN_VERSION_1 = "version 1"
"""In place of an encoding or a language, this asks for the rules of DEWE 0.1.0, which what it stored needs."""
