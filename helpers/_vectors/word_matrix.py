"""Words and their matrix, with look-up and derived models: the part of `Vectors` that is ours."""

import copy
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from whatlies import Embedding

from helpers._base.cache import key_for
from helpers._base.errors import InputError, empty_list, listed, warn
from helpers._languages.foreign import warn_if_foreign
from helpers._text.lexicon import Lexicon, as_words, forget_cached
from helpers._vectors.replicates import Replicates
from helpers._vectors.search import normalised, unit

Query: TypeAlias = str | Embedding
Among = str | Iterable[str]
_USED_ALIKE = 0.3  # the least cosine between a misspelling and the word that it stands for
_MOST_TYPED = 200  # a longer list comes from a file or a model, and is not checked for spelling


def as_queries(queries: Any) -> list[Any]:
    """One word or `Embedding`, or several, as a list."""
    return (
        [queries]
        if isinstance(queries, str) or not isinstance(queries, Iterable)
        else list(queries)
    )


def _read_only(matrix: np.ndarray) -> np.ndarray:
    view = matrix.view()
    view.flags.writeable = False
    return view


def _space_of(matrix: np.ndarray) -> str:
    """Numbers of unknown origin are comparable only with themselves."""
    return f"numbers-{key_for(matrix.shape, matrix[:: len(matrix) // 64 + 1].tobytes())[:8]}"


