"""The filters of a lookup."""

from dewe_core.corpus.category_names import plain_name
from dewe_core.retrieval.filters import Filters
from dewe_core.space.space import Space
from dewe_core.ui import url

_LONGEST_FILTER = 40
_WORD_COUNTS = (1, 2, 3, 4)


def filter_menu(space: Space) -> Filters:
    categories = sorted(space.entries.by_category, key=plain_name) if space.entries else []
    parts = list(space.entries.by_part_of_speech) if space.entries else []
    asked = (
        url.get("starts")[:_LONGEST_FILTER].strip(),
        url.get("pattern")[:_LONGEST_FILTER].strip(),
        url.chosen("words", _WORD_COUNTS, None),
        url.chosen("category", categories, "", plain_name),
        url.chosen("part", parts, ""),
    )
    active = sum(map(bool, asked))
    menu = url.popover(f"Filters ({active})" if active else "Filters", "filters", icon=":material/filter_list:")
    if menu.open:
        with menu:
            url.text_box("First letters", "starts", max_chars=_LONGEST_FILTER)
            about = "As in `c?mp*`, where `?` stands for one character, and `*` for any number."
            url.text_box("Pattern", "pattern", max_chars=_LONGEST_FILTER, help=about)
            url.switch("Number of words", _WORD_COUNTS, "words", None, label_visibility="visible")
            if categories:
                url.menu("Category", categories, "category", None, plain_name)
            if parts:
                url.menu("Part of speech", parts, "part", None)
    return Filters(*asked)
