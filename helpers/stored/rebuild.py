"""`python run.py rebuild`: write the models, encodings and tables of data/ anew."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import sweeps
from helpers._base.errors import unknown_name
from helpers._base.paths import DATA
from helpers._languages.records import RECORDS, stop_words
from helpers._tables.exports import write_csv
from helpers._tables.loading import load_table
from helpers._text.loading import load_corpus
from helpers._training import TrainedVectors, train
from helpers.encoders.sources import installed
from helpers.stored import check_ins, contemporaries, encodings


@dataclass(frozen=True)
class Recipe:
    """The numbers are chosen so that the three files stay under 25 MB together."""

    corpus: str
    min_count: int
    replicates: int
    frequent_words: int  # that get replicates, besides the listed words


MODELS = {
    "toennies-small": Recipe("toennies-1887", min_count=5, replicates=30, frequent_words=2_000),
    # The tweets have no licence, so a word that could point to a single tweet gets no vector.
    "twitter-small": Recipe("tweets", min_count=10, replicates=20, frequent_words=2_000),
    "wikipedia-small": Recipe("wikipedia-2015", min_count=20, replicates=20, frequent_words=2_000),
}

# Each gives a result table for data/tables/NAME.csv. Its caption becomes the file's `# ` lines.
TABLES: dict[str, Callable[[], pd.DataFrame]] = {
    **contemporaries.TABLES,
    **check_ins.TABLES,
    **encodings.TABLES,
    "window-and-size": sweeps.window_and_size,
}


def rebuild(names: list[str]) -> None:
    """Rebuild these models, encodings and tables, or all of them."""
    known = [*MODELS, *encodings.ENCODINGS, *TABLES]
    for name in names:
        if name not in known:
            raise unknown_name("model, encoding or table", name, known)
    if not names and not installed():
        encoded = [*encodings.ENCODINGS, *encodings.TABLES]
        print(f"Passed over, since they need `python run.py --encoders`: {', '.join(encoded)}")
        known = [name for name in known if name not in encoded]
    for name in names or known:
        path = _write(name)
        print(f"Wrote {path.relative_to(DATA.parent).as_posix()} ({path.stat().st_size:,} bytes)")


def _write(name: str) -> Path:
    if name in encodings.ENCODINGS:
        return encodings.write(name)
    if name in MODELS:
        small_model(name).save(path := DATA / f"models/{name}.npz", compact=True)
        return path
    table, path = TABLES[name](), DATA / f"tables/{name}.csv"
    source = f"Source: computed by `python run.py rebuild {name}`."
    path.parent.mkdir(exist_ok=True)
    write_csv(table, path, [source, f"Facts: {json.dumps(table.attrs, ensure_ascii=False)}"])
    return path


def small_model(name: str) -> TrainedVectors:
    recipe = MODELS[name]
    corpus = load_corpus(recipe.corpus)
    by_count = (corpus.vocabulary[i] for i in np.argsort(-corpus.counts, kind="stable"))
    stops = stop_words(corpus.language)
    frequent = [word for word in by_count if word.lower() not in stops][: recipe.frequent_words]
    return train(
        corpus,
        min_count=recipe.min_count,
        replicates=recipe.replicates,
        replicate_words=frequent + listed_words(str(corpus.language)),
        name=name,
        keep_copies=True,  # as the shipped files were trained: a name keeps its bytes
    )


def listed_words(language: str) -> list[str]:
    """Every word of the concepts, the word lists and this language's axes."""
    files = [DATA / "concepts.csv", *DATA.glob("words/*.csv"), *DATA.glob(f"axes/{language}/*.csv")]
    files.remove(DATA / "words/glosses.csv")  # labels for charts, not words to score
    foreign = [record.name.lower() for code, record in RECORDS.items() if code != language]
    tables = [load_table(file).drop(columns=foreign, errors="ignore") for file in files]
    cells = {cell for table in tables for cell in table.to_numpy().ravel()}
    return sorted(cell for cell in cells if isinstance(cell, str) and cell)
