"""The languages that have a stemmer."""

from dewe_core.errors import DeweError
from dewe_core.version import AS_IN_VERSION_1

ENGLISH = "english"
NO_LANGUAGE = "none"
"""With this in place of a language, words are not stemmed."""

_ISO_639_CODES = {
    "arabic": "ar ara",
    "armenian": "hy hye arm",
    "basque": "eu eus baq",
    "catalan": "ca cat",
    "czech": "cs ces cze",
    "danish": "da dan",
    "dutch": "nl nld dut",
    "english": "en eng",
    "esperanto": "eo epo",
    "estonian": "et est",
    "finnish": "fi fin",
    "french": "fr fra fre",
    "german": "de deu ger",
    "greek": "el ell gre",
    "hindi": "hi hin",
    "hungarian": "hu hun",
    "indonesian": "id ind",
    "irish": "ga gle",
    "italian": "it ita",
    "lithuanian": "lt lit",
    "nepali": "ne nep",
    "norwegian": "no nb nn nor nob nno",
    "persian": "fa fas per",
    "polish": "pl pol",
    "portuguese": "pt por",
    "romanian": "ro ron rum",
    "russian": "ru rus",
    "serbian": "sr srp",
    "sesotho": "st sot",
    "spanish": "es spa",
    "swedish": "sv swe",
    "tamil": "ta tam",
    "turkish": "tr tur",
    "ukrainian": "uk ukr",
    "yiddish": "yi yid",
}
_BY_CODE = {code: language for language, codes in _ISO_639_CODES.items() for code in codes.split()}
# These use the stemmer of a close relative, which a detector often takes them for.
_STEMMED_AS = {"hr": "serbian", "bs": "serbian", "ms": "indonesian", "ary": "arabic", "arz": "arabic"}

LANGUAGES = (*_ISO_639_CODES, NO_LANGUAGE)


def require_language(name: str) -> str:
    """One of `LANGUAGES`, from its name or a code such as `de`, `deu` or `pt-BR`. An empty name stays empty."""
    name = str(name).strip().lower()
    if name in ("", AS_IN_VERSION_1, *LANGUAGES):
        return name
    language = stemmer_for(name.replace("_", "-").partition("-")[0])
    if language == NO_LANGUAGE:
        raise DeweError(
            f"There is no stemmer for the language “{name}”. Give {NO_LANGUAGE} to leave words unstemmed, "
            f"or one of: {', '.join(_ISO_639_CODES)}."
        )
    return language


def stemmer_for(code: str) -> str:
    """The one of `LANGUAGES` that stems the language with this ISO 639 code."""
    return _BY_CODE.get(code) or _STEMMED_AS.get(code, NO_LANGUAGE)
