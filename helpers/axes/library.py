"""The named axes in `data/axes/<language>/`."""

import re
from dataclasses import dataclass
from pathlib import Path

from helpers._base.errors import InputError, unknown_name
from helpers._base.paths import DATA
from helpers._languages.records import ENGLISH, language_of
from helpers._tables.text_files import open_text
from helpers._tables.word_lists import read_pairs
from helpers.results import Table, result_table

__all__ = ["contents", "entry"]

FOLDER = DATA / "axes"
_OTHER_NAMES = {"class": "affluence", "tönnies": "toennies"}


@dataclass(frozen=True)
class Entry:
    name: str
    language: str
    pairs: list[tuple[str, str]]
    source: str
    ends: tuple[str, str]


def _remark(path: Path, label: str) -> str:
    """The text of a line `# Label: …`, less the quotes and separators that a spreadsheet adds."""
    with open_text(path, "utf-8") as file:
        found = re.search(rf'^"?# {label}: (.*?)[",;\t]*$', file.read(), re.MULTILINE)
    return found[1] if found else ""


def _read(path: Path) -> Entry:
    first, slash, second = _remark(path, "Ends").partition(" / ")
    pairs = read_pairs(path)
    ends = (first, second) if slash else pairs[0]  # even in a model that lacks that pair
    return Entry(path.stem, path.parent.name, pairs, _remark(path, "Source"), ends)


def entry(name: str, language: str | None = None) -> Entry:
    """The axis of that name. A model of unknown language gets the English one."""
    language = language or ENGLISH.code
    stem = name.strip().lower().replace("–", "-")
    stem = _OTHER_NAMES.get(stem, stem)
    paths = {path.parent.name: path for path in FOLDER.glob("*/*.csv") if path.stem == stem}
    if language in paths:
        return _read(paths[language])
    if paths:
        others = " and ".join(language_of(code).name for code in sorted(paths))
        raise InputError(
            f"The axis {name!r} has {others} words, and the model is {language_of(language).name}. "
            "Give your own pairs, or pick another axis from helpers.axes.library.contents()."
        )
    raise unknown_name("axis", name, sorted(path.stem for path in FOLDER.glob(f"{language}/*.csv")))


def contents() -> Table:
    """Every named axis, with its size, its first pair and its source."""
    rows = [
        {
            "name": found.name,
            "language": found.language,
            "pairs": len(found.pairs),
            "first pair": " / ".join(found.pairs[0]),
            "source": found.source,
        }
        for found in map(_read, sorted(FOLDER.glob("*/*.csv")))
    ]
    return result_table(rows, None)
