"""The design of a study, settled once: a corpus' units, its groups, and how units are weighted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from helpers._base.errors import InputError, listed, unknown_name
from helpers._text.corpus import Corpus, require_corpus
from helpers._text.covariates import Covariate, groups_of
from helpers._text.labels import LABELS, plural
from helpers._text.units import copies, count_texts, default_unit, unit_named, unit_names, units_of
from helpers.groups.cells import Cells, Means, precision_weights, variance_ratio

_WEIGHTS = ("precision", "equal")


@dataclass(frozen=True, eq=False)
class Layout:
    """A corpus' units and groups."""

    corpus: Corpus
    unit: str  # what is taken as independent
    unit_of: np.ndarray  # by paragraph; -1 for one that is left out
    by: Covariate | None
    repeated: np.ndarray  # by paragraph: whether it is in a copy of an earlier text
    unit_by_default: bool = False
    weights: str = "precision"
    origin: "Layout | None" = None  # the layout that this one varies, whose effects it must share
    _partitions: dict[tuple, np.ndarray] = field(default_factory=dict, init=False)

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        by: str | None,
        unit: str | None,
        period: int | None = None,
        weights: str = "precision",
    ) -> "Layout":
        require_corpus(corpus)
        if weights not in _WEIGHTS:
            raise unknown_name("kind of weights", weights, _WEIGHTS)
        if corpus.paragraphs.group.notna().any():
            by = by or "group"
        elif by == "group":
            raise _no_groups(corpus)
        groups, repeated = groups_of(corpus, by, period), copies(corpus)
        name = unit_named(corpus, unit or default_unit(corpus, groups.values if groups else None))
        units = np.where(repeated, -1, units_of(corpus, name))
        return cls(corpus, name, units, groups, repeated, unit is None, weights)

    def with_unit(self, unit: str) -> "Layout":
        units = np.where(self.repeated, -1, units_of(self.corpus, unit))
        return replace(self, unit=unit, unit_of=units)

    def about(self, covariates: Sequence[Covariate]) -> "Layout":
        """The layout whose default unit suits a question about these columns.

        Groups of one writer each have documents as their units, but a trend through them has not.
        """
        wider, compared = self._by_writer, {c.name for c in covariates if c.levels is not None}
        return self if wider is self or compared & {self.groups.name, wider.unit} else wider

    @cached_property
    def _by_writer(self) -> "Layout":
        if not self.unit_by_default or self.by is None or self.unit != "document":
            return self
        writer = default_unit(self.corpus)
        return self if writer == self.unit else self.with_unit(writer)

    @property
    def units(self) -> str:
        return plural(self.unit)

    @cached_property
    def unit_names(self) -> np.ndarray:
        return np.array(unit_names(self.corpus, self.unit), object)

    @property
    def groups(self) -> Covariate:
        if self.by is not None:
            return self.by
        raise _no_groups(self.corpus)

    def column(self, name: str) -> Covariate:
        """A column as groups. With period=, the groups of a year are the periods."""
        covariate = Covariate.of(self.corpus, name)
        return self.by if self.by and self.by.name == covariate.name else covariate.as_groups()

    @property
    def copies(self) -> int:
        return count_texts(self.corpus, self.repeated)

    @cached_property
    def notes(self) -> list[str]:
        unit, counting = self.unit, "is weighted by its precision"
        if self.weights == "equal":
            counting = "counts once"
        notes = [f"Each {unit} {counting}."]
        if self.unit_by_default and unit not in ("document", self.corpus.writer):
            notes = [
                f"The column {unit} names the writers, so each {unit} is a unit, and {counting}."
            ]
        if unit in ("paragraph", "chapter"):
            notes.append("The result is about these very texts, and not their kind.")
        if lost := int(np.sum((self.unit_of < 0) & ~self.repeated)):
            notes.append(f"Paragraphs with no {unit} are left out: {lost:,}.")
        if self.copies:
            notes.append(f"Copies of an earlier text are left out: {self.copies:,}.")
        return [*notes, passed_over_note(self.corpus)]

    def partition(self, covariates: Sequence[Covariate]) -> np.ndarray:
        """A number for each paragraph, shared by those with one unit and the same covariates."""
        if (key := tuple(dict.fromkeys(one.key for one in covariates))) not in self._partitions:
            self._partitions[key] = crossed(self.unit_of, *(one.values for one in covariates))
        return self._partitions[key]

    def cell_of(self, covariates: Sequence[Covariate]) -> np.ndarray:
        """The same within each group, with -1 for a paragraph that is left out."""
        within = [*covariates, self.by] if self.by else covariates
        return np.where(self.unit_of < 0, -1, self.partition(within))

    @cached_property
    def members(self) -> sparse.csr_array:
        """Groups × the cells of `cell_of([])`: 1 where one is in it. The last row is no group."""
        cells, firsts = np.unique(self.cell_of([]), return_index=True)
        cells, firsts = cells[cells >= 0], firsts[cells >= 0]
        last = len(self.by.levels or ()) if self.by else 0
        groups = np.nan_to_num(self.by.values[firsts], nan=last) if self.by else 0 * cells
        places, shape = (groups.astype(int), cells), (last + 1, cells.max(initial=0) + 1)
        return sparse.csr_array((np.ones(len(cells), np.int32), places), shape)

    def merged(self, means: Means, covariates: Sequence[Covariate]) -> Means:
        """Merge finer means. Those that lack a unit or a covariate are left out."""
        kept = self.unit_of[means.paragraphs] >= 0
        for covariate in covariates:
            kept &= ~np.isnan(covariate.values[means.paragraphs])
        return means.merged(np.where(kept, self.partition(covariates)[means.paragraphs], -1))

    def variance_ratio(self, means: Means, known: float | None = None) -> float:
        """σ²/τ² for the weights: 0 if they are equal, and else estimated unless it is `known`."""
        if self.weights == "equal":
            return 0.0
        return variance_ratio(self.merged(means, [])) if known is None else known

    def cells(
        self, means: Means, covariates: Sequence[Covariate], ratio: float | None = None
    ) -> Cells:
        """The merged means with their weights. `ratio` is the `variance_ratio`, if it is known."""
        ratio = self.variance_ratio(means, ratio)
        means = self.merged(means, covariates)
        at, factors = means.paragraphs, [one for one in covariates if one.levels is not None]
        units = self.unit_of[at]
        groups = crossed(0 * units, *(one.values[at] for one in factors))
        weights = precision_weights(means, units, groups, ratio)
        return Cells(at, means.counts, means.values, units, weights)

    def counted(self, used: Iterable[Cells]) -> str:
        """Such as "43 presidents", or "23 to 43 presidents" where words differ in it."""
        sizes = [cells.size for cells in used]
        ends = dict.fromkeys(f"{size:,}" for size in (min(sizes), max(sizes)))
        return f"{' to '.join(ends)} {self.units}"

    def method(self, used: Sequence[Cells]) -> dict[str, Any]:
        """The facts for a methods paragraph, counted in the cells that a result rests on."""
        paragraphs = np.concatenate([cells.paragraphs for cells in used])
        units, groups = self.unit_of[paragraphs], {}
        if self.by is not None:
            sizes = pd.Series(units).groupby(self.by.values[paragraphs]).nunique()
            groups = {self.by.text(code): int(size) for code, size in sizes.items()}
        return {
            "corpus": self.corpus.name,
            "by": self.by and self.by.name,
            "unit": self.unit,
            "units": len(np.unique(units)),
            "weights": self.weights,
            "groups": groups,
            "copies": self.copies,
        }


def crossed(first: np.ndarray, *others: np.ndarray) -> np.ndarray:
    """A number for each combination of values, in the order in which they first occur.

    >>> crossed(np.array([7, 7, 3, 7]), np.array([1.5, np.nan, 1.5, 1.5]))
    array([0, 1, 2, 0])
    """
    numbers = pd.factorize(first)[0]
    for values in others:
        codes, found = pd.factorize(values, use_na_sentinel=False)
        numbers = pd.factorize(numbers * len(found) + codes)[0]
    return numbers


def passed_over_note(corpus: Corpus) -> str:
    count = corpus.passed_over
    return f"The source's rows or files with no words are left out: {count:,}." if count else ""


def _no_groups(corpus: Corpus) -> InputError:
    advice = "Put each group's files in a subfolder, or name a column with by=."
    table = corpus.paragraphs.drop(columns=LABELS)
    if sizes := {name: size for name in table if (size := table[name].nunique()) > 1}:
        fewest = min(sizes, key=sizes.__getitem__)
        advice = f'Name their column, as in by="{fewest}". Choose from: {listed(list(sizes), 30)}.'
    return InputError(f"{corpus.name} has no groups. {advice}")
