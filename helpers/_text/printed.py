"""Paragraphs as readers hand them on, freed of what printers and web pages add to a text."""

import html
import re
import unicodedata
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

PAGE_TURN = "\f"


class Paragraph(NamedTuple):
    text: str  # on one line; PAGE_TURN stands for the space before a page's first word
    document: str
    group: str | None = None
    chapter: str | None = None
    pages: str | None = None  # the pages that it runs over, with PAGE_TURN between them
    # Only from sources that bring their own: each sentence as (printed form, lemma) pairs.
    sentences: list[list[tuple[str, str | None]]] | None = None
    # What else the source says of it, as text: an author, a year. The corpus gives them types.
    columns: Mapping[str, str] = MappingProxyType({})


_OLD_TYPE = {"ſ": "s", "ꝛ": "r", "\u2010": "-", "\u2011": "-", "⸗": "-"}
# A small e above a vowel. Unicode would compose these three too, but slowly.
_OLD_TYPE |= {"a\u0364": "ä", "o\u0364": "ö", "u\u0364": "ü", "\u0364": "\u0308"}
_OLD_TYPE |= dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")  # invisible
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|br|em|dl|dfn|div|ref|span|poem|strong)(?:\s+\w+=[^<>]{0,500})?\s*/?>", re.I
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_BROKEN_WORD = re.compile(
    r"[-¬\u00ad\u2010⸗](?<=(?:[^\W\d_]|[\u0300-\u036f]).)([ \t]*[\n\f]\s*)(?=([^\W\d_]+))"
)
# "Markt- und Börsenverkehr": the hyphen stands for a word's omitted end.
_AFTER_OMISSION = {"und", "oder", "sowie", "bzw", "and"}
# Holds the place of a page turn inside a word, until the turn is moved to the word's end.
_TURN_IN_WORD = "\ufdd0"


def clean(text: str) -> str:
    """Modern letters for old type, composed umlauts, and no HTML escapes or formatting.

    >>> clean("Geſellſchaft fuͤr Kunst &amp; Ge\\u00adwerbe")
    'Gesellschaft für Kunst & Gewerbe'
    """
    if "<" in text:
        text = _TAG.sub(" ", text)
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(_unescape, text)
    if text.isascii():
        return text
    for old, new in _OLD_TYPE.items():
        if old[-1] in text:  # one character is found much faster than it is replaced
            text = text.replace(old, new)
    return unicodedata.normalize("NFC", text)


def _unescape(entity: re.Match[str]) -> str:
    character = html.unescape(f"&{entity[1]}")
    return " " if character.isspace() else character


def one_line(text: str) -> str:
    """Clean a paragraph, join the words broken at line ends, and leave single spaces.

    >>> one_line("Gemein-\\nschaft, Markt-\\nund Rechts-\\nOrdnung")
    'Gemeinschaft, Markt- und Rechts-Ordnung'
    """
    if "\n" in text or PAGE_TURN in text:
        text = _BROKEN_WORD.sub(_join, text.replace(_TURN_IN_WORD, ""))
        text = turns_after_words(text, _TURN_IN_WORD).replace("\n", " ")
    if PAGE_TURN not in text:
        return _single_spaced(clean(text))
    return PAGE_TURN.join(_single_spaced(clean(page)) for page in text.split(PAGE_TURN))


def _single_spaced(text: str) -> str:
    # Of all the kinds of space, only the plain one is printable.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _join(broken: re.Match[str]) -> str:
    gap, rest = broken.groups()
    if rest in _AFTER_OMISSION:
        return f"-{gap}"
    in_capitals = rest.isupper() and broken.string[broken.start() - 1].isupper()
    hyphen = "" if rest[0].islower() or in_capitals else "-"
    return hyphen + _TURN_IN_WORD * gap.count(PAGE_TURN)


def turns_after_words(text: str, mark: str) -> str:
    """Each `mark` inside a word becomes a page turn at that word's end."""
    if mark not in text:
        return text
    return re.sub(
        f"{mark}\\S*", lambda end: end[0].replace(mark, "") + PAGE_TURN * end[0].count(mark), text
    )


def paged(text: str, pages: list[str]) -> tuple[str, str | None]:
    """A paragraph on one line, and the pages it is on. `pages` has one more than its turns."""
    if len(pages) == 1:
        return (line := one_line(text)), (line and pages[0]) or None
    sheets = zip(one_line(text).split(PAGE_TURN), pages, strict=True)
    printed = [(words, page) for words, page in sheets if words]
    numbers = [page for _, page in printed]
    return (
        PAGE_TURN.join(words for words, _ in printed),
        PAGE_TURN.join(numbers) if any(numbers) else None,
    )
