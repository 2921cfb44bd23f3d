"""The scale of rated texts or uses: the raters' own numbers, or shares of their names."""

from typing import Any

import numpy as np

from helpers.axes import Axis
from helpers.axes.intervals import Uncertainty
from helpers.groups import estimates
from helpers.groups.cells import Cells
from helpers.groups.designs import Design
from helpers.groups.estimates import Estimates
from helpers.groups.rated_sample import RatedSample
from helpers.groups.scales import Scale


class RatedScale(Scale):
    """People's own numbers, or the share of each name that they gave."""

    def __init__(
        self, sample: RatedSample, sampling_variance: np.ndarray, noun: str, start: Axis | None
    ) -> None:
        self.sample, self.sampling_variance, self.start = sample, sampling_variance, start
        self.directions = np.eye(self.sample.values.shape[1])
        self.sd_of = f"the ratings of single {noun}s"
        if names := self.sample.names:
            self.name, self.limits = "share", (0, 1)
            self.meaning = f"the part of the {noun}s that the raters would give this name"
            self.outcomes = [{"sense": name} for name in names]
        else:
            self.name, self.ends = "rating", ("high ratings", "low ratings")
            self.meaning = "the rating that the raters would give"

    def effects(self, design: Design, direction: np.ndarray) -> Estimates:
        """The variance over units, raised to that of the rating sample where it is lower.

        Units with no rated item hold predictions alone, which understate the spread between units.
        """
        cells, found = design.cells, estimates.over_units(design, design.cells.along(direction))
        most, own = len(self.sample.items) - 1, found.uncertainty.error**2
        variances = self.sampling_variance[cells.paragraphs] @ direction / cells.counts
        lacking = np.maximum(design.fit.weights(design.contrasts) ** 2 @ variances - own, 0)
        errors = Uncertainty().plus("units", own, np.minimum(design.degrees_of_freedom, most))
        return Estimates.of(found.values, errors.plus("ratings", lacking, most))

    def standardizer(self, units: Cells, direction: np.ndarray) -> float:
        """The single ratings' SD. That of the `units` is inflated by the correction's noise."""
        weights = 1 / self.sample.chances[self.sample.items]
        return float(np.sqrt(np.cov(self.sample.values @ direction, aweights=weights)))

    def facts(self) -> dict[str, Any]:
        whole = len(self.sample.items) == len(self.sample.population)
        return super().facts() | {"over": [f"{len(self.sample.items):,} ratings"] * (not whole)}

    def notes(self) -> list[str]:
        axis = self.start
        return [f"The model starts from the axis {axis.name}."] if axis else []
