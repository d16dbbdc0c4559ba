"""The reverse-lookup page."""
