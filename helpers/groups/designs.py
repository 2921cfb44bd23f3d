"""What is asked of the regression: a design, and those for the means of groups and their gaps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from helpers._base.errors import InputError, listed
from helpers._text.covariates import Covariate
from helpers.groups.cells import Cells
from helpers.groups.layout import Layout
from helpers.groups.regression import Fit

FEWEST_UNITS = 2  # one unit cannot show how much those of its group vary
MOST_GROUPS = 100
_FEWER_GROUPS = "Choose some with corpus.where, or join years with period=."
SMALLER_UNIT = (
    'Add texts, or compare just these: write unit="paragraph" in this call, or in the study file.'
)


class TooLittleText(InputError):
    """One word cannot answer this question, though others may."""


@dataclass(frozen=True)
class Design:
    """A model of one word's cells, and the estimates that are wanted from it."""

    cells: Cells
    columns: Callable[[np.ndarray], np.ndarray]  # of any paragraphs; NaN outside the model
    contrasts: np.ndarray
    labels: dict[str, Any]  # the table's columns that name each contrast
    dropped: list[str] = field(default_factory=list)  # groups with too few units
    facts: dict[str, Any] = field(default_factory=dict)
    # Where `contrasts` are a model average, for each sub-model:
    # sqrt(Akaike weight) × (sub-model's contrast − averaged contrast).
    disagreements: np.ndarray | None = None

    @cached_property
    def matrix(self) -> np.ndarray:
        return self.columns(self.cells.paragraphs)

    @cached_property
    def fit(self) -> Fit:
        return Fit(self.matrix, self.cells.weights, self.cells.units)

    @cached_property
    def degrees_of_freedom(self) -> np.ndarray:
        return self.fit.degrees_of_freedom(self.contrasts)

    @cached_property
    def noise(self) -> np.ndarray:
        return self.fit.noise(self.contrasts, self.cells.values)

    def variances(self, coefficients: np.ndarray, errors: np.ndarray) -> np.ndarray:
        """Of the contrasts, given each unit's error in the coefficients."""
        covariance = errors.T @ errors
        variances = np.vecdot(self.contrasts @ covariance, self.contrasts)
        if self.disagreements is not None:  # the unconditional variance of a model average
            squares = covariance + np.outer(coefficients, coefficients)
            variances += np.vecdot(self.disagreements @ squares, self.disagreements).sum(axis=0)
        return variances.clip(min=0)

    def inside(self, cells: Cells) -> Cells:
        """Those of another word's cells that the model has a place for."""
        return cells.only(np.isfinite(self.columns(cells.paragraphs)).all(axis=1))


def _units_per_group(cells: Cells, covariate: Covariate) -> np.ndarray:
    count = len(covariate.levels or ())
    pairs = np.unique(cells.units * count + covariate.values[cells.paragraphs].astype(int))
    return np.bincount(pairs % count, minlength=count)


def in_usable_groups(
    layout: Layout,
    cells: Cells,
    covariates: Sequence[Covariate],
    least: int = 2,
    needed: int | np.ndarray = FEWEST_UNITS,
) -> tuple[Cells, list[np.ndarray], list[str]]:
    """The cells in groups of `needed` units, those groups for each covariate, and the others.

    Each covariate must keep `least` groups.
    """
    before = None
    while before != len(cells.units):  # to leave out one group may thin another
        before, usable = len(cells.units), []
        for covariate in covariates:
            sizes = _units_per_group(cells, covariate)
            usable.append(np.flatnonzero(enough := sizes >= needed))
            require_few_groups(covariate, len(usable[-1]))
            if len(usable[-1]) < least:
                raise _too_few_groups(layout, covariate, sizes, least)
            cells = cells.only(enough[covariate.values[cells.paragraphs].astype(int)])
    dropped = [
        name
        for covariate, kept in zip(covariates, usable, strict=True)
        if len(kept) < len(covariate.levels or ())
        for name in np.delete(np.array(covariate.levels), kept).tolist()
    ]
    return cells, usable, dropped


