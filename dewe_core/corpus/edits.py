"""How an edited copy of a corpus is named."""

import re

EDIT = "-edit-"
"""Between the name of a corpus and the digest that names an edited copy of it."""


def unedited(name: str) -> str:
    """For an edited copy, the name of the corpus that it was made from."""
    return re.sub(EDIT + "[0-9a-f]{6}$", "", name)
