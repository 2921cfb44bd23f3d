"""The files of a folder as documents and groups, with the columns of a table of metadata."""

import unicodedata
from collections import Counter, defaultdict
from pathlib import Path, PurePosixPath

import pandas as pd

from helpers._base.errors import InputError, listed, warn
from helpers._base.unpacking import inner_suffix
from helpers._tables.rows import cell_text
from helpers._tables.tables import is_table, name_of, read_table
from helpers._tables.text_files import EncodingError
from helpers._text.formats.sources import CAPTIONS, TEXT_SUFFIXES, TextFile

_DERIVED = (".docx", ".pdf", *CAPTIONS)  # each gives way to plain text and to the earlier ones


def files_in(folder: Path, tables: bool, metadata: object = None) -> list[Path]:
    """A folder's texts, or its tables, at any depth and in the same order on every system."""
    apart = metadata.resolve() if isinstance(metadata, Path) else None
    files = sorted(
        (
            path
            for path in folder.rglob("*")
            if path.is_file()
            and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
            and not (apart and path.name == apart.name and path.resolve() == apart)
        ),
        key=Path.as_posix,
    )
    with_rows = dict.fromkeys(filter(is_table, files))
    texts = [
        path for path in files if path not in with_rows and inner_suffix(path) in TEXT_SUFFIXES
    ]
    chosen = list(with_rows) if not texts or (tables and with_rows) else _one_of_each(texts)
    others = sorted(set(files) - set(chosen))
    names = listed([path.name for path in others], 5)
    if not chosen:
        raise InputError(
            f"{folder.name} holds {f'only {names}' if others else 'no files'}. "
            "Put .txt, .docx, .pdf, .xml, .vtt or .csv files in it."
        )
    if others:
        table = metadata is None and any(path in with_rows for path in others)
        hint = " If a table describes the texts, pass it as metadata=." if table else ""
        if chosen[0] in texts and len(chosen) < len(texts):
            hint += " A text that is there in several formats counts once."
        warn(f"These files in {folder.name} were not read: {names}.{hint}")
    return chosen


def _one_of_each(texts: list[Path]) -> list[Path]:
    """Files that differ only in their format are one text, and its handiest form is read.

    People keep a PDF or captions beside the text that they made of it. ParlaMint has each sitting
    as TEI, with lemmas as .ana.xml, and as plain text, often in folders side by side.
    """
    names = {path.name for path in texts}

    def rank(path: Path) -> int:
        return _DERIVED.index(suffix) + 1 if (suffix := inner_suffix(path)) in _DERIVED else 0

    def is_second_form(name: str) -> bool:
        if name.endswith(".ana.xml"):
            return name.replace(".ana.xml", ".xml") in names
        as_tei = {name.replace(".txt", ending) for ending in (".xml", ".ana.xml")} - {name}
        return name.startswith("ParlaMint") and bool(as_tei & names)

    best = {without_ending(path): rank(path) for path in sorted(texts, key=rank, reverse=True)}
    return [
        path
        for path in texts
        if rank(path) == best[without_ending(path)] and not is_second_form(path.name)
    ]


def without_ending(path: Path) -> Path:
    """
    >>> without_ending(Path("emma.txt.gz")).name, without_ending(Path("RC_2019-01")).name
    ('emma', 'RC_2019-01')
    """
    stem = path.with_suffix("")
    packed = inner_suffix(path) != path.suffix.lower()
    return stem.with_suffix("") if packed else stem


def text_files(path: Path, tables: bool, metadata: Path | pd.DataFrame | None) -> list[TextFile]:
    """Each file is a document, and each subfolder a group."""
    if in_folder := path.is_dir():
        folder, paths = path, files_in(path, tables, metadata)
    else:
        folder, paths = path.parent, [path]
    # An old archive may leave bytes in a name that are no text.
    names = [cell_text(file.relative_to(folder).as_posix()) for file in paths]
    stems = [cell_text(without_ending(file).relative_to(folder).as_posix()) for file in paths]
    rows = [{}] * len(paths) if metadata is None else _rows_of(names, stems, metadata)
    documents = stems if len(set(stems)) == len(stems) else names
    return [
        TextFile(file, document, name.partition("/")[0] if "/" in name else None, row, in_folder)
        for file, name, document, row in zip(paths, names, documents, rows, strict=True)
    ]


def _rows_of(
    names: list[str], stems: list[str], metadata: Path | pd.DataFrame
) -> list[dict[str, str]]:
    """Each file's row, by the column that names most files, with or without folder and ending."""
    table, source = _read_metadata(metadata), name_of(metadata)
    files_called: dict[str, set[int]] = defaultdict(set)
    for at, (name, stem) in enumerate(zip(names, stems, strict=True)):
        for spelling in (name, stem, PurePosixPath(name).name, PurePosixPath(stem).name):
            files_called[_key(spelling)].add(at)

    def meant_by(cell: str) -> set[int]:
        # A table may give the path from further up.
        parts = _key(cell).split("/")
        tails = ("/".join(parts[at:]) for at in range(len(parts)))
        return next((files_called[tail] for tail in tails if tail in files_called), set())

    meant = {column: [meant_by(cell) for cell in cells] for column, cells in table.items()}
    merits = Counter({column: len(set().union(*found)) for column, found in meant.items()})
    if not merits.total():
        raise InputError(
            f"No column of {source} holds the names of the files, such as {names[0]!r}. "
            "Add one, with a row for each file."
        )
    # A column of running numbers may happen to name 1.txt and 2.txt too.
    key = max(merits, key=lambda column: (merits[column], table[column].str.len().sum()))
    rivals = [
        other for other in merits if merits[other] == merits[key] and meant[other] != meant[key]
    ]
    if rivals and table[key].str.isdigit().all():
        raise InputError(
            f"In {source}, both {key!r} and {rivals[0]!r} could name the files. "
            f"Write the names with their endings, as in {names[0]!r}."
        )
    rows: dict[int, dict[str, str]] = {}
    for cell, found, row in zip(table[key], meant[key], table.to_dict("records"), strict=True):
        if len(found) > 1:
            raise InputError(
                f"{source}: {cell!r} could be {listed([names[at] for at in sorted(found)])}. "
                "Write it in full, with its subfolder and its ending."
            )
        for at in found:
            if rows.setdefault(at, row) != row:
                raise InputError(f"{source} has two different rows for {names[at]}. Keep one.")
    if unlisted := [name for at, name in enumerate(names) if at not in rows]:
        warn(f"{source} has no row for {listed(unlisted, 5)}, so their columns are empty.")
    if absent := [
        cell for cell, found in zip(table[key], meant[key], strict=True) if cell and not found
    ]:
        warn(f"{source} lists files that were not read: {listed(absent, 5)}.")
    return [rows.get(at, {}) for at in range(len(names))]


def _read_metadata(metadata: Path | pd.DataFrame) -> pd.DataFrame:
    try:
        table = read_table(metadata)
    except EncodingError:
        raise InputError(
            f'{name_of(metadata)} is not UTF-8 text. Save it as "CSV UTF-8" or as .xlsx.'
        ) from None
    table = table.loc[:, table.columns != ""]
    if twice := list(table.columns[table.columns.duplicated()]):
        raise InputError(f"{name_of(metadata)} has two columns {twice[0]!r}. Rename one.")
    return table


def _key(name: str) -> str:
    # macOS stores the ü of a file's name as two characters.
    return unicodedata.normalize("NFC", name).replace("\\", "/").casefold()
