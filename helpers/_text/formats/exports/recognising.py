"""Which export a text is, judged by its opening."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from helpers._text.formats.exports import captions, interviews, nexis, whatsapp
from helpers._text.formats.exports.turns import read_turns
from helpers._text.printed import Paragraph, one_line

Reader = Callable[[Iterator[Paragraph]], Iterator[Paragraph]]
_Piece = TypeVar("_Piece")

# Nexis may first list a thousand articles. All else shows in the first lines.
_OPENING_CHARACTERS, _OPENING_LINES = 500_000, 600


def opening_of(pieces: Iterator[_Piece], size: Callable[[_Piece], int]) -> list[_Piece]:
    opening, total = [], 0
    for piece in pieces:
        opening.append(piece)
        if (total := total + size(piece) + 1) > _OPENING_CHARACTERS:
            break
    return opening


def reader_for(opening: list[str], in_folder: bool) -> Reader | None:
    """The reader of a text that begins with these lines, or None for prose."""
    if nexis.is_download(opening):
        return nexis.read_articles
    first = [line.strip() for line in opening[:_OPENING_LINES]]
    for kind in (captions, whatsapp, interviews):
        if spoken := kind.recognise(first):
            return lambda lines: read_turns(spoken(lines), in_folder)
    return None


def export_or_prose(paragraphs: Iterator[Paragraph], in_folder: bool) -> Iterator[Paragraph]:
    """For Word and PDF. A paragraph may still hold its line breaks and tabs."""
    opening = opening_of(paragraphs, lambda paragraph: len(paragraph.text))
    every = chain(opening, paragraphs)
    typed = "\n\n".join(paragraph.text for paragraph in opening).split("\n")
    if reader := reader_for(typed, in_folder):
        yield from reader(_lines(every))
    else:
        for each in every:
            is_clean = "\n" not in each.text and "\t" not in each.text
            yield each if is_clean else each._replace(text=one_line(each.text))


def _lines(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        for line in [*paragraph.text.split("\n"), ""]:
            yield paragraph._replace(text=line)
