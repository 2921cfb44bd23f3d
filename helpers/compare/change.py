"""A word's change between two models, and the noise that chance alone would give it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtri

from helpers._base.errors import InputError, listed
from helpers._vectors.replicates import directions_of
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis
from helpers.compare.spaces import align
from helpers.compare.vocabulary import shared_rows

FALSE_ALARMS = 0.05  # for the whole list, not for each word
_WORDS_OF_LIKE_COUNT = 100
_FEWEST_DRAWS = 3
_DRAWS_FOR_DIRECTIONS = 20
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Change:
    """Two models in one space, and how a shared word's change is measured."""

    models: tuple[Vectors, Vectors]
    words: list[str]
    rows: np.ndarray
    scaled_axes: list[np.ndarray] | None  # for each model, the axis over the SD of its scores

    @classmethod
    def of(cls, first: Vectors, second: Vectors, axis: Axis | None, min_count: int) -> "Change":
        words, rows = shared_rows([first, second], min_count=min_count)
        if axis is None:
            second = second if first.space == second.space else align(second, first)
            return cls((first, second), words, rows, None)
        scales = map(axis.yardstick, rows, (first, second))
        scaled = [axis.vector[:, None] / scale.sd for scale in scales]
        return cls((first, second), words, rows, scaled)

    def measured(self, side: int, vectors: np.ndarray) -> np.ndarray:
        return unit(vectors) if self.scaled_axes is None else unit(vectors) @ self.scaled_axes[side]

    def positions(self, side: int) -> np.ndarray:
        found = self.measured(side, self.models[side].matrix[self.rows[side]])
        return found if self.scaled_axes is None else found - found.mean()

    def sizes(self) -> np.ndarray:
        return np.linalg.norm(self.positions(1) - self.positions(0), axis=1)

    def log_counts(self) -> np.ndarray:
        """Of the harmonic mean, since noise comes mostly from the model where a word is rarer."""
        pairs = zip(self.models, self.rows, strict=True)
        inverse = [1 / model.counts[rows] for model, rows in pairs if model.counts is not None]
        if not inverse:
            raise InputError("halves= needs models that have counts, as those from train do.")
        return -np.log(np.sum(inverse, axis=0) / 2)


def floors_from_replicates(change: Change) -> np.ndarray:
    """A pretrained model adds none."""
    trained = [model for model in change.models if model.counts is not None]
    lacking = [model.name for model in trained or change.models if model.replicates is None]
    if lacking:
        raise InputError(
            f"There are no replicates in {listed(lacking)}, so change cannot be told from "
            "noise. Train with replicates=20, or give halves=: a model of each half of one "
            "corpus. To compare groups of texts without models, use groups.scan(corpus, by=…)."
        )
    starts = range(0, len(change.words), _ROWS_AT_ONCE)
    blocks = [_in_replicates(change, slice(at, at + _ROWS_AT_ONCE)) for at in starts]
    return _floors(*np.hstack(blocks))


def floors_from_halves(halves: Change, log_counts: np.ndarray) -> np.ndarray:
    """For each of these counts, from the changes of the halves' words nearest to it."""
    own = halves.log_counts()
    order = np.argsort(own, kind="stable")
    size = min(_WORDS_OF_LIKE_COUNT, len(order))
    starts = (np.searchsorted(own[order], log_counts) - size // 2).clip(0, len(order) - size)
    squares = halves.sizes()[order][starts + np.arange(size)[:, None]] ** 2
    means = squares.mean(axis=0)
    # A sum of k squares has a relative variance of 2 / k (Satterthwaite's rule).
    spreads = squares.var(axis=0, ddof=1) / means**2
    least = spreads if halves.scaled_axes is None else np.full_like(spreads, 2)
    return _floors(means, 2 / np.maximum(spreads.mean(), least), np.full_like(means, size))


def _floors(variances: np.ndarray, directions: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """The change that chance seldom gives to any of the words, by Bonferroni's rule.

    A word's noise lies in several `directions` (on an axis, one), each with `freedom` degrees of
    freedom, so its squared change over its variance follows F.
    """
    tested = np.isfinite(variances).sum()
    if not tested:
        raise InputError("No shared word has replicates in both models. Train on more text.")
    ratios = fdtri(directions, directions * freedom, 1 - FALSE_ALARMS / tested)
    return np.sqrt(variances * ratios)


def _in_replicates(change: Change, block: slice) -> np.ndarray:
    variances, freedoms, spans = [], [], []
    for side, model in enumerate(change.models):
        if model.replicates is None:
            continue
        rows = change.rows[side, block]
        varied = change.measured(side, model.replicates.take(rows))
        draws = np.isfinite(varied[..., 0]).sum(axis=0)
        draws = np.where(draws >= _FEWEST_DRAWS, draws, np.nan)
        deviations = varied - np.nansum(varied, axis=0) / draws[:, None]
        widening, freedom = model.replicates.allowance(rows)
        deviations = np.nan_to_num(deviations * np.sqrt(widening / (draws - 1))[:, None])
        variances.append(np.where(np.isnan(draws), np.nan, np.square(deviations).sum(axis=(0, 2))))
        # The variance is estimated from few units and from few replicates. Both cost degrees
        # of freedom, which matters this far into the tail.
        freedoms.append(1 / (1 / freedom + 1 / (draws - 1)))
        spans.append(deviations[:_DRAWS_FOR_DIRECTIONS])
    total = np.sum(variances, axis=0)
    span = np.concatenate(spans).swapaxes(0, 1)
    with np.errstate(invalid="ignore"):
        welch = total**2 / np.sum(np.square(variances) / freedoms, axis=0)
    # The effective rank of R replicates is biased low: 1 / seen ≈ 1 / directions + 1 / R.
    seen = directions_of(span)
    directions = np.minimum(seen / (1 - seen / span.shape[1]).clip(min=0.5), span.shape[2])
    return np.array([total, directions, welch])
