"""A permutation test in all directions at once, in which whole units are permuted.

What is permuted is the part of the covariate that the other covariates do not explain. Each
unit gets another unit's mean of it, and its own deviations from that
mean change sign at random. The statistic is studentised, so groups may differ in their spread.
"""

import math
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np
from scipy import sparse

from helpers.groups.cells import Cells
from helpers.groups.regression import blocks_of, squared_sums

_NUMBERS_AT_ONCE = 1 << 20
_TINY = 1e-9
_TIE = 1 - 1e-7  # a statistic within this factor of the observed one counts as equal to it
_FIRST_DRAWS = 40
_MANY_UNITS, _VERY_MANY_UNITS = 100, 5000


def p_value(
    cells: Cells,
    tested: np.ndarray,
    others: np.ndarray,
    draws: int,
    seed: int,
    enough: int | None = None,
) -> tuple[float, float]:
    """p for the columns `tested`, allowing for the columns `others`; and the least it could be.

    Where there are no more labellings than `draws`, all are tried. With `enough`, drawing stops
    once so many permutations have reached the observed statistic (Besag and Clifford 1991).
    """
    many = tested.shape[1] == 1 and cells.size >= _VERY_MANY_UNITS
    test = (_TestOfManyUnits if many else _Test)(cells, tested, others)
    observed = test.statistics(test.unpermuted)[0] * _TIE
    if (labellings := test.every_labelling(draws)) is not None:
        starts = range(0, len(labellings), test.at_once)
        null = np.concatenate([test.statistics(labellings[s : s + test.at_once]) for s in starts])
        return float(np.mean(null >= observed)), float(np.mean(null >= null.max() * _TIE))
    random, hits, done = np.random.default_rng(seed), list[int](), 0
    while done < draws:
        size = min(max(2 * done, _FIRST_DRAWS) if enough else draws, draws - done, test.at_once)
        hits.extend(done + np.flatnonzero(test.statistics(test.drawn(random, size)) >= observed))
        done += size
        if enough and len(hits) >= enough:
            return enough / float(hits[enough - 1] + 1), 1 / (draws + 1)
    return (len(hits) + 1) / (draws + 1), 1 / (draws + 1)


