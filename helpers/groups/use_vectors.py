"""An à la carte vector of length 1 for each use of some terms, and its mean in each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary, ref

import numpy as np

from helpers._base.progress import progress
from helpers._text.corpus import Corpus
from helpers._text.terms import Uses, ranges
from helpers._training import alc
from helpers._training.windows import Windows, summed
from helpers._vectors.vectors import Vectors
from helpers.groups.cells import Means

_PIECE = 1 << 13  # tokens; running sums of this many stay exact enough in float32
_ROWS_AT_ONCE = 8_192
_NUMBERS_AT_ONCE = 36_000_000
# Fitting takes most of the time, and people ask again with other groups or units.
_LAST: WeakKeyDictionary[Corpus, tuple[ref[Vectors], tuple, tuple]] = WeakKeyDictionary()


@dataclass(frozen=True)
class UseVectors:
    corpus: Corpus
    window: int
    place_of_id: np.ndarray  # a row of `words`; 0 for a word that the base model lacks
    words: np.ndarray  # what each word adds to the vector of a use that it stands near
    narrowest: int = 1  # of the nested windows

    @classmethod
    def of(
        cls, corpus: Corpus, base: Vectors, window: int, unseen: list[int], step: int = 1
    ) -> "UseVectors":
        """The map is fitted without the words `unseen`, so their own vectors play no part."""
        last = _LAST.get(corpus)
        if last is None or last[0]() is not base or last[1] != (window, unseen, step):
            last = (
                ref(base),
                (window, unseen, step),
                cls._fitted(corpus, base, window, unseen, step),
            )
            _LAST[corpus] = last
        return cls(corpus, window, *last[2])

    @staticmethod
    def _fitted(
        corpus: Corpus, base: Vectors, window: int, unseen: list[int], step: int
    ) -> tuple[np.ndarray, np.ndarray]:
        contexts, matrix = alc.context_map(corpus, base, window, unseen, step)
        words = np.empty((len(contexts.vectors), len(matrix)), np.float32)
        for start in range(0, len(words), _ROWS_AT_ONCE):
            block = slice(start, start + _ROWS_AT_ONCE)
            words[block] = contexts.vectors[block, : len(matrix)] @ matrix
        return contexts.place_of_id, words

    @property
    def cells_at_once(self) -> int:
        return _NUMBERS_AT_ONCE // self.words.shape[1]

    def reduced(self, dimensions: int) -> "UseVectors":
        """The same in the principal components of the text's words, which is quicker to read."""
        if self.words.shape[1] <= dimensions:
            return self
        counts = np.bincount(self.place_of_id, self.corpus.counts)
        common = np.argsort(-counts, kind="stable")[:_ROWS_AT_ONCE]
        rows = self.words[common] * np.sqrt(counts[common, None])
        basis = np.linalg.eigh(rows.T @ rows)[1][:, -dimensions:]
        return replace(self, words=self.words @ basis.astype(np.float32))

    def each(self, terms: Sequence[Uses]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Piece by piece, numbers of uses (counted through all the terms) and their vectors.

        A use with no known word around it, other than the term's own, is left out.
        """
        size = len(self.corpus.tokens)
        starts = np.concatenate([uses.starts for uses in terms])
        ends = starts + np.concatenate([uses.lengths for uses in terms])
        # Each term gets a stretch of numbers to itself, so one search finds a use's own words.
        offsets = np.repeat(np.arange(len(terms)) * size, [len(uses) for uses in terms])
        own = np.concatenate([at * size + uses.covered for at, uses in enumerate(terms)])
        order = np.argsort(starts, kind="stable")
        pieces = np.split(order, np.flatnonzero(np.diff(starts[order] // _PIECE)) + 1)
        for numbers in progress(pieces if len(order) else [], "Reading uses"):
            sums, known = self._sums(starts[numbers], ends[numbers], offsets[numbers], own)
            lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums))
            if not (kept := (known > 0) & (lengths > 0)).all():
                numbers, sums, lengths = numbers[kept], sums[kept], lengths[kept]
            sums /= lengths[:, None]
            yield numbers, sums

    def means(self, terms: Sequence[Uses], cell_of: np.ndarray, main: int = 0) -> list[Means]:
        """For each term, the mean vector in each cell. `cell_of` goes by paragraph; -1 is none.

        Where the cells are many, all but the first `main` terms are held in half precision. That
        errs by a ten-thousandth of the noise in a mean and halves the memory, but is slow to read.
        """
        means: list[Means] = []
        batch, cells = [], 0
        for uses in terms:
            paragraphs = self.corpus.paragraph_of(uses.starts)
            inside = cell_of[paragraphs] >= 0
            paragraphs = paragraphs[inside]
            _, firsts, places = np.unique(cell_of[paragraphs], True, True)
            batch.append((uses.only(inside), places + cells, paragraphs[firsts]))
            cells += len(firsts)
            if cells > self.cells_at_once or len(means) + len(batch) == len(terms):
                for found in self._means(*zip(*batch, strict=True)):
                    halved = cells > self.cells_at_once and len(means) >= main
                    values = found.values.astype(np.float16) if halved else found.values
                    means.append(replace(found, values=values))
                batch, cells = [], 0
        return means

    def _means(
        self, terms: Sequence[Uses], places: Sequence[np.ndarray], paragraphs: Sequence[np.ndarray]
    ) -> Iterator[Means]:
        cell_of_use, edges = np.concatenate(places), np.cumsum([len(p) for p in paragraphs])
        totals = np.zeros((edges[-1], self.words.shape[1]), np.float32)
        counts = np.zeros(len(totals), int)
        for numbers, vectors in self.each(terms):
            cells, sizes = np.unique(cell_of_use[numbers], return_counts=True)
            order = np.argsort(cell_of_use[numbers], kind="stable")
            totals[cells] += summed(vectors, order, np.r_[0, np.cumsum(sizes)])
            counts[cells] += sizes
        totals /= np.maximum(counts, 1).astype(np.float32)[:, None]
        parts = zip(paragraphs, np.split(counts, edges), np.split(totals, edges), strict=False)
        return (Means(at[n > 0], n[n > 0], rows[n > 0]) for at, n, rows in parts)

    def _sums(
        self, starts: np.ndarray, ends: np.ndarray, offsets: np.ndarray, own: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The weighted sum of each use's nested windows, and the number of known words in them."""
        corpus = self.corpus
        left = max(starts.min() - self.window, 0)
        places = self.place_of_id[corpus.tokens[left : ends.max() + self.window]]
        first, last = corpus.paragraph_of(starts[[0, -1]])
        paragraph_starts = corpus.paragraph_starts[first : last + 2] - left
        windows = Windows.around(
            starts - left, ends - left, paragraph_starts, self.window, self.narrowest
        )
        sums = windows.sums(self.words, places, np.arange(len(starts) + 1))

        # The term's own words are taken out again.
        widest = np.array([windows.lows[0], windows.highs[0]])
        first, last = np.searchsorted(own, offsets + left + widest)
        uses = np.repeat(np.arange(len(starts)), last - first)
        at = own[ranges(first, last - first)] - offsets[uses] - left
        groups = np.r_[0, np.cumsum(last - first)]
        sums -= summed(self.words, places[at], groups, windows.weights(uses, at))
        before, through = np.r_[0, np.cumsum(places > 0)][widest]
        return sums, through - before - np.bincount(uses, places[at] > 0, len(starts))
