"""The sentences, the definitions of columns and the references in wording.toml."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from helpers._tables.exports import with_named_rows
from helpers._text.labels import plural

WORDING = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def joined(items: Iterable[object], word: str = "and") -> str:
    """
    >>> joined(["a", "b", "c"])
    'a, b and c'
    """
    *others, last = [*map(str, items)] or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def quoted(names: Iterable[str]) -> str:
    return joined(f"“{name}”" for name in names)


def some_terms(terms: list[str]) -> str:
    """
    >>> some_terms(list("abcdefg"))
    '“a”, “b”, “c” and 4 other terms'
    """
    if len(terms) <= 5:
        return quoted(terms)
    return joined([*(f"“{term}”" for term in terms[:3]), f"{len(terms) - 3:,} other terms"])


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing if number == 1 else plural(thing)}"


def describe_selection(selection: dict[str, Any]) -> str:
    """
    >>> describe_selection({"party": {"not": ["Whig", "Federalist"]}, "year": slice(1800, 1850)})
    'party is not Whig or Federalist and year is from 1800 to 1850'
    """
    parts = []
    for column, wanted in selection.items():
        verb, wanted = ("is not", wanted["not"]) if isinstance(wanted, dict) else ("is", wanted)
        if isinstance(wanted, slice):
            ends = {"from": wanted.start, "up to" if wanted.start is None else "to": wanted.stop}
            text = " ".join(f"{word} {end}" for word, end in ends.items() if end is not None)
        else:
            text = joined(wanted if isinstance(wanted, list) else [wanted], "or")
        parts.append(f"{column} {verb} {text}")
    return joined(parts)


def definitions(table: pd.DataFrame, wording: str, of_corpus: Iterable[str] = ()) -> dict[str, str]:
    """What each column means: as the table says, or as for its kind, or as for all tables.

    A column that the table has from its corpus is never defined as ours of that name would be.
    """
    ends, names = (
        table.attrs.get("ends") or ("the first end", "the second end"),
        [*map(str, with_named_rows(table))],
    )
    method, kind = table.attrs.get("method") or {}, WORDING["kinds"].get(wording, {})
    fields = {"first": ends[0], "second": ends[1], "by": method.get("by") or "group"}
    fields["measured"] = plural(method.get("measured", "use"))
    ours = dict(WORDING["columns"])
    if table.attrs.get("scale") == "SDs":
        ours["score"] = ours["standard_score"]
    known = {name: text.format_map(fields) for name, text in ours.items()}
    carried = {"chapter", "page", method.get("over"), method.get("unit")}
    for column in map(str, of_corpus):
        # Where the table has a column of that name itself, the corpus' is renamed.
        renamed = [name for name in names if name in (f"by {column}", f"source_{column}")]
        if renamed or column in carried or column not in ours or kind.get("carries_columns"):
            known[[*renamed, column][0]] = f"the text's {column}, as the corpus gives it"
    known["document"] = ours["document"]
    if "time" in table.attrs:
        known[table.attrs["time"]] = "a point in time on the curve"
    if "low" in names and table["low"].isna().any():
        known["low"] += ", empty where there is too little to estimate it"
    known |= {name: text.format_map(fields) for name, text in kind.get("columns", {}).items()}
    known |= table.attrs.get("meanings", {})
    return {name: known[name] for name in names if name in known}


def references_for(text: str) -> list[str]:
    """The works whose first author and year the text names."""
    found = []
    for work in WORDING["works"]:
        author, year = work.partition(",")[0], re.findall(r"\((\d{4})\)", work)[0]
        if re.search(rf"{author}\b[^;\d]{{0,60}}{year}", text):
            found.append(work)
    return found
