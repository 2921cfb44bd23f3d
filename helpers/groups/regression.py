"""The one regression: weighted least squares, with errors from whole units.

The errors are CR2, which is HC2 where each unit has one row, and the degrees of freedom are
Satterthwaite's (Bell and McCaffrey 2002). Both take the weights for inverse variances, as
clubSandwich does with `inverse_var = TRUE`. A contrast is a row of weights for the coefficients.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

_FULL_LEVERAGE = 1 - 1e-9
_NOISE_DRAWS = 32
_GROUPS_AT_ONCE, _ROWS_AT_ONCE = 20, 2048


def blocks_of(units: np.ndarray) -> Iterator[np.ndarray]:
    """The rows of all units of one size, as units × size, so that they are handled at once."""
    sizes = np.bincount(units)[units]
    order = np.lexsort((units, sizes))
    for rows in np.split(order, np.flatnonzero(np.diff(sizes[order])) + 1):
        yield rows.reshape(-1, sizes[rows[0]])


def squared_sums(weights: np.ndarray, values: np.ndarray, blocks: list[np.ndarray]) -> np.ndarray:
    """For each row of `weights`, Σ over units of |the unit's weighted sum of `values`|²."""
    total = np.zeros(len(weights))
    for rows in blocks:
        if rows.shape[1] == 1:
            total += weights[:, rows[:, 0]] ** 2 @ np.vecdot(values, values)[rows[:, 0]]
        else:
            sums = weights[:, rows].swapaxes(0, 1) @ values[rows]
            total += np.vecdot(sums, sums).sum(axis=0)
    return total


