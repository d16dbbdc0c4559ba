"""The Compare, Errors and Term pages."""
