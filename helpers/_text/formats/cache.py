"""The catalog's corpora, kept tokenised. Users' own texts are never cached."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from importlib.metadata import version
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from helpers._base.cache import build_once, key_for
from helpers._base.paths import PACKAGE, cache_folder
from helpers._text.corpus import Corpus

# A change to any of these may change the words, so their source is part of the key.
_CODE = ["_text/**/*.py", "_languages/*.py"]
_NOT_READING = {"covariates.py", "lexicon.py", "terms.py", "spellings.py", "units.py", "foreign.py"}


def cached_corpus(name: str, settings: object, build: Callable[[], Corpus]) -> Corpus:
    paths = sorted(path for pattern in _CODE for path in PACKAGE.glob(pattern))
    code = b"".join(path.read_bytes() for path in paths if path.name not in _NOT_READING)
    key = key_for(settings, hashlib.sha256(code).hexdigest(), version("simplemma"))
    # A damaged entry is passed over, and not deleted: Windows refuses that while any corpus, in
    # this process or another, has its files mapped.
    for attempt in count():
        folder = cache_folder() / "corpora" / f"{name}-{key}-{attempt}"
        if not folder.exists():
            break
        with suppress(OSError, ValueError, TypeError, EOFError, KeyError):
            return read_corpus(folder)
    return read_corpus(build_once(folder, lambda part: write_corpus(build(), part)))


def write_corpus(corpus: Corpus, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    facts = {}
    for field in fields(corpus):
        value = getattr(corpus, field.name)
        if isinstance(value, np.ndarray):
            np.save(folder / f"{field.name}.npy", value)
        elif isinstance(value, pd.DataFrame | pd.Series):
            pd.DataFrame(value).rename(columns=str).to_feather(
                folder / f"{field.name}.feather", compression="uncompressed"
            )
        else:
            facts[field.name] = value
    (folder / "facts.json").write_text(json.dumps(facts), encoding="utf-8")


def read_corpus(folder: Path) -> Corpus:
    arrays = {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}
    return Corpus(
        **json.loads((folder / "facts.json").read_text(encoding="utf-8")) | arrays,
        paragraphs=_table(folder / "paragraphs.feather"),
        pages=_table(folder / "pages.feather").iloc[:, 0],
    )


def _table(path: Path) -> pd.DataFrame:
    table = pd.read_feather(path)
    # An empty column forgets that its categories were text.
    for name, cells in table.select_dtypes("category").items():
        table[name] = cells.cat.rename_categories(cells.cat.categories.astype("str"))
    return table
