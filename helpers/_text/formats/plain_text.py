"""Plain text: blank lines end paragraphs. Knows Project Gutenberg's and Deutsches Textarchiv's."""

import re
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile
from pathlib import Path

from helpers._base.errors import InputError
from helpers._base.limits import MAX_PARAGRAPH_CHARACTERS
from helpers._tables.text_files import EncodingError, open_text
from helpers._text.printed import PAGE_TURN, Paragraph, paged

_GUTENBERG_START = re.compile(
    r"\s*(\*{3}\s*START OF TH(E|IS) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT)", re.IGNORECASE
)
_GUTENBERG_END = re.compile(
    r"\s*(\*{3}\s*)?(END OF (TH(E|IS) )?|Ende dieses )PROJE[CK]T GUTENBERG", re.IGNORECASE
)
_GUTENBERG_CREDIT = re.compile(
    r"Produced by|E-?text prepared by|Transcribed from|.{0,80}Project Gutenberg", re.IGNORECASE
)
_HEADER_LINES = 600
# [36/0040] is page 36 on scan 40; [[1]/0037] and [0003] are pages that bear no number.
_PAGE_MARK = re.compile(r"\[(?:\[?(\w{1,8})\]?/\d{4}|0\d{3})\]")
_HYPHENS = "-¬\u00ad"
_LETTER = re.compile(r"[^\W\d_]|[\u0300-\u036f]")
_NUMBER = r"(?:\d{1,3}|[IVXLC]{1,8})\b"
_CHAPTER = re.compile(
    rf"(?:(?:CHAPTER|Chapter|KAPITEL|Kapitel) (?:{_NUMBER}|[A-Z][\w-]+\.?$)"
    rf"|(?:\w+(?:tes|TES)|\d+\.) (?i:[kc]apitel)\b|{_NUMBER}\.$)"
)
_VOLUME = re.compile(rf"(?:VOLUME|Volume|BOOK|Book|PART|Part) {_NUMBER}(?=$|[.:])")
_LONGEST_HEADING = 120
_LINES_TO_JUDGE = 200
_WRAPPING_WIDTHS = range(30, 150)
_CLOSED = re.compile(r"[.!?…।؟][\"'”’»)\]]*(?=\s|$)")


def read_lines(path: Path, encoding: str) -> Generator[str, None, None]:
    """A file's lines, very long ones in several pieces."""
    with open_text(path, encoding) as file:
        while line := file.readline(MAX_PARAGRAPH_CHARACTERS):
            if "\0" in line:  # UTF-16 and binary files can pass for UTF-8
                raise EncodingError(
                    f"{path.name} holds NUL characters, so it is damaged, no text, or UTF-16. "
                    'Save it as UTF-8, or for UTF-16 pass encoding="utf-16-le".'
                )
            yield line


def is_gutenberg(opening: list[str]) -> bool:
    return any(map(_GUTENBERG_START.match, opening[:_HEADER_LINES]))


def read_plain_text(lines: Iterator[str], document: str, group: str | None) -> Iterator[Paragraph]:
    opening = list(islice(lines, _HEADER_LINES))
    starts = [at + 1 for at, line in enumerate(opening) if _GUTENBERG_START.match(line)]
    book: Iterator[str] = chain(opening[max(starts, default=0) :], lines)
    if starts:
        book = takewhile(lambda line: not _GUTENBERG_END.match(line), book)
    else:
        book = _with_blank_lines(book)
    volume, chapter = "", None
    for at, (text, pages) in enumerate(split_paragraphs(book, document)):
        if starts and at < 10 and _GUTENBERG_CREDIT.match(text):
            continue
        if len(text) <= _LONGEST_HEADING and (part := _VOLUME.match(text)):
            volume = f"{part[0]}, "
        elif _is_heading(text):
            chapter = volume + text.replace(PAGE_TURN, " ").rstrip(".")
        yield Paragraph(text, document, group, chapter, pages)


def _with_blank_lines(lines: Iterator[str]) -> Iterator[str]:
    """Where a file or a long stretch has no blank line and is not wrapped, put one after each."""
    run: list[str] = []
    whole_file, by_line = True, None
    for line in lines:
        if line.isspace():
            if run and whole_file and not (line := next(filter(str.strip, lines), "")):
                break
            yield from run
            yield "\n"
            run, whole_file, by_line = [line] if line.strip() else [], False, None
        elif by_line is None:
            run.append(line)
            if len(run) == _LINES_TO_JUDGE:
                by_line = not _is_wrapped(run)
                yield from _spaced(run) if by_line else run
                run = []
        else:
            yield from _spaced([line]) if by_line else (line,)
    yield from _spaced(run) if whole_file and run and not _is_wrapped(run) else run


def _spaced(lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield line
        if line.endswith("\n"):  # and is not the first piece of a very long one
            yield "\n"


def _is_wrapped(lines: list[str]) -> bool:
    """In wrapped prose most lines are full, and break off in the middle of a sentence."""
    lines = [line.strip() for line in lines]
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    breaks = [
        len(line) + 1 + len(following.split()[0]) > 0.85 * width
        and not any(end.end() == len(line) for end in _CLOSED.finditer(line))
        for line, following in pairwise(lines)
    ]
    has_sentences = any(map(_CLOSED.search, lines))
    runs_on = sum(not line[0].isupper() for line in lines[1:]) >= len(breaks) / 4
    return (
        width in _WRAPPING_WIDTHS and has_sentences and runs_on and sum(breaks) >= 0.6 * len(breaks)
    )


def _is_heading(text: str) -> bool:
    # A table of contents names several chapters in one paragraph.
    short = len(text) <= _LONGEST_HEADING
    return short and bool(_CHAPTER.match(text)) and text.lower().count("chapter") < 2


def split_paragraphs(lines: Iterable[str], source: str) -> Iterator[tuple[str, str | None]]:
    """Each paragraph on one line, with its pages where page marks give them."""
    page = ""
    for block in _blocks(lines, source):
        pieces = _PAGE_MARK.split(block.replace(PAGE_TURN, "\n"))
        pages = [page, *(number or "" for number in pieces[1::2])]
        page = pages[-1]
        yield paged(PAGE_TURN.join(pieces[::2]), pages)


def _blocks(lines: Iterable[str], source: str) -> Iterator[str]:
    block, broken = "", False
    for line in lines:
        if filled := line.strip():
            block += line
            # A word broken at a page's end goes on after the blank lines and the page mark.
            if not (broken and _PAGE_MARK.fullmatch(filled)):
                broken = filled[-1] in _HYPHENS and bool(_LETTER.fullmatch(filled[-2:-1]))
        elif block and not broken:
            yield block
            block = ""
        while len(block) > MAX_PARAGRAPH_CHARACTERS:
            cut = _last_break(block[:MAX_PARAGRAPH_CHARACTERS], source)
            yield block[:cut]
            block = block[cut:]
    if block:
        yield block


def _last_break(text: str, source: str) -> int:
    """Where to cut an overlong paragraph: after a sentence if there is one, else at a space."""
    for gap in (".\n", ". ", " ", "\n", "\t"):
        if (at := text.rfind(gap)) >= 0:
            return at + len(gap)
    raise InputError(
        f"{source} has over {MAX_PARAGRAPH_CHARACTERS:,} characters in a row without a space. "
        "Words must have spaces between them."
    )
