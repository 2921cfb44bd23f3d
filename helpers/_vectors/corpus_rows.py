"""The row in a model of each word of a corpus."""

from weakref import WeakKeyDictionary

import numpy as np

from helpers._text.corpus import Corpus
from helpers._text.lexicon import Lexicon
from helpers._vectors.vectors import Vectors

# People ask about one corpus and model again and again. Neither is kept alive by this.
_FOUND: WeakKeyDictionary[Corpus, WeakKeyDictionary[Lexicon, np.ndarray]] = WeakKeyDictionary()


def rows_in(model: Vectors, corpus: Corpus) -> np.ndarray:
    """By id, and read-only; -1 for a word that the model lacks or that does not occur."""
    known = _FOUND.setdefault(corpus, WeakKeyDictionary())
    if model.lexicon not in known:
        used, rows = np.flatnonzero(corpus.counts), np.full(len(corpus.vocabulary), -1)
        found = map(model.find, map(corpus.vocabulary.__getitem__, used.tolist()))
        rows[used] = [-1 if row is None else row for row in found]
        rows.flags.writeable = False
        known[model.lexicon] = rows
    return known[model.lexicon]
