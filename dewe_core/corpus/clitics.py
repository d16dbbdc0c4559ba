"""Articles, case endings and particles that are written onto a word: l'eau, İzmir'de, 사과는."""

from functools import cache

import regex

from dewe_core.corpus.folding import unpointed

_VOWEL = r"[aeiouhàáâäèéêëìíîïòóôöùúûüœæ\d]"
_ARTICLES = (
    "qu|jusqu|lorsqu|puisqu|quoiqu"
    "|un|all|dall|dell|nell|sull|coll|degl|gl|quest|quell|bell|nessun|ciascun|buon|anch|dov|com|cos|senz|tutt|mezz"
)
_ELIDED = rf"(?i:(?:[cdjlmnstv]|{_ARTICLES})'(?={_VOWEL}|y))"
# In English, d'Alembert, L'Enfant and T'ang are names.
_ELIDED_IN_ENGLISH = rf"(?i:(?:{_ARTICLES})'(?={_VOWEL}))|l'(?=(?i:{_VOWEL}))|[LDd]'(?={_VOWEL})"

# In Italian, an apostrophe before a vowel always marks an elision.
_ELIDED_IN = {"english": _ELIDED_IN_ENGLISH, "italian": rf"(?i:\p{{L}}++'(?={_VOWEL}))"}

_TURKISH_CASES = (
    r"(?:l[ae]r)?(?:n?[dt][ae](?:n|ki|d[ıi]r)?|n?[ıiuü]n|[ny][aeıiuü]|y?l[ae]|l[ıiuü]|[dt][ıiuü]r|[ıü])|l[ae]r"
)
_ENDINGS = {"turkish": r"(?<=\w\w|\d)'(?!an$)\p{L}+", "catalan": r"(?<=[aeiou])'(?:ls?|ns?|m|t)"}
_ENDING_IN_ANY_LANGUAGE = rf"(?<=^\p{{Lu}}\w{{2,}}|\d)'(?:{_TURKISH_CASES})"

_KOREAN_PARTICLES = (
    "(?:에서|에게|한테|께서|으로|로|부터|까지|보다|처럼|마다|와|과|에)?[은는도만의]?"
    "|[이가을를]|이?(?:다|란|나|며|고|라고|라는)|입니다"
)
_LONGEST_PARTICLE = 4
_PARTICLE = regex.compile(f"들?(?:{_KOREAN_PARTICLES})")
_AROUND_A_HOST = regex.compile(rf"{_ELIDED}(.{{3,}})|(\p{{Lu}}\w{{3,}})'[aeiu]")

# The Arabic article, alone or after "and", "so", "with", "like" or "for".
_AFTER_ARABIC_ARTICLE = regex.compile(r"[وف]?(?:[بك]?ال|لل)(\p{Arabic}{3,})")


def split_clitics(token: str, language: str) -> list[str]:
    """Split a word at each apostrophe that certainly separates it from a clitic.

    >>> split_clitics("d'aujourd'hui", "french"), split_clitics("O'Brien", "french")
    (["d'", "aujourd'hui"], ["O'Brien"])
    """
    match = _clitics(language).fullmatch(token)
    return [*match.captures(1), match[2], *match.captures(3)] if match else [token]


def hosts(word: str) -> list[str]:
    """What a word would be without a clitic, longest first. Only a vocabulary can tell whether it has one.

    >>> hosts("사과는"), hosts("d'Europe")
    (['사과'], ['Europe'])
    """
    if "'" in word:
        return [match[1] or match[2]] if (match := _AROUND_A_HOST.fullmatch(word)) else []
    if "ل" in word:
        return [match[1]] if (match := _AFTER_ARABIC_ARTICLE.fullmatch(unpointed(word))) else []
    if not "가" <= word[-1:] <= "힣":
        return []
    cuts = range(len(word) - 1, max(len(word) - _LONGEST_PARTICLE - 1, 0), -1)
    # After one syllable, most particles are as likely to end a word: 사과 is no form of 사.
    return [word[:cut] for cut in cuts if _PARTICLE.fullmatch(word[cut:]) and (cut > 1 or word[1] in "은는을를에")]


@cache
def _clitics(language: str) -> regex.Pattern[str]:
    elided = _ELIDED_IN.get(language, _ELIDED)
    # An ending is looked for only at an apostrophe, so that a long word does not take quadratic time.
    return regex.compile(rf"({elided})*+(.[^']*+(?:'[^']*+)*?)({_ENDINGS.get(language, _ENDING_IN_ANY_LANGUAGE)})?")
