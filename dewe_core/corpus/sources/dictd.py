"""The dictd format: an index of headwords with offsets into one, often compressed, text."""

import re
import string
from collections.abc import Iterator
from pathlib import Path

from dewe_core.corpus.document import Document
from dewe_core.corpus.tokenizer import tidy
from dewe_core.errors import DeweError
from dewe_core.io.text_files import encoding_of, read_bytes, read_text

LARGEST_MB = 1000

_LINK = re.compile(r"\{([^{}]{1,200})\}")
# What FreeDict and GCIDE put after a headword: /sound/, \syl*la*bles\ and <grammar>.
_ANNOTATIONS = re.compile(r"\A[,.:]?(?:\s+(?:/[^/\n]*/|\\[^\\\n]+\\|<[^<>\n]+>)(?:,|(?!\S)))*")
_SENSE_NUMBER = re.compile(r"^[ \t]*(?:(?:n|v|adj|adv) )?\d{1,2}[.:] ", re.MULTILINE)
_DIGITS = {digit: value for value, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + "0123456789+/")}


def read(index: Path) -> Iterator[Document]:
    for headwords, article in articles(index):
        names, body = _split_names(headwords, article.strip())
        links = [" ".join(target.split()) for target in _LINK.findall(body)]
        text = _LINK.sub(r"\1", _ANNOTATIONS.sub("", body)).strip()
        # What stands before the first numbered sense is grammar or etymology.
        senses = _SENSE_NUMBER.split(text)[1:]
        senses = [" ".join(sense.split()) for sense in (senses if len(senses) > 1 else [text]) if sense.strip()]
        yield Document(title=names[0], text=text, definitions=senses, aliases=names[1:], links=links)


def _split_names(headwords: list[str], article: str) -> tuple[list[str], str]:
    """An index often drops case and marks, so names are spelled as the article opens with them."""
    left = {_letters(headword): headword for headword in headwords}
    names = []
    while left:
        line = article.partition("\n")[0][:200]
        starts = [line.rstrip(), *(line[: gap.start()] for gap in re.finditer(r"[,.:]?\s", line))]
        name = next((start for start in starts if start and _letters(start) in left), None)
        if name is None:
            break
        names.append(name)
        del left[_letters(name)]
        article = article[len(name) :]
        if not article.startswith("\n"):
            break
        article = article[1:]
    return names + list(left.values()), article


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, tidy(name).casefold()))


def articles(index: Path) -> Iterator[tuple[list[str], str]]:
    """Each article in the text's order, with the headwords that lead to it."""
    packed, plain = beside(index, ".dict.dz"), beside(index, ".dict")
    if not (packed.exists() or plain.exists()):
        raise DeweError(f"{index.name} is a dictd index, and needs {packed.name} or {packed.stem} beside it.")
    text = read_bytes(packed if packed.exists() else plain, LARGEST_MB)
    encoding = encoding_of(text, packed.stem)
    headwords: dict[tuple[int, int], list[str]] = {}
    for number, line in enumerate(read_text(index, LARGEST_MB).split("\n"), start=1):
        if not line.strip() or line.startswith(("00-database", "00database")):
            continue
        try:
            headword, offset, size = line.rstrip().split("\t")[:3]
            span = _base64(offset), _base64(size)
        except (KeyError, ValueError) as error:
            raise DeweError(f"{index.name}, line {number}: expected a headword, an offset and a size.") from error
        if sum(span) > len(text):
            raise DeweError(f"{index.name}, line {number}: “{headword}” lies past the end of the dictionary's text.")
        headwords.setdefault(span, []).append(headword)
    if sum(length for _, length in headwords) > 2 * len(text):
        raise DeweError(f"{index.name} is damaged: its articles overlap.")
    end = max(map(sum, headwords), default=0)
    if text[end:].strip() and b"\n" not in text[max(end - 1, 0) : end + 1]:
        raise DeweError(
            f"{index.name} does not fit its text, whose last article would stop in the middle of a line. "
            "The text was edited, or its line ends were changed. Download or copy both files again."
        )
    for (start, length), names in sorted(headwords.items()):
        yield names, re.sub(r"\r\n?", "\n", text[start : start + length].decode(encoding))


def beside(file: Path, ending: str) -> Path:
    """A dictionary's other file, whose ending is in the same case."""
    return file.with_suffix(ending.upper() if file.suffix.isupper() else ending)


def _base64(digits: str) -> int:
    if not 0 < len(digits) <= 8:
        raise ValueError(digits)
    return sum(_DIGITS[digit] << 6 * place for place, digit in enumerate(reversed(digits)))
