"""Designs for curves through time, and for the change between two of their points.

A curve is a natural cubic spline. To choose its number of knots from the data, and then trust that
choice, would make the band too narrow. So the curves with each number of knots are averaged by
their Akaike weights (Buckland, Burnham and Augustin 1997; Burnham and Anderson 2002).
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import block_diag
from scipy.special import softmax

from helpers._base.errors import InputError, require_count
from helpers._text.covariates import Covariate
from helpers.groups.cells import Cells
from helpers.groups.designs import (
    FEWEST_UNITS,
    MOST_GROUPS,
    Design,
    TooLittleText,
    in_usable_groups,
    require_estimable,
    whole,
)
from helpers.groups.formulas import Formula
from helpers.groups.layout import Layout

_UNITS_FOR_A_KNOT, _MOST_KNOTS = 7, 7  # inner knots, which users know as bends
_POINTS = 60
_EARLY_AND_LATE = (0.1, 0.9)  # shares of the units
THIN = 3  # units near a point of a curve, and degrees of freedom there


@dataclass(frozen=True)
class _Curve:
    """One group's natural cubic spline. Its coefficients are its heights at the knots."""

    group: float
    cells: Cells
    spline: Any
    rows: Callable[[np.ndarray], np.ndarray]  # of the whole model, at these times


