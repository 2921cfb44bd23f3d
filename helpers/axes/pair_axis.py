"""An axis as a vector: its direction, and how that varies with the pairs and with the text."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from whatlies import Embedding

from helpers._base.errors import InputError, listed
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors
from helpers.axes.directions import direction, mean_offset, mean_offsets
from helpers.axes.intervals import Spread, Uncertainty, typical_vectors
from helpers.axes.pairs import NO_ROW, FoundPairs, label

# A first component jumps between groups of pairs, so the jackknife understates its error.
_WIDER_FOR_PCA = 1.3


class PairAxis(Embedding):
    """A unit vector that remembers the pairs it came from. Arithmetic on it forgets them."""

    ratings: pd.Series | None = None

    def __init__(
        self,
        model: Vectors,
        found: FoundPairs,
        method: str,
        *,
        name: str | None = None,
        ends: tuple[str, str] | None = None,
        unpaired: bool = False,
        remarks: Iterable[str] = (),
    ) -> None:
        self.model, self.method, self.unpaired = model, method, unpaired
        self.pairs, self.rows, self.lost = found.pairs, found.rows, found.lost
        self.remarks = list(remarks)
        self.first_words, self.second_words = (
            [pair[end] for pair in self.pairs if pair[end]] for end in (0, 1)
        )
        self.ends = ends or (self.first_words[0], self.second_words[0])
        self.own_rows = np.unique(self.rows[self.rows != NO_ROW])
        self.pair_direction = vector = direction(method, *self.sides())
        if not np.isfinite(vector).all():
            raise InputError("The pairs cancel each other out. Put the same end first in each.")
        super().__init__(name or "–".join(self.ends), vector)

    @property
    def words(self) -> list[str]:
        """All that the axis is built from."""
        return [*self.first_words, *self.second_words]

    def sides(self, vectors: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The pairs' first and second vectors, given those of `own_rows`; NaN for a lost half."""
        vectors = self.model.matrix[self.own_rows] if vectors is None else vectors
        both = vectors[np.searchsorted(self.own_rows, self.rows)].astype(np.float64)
        both[self.rows == NO_ROW] = np.nan
        return both[:, 0], both[:, 1]

    @cached_property
    def distinct_pairs(self) -> np.ndarray:
        """Each pair's number. Pairs that share their rows, such as case twins, share one."""
        numbers: dict[tuple[int, ...], int] = {}
        return np.array([numbers.setdefault(tuple(rows), len(numbers)) for rows in self.rows])

    @cached_property
    def without_each(self) -> np.ndarray:
        """The mean offset with each distinct pair left out; NaN where that leaves no axis."""
        chosen = np.unique(self.distinct_pairs)[:, None] != self.distinct_pairs
        return mean_offsets(self.method, *self.sides(), chosen)

    @cached_property
    def typical(self) -> np.ndarray:
        return typical_vectors(self.model.whole)

    @cached_property
    def spread(self) -> Spread | None:
        """None where an end rests on one word."""
        if not np.isfinite(self.without_each).all():
            return None
        left_out = self.without_each * (_WIDER_FOR_PCA if self.method == "pca" else 1)
        lists = np.split(left_out, [len(self.first_words)] if self.unpaired else [])
        offset = mean_offset(self.method, *self.sides())
        return Spread.of_pairs(offset, lists, self.model.unit(self.own_rows), self.typical)

    @cached_property
    def replicate_directions(self) -> np.ndarray | None:
        return self._rebuilt_from_pairs()

    def _rebuilt_from_pairs(self) -> np.ndarray | None:
        """The axis rebuilt in each replicate from the pairs that it has; None if none has any."""
        if self.model.replicates is None:
            return None
        replicates = self.model.replicates.take(self.own_rows)
        rebuilt = np.array([direction(self.method, *self.sides(one)) for one in replicates])
        return rebuilt if np.isfinite(rebuilt).any() else None

    @property
    def center(self) -> Embedding:
        """The point between the two ends: what the axis' words have in common."""
        ends = [np.nanmean(unit(side), axis=0) for side in self.sides()]
        return Embedding(f"middle of {self.name}", unit(ends[0] + ends[1]))

    def uncertainty(
        self,
        vectors: np.ndarray,
        model: Vectors | None = None,
        resampled: np.ndarray | None = None,
        rows: np.ndarray | None = None,
        *,
        noise: np.ndarray | None = None,
    ) -> Uncertainty:
        """The uncertainty of `vectors @ self.vector`. Add other sources with `plus`.

        `resampled` holds the same vectors in each replicate of the `model` that gave them, and
        `rows` the word or words behind each. For vectors that are estimates, `noise` holds draws
        of their sampling error (vectors × draws × dimensions). They give the variance of the
        axis × sampling interaction. The variances over pairs and over units both include it, so it
        is taken off once.
        """

        def less_noise(variance: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
            if noise is None:
                return variance(vectors)
            interaction = variance(noise.reshape(-1, self.ndim)).reshape(len(vectors), -1)
            return np.maximum(variance(vectors) - interaction.mean(axis=1), 0)

        found = Uncertainty()
        if spread := self.spread:
            found = spread.uncertainty(self.describe_pairs(), less_noise(spread.variance))
        own, rebuilt = self.model.replicates, self.replicate_directions
        theirs = None if model is None or resampled is None else model.replicates
        if own is not None and rebuilt is not None:
            if own.same_draws(theirs) and resampled is not None:
                # A replicate's words must be scored on that replicate's own axis.
                scores = np.vecdot(resampled, rebuilt[:, None])
                return found.plus(own.describe(), *own.variance(scores, rows, self.own_rows))

            def over_text(some: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
                return own.variance(rebuilt @ some.T, axis=self.own_rows)

            variance, freedom = less_noise(lambda some: over_text(some)[0]), over_text(vectors)[1]
            found = found.plus(f"{own.describe()} of {self.model.name}", variance, freedom)
        if theirs is not None and resampled is not None:
            found = found.plus(theirs.describe(), *theirs.variance(resampled @ self.vector, rows))
        return found

    def describe_pairs(self) -> str:
        count = len(self.pairs)
        return f"{count} {'word' if self.unpaired else 'pair'}{'s' * (count != 1)}"

    def notes(self) -> list[str]:
        """What a reader of any result on this axis must know."""
        notes = list(self.remarks)
        if self.lost:
            notes.append(f"Lost from {self.name}: {listed([label(p) for p in self.lost], 4)}.")
        if self.model.replicates is not None:
            if self.replicate_directions is None:
                notes.append(f"No pair of {self.name} has replicates, so it is not resampled.")
            if self.spread is None:
                notes.append(f"No interval allows for the choice of pairs: {self.name} has one.")
        return notes

    def __repr__(self) -> str:
        built = f"{self.describe_pairs()}, {self.method} method"
        summary = (
            f"Axis from {self.ends[1]} (−) to {self.ends[0]} (+) in {self.model.name}: {built}."
        )
        return " ".join([summary, *self.notes()])

    def _plain(self) -> Embedding:
        return Embedding(self.name, self.vector)

    def __add__(self, other: Any) -> Embedding:
        return self._plain() + other

    def __sub__(self, other: Any) -> Embedding:
        return self._plain() - other

    def __or__(self, other: Any) -> Embedding:
        return self._plain() | other

    def __rshift__(self, other: Any) -> Embedding:
        return self._plain() >> other

    def __neg__(self) -> Embedding:
        return -self._plain()
