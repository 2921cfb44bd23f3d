"""The estimates of a design along one direction, and the same net of control words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from helpers.axes import Axis
from helpers.axes.intervals import Uncertainty
from helpers.groups.cells import Cells
from helpers.groups.designs import Design
from helpers.groups.regression import Fit

_NO_OTHER_ERROR = Uncertainty()


@dataclass(frozen=True)
class Estimates:
    """One number for each contrast, with its 95% interval."""

    values: np.ndarray
    uncertainty: Uncertainty
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray, uncertainty: Uncertainty) -> "Estimates":
        return cls(values, uncertainty, **uncertainty.bounds(values))

    def columns(
        self, name: str, prefix: str = "", limits: tuple[float, float] = (-np.inf, np.inf)
    ) -> dict[str, np.ndarray]:
        found = {name: self.values, f"{prefix}low": self.low, f"{prefix}high": self.high}
        return {column: np.clip(numbers, *limits) for column, numbers in found.items()}

    def test(self, sd: float, prefix: str = "") -> dict[str, np.ndarray]:
        error, p = self.uncertainty.error, self.uncertainty.p(self.values)
        return {f"{prefix}se": error, f"{prefix}p": p, f"{prefix}in_sds": self.values / sd}

    @property
    def clear(self) -> np.ndarray:
        """Whether each interval excludes zero."""
        return (self.low > 0) | (self.high < 0)


def over_units(
    design: Design, scores: np.ndarray, others: Uncertainty = _NO_OTHER_ERROR
) -> Estimates:
    """From one number in each cell. `others` are further sources of error."""
    fit, each = design.fit, np.eye(design.matrix.shape[1])
    coefficients = fit.estimates(each, scores)
    variances = design.variances(coefficients, fit.errors(each, scores))
    uncertainty = others.plus("units", variances, design.degrees_of_freedom)
    return Estimates.of(design.contrasts @ coefficients, uncertainty)


def on_axis(design: Design, axis: Axis) -> Estimates:
    """The interval allows for the units and for the choice of pairs."""
    vectors = design.fit.estimates(design.contrasts, design.cells.values)
    over_pairs = axis.uncertainty(vectors, noise=design.noise)
    return over_units(design, design.cells.along(axis.vector), over_pairs)


def net_of_controls(design: Design, axis: Axis, controls: Sequence[Cells]) -> Estimates:
    """The word's estimates less those of one regression on all its controls.

    The two estimates come from the same units, so their errors correlate. Each unit's error is
    therefore subtracted before it is squared, as in a paired test.
    """
    contrasts, unknown = design.contrasts, np.full(len(design.contrasts), np.nan)
    if len(controls) < 2:
        return Estimates.of(unknown, _NO_OTHER_ERROR)
    word = np.repeat(np.arange(len(controls)), [len(cells.units) for cells in controls])
    weights = np.concatenate([cells.weights for cells in controls])

    def within_words(values: np.ndarray) -> np.ndarray:
        """The fixed-effects transformation: as if each control word had its own intercept."""
        own = np.bincount(word, weights * values) / np.bincount(word, weights)
        return values - own[word] + np.average(values, weights=weights)

    matrix = design.columns(np.concatenate([cells.paragraphs for cells in controls]))
    matrix = np.apply_along_axis(within_words, 0, matrix)
    if np.linalg.matrix_rank(matrix) < matrix.shape[1]:
        return Estimates.of(unknown, _NO_OTHER_ERROR)
    scores = within_words(np.concatenate([cells.along(axis.vector) for cells in controls]))
    pooled = Fit(matrix, weights, np.concatenate([cells.units for cells in controls]))

    fit, units = design.fit, np.union1d(design.fit.units, pooled.units)
    each, errors = np.eye(matrix.shape[1]), np.zeros((len(units), matrix.shape[1]))
    errors[np.searchsorted(units, fit.units)] = fit.errors(each, design.cells.along(axis.vector))
    errors[np.searchsorted(units, pooled.units)] -= pooled.errors(each, scores)
    coefficients = fit.estimates(each, design.cells.values)
    coefficients -= pooled.estimates(each, *(cells.values for cells in controls))
    vectors, variances = (
        contrasts @ coefficients,
        design.variances(coefficients @ axis.vector, errors),
    )
    uncertainty = (
        axis.uncertainty(vectors, noise=design.noise)
        .plus("units", variances, design.degrees_of_freedom)
        .plus("control words", pooled.variance_between(word, contrasts, scores), len(controls) - 1)
    )
    return Estimates.of(vectors @ axis.vector, uncertainty)
