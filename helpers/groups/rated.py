"""People's ratings of a random sample, carried to all the texts or uses and corrected by design.

A ridge regression on the vectors predicts every rating. Each item then gets its prediction f, and a
rated one f + (rating − f) / its chance of being rated. Any regression on those values estimates
what people would say of all the items, however wrong f is (Egami, Hinck, Stewart and Wei 2023;
Angelopoulos et al. 2023). Surveys know it as the generalised regression estimator.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from helpers._base.errors import InputError
from helpers.axes import Axis
from helpers.groups.cells import LARGEST_VARIANCE_RATIO, Means
from helpers.groups.measure import Measure, Subject
from helpers.groups.rated_sample import FEW_IN_A_GROUP, RatedSample
from helpers.groups.rated_scale import RatedScale
from helpers.groups.scales import Scale
from helpers.validation import pearson_interval

_PENALTIES = np.logspace(-3, 2, 21)  # ridge penalties, in units of trace(XᵀX) / √n
# The prior variance of a rating that the axis explains, over that which all directions explain.
_ALONG_THE_AXIS = 0.6
_SMALL_SAMPLE = 0.2  # as a share of all the items
_STATISTIC = (
    "A random {rated:,} of the {of:,} {plural} were rated. A ridge regression on the vectors "
    "predicted every rating, each rated one without its own. Each prediction was corrected by its "
    "residual over its chance of being rated, where it had one (design-based supervised learning: "
    "Egami, Hinck, Stewart and Wei 2023; Angelopoulos et al. 2023). No standard error is below "
    "that which the sampling alone gives, and SDs are those of the single ratings."
)
Pieces = Iterator[tuple[np.ndarray, np.ndarray]]  # items of the population, and their vectors


@dataclass(eq=False, repr=False)
class Rated(Measure):
    """What people would say of each text or use. `plain` gives the vectors that predict it."""

    sample: RatedSample
    plain: Any  # a UseMeasure or a TextMeasure
    axis: Axis | None = None  # where the prediction starts from

    def __post_init__(self) -> None:
        population, plain = self.sample.population, self.plain
        self.corpus, self.noun, self.column = plain.corpus, plain.noun, plain.column
        self.subject = Subject(next(iter(plain.subjects)), population.paragraphs)
        self.subjects = {self.subject.name: self.subject}
        self._on_last_axis: tuple[Axis, Rated] | None = None
        # With few items rated, sampling noise swamps the variance between units, and σ²/τ² cannot
        # be estimated. Its upper limit weighs units nearly by their size.
        if len(self.sample.items) < _SMALL_SAMPLE * len(population):
            self.variance_ratio = LARGEST_VARIANCE_RATIO

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"{self.plain.name}, corrected by ratings"

    @property
    def needs_axis(self) -> bool:
        return False

    @property
    def for_passages(self) -> Measure:
        return self.plain.for_passages

    def scaled(self, axis: Axis | None) -> tuple[Measure, Scale]:
        if axis is None:
            return self, RatedScale(self.sample, self.sampling_variance, self.noun, self.axis)
        if self._on_last_axis is None or self._on_last_axis[0] is not axis:
            plain, scale = self.plain.scaled(axis)
            self._on_last_axis = axis, replace(self, plain=plain, axis=scale.axis)
        return self._on_last_axis[1].scaled(None)

    def read(self, cell_of: np.ndarray) -> dict[Subject, Means]:
        at, item_of = self.subject.paragraphs, self.sample.population.item_of
        if item_of is not None:
            inside = (item_of >= 0) & (cell_of >= 0)
            if (cell_of[at[item_of[inside]]] != cell_of[inside]).any():
                raise InputError(
                    "Whole documents were rated, but this question divides some of them. Draw a "
                    'sheet with by="paragraph", or ask about columns that describe whole documents.'
                )
        return {self.subject: Means(at, np.ones(len(at)), self.values).merged(cell_of[at])}

    def _pieces(self) -> Pieces:
        population, vectors = self.sample.population, self.plain.vectors
        if population.uses is not None:
            yield from vectors.each([population.uses])
        else:
            yield from vectors.each(population.item_of)

    @cached_property
    def _fitted(self) -> tuple[np.ndarray, np.ndarray]:
        """Every item's prediction, and the rated items' vectors. The text is read twice, since the
        vectors of all the items may not fit in memory."""
        sample = self.sample
        rated, centre = self._read_rated()
        stretch = np.eye(len(centre))
        if self.axis is not None and (along := np.var(rated @ self.axis.vector)) > 0:
            gain = np.sqrt(_ALONG_THE_AXIS * rated.var(axis=0).sum() / along)
            stretch = np.column_stack([stretch, gain * self.axis.vector])
        mean = np.average(sample.values, axis=0, weights=1 / sample.chances[sample.items])
        weights, left_out = _ridge((rated - centre) @ stretch, sample.values - mean)
        weights = stretch @ weights
        predicted = np.zeros((len(sample.population), len(mean)))
        for items, vectors in self._pieces():
            predicted[items] = (vectors - centre) @ weights
        predicted[sample.items] = left_out
        predicted = np.clip(predicted + mean, sample.values.min(), sample.values.max())
        if sample.names:
            predicted /= predicted.sum(axis=1, keepdims=True)
        return predicted, rated

    def _read_rated(self) -> tuple[np.ndarray, np.ndarray]:
        """The rated items' vectors, and the mean of all, which stands in where no word is known."""
        sample, sums, found = self.sample, [], []
        strata, counts = np.arange(len(sample.sizes[0]))[:, None], np.zeros(len(sample.sizes[0]))
        for items, vectors in self._pieces():
            members = sample.strata[items] == strata
            sums.append(members @ vectors.astype(float))
            counts += members.sum(axis=1)
            own = np.isin(items, sample.items)
            found.append((np.searchsorted(sample.items, items[own]), vectors[own]))
        totals = np.sum(sums, axis=0)
        centre = totals.sum(axis=0) / counts.sum()
        rated = np.tile(centre, (len(sample.items), 1))
        for places, vectors in found:
            rated[places] = vectors
        sample.require_typical(rated, totals / np.maximum(counts, 1)[:, None])
        return rated, centre

    @property
    def predicted(self) -> np.ndarray:
        """Items × 1, or × names. No rated item's own rating went into its row."""
        return self._fitted[0]

    @property
    def rated_vectors(self) -> np.ndarray:
        return self._fitted[1]

    @property
    def residuals(self) -> np.ndarray:
        return self.sample.values - self.predicted[self.sample.items]

    def _stratum_means(self, values: np.ndarray) -> np.ndarray:
        """Of the rated items; 0 for a stratum with few, whose own mean would hide its noise."""
        rated, strata = self.sample.sizes[0], self.sample.strata[self.sample.items]
        sums = np.array([np.bincount(strata, column, len(rated)) for column in values.T]).T
        return sums / np.where(rated >= FEW_IN_A_GROUP, rated, np.inf)[:, None]

    def variance_within(self, values: np.ndarray) -> np.ndarray:
        """Of each column of the rated items' values, about those means."""
        means = self._stratum_means(values)[self.sample.strata[self.sample.items]]
        freedom = len(values) - np.sum(self.sample.sizes[0] >= FEW_IN_A_GROUP)
        return np.sum((values - means) ** 2, axis=0) / freedom

    @cached_property
    def values(self) -> np.ndarray:
        """The corrected values. They average to the ratings, but one alone means nothing."""
        sample = self.sample
        values = self.predicted + self._stratum_means(self.residuals)[sample.strata]
        misses = sample.values - values[sample.items]
        values[sample.items] += misses / sample.chances[sample.items, None]
        return values

    @cached_property
    def sampling_variance(self) -> np.ndarray:
        """Paragraphs × columns: each item's variance from rating only a stratified sample.

        It is the residual variance times (N − n) / n, where n of its stratum's N items are rated.
        """
        sample, (rated, every) = self.sample, self.sample.sizes
        few = (rated < FEW_IN_A_GROUP)[:, None]
        whole = np.mean(self.residuals**2, axis=0)
        variances = np.where(few, whole, self.variance_within(self.residuals))
        # A stratum with no rating may be off by as much as one with a single rating.
        variances *= ((every - rated) / np.maximum(rated, 1))[:, None]
        found = np.zeros((len(self.corpus.paragraphs), len(whole)))
        found[self.subject.paragraphs] = variances[sample.strata]
        return found

    def facts(self, subjects: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
        sample, rated = self.sample, len(self.sample.items)
        population, predicted = sample.population, self.predicted[sample.items]
        alone = self.variance_within(sample.values - sample.values.mean(axis=0)).sum()
        gain = alone / max(self.variance_within(self.residuals).sum(), 1e-12)
        facts: dict[str, Any] = {
            "rated": rated,
            "of": len(population),
            "worth": round(rated * gain),
        }
        facts["statistic"] = _STATISTIC.format(plural=population.plural, **facts)
        facts["raters"] = sample.raters and sample.raters["count"]
        if sample.names:
            facts["right"] = sample.values[range(rated), predicted.argmax(axis=1)].mean()
            agrees = f"gives {facts['right']:.0%} of them their rated name"
        else:
            facts["r"] = pearson_interval(predicted[:, 0], sample.values[:, 0])[0]
            agrees = f"agrees with them at r = {facts['r']:.2f}"
        narrower = 1 - max(gain, 1e-12) ** -0.5
        saved = f"which makes them worth {facts['worth']:,}: {narrower:.0%} less sampling error"
        if narrower < 0.005:
            saved = "and saves nothing over the sample alone"
        note = f"Ratings: {rated:,} of the {len(population):,} {population.plural}."
        if rated < len(population):
            note += f" The model {agrees}, {saved}."
        method, notes = self.plain.facts(subjects)
        return method | {"ratings": facts}, [note, *sample.notes, *notes]


def _ridge(features: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ridge weights and leave-one-out predictions, at the penalty whose error is least."""
    left, sizes, right = np.linalg.svd(features, full_matrices=False)
    projected, squares = left.T @ targets, left**2

    def misses(penalty: float) -> np.ndarray:
        kept = sizes**2 / (sizes**2 + penalty)
        return (targets - left @ (kept[:, None] * projected)) / (1 - squares @ kept)[:, None]

    penalties = _PENALTIES * max(np.sum(sizes**2), 1e-12) / np.sqrt(len(features))
    penalty = min(penalties, key=lambda penalty: np.sum(misses(penalty) ** 2))
    weights = right.T @ ((sizes / (sizes**2 + penalty))[:, None] * projected)
    return weights, targets - misses(penalty)
