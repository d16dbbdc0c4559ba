"""The words on a flashcard, without the HTML and the tags of Anki and Mnemosyne."""

import re
from collections.abc import Iterable

from dewe_core.io.text_files import unescape

_MEDIA = re.compile(
    r"\[sound:[^\[\]]*\]|\[anki:play:[^\[\]]*\]|\[/?anki:tts[^\[\]]*\]|\[\[type:[^\[\]]*\]\]|\[/?(?:latex|\$\$?)\]"
)
_FURIGANA = re.compile(r" ?([一-鿿々]{1,20})\[[ぁ-ゖァ-ー]+\]")
_CLOZE = re.compile(r"\{\{c\d+(?:,\d+)*::((?:(?!\{\{c\d).){0,2000}?)\}\}(?!\})", re.DOTALL)
_UNSEEN = re.compile(r"<!--.{0,9999}?-->|<(style|script|rt|rp)\b[^<>]*>[^<]*</\1>", re.DOTALL | re.IGNORECASE)
_BLOCK = re.compile(r"</?(?:br|hr|div|p|li|ul|ol|tr|td|th|table|h\d|blockquote|pre|dd|dt)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:[a-zA-Z][\w:-]*(?:\s[^<>]*)?|\$\$?)/?>")
# A deck about HTML has tags that stand alone or between spaces. Formatting touches the words.
_FORMATTING = re.compile(r"[^\s>]</\w+>|\S<br ?/?>|<br ?/?>\w|<(?:img|audio|video) [^<>]*src=|&(?:nbsp|amp|#\d+);")


def has_html(cells: Iterable[str]) -> bool:
    return any(map(_FORMATTING.search, cells))


def words_of(cell: str, is_html: bool) -> str:
    """`<b>anvil</b>[sound:a.mp3]` is `anvil`."""
    cell = _FURIGANA.sub(r"\1", _MEDIA.sub("", cell))
    if is_html:
        cell = unescape(_TAG.sub("", _BLOCK.sub("\n", _UNSEEN.sub("", cell))))
    return "\n".join(" ".join(line.split()) for line in cell.split("\n") if line.strip())


def fill_clozes(text: str) -> tuple[str, list[str]]:
    """`An {{c1::anvil::tool}} is iron` gives `An anvil is iron` and the deletion `anvil`."""
    deletions = []

    def answer(cloze: re.Match[str]) -> str:
        deletions.append("" if cloze[1].startswith("image-occlusion:") else cloze[1].partition("::")[0])
        return deletions[-1]

    for _ in range(8):  # They can be nested.
        text = _CLOZE.sub(answer, text)
    return text, deletions