def require_few_groups(covariate: Covariate, count: int, advice: str = _FEWER_GROUPS) -> None:
    if count > MOST_GROUPS:
        raise InputError(
            f"{covariate.name} has {count:,} groups, and at most {MOST_GROUPS} can be compared. "
            + advice
        )


def _too_few_groups(
    layout: Layout, covariate: Covariate, sizes: np.ndarray, least: int
) -> TooLittleText:
    counts = [f"{name}: {n}" for name, n in zip(covariate.levels or (), sizes, strict=True)]
    advice = "Add text, or ask about a more common word."
    if layout.unit_of.max() < len(counts) > 1:
        advice = f"Each group has one {layout.unit}. {SMALLER_UNIT}"
    return TooLittleText(
        f"{'Two groups must each' if least > 1 else 'A group must'} have text to measure in "
        f"{FEWEST_UNITS} {layout.units} or more ({listed(counts)}). {advice}"
    )


def require_estimable(layout: Layout, design: Design, effects: list[str]) -> None:
    """`effects` name the design's last columns."""
    matrix, names = design.matrix, np.array(effects)
    if len(matrix) <= matrix.shape[1]:
        raise TooLittleText(
            f"{design.cells.size} {layout.units} are too few for {matrix.shape[1] - 1} effects. "
            "Shorten the formula, or add text."
        )
    lengths = np.linalg.norm(matrix, axis=0)
    _, singular_values, directions = np.linalg.svd(matrix / np.maximum(lengths, 1e-12), False)
    collinear = np.abs(directions[singular_values < 1e-8, -len(names) :]).sum(axis=0) > 1e-6
    if collinear.any():
        raise TooLittleText(
            f"These effects are confounded, since each follows from the others or has no text: "
            f"{'; '.join(names[collinear][:6])}. Leave a column out of the formula."
        )
    last = np.eye(matrix.shape[1])[-len(names) :]
    if (alone := np.isnan(design.fit.degrees_of_freedom(last))).any():
        raise TooLittleText(
            f"One {layout.unit} alone decides {'; '.join(names[alone][:6])}. "
            "Shorten the formula, or add text."
        )


def whole(counts: np.ndarray) -> np.ndarray:
    """Counts for a table. A part of a text counts as one."""
    return np.ceil(np.round(counts, 6)).astype(int)


def dropped_note(layout: Layout, groups: Sequence[str], words: str) -> str:
    reason = f"fewer than {FEWEST_UNITS} {layout.units} have {words}"
    return f"Left out, since {reason}: {listed(groups)}." if groups else ""


def indicators(covariate: Covariate, groups: np.ndarray, paragraphs: np.ndarray) -> np.ndarray:
    """Paragraphs × groups; NaN for a paragraph in none of them."""
    members = covariate.values[paragraphs, None] == groups
    return np.where(members.any(axis=1, keepdims=True), members, np.nan)


def group_means(layout: Layout, cells: Cells, least: int = 1) -> Design:
    by = layout.groups
    cells, (groups,), dropped = in_usable_groups(layout, cells, [by], least)
    counts = cells.counts @ indicators(by, groups, cells.paragraphs)
    labels = {"group": [by.text(group) for group in groups], "count": whole(counts)}
    return Design(
        cells, lambda at: indicators(by, groups, at), np.eye(len(groups)), labels, dropped
    )


def pairwise_contrasts(count: int) -> np.ndarray:
    """For each pair of so many groups, the first's mean less the second's."""
    return np.array([first - second for first, second in combinations(np.eye(count), 2)])


def group_gaps(layout: Layout, cells: Cells) -> Design:
    means = group_means(layout, cells, least=2)
    first, second = zip(*combinations(means.labels["group"], 2), strict=True)
    labels = {"first": list(first), "second": list(second)}
    contrasts = pairwise_contrasts(len(means.contrasts))
    return Design(means.cells, means.columns, contrasts, labels, means.dropped)
