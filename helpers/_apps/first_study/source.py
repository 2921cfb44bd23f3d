"""How to read a user's file or folder: the column of texts, the metadata, and whom to leave out."""

import re
import warnings
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from helpers import catalog
from helpers._apps.first_study.options import Options
from helpers._base.errors import InputError, listed
from helpers._languages.records import language_of
from helpers._tables.tables import is_table, stream_rows
from helpers._text.corpus import Corpus
from helpers._text.formats.folders import files_in, without_ending
from helpers._text.labels import find_column
from helpers._text.loading import load_corpus

_ROWS_TO_LOOK_AT = 2000
_RIVAL = 0.1  # a column with this share of the fullest one's words may be meant instead
_INTERVIEWER = re.compile(
    r"(interviewer(in)?|moderator(in)?|facilitator|researcher|question|frage|int|iv|i|q)\.? ?\d?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    corpus: Corpus
    keys: dict[str, Any]  # of the study's model; a Path is one of the user's files
    left_out: dict[str, list[str]]  # values, by column
    found: dict[str, str]  # what to tell the user, by topic


def read(given: str, options: Options) -> Source:
    path = Path(given).expanduser()
    place = given if given in catalog.names("corpus") else path
    found: dict[str, str] = {}
    keys: dict[str, Any] = {"text": options.text, "encoding": options.encoding}
    if options.metadata:
        inside = path / options.metadata
        keys["metadata"] = inside if inside.is_file() else Path(options.metadata).expanduser()
    if isinstance(place, Path) and path.exists():
        tables = [path] if path.is_file() and is_table(path) else []
        if path.is_dir() and not options.text:
            tables, keys["metadata"] = _in_folder(path, keys.get("metadata"), found)
        if tables and not options.text:
            keys["text"] = _text_column(tables[0], options.encoding or "utf-8", found)
    keys = {name: value for name, value in keys.items() if value}
    corpus = load_corpus(place, language=options.language, **keys)
    if corpus.language is None and not options.vectors:
        column = (
            f" Its texts were sought in {keys['text']}; for another column, give --text."
            if "Texts" in found
            else ""
        )
        raise InputError(
            f"The language of {corpus.name} is unclear. Name it: --language en.{column}"
        )
    if corpus.language and isinstance(place, Path):
        keys["language"] = corpus.language
    found["Language"] = f"{language_of(corpus.language).name}." + " If not, give --language." * (
        "language" in keys and not options.language
    )
    left_out = _left_out(corpus, options.without)
    if left_out:
        corpus = corpus.without(corpus.name, **left_out)
        found["Left out"] = " ".join(f"{name}: {listed(some)}." for name, some in left_out.items())
    return Source(corpus, {"corpus": place, **keys}, left_out, found)


def _in_folder(
    folder: Path, metadata: Path | None, found: dict[str, str]
) -> tuple[list[Path], Path | None]:
    """The tables that hold the texts, if any do, and the table that describes the files."""
    files = sorted(p for p in folder.rglob("*") if p.is_file() and p.name[0] not in ".~")
    tables = [path for path in files if is_table(path)]
    if metadata is None and len(tables) < len(files):
        names = (folder.resolve().name, "metadata")
        beside = [path for path in sorted(folder.resolve().parent.iterdir()) if path.stem in names]
        fitting = [
            t for t in tables + beside if t.is_file() and is_table(t) and _describes(t, folder)
        ]
        if fitting:
            metadata, *others = fitting
            found["Metadata"] = f"{metadata.name}."
            if others:
                found["Metadata"] += f" For {listed([t.name for t in others], 3)}, give --metadata."
    tables = [path for path in tables if metadata is None or path.resolve() != metadata.resolve()]
    # Tables with a README beside them are still tables.
    in_tables, in_all = (sum(path.stat().st_size for path in some) for some in (tables, files))
    only_tables = len(tables) + bool(metadata) == len(files)
    return tables if only_tables or (not metadata and 2 * in_tables > in_all) else [], metadata


def _describes(table: Path, folder: Path) -> bool:
    """Whether a column names most of the folder's texts. Reading it in earnest finds its faults."""
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        stems = {without_ending(path).name.casefold() for path in files_in(folder, False, table)}
        cells = {cell.strip().casefold() for row in stream_rows(table, []) for cell in row.values()}
        names = {re.split(r"[/\\]", cell)[-1] for cell in cells}
        names |= {name.rpartition(".")[0] for name in names}
        return 2 * len(stems & names) >= len(stems)
    return False


def _text_column(table: Path, encoding: str, found: dict[str, str]) -> str:
    """The column with the most words. A cell that repeats, as a closed answer does, counts once."""
    cells: dict[str, set[str]] = defaultdict(set)
    with warnings.catch_warnings(action="ignore"):  # they come again when the table is read
        for row in islice(stream_rows(table, [], encoding), _ROWS_TO_LOOK_AT):
            for name, cell in row.items():
                cells[name].add(cell)
    words = Counter({name: sum(map(_words_after_the_first, own)) for name, own in cells.items()})
    if not cells:
        raise InputError(f"{table.name} has no rows under its header.")
    if not words.total():
        raise InputError(
            f"No column of {table.name} holds running text. It has {listed(list(cells), 30)}. "
            "Name the one with the texts: --text NAME."
        )
    (best, most), *others = words.most_common()
    found["Texts"] = f"The column {best}."
    if rivals := [name for name, count in others if count >= _RIVAL * most]:
        found["Texts"] += f" For {listed(rivals, 5)}, give --text."
    return best


def _words_after_the_first(cell: str) -> int:
    """A cell of one word is a name, a code or an address. Digits are no words."""
    return max(sum(word[0].isalpha() for word in cell.split()) - 1, 0)


def _left_out(corpus: Corpus, without: list[str]) -> dict[str, list[str]]:
    """Those whom the user names, or else a transcript's interviewers."""
    labels, values = corpus.paragraphs, defaultdict(list)
    for given in without:
        column, sign, value = given.partition("=")
        if not sign and given != "none":
            raise InputError('--without takes a column and a value: --without "speaker=Chair".')
        if sign:
            values[find_column(labels, column.strip())].append(value.strip())
    for column in () if without else labels.columns[labels.columns.str.lower() == "speaker"]:
        speakers = [str(name) for name in labels[column].dropna().unique()]
        if 0 < len(asking := list(filter(_INTERVIEWER.fullmatch, speakers))) < len(speakers):
            values[column] = asking
    return dict(values)
