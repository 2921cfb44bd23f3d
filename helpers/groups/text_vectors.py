"""The vector of a whole text: the mean of its words' vectors, or of a sentence encoder's."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from helpers._base.errors import InputError
from helpers._base.limits import MAX_ENCODED
from helpers._text.corpus import Corpus
from helpers._text.terms import Terms, as_terms
from helpers._text.units import paragraph_sums, word_counts
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors
from helpers.axes.word_scores import scored_rows
from helpers.encoders.encoding import Encoder, Item
from helpers.encoders.word_vectors import encoder_of

_VECTORS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class TextVectors:
    """A text's vector is a weighted sum of the rows of `basis`: words, or encoded paragraphs."""

    corpus: Corpus
    name: str
    basis: np.ndarray
    lengths: np.ndarray  # the words that count in each paragraph
    scored: np.ndarray | None = None  # a mask over the vocabulary, where the rows are words
    encoder: Encoder | None = None

    @classmethod
    def of(cls, corpus: Corpus, model: Vectors | Encoder, leave_out: Terms = ()) -> "TextVectors":
        """A model that an encoder made holds few words, so that encoder reads the texts."""
        if not isinstance(model, Vectors):
            return cls._encoded(corpus, model, leave_out)
        if encoder := encoder_of(model):
            return cls._encoded(corpus, encoder, leave_out)
        rows = scored_rows(corpus, model, leave_out)
        ids, basis = np.flatnonzero(rows >= 0), np.zeros((len(rows), model.ndim), np.float32)
        for block in np.split(ids, range(_VECTORS_AT_ONCE, len(ids), _VECTORS_AT_ONCE)):
            basis[block] = model.unit(rows[block])
        return cls(corpus, model.name, basis, paragraph_sums(corpus, rows >= 0), rows >= 0)

    @classmethod
    def _encoded(cls, corpus: Corpus, encoder: Encoder, leave_out: Terms) -> "TextVectors":
        encoder.require_language(corpus.language)
        if as_terms(leave_out):
            raise InputError(f"{encoder.name} reads whole sentences, so no word can be left out.")
        if (count := len(corpus.paragraphs)) > MAX_ENCODED:
            raise InputError(
                f"{count:,} paragraphs are too many to encode: the limit is {MAX_ENCODED:,}. Take "
                "a part of the text with corpus.where, or use an axis of a pretrained model."
            )
        basis = unit(encoder.encode([Item(corpus.text(at)) for at in range(count)]))
        lengths = np.diff(corpus.paragraph_starts)
        return cls(corpus, encoder.name, basis.astype(np.float32), lengths, encoder=encoder)

    def sums(self, row_of: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
        """Rows × `basis`. Each word of a paragraph adds that paragraph's weight to its row."""
        if self.scored is not None:
            return word_counts(self.corpus, row_of, self.scored, weights)
        kept = np.flatnonzero(row_of >= 0)
        shape = (row_of.max() + 1, len(row_of))
        return sparse.csr_array(((weights * self.lengths)[kept], (row_of[kept], kept)), shape)

    def means(self, text_of: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
        """The same for each text's mean, and its number of words. `text_of` is by paragraph."""
        words = np.bincount(text_of + 1, self.lengths)
        return self.sums(text_of, 1 / np.maximum(words, 1)[text_of + 1]), words[1:].astype(int)

    def each(self, text_of: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Piece by piece, the texts that have a word which counts, and their vectors."""
        means, words = self.means(text_of)
        texts = np.flatnonzero(words)
        for block in np.split(texts, range(_VECTORS_AT_ONCE, len(texts), _VECTORS_AT_ONCE)):
            yield block, self.vectors(means[block])

    def vectors(self, rows: sparse.csr_array) -> np.ndarray:
        return rows.astype(np.float32) @ self.basis

    @property
    def note(self) -> str:
        return f"{self.lengths.sum() / len(self.corpus.tokens):.0%} of the words were scored."
