"""The vectors that a model would have had, had its text been another sample."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import stdtrit

from helpers._vectors.search import normalised, unit

_UPPER_QUANTILE = 0.975
_FEWEST_REPLICATES = 2
_FEWEST_UNITS = 2
_WORDS_AT_ONCE = 64


def t_value(degrees_of_freedom: float | np.ndarray) -> np.ndarray:
    return stdtrit(degrees_of_freedom, _UPPER_QUANTILE)


def directions_of(deviations: np.ndarray) -> np.ndarray:
    """For words × replicates × dimensions: in how many directions each word effectively varies.

    >>> directions_of(np.array([[[1.0, 0], [-1, 0]], [[1, 0], [0, 1]]])).tolist()
    [1.0, 2.0]
    """
    products = (deviations @ deviations.swapaxes(1, 2)).astype(np.float64)
    squares = np.square(products).sum(axis=(1, 2)).clip(min=np.finfo(float).tiny)
    return (np.trace(products, axis1=1, axis2=2) ** 2 / squares).clip(min=1)


def estimated_units(matrices: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """`effective_units` for a file that lacks them, from its replicates and those words' counts.

    The replicates of a word from n units vary in about n directions, and R replicates can show
    at most R − 1. So 1 / directions seen ≈ 1 / n + 1 / (R − 1).
    """
    units = np.empty(len(counts))
    for start in range(0, len(counts), _WORDS_AT_ONCE):
        block = slice(start, start + _WORDS_AT_ONCE)
        found = matrices[:, block].swapaxes(0, 1)
        absent = np.isnan(found[..., 0])
        present = (~absent).sum(axis=1).clip(min=_FEWEST_REPLICATES)
        deviations = found.copy()
        deviations[absent] = 0
        deviations -= (deviations.sum(axis=1) / present[:, None])[:, None]
        deviations[absent] = 0
        inverse = 1 / directions_of(deviations) - 1 / (present - 1)
        units[block] = 1 / np.maximum(inverse, 1 / counts[block].clip(min=1))
    return units.clip(min=1).astype(np.float32)


@dataclass(frozen=True)
class Replicates:
    """One matrix for each resample of the text, for some or all of a model's words."""

    matrices: np.ndarray  # replicates × kept words × dimensions; NaN where a word did not occur
    rows: np.ndarray  # ascending: the model's row for each kept word
    resampled: str  # what was drawn, in the plural: "paragraphs", "documents", "authors"…
    # Kish's effective sample size for each kept word: (Σc)² / Σc² over its counts c in the units.
    effective_units: np.ndarray
    origin: object = field(default_factory=object, repr=False)  # shared by all that derive from one

    def __len__(self) -> int:
        return len(self.matrices)

    def take(self, rows: np.ndarray) -> np.ndarray:
        """The replicates of these rows of the model in float64, NaN for words that have none."""
        places, found = self._places(rows)
        taken = self.matrices[:, places].astype(np.float64)
        taken[:, ~found] = np.nan
        return taken

    def subset(self, rows: np.ndarray) -> "Replicates | None":
        """For a model made of these rows, in this order. None if none of them has replicates."""
        places, found = self._places(rows)
        if not found.any():
            return None
        kept = places[found]
        matrices, units = self.matrices[:, kept], self.effective_units[kept]
        return replace(self, matrices=matrices, rows=np.flatnonzero(found), effective_units=units)

    def same_draws(self, other: "Replicates | None") -> bool:
        """Whether both come from the same draws of one text, as those of a subset do."""
        return other is not None and other.origin is self.origin

    def mapped(self, function: Callable[[np.ndarray], np.ndarray]) -> "Replicates":
        """With `function` applied to each replicate's words × dimensions. It never sees a NaN."""
        matrices = []
        for matrix in self.matrices:
            present = np.isfinite(matrix[:, :1])
            changed = function(np.where(present, matrix, 0))
            matrices.append(np.where(present, changed, np.nan).astype(np.float32))
        return replace(self, matrices=np.array(matrices))

    def averaged(self, members: csr_array) -> "Replicates | None":
        """For a model of means. `members` is its words × this one's rows, with 1 for each member.

        A mean has replicates if all its members have, and is as unsure as the rarest of them.
        """
        own = members[:, self.rows]
        rows = np.flatnonzero(own.sum(axis=1) == members.sum(axis=1))
        if not len(rows):
            return None
        own = own[rows]
        sums = (own @ normalised(np.nan_to_num(matrix)) for matrix in self.matrices)
        matrices = np.array([unit(total).astype(np.float32) for total in sums])
        units = np.minimum.reduceat(self.effective_units[own.indices], own.indptr[:-1])
        return replace(self, matrices=matrices, rows=rows, effective_units=units)

    def variance(
        self, estimates: np.ndarray, rows: np.ndarray | None = None, axis: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of each column of `estimates`, a line for each replicate: variance, degrees of freedom.

        `rows` holds, for each column, the row or rows of the model that it is about. `axis` holds
        the rows of an axis that was rebuilt in each replicate. NaN marks a missing estimate.
        """
        present = np.isfinite(estimates).sum(axis=0)
        enough = present >= _FEWEST_REPLICATES
        variances, freedoms = np.full((2, *present.shape), np.nan)
        if enough.any():
            widening, freedom = (
                np.broadcast_to(each, present.shape)[enough] for each in self.allowance(rows, axis)
            )
            variances[enough] = np.nanvar(estimates[:, enough], axis=0, ddof=1) * widening
            freedoms[enough] = np.minimum(freedom, present[enough] - 1)
        return variances, freedoms

    def margin(
        self, estimates: np.ndarray, rows: np.ndarray | None = None, axis: np.ndarray | None = None
    ) -> np.ndarray:
        """Half the width of the 95% interval that `variance` gives."""
        variances, freedom = self.variance(estimates, rows, axis)
        return np.sqrt(variances) * t_value(freedom)

    def allowance(
        self, rows: np.ndarray | None = None, axis: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The factor by which the replicates' variance falls short, and its degrees of freedom.

        Resampling n units gives (n − 1) / n of the variance, on n − 1 degrees of freedom. A
        replicate also has the resampling's noise on top of the text's, which attenuates its
        cosines, so the factor is divided by the word's mean resultant length (`_agreement`).
        Several words are joined by Satterthwaite's rule, each with a variance in proportion to
        1 / n. The words of an `axis` are averaged, so together they weigh as one word.
        """
        sums, most = np.zeros((3, 1)), np.zeros(1)
        axis = None if axis is None else axis[self._places(axis)[1]]
        for words, together in ((rows, False), (axis, True)):
            if words is not None:
                lines = np.reshape(words, (1, -1) if together else (len(words), -1))
                places = self._places(lines)[0]
                n = self.effective_units[places].astype(np.float64).clip(min=_FEWEST_UNITS)
                noise = 1 / n / (lines.shape[1] if together else 1)
                widening = n / (n - 1) / self._agreement[places]
                sums = sums + np.sum([noise, noise * widening, noise**2 / (n - 1)], axis=-1)
                most = np.maximum(most, n.max(axis=1))
        total, widened, squares = sums
        # Words may share their units, so the degrees of freedom do not exceed those of one word.
        return widened / total, np.minimum(total**2 / squares, most - 1)

    @cached_property
    def _agreement(self) -> np.ndarray:
        """The length of the mean of each word's unit vectors: 1 where all point the same way."""
        total, present = np.zeros(self.matrices.shape[1:]), np.zeros(len(self.rows))
        for matrix in self.matrices:
            total += normalised(np.nan_to_num(matrix))
            present += np.isfinite(matrix[:, 0])
        return np.where(present > 0, np.linalg.norm(total, axis=1), 1) / present.clip(min=1)

    def describe(self) -> str:
        return f"{len(self)} resamples of the {self.resampled}"

    def _places(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        places = np.searchsorted(self.rows, rows).clip(max=len(self.rows) - 1)
        return places, self.rows[places] == rows
