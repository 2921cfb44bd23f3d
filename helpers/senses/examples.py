"""A reader's example passages for each sense, and the senses that they point to."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed
from helpers._tables.loading import locate
from helpers._tables.tables import find_column, read_table
from helpers._text.loading import load_corpus
from helpers._text.terms import find_terms
from helpers._vectors.search import normalised
from helpers.senses import clustering
from helpers.senses.sample import Sample

_COLUMNS = ["sense", "text"]
_SHAPE = 'as in {"money": ["The bank lent it."], "river": ["We sat on the bank."]}'


def centres_from(sample: Sample, examples: Any) -> tuple[list[str], np.ndarray, int]:
    """The senses' names, their directions, and the number of examples.

    A few short passages are noisy, so each sense is then the mean of the uses that lean its way.
    """
    table, term = _passages(examples), sample.term
    senses, names = pd.factorize(table.sense)
    corpus = load_corpus(
        table[["text"]].assign(row=range(len(table))),
        text="text",
        language=term.corpus.language,
        lemmatize=term.corpus.lemmatized,
    )
    (uses,) = find_terms(corpus, {term.name: list(term.forms)}).values()
    rows = corpus.paragraphs.row.to_numpy(int)[corpus.paragraph_of(uses.starts)]
    vectors = sample.reader.vectors(uses)
    if len(lacking := np.setdiff1d(range(len(table)), rows[vectors.any(axis=1)])):
        raise InputError(
            f"Each example must have {term.name!r} among other words of the texts, and these do "
            f"not: {listed([repr(text[:60]) for text in table.text[lacking]], 3)}."
        )
    means = clustering.directions(vectors, senses[rows], len(names))
    own = sample.in_context[sample.distinct]
    leanings = clustering.nearest(own - own.mean(axis=0), normalised(means - means.mean(axis=0)))
    if len(empty := np.setdiff1d(range(len(names)), leanings)):
        raise InputError(
            f"No use of {term.name!r} is most like the examples of {listed(list(names[empty]))}. "
            "Give examples that differ more, or fewer senses."
        )
    return list(names), clustering.directions(own, leanings, len(names)), len(table)


def _passages(examples: Any) -> pd.DataFrame:
    if isinstance(examples, Mapping):
        table = pd.DataFrame(examples.items(), columns=_COLUMNS).explode("text")
    elif isinstance(examples, str | Path | pd.DataFrame):
        source = examples if isinstance(examples, pd.DataFrame) else locate(examples)
        table = read_table(source, _COLUMNS)
        table = table.iloc[:, [find_column(list(table), name, source) for name in _COLUMNS]]
    else:
        raise InputError(f"Give some example passages for each sense, {_SHAPE}.")
    table = table.set_axis(_COLUMNS, axis=1).fillna("").map(lambda cell: str(cell).strip())
    if len(partial := table[(table == "").sum(axis=1) == 1]):
        raise InputError(
            f"An example needs a sense and a text, and {partial.iloc[0].sum()[:60]!r} stands "
            "alone. Fill in the other, or take it out."
        )
    table = table[table.sense != ""].reset_index(drop=True)
    # "Company" and "company." are one sense, under its first spelling.
    keys = table.sense.str.normalize("NFKC").str.casefold().str.rstrip(".:")
    table["sense"] = table.sense.groupby(keys).transform("first")
    if table.sense.nunique() < 2:
        raise InputError(f"Give examples of two senses or more, {_SHAPE}.")
    return table
