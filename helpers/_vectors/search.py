"""Exact search by cosine over the rows of one matrix."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

COSINE_RANGE = (-1, 1)  # rounding, or an interval's margin, may go beyond it
_QUERIES_AT_ONCE = 512
_COSINES_AT_ONCE = 2**19  # so many stay in the CPU's cache
_FIRST_LOOK = 2048
_MOST_IN_FLOAT64 = 1_000_000
# Above the rounding error of a float32 cosine, so no true neighbour is lost before rescoring.
_SLACK = 2e-5


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale the last axis to length 1, in float64. A zero vector becomes NaN."""
    vectors = np.asarray(vectors, dtype=np.float64)
    with np.errstate(invalid="ignore"):
        return vectors / np.sqrt(np.vecdot(vectors, vectors))[..., None]


def inverse_lengths(matrix: np.ndarray) -> np.ndarray:
    """1 / length for each row, and 0 for a zero row, without a copy of the matrix."""
    lengths = np.sqrt(np.vecdot(matrix, matrix))[..., None]
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)[..., 0]


def normalised(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1, with zero rows left as they are. A few rows come in float64."""
    vectors = vectors.astype(np.float64) if vectors.size <= _MOST_IN_FLOAT64 else vectors
    return vectors * inverse_lengths(vectors)[..., None]


@dataclass(frozen=True)
class Pool:
    """The rows that a search may return."""

    matrix: np.ndarray
    scale: np.ndarray
    barred: np.ndarray
    rows: np.ndarray | None  # the model's row for each row of `matrix`, where they differ

    @classmethod
    def of(cls, matrix: np.ndarray, rows: np.ndarray | None = None) -> "Pool":
        """The given rows of a matrix, ascending and unique, or all of them."""
        allowed = np.ones(len(matrix), dtype=bool)
        if rows is not None and len(rows) and len(rows) * 2 > rows[-1]:
            # Most of a leading block, as the common words are: mask it in place of copying it.
            matrix, allowed, rows = matrix[: rows[-1] + 1], np.bincount(rows) > 0, None
        elif rows is not None:
            matrix, allowed = matrix[rows], allowed[rows]
        scale = inverse_lengths(matrix)
        return cls(matrix, scale, np.flatnonzero(~allowed | (scale == 0)), rows)

    def nearest(
        self, queries: np.ndarray, n: int, weights: Any = None
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each unit query, the `n` best rows and their float64 cosines; ties go by row.

        With a sparse matrix of `weights`, the queries are `weights @ queries`. That is quicker
        where many of them are sums of the same few words.
        """
        n = min(n, len(self.matrix) - len(self.barred))
        at_once = min(_QUERIES_AT_ONCE, max(_COSINES_AT_ONCE // (n + 1), 1))
        for start in range(0, (queries if weights is None else weights).shape[0], at_once):
            if weights is None:
                parts = batch = queries[start : start + at_once]
                mixing = None
            else:
                mixing = weights[start : start + at_once]
                used = np.unique(mixing.indices)
                parts, batch = queries[used], mixing @ queries
                mixing = mixing[:, used].astype(self.matrix.dtype)
            found = self._contenders(parts.astype(self.matrix.dtype), mixing, n)
            for query, places in zip(batch, found, strict=True):
                # Rounded, so that exact ties (two words and their mean) break alike on every CPU.
                exact = np.vecdot(unit(self.matrix[places]), query).round(13).clip(*COSINE_RANGE)
                best = np.argsort(-exact, kind="stable")[:n]
                yield places[best] if self.rows is None else self.rows[places[best]], exact[best]

    def _contenders(self, parts: np.ndarray, mixing: Any, n: int) -> list[np.ndarray]:
        """For each query, the places of its `n` best cosines and of any within rounding error."""
        count = len(parts) if mixing is None else mixing.shape[0]
        if n == 0:
            return [np.empty(0, np.intp)] * count
        step, floors, found = max(_COSINES_AT_ONCE // count, _FIRST_LOOK, n), None, []
        for start in range(0, len(self.matrix), step):
            cosines = parts @ self.matrix[start : start + step].T
            cosines *= self.scale[start : start + step]
            cosines = cosines if mixing is None else mixing @ cosines
            first, last = np.searchsorted(self.barred, [start, start + step])
            cosines[:, self.barred[first:last] - start] = -np.inf
            if floors is None:
                # The nth best in a sample is a lower bound. Only cosines above it are sorted.
                nth = np.partition(cosines[:, : max(_FIRST_LOOK, n)], -n)[:, -n, None]
                floors = np.maximum(nth - _SLACK, -2)
            cells = np.flatnonzero(cosines >= floors)
            owners, places = np.divmod(cells, cosines.shape[1])
            found.append((owners, places + start, cosines.ravel()[cells]))
        owners, places, values = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(owners.astype(np.int16), kind="stable")
        return [
            places[own[values[own] >= np.partition(values[own], -n)[-n] - _SLACK]]
            for own in np.split(order, np.bincount(owners, minlength=count).cumsum()[:-1])
        ]
