"""What counts as a word and as the end of a sentence.

Text is cut at spaces into chunks, such as `“Emma’s,`. Each rule looks at one chunk alone,
so its answer can be remembered for the next time that the chunk occurs.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

from helpers._languages.records import UNKNOWN, Language

_NOISE = (
    r"(?:https?://|www\.|(?<![\w.-])[\w.-]{1,64}\.(?:com|org|net|gov|edu|de|co|ly|be|it)/)\S*"
    r"|\[(?:deleted|removed)\]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@\w[\w-]*\.[\w.-]+"  # an e-mail address
    r"|@\w+|\bu/[\w-]+"  # a user's name on Twitter or Reddit
)
_PUNCTUATION = '.,;:!?"()“”'
_APOSTROPHES = "'’"
_STOPS, _STOPS_OF_OTHER_SCRIPTS = set(".!?…"), set("।॥؟۔։።။។。！？")
_CLOSING = "\"'”’“«»)]_*"
_ABBREVIATION = re.compile(
    r"\W*(?:(?:[^\W\d_]\.)+|\d{1,2}\."
    r"|(?i:mr|mrs|ms|dr|st|prof|rev|messrs|vs|cf|vol|pp|vgl|bzw|usw|sog|resp|bd|nr|ca)\.)"
)


@cache
def _finder(any_script: bool, noise: bool) -> Callable[[str], Iterator[re.Match[str]]]:
    marks, joiners = "\u0300-\u036f", f"{_APOSTROPHES}_"
    if any_script:
        # `re` takes no combining mark for a letter, so vowel signs are listed. Variation
        # selectors (U+FE00 to U+FE0F) only style an emoji, and stay out.
        signs = (chr(code) for code in range(0x1E950) if not 0xFE00 <= code <= 0xFE0F)
        marks = "".join(sign for sign in signs if unicodedata.category(sign) in ("Mn", "Mc"))
        joiners += "\u200c\u200d׳״"  # inside Persian, Indic and Hebrew words
    letters = rf"[^\W_]+(?:[{marks}]+[^\W_]*)*"
    word = rf"({letters}(?:[{joiners}]{letters})*)"
    return (re.compile(f"{_NOISE}|{word}", re.IGNORECASE) if noise else re.compile(word)).finditer


def word_spans(chunk: str, language: Language = UNKNOWN) -> list[tuple[int, int]]:
    """Where a chunk's words lie. Numbers, addresses and user names are not words.

    >>> from helpers._languages.records import FRENCH
    >>> word_spans("l'État", FRENCH)
    [(0, 2), (2, 6)]
    """
    # Most chunks are one word with some punctuation around it.
    if (bare := chunk.strip(_PUNCTUATION)).isalpha() and bare.lower() != "www":
        return [(start := chunk.index(bare), start + len(bare))]
    if bare.isdecimal():
        return []
    noise = "/" in chunk or "@" in chunk or "[" in chunk or "www." in chunk.lower()
    spans = []
    for match in _finder(language.any_script and not chunk.isascii(), noise)(chunk):
        if (word := match[1]) and (word[0].isalpha() or any(map(str.isalpha, word))):
            spans.append(match.span())
    if language.elided:
        return [part for span in spans for part in _without_elision(chunk, *span, language)]
    return spans


def _without_elision(
    chunk: str, start: int, end: int, language: Language
) -> Iterator[tuple[int, int]]:
    elided = re.compile(rf"(?:{language.elided})[{_APOSTROPHES}](?=[^\W\d_])", re.IGNORECASE)
    while leaning := elided.match(chunk, start, end):
        yield leaning.span()
        start = leaning.end()
    yield start, end


def words_in(chunk: str) -> list[str]:
    """
    >>> words_in("(community-based)"), words_in("1887"), words_in("[see](https://a.org/b)")
    (['community', 'based'], [], ['see'])
    """
    return [chunk[start:end] for start, end in word_spans(chunk)]


def ends_sentence(chunk: str, language: Language = UNKNOWN) -> bool:
    """
    >>> ends_sentence("home.”"), ends_sentence("Mrs."), ends_sentence("z.B.")
    (True, False, False)
    """
    last = chunk.rstrip(_CLOSING)[-1:]
    stop = last in _STOPS or (language.any_script and last in _STOPS_OF_OTHER_SCRIPTS)
    return stop and not _ABBREVIATION.fullmatch(chunk)