class Fit:
    """All that follows from the design alone. Its columns must be independent.

    >>> fit = Fit(np.repeat(np.eye(2), 2, axis=0), np.ones(4), np.arange(4))
    >>> points, gap = np.array([[1, 0], [3, 0], [0, 1], [0, 3]]), np.array([[1, -1]])
    >>> fit.estimates(gap, points), fit.difference(gap, points), fit.degrees_of_freedom(gap)
    (array([[ 2., -2.]]), array([6.]), array([2.]))
    """

    def __init__(self, matrix: np.ndarray, weights: np.ndarray, units: np.ndarray) -> None:
        self.units, self._unit = np.unique(units, return_inverse=True)
        self._roots = np.sqrt(weights)[:, None]
        self._basis, triangle = np.linalg.qr(matrix * self._roots)
        self._inverse = np.linalg.inv(triangle)
        self._blocks = list(blocks_of(self._unit))

    def weights(self, contrasts: np.ndarray) -> np.ndarray:
        """Contrasts × rows: each estimate is such a weighted sum of the values."""
        return contrasts @ self._inverse @ (self._basis * self._roots).T

    def estimates(self, contrasts: np.ndarray, *values: np.ndarray) -> np.ndarray:
        """One for each contrast, from a number or a vector in each row. Rows may come in parts."""
        parts = np.split(self._basis * self._roots, np.cumsum([len(part) for part in values]))
        sums = sum(_weighted_sums(own.T, part) for own, part in zip(parts, values, strict=False))
        return contrasts @ self._inverse @ sums

    def effective_units(self, contrasts: np.ndarray) -> np.ndarray:
        """Kish's effective sample size: so many equal units would give as precise a mean."""
        return 1 / np.sum((self._adding @ self.weights(contrasts).T) ** 2, axis=0)

    def errors(self, contrasts: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Units × contrasts, for one value in each row. Their squares add up to the variance."""
        return self._by_unit(self._adjusted, contrasts, values)

    def shifts(self, contrasts: np.ndarray, values: np.ndarray) -> np.ndarray:
        """DFBETA, as units × contrasts: the estimate less the estimate without each unit."""
        return self._by_unit(self._inflated(1), contrasts, values)

    def variance_between(
        self, sets: np.ndarray, contrasts: np.ndarray, values: np.ndarray
    ) -> np.ndarray:
        """The sandwich variance of the estimates, clustered on these sets of rows."""
        parts = self._basis * self._residuals(values[:, None])
        sums = np.array([np.bincount(sets, part) for part in parts.T])
        return np.var(contrasts @ self._inverse @ sums, axis=1, ddof=1) * sums.shape[1]

    def degrees_of_freedom(self, contrasts: np.ndarray) -> np.ndarray:
        """Satterthwaite's; NaN where one unit alone decides a part of the estimate."""
        freedom = []
        for contrast in contrasts @ self._inverse:
            shares = self._adjusted @ contrast
            own = self._adding @ shares**2
            fitted = self._adding @ (self._basis * shares[:, None])
            lengths = np.vecdot(fitted, fitted)
            trace = own.sum() - lengths.sum()
            squares = own @ own - 2 * own @ lengths + np.sum((fitted.T @ fitted) ** 2)
            whole = trace > (1 - 1e-6) * (contrast @ contrast) > 0
            freedom.append(trace**2 / squares if whole else np.nan)
        return np.array(freedom)

    def difference(self, contrasts: np.ndarray, values: np.ndarray) -> np.ndarray:
        """In all directions at once: |estimate|² less an unbiased estimate of its noise."""
        estimates = self.estimates(contrasts, values)
        shares = contrasts @ self._inverse @ self._adjusted.T
        noise = squared_sums(shares, self._residuals(values), self._blocks)
        return np.vecdot(estimates, estimates) - noise

    def noise(self, contrasts: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Contrasts × draws × dimensions: the estimates' errors in a wild cluster bootstrap.

        Each draw multiplies every unit's residuals by a random sign (Rademacher weights).
        """
        signs = np.random.default_rng(0).choice([-1.0, 1.0], (_NOISE_DRAWS, len(self.units)))
        # Projecting the sums afterwards spares computing the values' residuals, which are far more.
        columns, dimensions = self._basis.shape[1], values.shape[1]
        of_values = np.zeros((columns * _NOISE_DRAWS, dimensions))
        of_basis, fitted = np.zeros((len(of_values), columns)), np.zeros((columns, dimensions))
        for rows in _slices(len(values)):
            weights = np.vstack(signs[:, self._unit[rows]] * self._adjusted[rows].T[:, None])
            scaled, basis = values[rows] * self._roots[rows], self._basis[rows]
            of_values += weights @ scaled
            of_basis += weights @ basis
            fitted += basis.T @ scaled
        draws = (of_values - of_basis @ fitted).reshape(columns, _NOISE_DRAWS, dimensions)
        return np.tensordot(contrasts @ self._inverse, draws, 1)

    def _residuals(self, values: np.ndarray) -> np.ndarray:
        scaled = values * self._roots
        return scaled - self._basis @ (self._basis.T @ scaled)

    def _by_unit(self, basis: np.ndarray, contrasts: np.ndarray, values: np.ndarray) -> np.ndarray:
        sums = self._adding @ (basis * self._residuals(values[:, None]))
        return sums @ (contrasts @ self._inverse).T

    @cached_property
    def _adding(self) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(self._unit)), (self._unit, range(len(self._unit)))))

    @cached_property
    def _adjusted(self) -> np.ndarray:
        return self._inflated(0.5)

    def _inflated(self, power: float) -> np.ndarray:
        """Each unit's rows of the basis, times (I − its block of the hat matrix) ^ −power."""
        inflated = np.empty_like(self._basis)
        for rows in self._blocks:
            own = self._basis[rows]
            if rows.shape[1] == 1:
                inflated[rows] = own * _gains(np.vecdot(own, own), power)[..., None]
            else:
                left, roots, right = np.linalg.svd(own, full_matrices=False)
                inflated[rows] = left * (roots * _gains(roots**2, power))[:, None] @ right
        return inflated


def variances_of_means(
    groups: np.ndarray, values: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The variance of each group's mean and its degrees of freedom, where each row is a unit.

    Such groups are independent, so any number of them can be fitted, a few at a time.
    """
    found, sizes = np.full((2, groups.max() + 1), np.nan), np.bincount(groups)
    rows = np.flatnonzero(sizes[groups] > 1)
    batches = (np.cumsum(sizes > 1) // _GROUPS_AT_ONCE)[groups[rows]]
    for places in pd.Series(batches).groupby(batches).indices.values():
        at = rows[places]
        present = np.unique(groups[at])
        fit = Fit(1.0 * (groups[at, None] == present), weights[at], np.arange(len(at)))
        each = np.eye(len(present))
        found[0, present] = np.sum(fit.errors(each, values[at]) ** 2, axis=0)
        found[1, present] = fit.degrees_of_freedom(each)
    return found[0], found[1]


def _weighted_sums(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """`weights @ values` in float64, without a float64 copy of all the values."""
    return np.sum([weights[:, rows] @ values[rows] for rows in _slices(len(values))], axis=0)


def _slices(rows: int) -> Iterator[slice]:
    return (slice(at, at + _ROWS_AT_ONCE) for at in range(0, rows, _ROWS_AT_ONCE))


def _gains(leverages: np.ndarray, power: float) -> np.ndarray:
    return np.where(leverages < _FULL_LEVERAGE, 1 - leverages, np.inf) ** -power