class _Test:
    """One word's residuals, and the tested columns split into their parts for permuting."""

    def __init__(self, cells: Cells, tested: np.ndarray, others: np.ndarray) -> None:
        found, self.units = np.unique(cells.units, return_inverse=True)
        self.one_row_each = len(found) == len(self.units)
        self.roots = np.sqrt(cells.weights)[:, None]
        self.known = np.linalg.qr(others * self.roots)[0]
        # Single precision is twice as fast, and among so many units there are no ties to keep.
        kind = np.float32 if len(found) > _MANY_UNITS else np.float64
        self.residuals = self._unexplained(cells.values * self.roots.astype(kind))
        # With fewer rows than dimensions, the rows' Gram matrix is the shorter way.
        self.few_rows = len(self.residuals) < self.residuals.shape[1]
        self.tested = self._unexplained(tested * self.roots) / self.roots
        self.tested /= np.abs(self.tested).max(axis=0)
        sums = [np.bincount(self.units, cells.weights * column) for column in self.tested.T]
        self.between = (np.array(sums) / np.bincount(self.units, cells.weights)).T
        self.within = self.tested - self.between[self.units]
        self.unpermuted = self.tested[None]
        self.varies_within = np.abs(self.within).max() > _TINY
        self.at_once = max(_NUMBERS_AT_ONCE // self.tested.size, 32 // tested.shape[1], 1)

    def _unexplained(self, columns: np.ndarray) -> np.ndarray:
        known = self.known.astype(columns.dtype, copy=False)
        return columns - known @ (known.T @ columns)

    def drawn(self, random: np.random.Generator, size: int) -> np.ndarray:
        """Permutations × rows × tested columns."""
        shape = (size, len(self.between))
        if self.one_row_each and self.between.shape[1] == 1:
            values = np.tile(self.between.T, (size, 1))
            return random.permuted(values, axis=1, out=values)[:, :, None]
        orders = random.permuted(np.broadcast_to(np.arange(shape[1]), shape), axis=1)
        if self.one_row_each:
            return self.between.take(orders, axis=0)
        permuted = self.between.take(orders, axis=0).take(self.units, axis=1)
        if self.varies_within:
            signs = random.integers(2, size=shape, dtype=np.int8) * 2 - 1
            permuted += signs.take(self.units, axis=1)[:, :, None] * self.within
        return permuted

    def every_labelling(self, most: int) -> np.ndarray | None:
        """The same for all distinct permutations, or None if there are more than `most`."""
        if self.varies_within or len(self.between) > most + 1:
            return None
        kinds: dict[bytes, list[np.ndarray]] = {}
        for row in self.between.round(9) + 0.0:
            kinds.setdefault(row.tobytes(), []).append(row)
        sizes = tuple(map(len, kinds.values()))
        ways = math.lgamma(len(self.between) + 1) - sum(math.lgamma(size + 1) for size in sizes)
        if ways > math.log(most + 1.5):
            return None
        return np.array([rows[0] for rows in kinds.values()])[_labellings(sizes)[:, self.units]]

    def statistics(self, permuted: np.ndarray) -> np.ndarray:
        """For each permutation, the squared length of the effect over its sandwich variance."""
        rows = (permuted * self.roots).swapaxes(1, 2).reshape(-1, len(self.units))
        rows = rows - (rows @ self.known) @ self.known.T
        if (count := permuted.shape[2]) > 1:  # one column needs no basis: its length cancels
            basis = np.linalg.qr(rows.reshape(len(permuted), count, -1).swapaxes(1, 2))[0]
            rows = basis.swapaxes(1, 2).reshape(rows.shape)
        if self.few_rows:
            squares = np.vecdot(rows @ self._gram, rows)
        else:
            effects = rows.astype(self.residuals.dtype, copy=False) @ self.residuals
            squares = np.vecdot(effects, effects)
        squares, noise = (x.reshape(-1, count).sum(axis=1) for x in (squares, self._noise(rows)))
        return squares / np.maximum(noise, 1e-300)

    def _noise(self, rows: np.ndarray) -> np.ndarray:
        if self.one_row_each:
            return rows**2 @ self._variances
        gram, long_units = self._within_units
        noise = np.vecdot(rows @ gram, rows)
        return noise + squared_sums(rows * self._gains, self.residuals, long_units)

    @cached_property
    def _gram(self) -> np.ndarray:
        return self.residuals @ self.residuals.T

    @cached_property
    def _gains(self) -> np.ndarray:
        """HC2's factor for each row's residual."""
        return np.maximum(1 - np.vecdot(self.known, self.known), _TINY) ** -0.5

    @cached_property
    def _variances(self) -> np.ndarray:
        return np.vecdot(self.residuals, self.residuals) * self._gains**2

    @cached_property
    def _within_units(self) -> tuple[sparse.csr_array, list[np.ndarray]]:
        """The block-diagonal Gram matrix of the units' rows, and the units too long for one."""
        long_units, gram = [], sparse.csr_array((len(self.units),) * 2)
        for rows in blocks_of(self.units):
            if rows.shape[1] > self.residuals.shape[1]:
                long_units.append(rows)
                continue
            own = self.residuals[rows] * self._gains[rows, None]
            places = np.broadcast_arrays(rows[:, :, None], rows[:, None])
            products = (own @ own.swapaxes(1, 2)).ravel()
            gram += sparse.csr_array((products, [at.ravel() for at in places]), gram.shape)
        return gram, long_units


class _TestOfManyUnits(_Test):
    """The same test of one column from two sums for each unit, whatever its number of rows.

    A permuted column is not projected off the other covariates. That would change only the
    variance, and by about one part in the number of units.
    """

    def __init__(self, cells: Cells, tested: np.ndarray, others: np.ndarray) -> None:
        super().__init__(cells, tested, others)
        kind, count = self.residuals.dtype, len(self.between)
        factors = (self.roots * np.c_[np.ones(len(self.units)), self.within]).astype(kind)
        places = self.units, np.arange(len(self.units))
        # 2 × units × dimensions: what a unit's mean, and the sign of its deviations, multiply.
        self.sums = np.array([sparse.csr_array((x, places)) @ self.residuals for x in factors.T])
        self.products = np.einsum("aij,bij->abi", self.sums, self.sums)
        self.unpermuted = np.array([[self.between[:, 0], np.ones(count)]], kind)
        self.at_once = max(4 * _NUMBERS_AT_ONCE // count, 1)

    def drawn(self, random: np.random.Generator, size: int) -> np.ndarray:
        """Permutations × 2 × units: each unit's new mean, and its sign."""
        drawn = self.unpermuted.repeat(size, axis=0)
        drawn[:, 0] = random.permuted(drawn[:, 0], axis=1)
        drawn[:, 1] = random.integers(2, size=(size, drawn.shape[2]), dtype=np.int8) * 2 - 1
        return drawn

    def every_labelling(self, most: int) -> None:
        return None

    def statistics(self, permuted: np.ndarray) -> np.ndarray:
        effects = permuted.reshape(len(permuted), -1) @ self.sums.reshape(-1, self.sums.shape[2])
        means, signs, products = permuted[:, 0], permuted[:, 1], self.products
        noise = (
            means**2 @ products[0, 0] + 2 * (means * signs) @ products[0, 1] + products[1, 1].sum()
        )
        return np.vecdot(effects, effects) / np.maximum(noise, 1e-30)


@lru_cache(128)
def _labellings(sizes: tuple[int, ...]) -> np.ndarray:
    """Every way to put units into groups of these sizes, as ways × units."""
    if len(sizes) == 1:
        return np.zeros((1, sizes[0]), np.int8)
    first = np.array(list(combinations(range(sum(sizes)), sizes[0])))
    in_rest = np.ones((len(first), 1, sum(sizes)), bool)
    in_rest[np.arange(len(first))[:, None], 0, first] = False
    rest = _labellings(sizes[1:]) + 1
    labels = np.zeros((len(first), len(rest), sum(sizes)), np.int16)
    labels[np.broadcast_to(in_rest, labels.shape)] = np.tile(rest.ravel(), len(first))
    return labels.reshape(-1, sum(sizes))
