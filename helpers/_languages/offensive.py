"""Sexual words, obscenities and slurs, from the lists in `data/offensive/`."""

import re
from functools import cache

from helpers._base.paths import DATA
from helpers._languages.records import ENGLISH

_FOLDER = DATA / "offensive"


def is_offensive(word: str, language: str | None) -> bool:
    """Whether to keep it off a projected screen. A language with no list gets the English one.

    >>> [is_offensive(word, "en") for word in ("Porno", "dick", "class", "lesbian")]
    [True, True, False, False]
    >>> is_offensive("dick", "de")
    False
    """
    return _pattern(language).fullmatch(word.lower()) is not None


@cache
def _pattern(language: str | None) -> re.Pattern[str]:
    own = _FOLDER / f"{language}.txt"
    text = (own if own.exists() else _FOLDER / f"{ENGLISH.code}.txt").read_text(encoding="utf-8")
    entries = re.sub("#.*", "", text).split()
    return re.compile("|".join(re.escape(entry).replace(r"\*", ".*") for entry in entries))
