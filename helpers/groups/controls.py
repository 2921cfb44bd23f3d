"""Control words: those as frequent as a term, group by group, about which there is no theory."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from helpers._languages.records import stop_words
from helpers._text.corpus import Corpus
from helpers._text.terms import Uses
from helpers._text.units import word_counts
from helpers.groups.designs import FEWEST_UNITS
from helpers.groups.layout import Layout

_SHORTEST = 3
_CANDIDATES = 2000  # the nearest in overall frequency; only those are compared group by group


def ordinary_words(corpus: Corpus, ids: np.ndarray) -> np.ndarray:
    """A mask over the vocabulary: those of these words that are neither stop words nor scraps."""
    stops, ordinary = stop_words(corpus.language), np.zeros(len(corpus.vocabulary), bool)
    ordinary[ids] = [
        len(word) >= _SHORTEST and word.isalpha() and word.lower() not in stops
        for word in map(corpus.vocabulary.__getitem__, ids.tolist())
    ]
    return ordinary


@dataclass(frozen=True)
class Candidates:
    layout: Layout
    cell_of: np.ndarray  # by paragraph: its unit within its group
    ids: np.ndarray
    counts: sparse.csc_array  # groups × ids
    spread: sparse.csc_array  # the same, counting the units that have the word

    @classmethod
    def of(cls, layout: Layout, barred: np.ndarray) -> "Candidates":
        corpus, members = layout.corpus, layout.members
        frequent = np.setdiff1d(np.flatnonzero(corpus.counts >= 2 * FEWEST_UNITS), barred)
        ordinary, cell_of = ordinary_words(corpus, frequent), layout.cell_of([])
        table, ids = word_counts(corpus, cell_of, ordinary), np.flatnonzero(ordinary)
        counts, spread = ((members @ part).tocsc()[:, ids] for part in (table, table.sign()))
        return cls(layout, cell_of, ids, counts, spread)

    def like(self, uses: Uses, n: int) -> list[int]:
        """The ids of the `n` words whose log counts are nearest, and that have all its groups."""
        members = self.layout.members
        cells = self.cell_of[uses.corpus.paragraph_of(uses.starts)]
        own = np.bincount(cells[cells >= 0], minlength=members.shape[1])
        groups = np.flatnonzero(members @ np.sign(own) >= FEWEST_UNITS)
        counts, totals = members @ own, self.counts.sum(axis=0)
        overall = np.abs(np.log((totals + 0.5) / (counts.sum() + 0.5))).round(9)
        near = np.argsort(overall, kind="stable")[: max(_CANDIDATES, n)]
        theirs, spread = (part[:, near][groups].toarray() for part in (self.counts, self.spread))
        distances = np.abs(np.log(np.maximum(theirs, 0.5) / counts[groups, None])).sum(axis=0)
        order = np.lexsort((distances.round(9), np.sum(spread < FEWEST_UNITS, axis=0)))
        return self.ids[near[order[:n]]].tolist()