@dataclass(frozen=True)
class Curves:
    """A curve over `time`: one for each group of `by`, with the columns of `holding` held fixed."""

    layout: Layout
    time: Covariate
    directions: np.ndarray  # the outcomes, by which the numbers of knots are weighted
    bends: int | None = None
    by: Covariate | None = None
    holding: Formula | None = None

    @property
    def covariates(self) -> list[Covariate]:
        held = self.holding.covariates if self.holding else []
        return [self.time, *([self.by] if self.by else []), *held]

    def points(self, cells: Cells) -> Design:
        """Each curve at up to 60 times.

        `facts["departures"]` has the centred contrasts: each point less the curve's weighted mean.
        """
        model, curves = self._fitted(cells)
        parts, contrasts, departures = [], [], []
        for curve in curves:
            own, knots = curve.cells, curve.spline.x
            times, points = (
                self.time.values[own.paragraphs],
                np.linspace(knots[0], knots[-1], _POINTS),
            )
            if (times % 1 == 0).all():
                points = np.unique(points.round())
            nearest = np.searchsorted((points[1:] + points[:-1]) / 2, times)
            reach = np.diff(knots).mean() / 2
            near = (np.bincount(own.units[abs(times - at) <= reach]) for at in points)
            columns = {
                self.time.name: self.time.shown(points),
                "count": whole(np.bincount(nearest, own.counts, len(points))),
                "thin": [np.count_nonzero(units) < THIN for units in near],
            }
            parts.append(pd.DataFrame(self._label(curve) | columns))
            contrasts.append(curve.rows(points))
            departures.append(contrasts[-1] - np.average(curve.rows(times), 0, own.weights))
        labels = dict(pd.concat(parts, ignore_index=True).items())
        design = replace(_asking(model, contrasts), labels=labels)
        design = replace(design, facts=model.facts | {"departures": _asking(model, departures)})
        labels["thin"] |= ~(design.degrees_of_freedom.round(6) >= THIN)
        return design

    def change(self, cells: Cells, between: Any = None) -> Design:
        """Each curve at one time, less the same curve at an earlier one."""
        model, curves = self._fitted(cells)
        ends = np.array([self._ends(curve, between) for curve in curves])
        labels = dict(pd.DataFrame(map(self._label, curves)).items())
        labels |= {"start": self.time.shown(ends[:, 0]), "end": self.time.shown(ends[:, 1])}
        contrasts = [np.diff(c.rows(two), axis=0) for c, two in zip(curves, ends, strict=True)]
        facts = model.facts | {"ends": ends, "by": self.by and self.by.name}
        return replace(_asking(model, contrasts), labels=labels, facts=facts)

    def _label(self, curve: _Curve) -> dict[str, str]:
        return {"group": self.by.text(curve.group)} if self.by else {}

    def _ends(self, curve: _Curve, between: Any) -> np.ndarray:
        span = curve.spline.x[[0, -1]]
        if between is None:
            # The very ends of a curve rest on one or two units.
            inner = self._quantiles(curve.cells, np.array(_EARLY_AND_LATE))
            return inner if np.ptp(inner) else span
        if not isinstance(between, list | tuple) or len(between) != 2:
            raise InputError(f"between= takes two times, such as (1900, 1950), not {between!r}.")
        asked = np.array([self.time.value(one) for one in between])
        if asked[0] == asked[1]:
            raise InputError("between= takes two different times.")
        if asked.min() < span[0] or asked.max() > span[1]:
            where = f" in {self.by.text(curve.group)}" if self.by else ""
            years = " to ".join(map(self.time.text, span))
            raise TooLittleText(f"There is text to measure{where} only from {years}.")
        return asked

    def _fitted(self, cells: Cells) -> tuple[Design, list[_Curve]]:
        """The model with the most knots. `facts["fits"]` has the smaller ones and their weights."""
        held = self.holding.design(cells) if self.holding else None
        cells = held.cells if held else cells
        members, dropped = self._members(cells)
        sizes = np.array([own.size for own in members.values()])
        knots = np.minimum(sizes // _UNITS_FOR_A_KNOT, _MOST_KNOTS)
        if self.bends is not None:
            require_count(self.bends, "bends", least=0)
            if self.bends > (limit := min(sizes.min() - 3, MOST_GROUPS)):
                raise TooLittleText(
                    f"With {sizes.min()} {self.layout.units}, bends can be {limit} at most."
                )
            knots[:] = self.bends
        cells = cells.only(np.isin(self._groups(cells.paragraphs), list(members)))
        model, curves = self._model(cells, members, knots, held)
        if held:
            require_estimable(self.layout, model, held.labels["effect"])
        bases = [np.eye(model.matrix.shape[1])]
        for fewer in range(knots.max() if self.bends is None else 0):
            # A spline with fewer knots, by its heights at the knots of the largest.
            heights = [
                self._spline(c.cells, min(fewer, len(c.spline.x) - 2))(c.spline.x) for c in curves
            ]
            bases.append(block_diag(*heights, np.eye(len(held.contrasts) if held else 0)))
        scores = np.column_stack([cells.along(direction) for direction in self.directions])
        facts = model.facts | {"fits": _akaike_weighted(model, bases, scores)}
        dropped = [*(held.dropped if held else ()), *dropped]
        return replace(model, dropped=dropped, facts=facts), curves

    def _groups(self, paragraphs: np.ndarray) -> np.ndarray:
        return self.by.values[paragraphs] if self.by else np.zeros(len(paragraphs))

    def _members(self, cells: Cells) -> tuple[dict[float, Cells], list[str]]:
        """The cells of each group that has enough for a curve, and the other groups' names."""
        if self.by:
            cells = in_usable_groups(self.layout, cells, [self.by], least=1)[0]
        groups, members, sizes = self._groups(cells.paragraphs), {}, [(0, 0)]
        for group in np.unique(groups):
            own = cells.only(groups == group)
            sizes.append((own.size, len(np.unique(self.time.values[own.paragraphs]))))
            if sizes[-1][0] >= 2 * FEWEST_UNITS and sizes[-1][1] >= 2:
                members[group] = own
        if not members:
            units, times = max(sizes)
            raise TooLittleText(
                f"A trend needs text to measure in {2 * FEWEST_UNITS} {self.layout.units} and at "
                f"two values of {self.time.name}. It is in {units}, at {times}."
            )
        names = self.by.levels or [] if self.by else []
        return members, [name for at, name in enumerate(names) if at not in members]

    def _quantiles(self, cells: Cells, shares: np.ndarray) -> np.ndarray:
        """Of the units' times. The 1e-9 keeps rounding from deciding a tie."""
        times, weights = (
            self.time.values[cells.paragraphs],
            1 / np.bincount(cells.units)[cells.units],
        )
        return np.quantile(times, shares + 1e-9, weights=weights, method="inverted_cdf")

    def _spline(self, cells: Cells, inner_knots: int) -> Any:
        """With as many units between each knot and the next."""
        from scipy.interpolate import CubicSpline

        times = self.time.values[cells.paragraphs]
        inner = self._quantiles(cells, np.linspace(0, 1, inner_knots + 2)[1:-1])
        knots = np.unique(np.r_[times.min(), inner, times.max()])
        return CubicSpline(knots, np.eye(len(knots)), bc_type="natural", extrapolate=False)

    def _model(
        self, cells: Cells, members: dict[float, Cells], knots: np.ndarray, held: Design | None
    ) -> tuple[Design, list[_Curve]]:
        splines = dict(zip(members, map(self._spline, members.values(), knots), strict=True))
        # Held columns are centred, so that a curve stands for their mix in the whole corpus.
        mix = np.average(held.columns(cells.paragraphs), 0, cells.weights) if held else np.ones(1)

        def rows(groups: Any, times: np.ndarray) -> np.ndarray:
            """With the held columns at their means; NaN in a group that has no curve."""
            groups = np.broadcast_to(groups, times.shape)[:, None]
            blocks = [np.where(groups == at, spline(times), 0) for at, spline in splines.items()]
            found = np.hstack([*blocks, np.zeros((len(times), len(mix) - 1))])
            return np.where(np.isin(groups, list(splines)), found, np.nan)

        def columns(paragraphs: np.ndarray) -> np.ndarray:
            found = rows(self._groups(paragraphs), self.time.values[paragraphs])
            if held:
                found[:, 1 - len(mix) :] += (held.columns(paragraphs) - mix)[:, 1:]
            return found

        curves = [_Curve(at, members[at], splines[at], partial(rows, at)) for at in members]
        facts = {"bends": max(len(spline.x) - 2 for spline in splines.values())}
        return Design(cells, columns, np.empty(0), {}, facts=facts), curves


def _akaike_weighted(
    model: Design, bases: list[np.ndarray], scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each sub-model's weight by AICc, and the matrix from the model's coefficients to its own."""
    roots, units = np.sqrt(model.cells.weights)[:, None], model.cells.size
    matrix, scores = model.matrix * roots, scores * roots
    orthogonal, triangle = np.linalg.qr(matrix)
    explained = orthogonal.T @ scores
    left_over = np.sum((scores - orthogonal @ explained) ** 2)
    criteria, projections = [], []
    for basis in bases:
        fitting, size = basis @ np.linalg.pinv(triangle @ basis), basis.shape[1]
        squares = left_over + np.sum((explained - triangle @ fitting @ explained) ** 2)
        criteria.append(
            units * np.log(squares + 1e-18) + 2 * size * units / max(units - size - 1, 1)
        )
        projections.append(fitting @ triangle)
    return softmax(-np.array(criteria) / 2), np.array(projections)


def _asking(model: Design, contrasts: list[np.ndarray]) -> Design:
    """The design for the average of these contrasts over the sub-models."""
    weights, projections = model.facts["fits"]
    each = np.vstack(contrasts) @ projections
    average = np.tensordot(weights, each, 1)
    disagreements = (each - average) * np.sqrt(weights)[:, None, None]
    return replace(model, contrasts=average, disagreements=disagreements)
