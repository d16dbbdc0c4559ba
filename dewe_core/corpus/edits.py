"""How an edited copy of a corpus is named."""

import re

EDIT = "-edit-"
"""This stands between a corpus's name and the digest of an edited copy."""


def unedited(name: str) -> str:
    """For an edited copy, the name of the corpus that it was made from."""
    return re.sub(EDIT + "[0-9a-f]{6}$", "", name)
