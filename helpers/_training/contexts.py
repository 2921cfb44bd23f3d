"""What stands around each occurrence of a word, as a sum of pretrained vectors."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from helpers._languages.records import stop_words
from helpers._text.corpus import Corpus
from helpers._text.terms import Uses
from helpers._training.sample import Piece
from helpers._training.windows import Windows, radii
from helpers._vectors.corpus_rows import rows_in
from helpers._vectors.vectors import Vectors

_ROWS_AT_ONCE = 8_192
_STOP_WORD_WEIGHT = 0.3


@dataclass(frozen=True)
class Contexts:
    """The corpus' words that the base model has. Only they can serve as context."""

    window: int
    place_of_id: np.ndarray  # a row of `vectors`; 0, a row of zeros, for other words
    # Unit vectors less their mean, then a 1, all times the word's weight. So the last number of
    # any sum is the weight of that sum.
    vectors: np.ndarray

    @classmethod
    def of(
        cls, corpus: Corpus, base: Vectors, window: int, terms: Iterable[Uses] = ()
    ) -> "Contexts":
        """Each of `terms` is one token in `corpus`, and as a context the mean of its words."""
        words, stops = corpus.vocabulary, stop_words(corpus.language or base.language)
        rows = rows_in(base, corpus)
        found = dict(zip(np.flatnonzero(rows >= 0).tolist(), rows[rows >= 0].tolist(), strict=True))
        means = {words.index(uses.name): _mean_vector(uses, base) for uses in terms}
        found |= dict.fromkeys((i for i, mean in means.items() if mean.any()), 0)
        place_of_id = np.zeros(len(words), dtype=np.int32)
        place_of_id[list(found)] = np.arange(1, len(found) + 1)
        weights = np.array([_STOP_WORD_WEIGHT if words[i].lower() in stops else 1 for i in found])
        shares = weights * corpus.counts[list(found)]

        vectors = np.zeros((len(found) + 1, base.ndim + 1), dtype=np.float32)
        directions = vectors[1:, :-1]
        directions[:] = base.matrix[list(found.values())]
        for i in means.keys() & found.keys():
            directions[place_of_id[i] - 1] = means[i]
        # Not by BLAS, whose float32 rounding differs between CPUs and grows in the running sums.
        lengths = np.sqrt(np.einsum("ij,ij->i", directions, directions, dtype=np.float64))
        directions /= np.where(lengths > 0, lengths, 1)[:, None]
        directions -= np.einsum("i,ij->j", shares / shares.sum(), directions)
        vectors[1:, -1] = 1
        vectors[1:] *= weights[:, None]
        return cls(window, place_of_id, vectors)

    def scatter(self, counts_by_id: np.ndarray) -> np.ndarray:
        """The scatter matrix, Σ x xᵀ over every token of the text."""
        roots = np.sqrt(np.bincount(self.place_of_id, counts_by_id))[:, None]
        blocks = (
            slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(roots), _ROWS_AT_ONCE)
        )
        weighted = (self.vectors[block, :-1] * roots[block] for block in blocks)
        return np.sum([rows.T @ rows for rows in weighted], axis=0)

    def around(self, piece: Piece, targets: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """The summed contexts of `targets[groups[j]:groups[j + 1]]`, which are all one word."""
        places = self.place_of_id[piece.ids]
        paragraph_starts = np.flatnonzero(np.diff(piece.paragraphs, prepend=-1, append=-1))
        windows = Windows.around(targets, targets + 1, paragraph_starts, self.window)
        sums = windows.sums(self.vectors, places, groups)
        # The word is taken out wherever it stands in its own windows.
        own = self.vectors.take(places[targets[groups[:-1]]], axis=0)
        weights = np.add.reduceat(self._own_weights(piece)[targets], groups[:-1])
        own *= weights.astype(np.float32)[:, None]
        sums -= own
        return sums

    def _own_weights(self, piece: Piece) -> np.ndarray:
        """For each token, the weight that its own word has in its windows."""
        size, widths = len(piece.ids), radii(self.window)
        reach = min(self.window, size)
        at_distance = np.sum([(np.arange(reach + 1) <= w) / w for w in widths], axis=0)
        # A key is a token's position plus an offset for its word and paragraph. Two keys are thus
        # within a window's reach only where one word recurs in one paragraph.
        kinds = (piece.paragraphs - piece.paragraphs[0]) * len(self.place_of_id) + piece.ids
        keys = np.sort(kinds * 2 * size + np.arange(size))
        positions, weights = keys % size, np.full(size, at_distance[0])
        for gap in range(1, size):
            distances = keys[gap:] - keys[:-gap]
            if not len(near := np.flatnonzero(distances <= reach)):
                break
            weights[positions[near]] += at_distance[distances[near]]
            weights[positions[near + gap]] += at_distance[distances[near]]
        return weights

    def means(self, sums: np.ndarray) -> np.ndarray:
        """Sums divided by their weights, in float64; zeros where nothing stood around."""
        weights = sums[:, -1:].astype(np.float64)
        # No real context weighs less than one stop word at the window's edge: that is rounding.
        lightest = _STOP_WORD_WEIGHT / self.window
        return sums[:, :-1] / np.where(weights > lightest / 2, weights, np.inf)


def _mean_vector(uses: Uses, base: Vectors) -> np.ndarray:
    """In the direction of the base's vectors of the words that matched; zeros if it has none."""
    total = np.zeros(base.ndim)
    for form, count in uses.forms.items():
        for word in base.known(form.split()):
            total += count * np.nan_to_num(base.unit(base.rows([word]))[0])
    return total