class Source:
    """The model that a subset was picked from. It stays behind when the subset is pickled."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(None), ()


class WordMatrix:
    """One row for each word, the most frequent first."""

    name: str
    lexicon: Lexicon
    space: str  # models with the same space have comparable directions
    counts: np.ndarray | None = None
    replicates: Replicates | None = None
    # A normalised set keeps the rows it came from, and scales them when they are asked for.
    _stored: np.ndarray
    _normalised = False
    _source: Source | None = None

    @classmethod
    def from_matrix(cls, words: list[str], matrix: np.ndarray, **details: Any) -> Self:
        """Wrap unique words and their rows without a copy. Takes the details of `_hold`."""
        vectors = cls.__new__(cls)
        vectors._hold(words, matrix, **details)
        return vectors

    def _hold(
        self,
        words: list[str],
        matrix: np.ndarray,
        *,
        name: str,
        language: str | None = None,
        aliases: Mapping[str, int] | None = None,
        space: str | None = None,
    ) -> None:
        if matrix.ndim != 2 or len(matrix) != len(words):
            raise InputError(
                f"The number of given names ({len(words)}) and vectors ({len(matrix)}) should be "
                "the same, with one row of numbers for each name."
            )
        # A plain view, because numpy's memmap class slows every slice.
        floats = np.asarray(matrix, dtype=np.result_type(matrix.dtype, np.float32))
        self._stored = _read_only(floats)
        self.lexicon = Lexicon(words, aliases or {}, language)
        self.name = name
        self.space = space or _space_of(floats)

    def derive(
        self,
        name: str,
        *,
        rows: Any = None,
        words: list[str] | None = None,
        matrix: np.ndarray | None = None,
        change: Callable[[np.ndarray], np.ndarray] | None = None,
        space: str | None = None,
    ) -> Self:
        """A model made from this one, which keeps its counts, replicates, lemmas and the rest.

        `rows` picks words, and `words` names them. With `matrix` their vectors are given: a row
        of -1 is a new word, and one whose vector is new has no replicates. `change` maps all the
        vectors, replicates too, into `space`; "" is a space of their own.
        """
        derived = copy.copy(self)
        forget_cached(derived)
        derived.name = name
        if matrix is not None or change is not None:
            derived._source = None
        if rows is not None:
            rows = np.asarray(rows, dtype=np.intp)
            words = [self.words[row] for row in rows] if words is None else words
            derived.lexicon = self.lexicon.subset(rows.tolist(), words)
            if self.counts is not None:
                derived.counts = np.where(rows < 0, 0, self.counts[rows])
            if self.replicates is not None:
                same = matrix is None or np.isclose(matrix, self.vectors_at(rows)).all(axis=1)
                derived.replicates = self.replicates.subset(np.where(same, rows, -1))
            derived._stored = _read_only(self._stored[rows] if matrix is None else matrix)
            derived._normalised = self._normalised and matrix is None
        if change is not None:
            prepare = normalised if derived._normalised else np.asarray
            if derived.replicates is not None:
                derived.replicates = derived.replicates.mapped(lambda one: change(prepare(one)))
            derived._stored = _read_only(change(derived.vectors_at(slice(None))))
            derived._normalised = False
        if space is not None:
            derived.space = space or _space_of(derived._stored)
        return derived

    @property
    def whole(self) -> Self:
        """The model that these words were picked from, or else this one."""
        return self if self._source is None else self._source.model

    @cached_property
    def matrix(self) -> np.ndarray:
        """All the vectors, read-only."""
        return _read_only(self.vectors_at(slice(None)))

    def vectors_at(self, rows: Any) -> np.ndarray:
        """`matrix[rows]`, without the cost of normalising the other rows."""
        return normalised(self._stored[rows]) if self._normalised else self._stored[rows]

    @property
    def ndim(self) -> int:
        return self._stored.shape[1]

    @property
    def words(self) -> list[str]:
        return self.lexicon.words

    @property
    def aliases(self) -> Mapping[str, int]:
        return self.lexicon.aliases

    @property
    def language(self) -> str | None:
        return self.lexicon.language

    @property
    def common_rows(self) -> np.ndarray:
        """The 50,000 most frequent words, less stop words, punctuation, numbers and URLs.

        Where the rows are not in order of frequency, any word may be common.
        """
        return self.lexicon.common_rows

    @cached_property
    def word_column(self) -> pd.Series:
        """`words` as pandas holds text, for tables of the whole vocabulary."""
        return pd.Series(self.words, dtype="str")

    def find(self, word: str) -> int | None:
        """The word's row, or None."""
        return self.lexicon.find(word)

    def row(self, word: str) -> int:
        """The word's row, or an error that suggests spellings."""
        row = self.find(word)
        if row is None:
            raise self.lexicon.missing(word, self.name)
        return row

    def rows(self, words: str | Iterable[str]) -> np.ndarray:
        return np.array([self.row(word) for word in as_words(words)], dtype=np.intp)

    def known(self, words: str | Iterable[str]) -> list[str]:
        """Those of the words that the model has."""
        return [word for word in as_words(words) if self.find(word) is not None]

    def look_up(self, words: str | Iterable[str]) -> tuple[list[str], np.ndarray, list[str]]:
        """The words found, their rows and the words lost. Warns of a loss; fails if all are."""
        words = as_words(words)
        if not words:
            raise empty_list()
        warn_if_foreign(words, self.language, self.name)
        self.warn_of_misspellings(words)
        places = [self.find(word) for word in words]
        lost = [word for word, row in zip(words, places, strict=True) if row is None]
        if len(lost) == len(words):
            raise self.lexicon.missing(lost[0], self.name)
        if lost:
            warn(f"Left out {len(lost):,} of {len(words):,} words. {self.describe_loss(lost)}")
        found = [word for word, row in zip(words, places, strict=True) if row is not None]
        return found, np.array([row for row in places if row is not None], dtype=np.intp), lost

    @cached_property
    def _corrections(self) -> dict[str, list[str]]:
        return {}

    def correction(self, word: str) -> str | None:
        """What a misspelling stands for. A name may be spelt as near, but is used otherwise."""
        if word not in self._corrections:  # the warning and the caption both ask
            self._corrections[word] = self.lexicon.corrections(word)
        near = self._corrections[word]
        cosines = self.unit(self.rows(near)) @ self.unit(self.row(word)) if near else [0]
        return near[np.argmax(cosines)] if max(cosines) >= _USED_ALIKE else None

    def misspellings(self, words: list[str]) -> list[str]:
        """A note on the words that the model holds only because others misspelt them too."""
        typed = dict.fromkeys(word.strip() for word in words) if len(words) <= _MOST_TYPED else ()
        slips = [f"{w!r} for {meant!r}" for w in typed if (meant := self.correction(w))]
        return [f"Perhaps misspelt, and used as typed: {listed(slips)}."] if slips else []

    def warn_of_misspellings(self, words: list[str]) -> None:
        for note in self.misspellings(words):
            warn(note)

    def describe_loss(self, lost: list[str]) -> str:
        """A sentence on missing words, with suggestions where they are few."""
        if len(lost) <= 2:
            return " ".join(str(self.lexicon.missing(word, self.name)) for word in lost)
        return f"Not in {self.name}: {listed(lost)}."

    def unit(self, rows: Any) -> np.ndarray:
        """These rows at length 1, in float64."""
        return unit(self._stored[rows])

    def vector_of(self, query: Query) -> np.ndarray:
        """The float64 vector of a word, or of an `Embedding` that fits this model."""
        if isinstance(query, str):
            return self.vectors_at(self.row(query)).astype(np.float64)
        if not isinstance(query, Embedding):
            raise InputError(f"Expected a word in quotes or an Embedding, not {query!r}.")
        if query.vector.shape != (self.ndim,):
            raise InputError(
                f"{query.name} has {query.ndim} dimensions and {self.name} has "
                f"{self.ndim}. Take both from the same model."
            )
        return query.vector.astype(np.float64)

    def direction_of(self, query: Query) -> np.ndarray:
        """`vector_of` at length 1."""
        direction = unit(self.vector_of(query))
        if not np.isfinite(direction).all():
            raise InputError(f"{query} has length 0, and so no direction to compare with.")
        return direction
