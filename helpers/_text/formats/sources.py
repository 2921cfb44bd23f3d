"""Which reader a corpus' file needs. A new format is a function in `READERS`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from helpers._base.errors import InputError, warn
from helpers._base.limits import MAX_PARAGRAPH_CHARACTERS
from helpers._base.unpacking import inner_suffix, require_unpacked
from helpers._tables.rows import column_key, column_keys
from helpers._tables.tables import MissingColumnError, is_table, name_of, numbered_rows
from helpers._tables.text_files import EncodingError
from helpers._text.formats.exports.recognising import export_or_prose, opening_of, reader_for
from helpers._text.formats.pdf import read_pdf
from helpers._text.formats.plain_text import (
    is_gutenberg,
    read_lines,
    read_plain_text,
    split_paragraphs,
)
from helpers._text.formats.web_text import ARTICLE_START, read_wikipedia
from helpers._text.formats.word import read_word
from helpers._text.formats.xml.reading import read_xml_text
from helpers._text.printed import Paragraph, one_line

# Each takes a path, a document and a group.
READERS: dict[str, Callable[[Path, str, str | None], Iterator[Paragraph]]] = {
    ".docx": read_word,
    ".pdf": read_pdf,
}
_XML = {".xml", ".tei", ".tcf"}
CAPTIONS = (".vtt", ".srt", ".sbv")
TEXT_SUFFIXES = {".txt", ".text", ".md", "", *_XML, *READERS, *CAPTIONS}
_ADVICE = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], "Save it as .docx, or as plain text."),
    **dict.fromkeys([".epub", ".pptx"], "Save it as plain text."),
    **dict.fromkeys([".html", ".htm"], "Save the page as plain text, or download its TEI."),
}


@dataclass(frozen=True)
class Reading:
    """How the user wants files read. `text`, `group` and `document` name columns."""

    language: str | None = None
    encoding: str = "utf-8"
    front_matter: bool = False
    lemmatize: bool | None = None
    text: str | None = None
    group: str | None = None
    document: str | None = None
    any_script: bool = True  # as in `Language`


class TextFile(NamedTuple):
    path: Path
    document: str
    group: str | None = None
    metadata: Mapping[str, str] | None = None
    in_folder: bool = False


class Source(NamedTuple):
    paragraphs: Iterator[Paragraph]
    language: str | None = None  # as the file states it
    has_lemmas: bool = False


def open_file(file: TextFile, reading: Reading) -> Source:
    with _advice_for_a_folder(file, reading):
        source = _by_format(file, reading)

    def paragraphs() -> Iterator[Paragraph]:
        with _advice_for_a_folder(file, reading):
            # Even an empty file tells that its group exists.
            first = next(source.paragraphs, Paragraph("", file.document, file.group))
            every = chain([first], source.paragraphs)
            yield from _described(every, file.metadata) if file.metadata else every

    return source._replace(paragraphs=paragraphs())


@contextmanager
def _advice_for_a_folder(file: TextFile, reading: Reading) -> Iterator[None]:
    """Naming one file's encoding would garble the others."""
    try:
        yield
    except EncodingError:
        if not file.in_folder:
            raise
        raise InputError(
            f"{file.path} is not {reading.encoding} text. Open that one file in an editor, and "
            "save it as UTF-8. Where a call or a study file has encoding=, that applies to every "
            "file of a folder, so use it only if they were all saved in the same way."
        ) from None


def _by_format(file: TextFile, reading: Reading) -> Source:
    path, document, group, metadata, in_folder = file
    suffix = inner_suffix(path)
    if suffix in _ADVICE:
        raise InputError(f"{path.name} cannot be read as a corpus. {_ADVICE[suffix]}")
    if is_table(path) or (reading.text and suffix not in (*_XML, *READERS)):
        return Source(read_rows(path, f"{document} ", group, reading, metadata or {}))
    if reading.text:
        raise InputError(f"text= names a column, and {path.name} is no table. Leave it out.")
    if suffix in READERS:
        require_unpacked(path)
        return Source(export_or_prose(READERS[suffix](path, document, group), in_folder))
    if suffix not in _XML:
        lines = read_lines(path, reading.encoding)
        first = next((line for line in lines if line.strip()), "")
        if in_folder and not first:
            warn(f"{path.name} is empty, and is left out.")
        if ARTICLE_START.match(first):
            return Source(read_wikipedia(chain([first], lines), group))
        if not first.lstrip().lower().startswith(("<?xml", "<tei", "<!doctype", "<html")):
            return Source(_from_lines(chain([first], lines), file))
        lines.close()
    settings = reading.front_matter, reading.lemmatize, in_folder
    return Source(*read_xml_text(path, document, group, *settings))


def _from_lines(lines: Iterator[str], file: TextFile) -> Iterator[Paragraph]:
    opening = opening_of(lines, len)
    every = chain(opening, lines)
    if not is_gutenberg(opening) and (reader := reader_for(opening, file.in_folder)):
        yield from reader(Paragraph(line, file.document, file.group) for line in every)
    elif inner_suffix(file.path) in CAPTIONS and any(map(str.strip, opening)):
        raise InputError(
            f"{file.path.name} has no cues, which start with times such as 00:00:01.000 --> "
            "00:00:03.000. Export it again. If it is plain text, give it the ending .txt."
        )
    else:
        yield from read_plain_text(every, file.document, file.group)


def _described(paragraphs: Iterable[Paragraph], metadata: Mapping[str, str]) -> Iterator[Paragraph]:
    """Add a file's row of metadata, whose filled cells overrule what the file says itself."""
    spelling = {column_key(name): name for name in metadata}
    own, merged = None, {}
    for paragraph in paragraphs:
        if paragraph.columns is not own:
            own = paragraph.columns
            merged = {spelling.get(column_key(name), name): own[name] for name in own}
            merged |= {name: cell or merged.get(name, "") for name, cell in metadata.items()}
        yield paragraph._replace(columns=merged)


def read_rows(
    table: Path | pd.DataFrame,
    prefix: str,
    group: str | None,
    reading: Reading,
    elsewhere: Iterable[str] = (),
) -> Iterator[Paragraph]:
    """A table's texts. Each row is a document, until a column is named for that."""
    text = reading.text or "text"
    labels = filter(None, (reading.group, reading.document))
    named = [text, *(name for name in labels if column_key(name) not in column_keys(elsewhere))]
    source = name_of(table)
    try:
        for number, row in numbered_rows(table, named, reading.encoding):
            cell = row[text] if text in named[1:] else row.pop(text)
            document = f"{prefix}row {number}"
            # A row with no text still tells that its group exists.
            for paragraph in _paragraphs_of(cell, source) or [""]:
                yield Paragraph(paragraph, document, group, columns=row)
    except MissingColumnError as error:
        if reading.text is None and error.name == text:
            raise InputError(
                f'{error} In the file, head the column of texts "text". Or name that column where '
                'the file is loaded, in the call or the study file: text="...".'
            ) from None
        raise


def _paragraphs_of(cell: str, source: str) -> list[str]:
    lines = cell.splitlines()
    if len(lines) == 1 and len(cell) <= MAX_PARAGRAPH_CHARACTERS:
        return [one_line(lines[0])]
    return [text for text, _ in split_paragraphs((f"{line}\n" for line in lines), source)]
