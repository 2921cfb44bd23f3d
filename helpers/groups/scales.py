"""What the numbers of a result are: scores on an axis, or shares of senses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import ndtri

from helpers._vectors.search import COSINE_RANGE
from helpers.axes import Axis
from helpers.groups import estimates
from helpers.groups.cells import Cells
from helpers.groups.designs import Design
from helpers.groups.estimates import Estimates


class Scale:
    """Plain numbers: each direction through the measured values gives one outcome."""

    name = "score"  # of the column of a group's or a curve's level
    meaning = "the score"
    limits = (-np.inf, np.inf)
    sd_of: str | None = None  # what `standardizer` is the SD of, if not the units
    axis: Axis | None = None
    ends: tuple[str, str] | None = None  # what a high and a low number mean
    directions: np.ndarray = np.ones((1, 1))  # outcomes × dimensions
    outcomes: Sequence[dict[str, str]] = ({},)  # each one's labels in a table

    def effects(self, design: Design, direction: np.ndarray) -> Estimates:
        """The design's contrasts, where they are differences."""
        return estimates.over_units(design, design.cells.along(direction))

    def levels(self, design: Design, direction: np.ndarray) -> Estimates:
        """The design's contrasts, where they are means or points of a curve."""
        return self.effects(design, direction)

    def standardizer(self, units: Cells, direction: np.ndarray) -> float:
        """What divides an effect to give it in SDs. For the units' own SD, use `Cells.sd`."""
        return units.sd(direction)

    def facts(self) -> dict[str, Any]:
        """For the table. `over` lists what the intervals allow for, other than the units."""
        return {"over": [], "scale": self.name}

    def notes(self) -> list[str]:
        return []


class AxisScale(Scale):
    axis: Axis
    limits = COSINE_RANGE

    def __init__(self, axis: Axis, meaning: str) -> None:
        self.axis, self.meaning = axis, meaning
        self.ends, self.directions = axis.ends, axis.vector[None]

    def effects(self, design: Design, direction: np.ndarray) -> Estimates:
        return estimates.on_axis(design, self.axis)

    def facts(self) -> dict[str, Any]:
        axis = self.axis
        over = axis.uncertainty(self.directions, axis.model).over
        return {"axis": axis.name, "ends": axis.ends, "over": over, "scale": "cosine"}

    def notes(self) -> list[str]:
        fixed = "One pair leaves nothing to resample, so the intervals hold the axis fixed."
        return [fixed * (self.axis.spread is None), *self.axis.notes()]


class ShareScale(Scale):
    """The values have a column for each sense, which is 1 for a use that has it."""

    name = "share"
    meaning = "the part of the uses that have this sense"
    limits = (0, 1)

    def __init__(self, senses: Sequence[str]) -> None:
        self.directions = np.eye(len(senses))
        self.outcomes = [{"sense": name} for name in senses]

    def levels(self, design: Design, direction: np.ndarray) -> Estimates:
        """At least Wilson's interval, since a share of 0 in a few units has no spread at all."""
        found, cells = self.effects(design, direction), design.cells
        # The dispersion is 1 where each unit keeps to one sense, and less where units are alike.
        mean = np.average(cells.along(direction), weights=cells.weights)
        dispersion = cells.sd(direction) ** 2 / max(mean * (1 - mean), 1e-12)
        dispersion = np.clip(dispersion, cells.size / cells.counts.sum(), 1)
        added = ndtri(0.975) ** 2 * dispersion / design.fit.effective_units(design.contrasts)
        share = found.values.clip(0, 1)
        middle = (share + added / 2) / (1 + added)
        margin = np.sqrt(added * share * (1 - share) + added**2 / 4) / (1 + added)
        low, high = np.minimum(found.low, middle - margin), np.maximum(found.high, middle + margin)
        return replace(found, low=low, high=high)
