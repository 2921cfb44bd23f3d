"""A measure within a layout, and the steps that every question takes: ask, estimate, tabulate."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed, unknown_name, warn
from helpers._text.covariates import Covariate
from helpers._text.terms import left_out_note
from helpers.axes import Axis
from helpers.groups.cells import Cells, Means
from helpers.groups.designs import Design, TooLittleText, dropped_note
from helpers.groups.formulas import Formula
from helpers.groups.layout import Layout
from helpers.groups.measure import Measure, Subject
from helpers.groups.scales import Scale
from helpers.results import Table, result_table

_Value = TypeVar("_Value")


class Outcome(NamedTuple):
    """One set of numbers to estimate: a word on an axis, a sense's share, or the texts' score."""

    subject: str
    labels: dict[str, str]  # its first columns in a table
    design: Design
    direction: np.ndarray

    @property
    def name(self) -> str:
        return ", ".join(self.labels.values()) or self.subject


@dataclass(frozen=True)
class Answer:
    """The design for each subject that can answer a question, and notes on those that cannot."""

    designs: dict[str, Design]
    covariates: Sequence[Covariate]
    notes: list[str]


@dataclass(frozen=True)
class _Settled:
    """What is estimated once for a subject, so that all of its answers agree."""

    variance_ratio: float
    centre: np.ndarray | None


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    layout: Layout
    measure: Measure
    left_out: dict[str, str] = field(default_factory=dict)  # terms, and why
    notes: Sequence[str] = ()
    asked: Sequence[str] = ()  # the subjects to ask about, if not all
    _settled: dict[Subject, _Settled] = field(default_factory=dict, init=False)
    _memo: dict[Hashable, Any] | None = field(default=None, init=False)

    def remembering(self) -> "Reading":
        """A copy for asking one question on many axes. It keeps its designs, which are large."""
        copy = replace(self)
        object.__setattr__(copy, "_memo", {})
        return copy

    def once(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        if self._memo is None:
            return compute()
        if key not in self._memo:
            self._memo[key] = compute()
        return self._memo[key]

    @property
    def subjects(self) -> Sequence[str]:
        return self.asked or list(self.measure.subjects)

    def on(self, axis: Axis | None) -> tuple["Reading", Scale]:
        """The reading to ask about this axis, and the scale of the answers."""
        measure, scale = self.measure.scaled(axis)
        return (self if measure is self.measure else replace(self, measure=measure)), scale

    def in_vectors(self) -> "Reading":
        """The reading in which to look for passages and nearby words."""
        measure = self.measure.for_passages
        return self if measure is self.measure else replace(self, measure=measure)

    def about(self, covariates: Sequence[Covariate]) -> "Reading":
        """The reading whose default unit suits a question about these columns."""
        layout = self.layout.about(covariates)
        return self if layout is self.layout else replace(self, layout=layout)

    def with_formula(self, text: str) -> tuple["Reading", Formula]:
        formula = Formula.of(self.layout, text)
        reading = self.about(formula.covariates)
        return reading, replace(formula, layout=reading.layout)

    def chosen(self, word: str | None) -> str:
        if word is None and len(self.subjects) > 1:
            raise InputError(f"Name one of the words: {listed(self.subjects)}.")
        if isinstance(word, str) and word in self.left_out:
            raise InputError(self.left_out[word])
        if word is not None and not (isinstance(word, str) and word in self.subjects):
            raise unknown_name("compared word", word, self.subjects)
        return self.subjects[0] if word is None else word

    def ask(
        self,
        covariates: Sequence[Covariate],
        design: Callable[[Cells], Design],
        words: Iterable[str] | None = None,
    ) -> Answer:
        """Cut each subject's units into cells by the covariates, and make a design of them."""
        designs, lost, means = {}, {}, self._means(covariates)
        for word in words or self.subjects:
            try:
                designs[word] = design(self._cells(word, means, covariates))
            except TooLittleText as error:
                lost[word] = error
        for note in (notes := left_out_note(lost, bool(designs))):
            warn(note)
        dropped: dict[tuple[str, ...], list[str]] = {}
        for word, found in designs.items():
            dropped.setdefault(tuple(found.dropped), []).append(word)
        notes += [dropped_note(self.layout, key, listed(some)) for key, some in dropped.items()]
        own = [means[self.measure.subjects[word]] for word in designs]
        for covariate in covariates:
            empty = np.isnan(covariate.values) & (self.layout.unit_of >= 0)
            if n := round(sum(one.counts @ empty[one.paragraphs] for one in own)):
                which = f"{self.measure.noun.capitalize()}s with no {covariate.name}"
                notes.append(f"{which} are left out: {n:,}.")
        return Answer(designs, covariates, notes)

    def outcomes(self, answer: Answer, scale: Scale) -> Iterator[Outcome]:
        for word, design in answer.designs.items():
            for labels, direction in zip(scale.outcomes, scale.directions, strict=True):
                yield Outcome(word, self.labels(word) | labels, design, direction)

    def labels(self, word: str) -> dict[str, str]:
        return {self.measure.column: word} if self.measure.column else {}

    def cells(self, word: str, covariates: Sequence[Covariate]) -> Cells:
        return self._cells(word, self._means(covariates), covariates)

    def unit_means(self, word: str) -> Cells:
        """A cell for each unit in each group."""
        groups = [self.layout.by] if self.layout.by else []
        return self.once(("units", word), lambda: self.cells(word, groups))

    def control_cells(self, word: str, answer: Answer) -> dict[str, Cells]:
        """The cells of a word's controls, within the groups and the years that the word has."""
        means, found = self._means(answer.covariates), {}
        ratio = self._settle(word, means).variance_ratio
        for control in self.measure.subjects[word].controls:
            cells = self.layout.cells(means[control], answer.covariates, ratio)
            found[control.name] = answer.designs[word].inside(cells)
        return {name: cells for name, cells in found.items() if len(cells.units)}

    def centre(self, word: str) -> np.ndarray | None:
        """What was taken off the cells' values, so that zero is the corpus' mean."""
        return self._settle(word, self._means([])).centre

    def _settle(self, word: str, means: dict[Subject, Means]) -> _Settled:
        layout, subject = self.layout, self.measure.subjects[word]
        if subject not in self._settled:
            own = means[subject]
            ratio = layout.variance_ratio(own, self.measure.variance_ratio)
            centre = None
            if self.measure.centred:
                units = layout.cells(own, [layout.by] if layout.by else [], ratio)
                centre = np.einsum("i,ij->j", units.weights / units.weights.sum(), units.values)
            self._settled[subject] = _Settled(ratio, centre)
        return self._settled[subject]

    def table(
        self,
        answer: Answer,
        parts: Iterable[dict[str, Any]],
        notes: Iterable[str] = (),
        method: dict[str, Any] | None = None,
        on: Scale | None = None,
        **facts: Any,
    ) -> Table:
        """Stack each outcome's columns, and say what the result rests on. `on` is its scale."""
        layout, measure, designs = self.layout, self.measure, answer.designs
        used = [design.cells for design in designs.values()]
        own_method, own_notes = measure.facts(list(designs))
        method = {
            **layout.method(used),
            **own_method,
            "measured": measure.noun,
            "uses": {word: design.cells.count for word, design in designs.items()},
            "controls": max(len(measure.subjects[word].controls) for word in designs),
            **(method or {}),
        }
        if on is not None:
            own = on.facts()
            facts = own | {"over": [*own["over"], layout.counted(used)]} | facts
            notes = [*notes, *on.notes()]
        if layout.by:
            facts.setdefault("groups", layout.by.levels)
        shares = [self._largest_share(word, design.cells) for word, design in designs.items()]
        notes = [*notes, *layout.notes, *shares, *own_notes, *answer.notes, *self.notes]
        rows = pd.concat(map(pd.DataFrame, parts), ignore_index=True)
        return result_table(rows, measure.name, notes, method=method, **facts)

    def _means(self, covariates: Sequence[Covariate]) -> dict[Subject, Means]:
        return self.measure.means(self.layout.cell_of(covariates))

    def _cells(
        self, word: str, means: dict[Subject, Means], covariates: Sequence[Covariate]
    ) -> Cells:
        settled = self._settle(word, means)
        own = means[self.measure.subjects[word]]
        cells = self.layout.cells(own, covariates, settled.variance_ratio)
        if settled.centre is None:
            return cells
        return replace(cells, values=cells.values - settled.centre.astype(cells.values.dtype))

    def _largest_share(self, word: str, cells: Cells) -> str:
        """A note where one unit has most of the uses, which the reader would not expect."""
        counts = np.bincount(cells.units, cells.counts)
        if 2 * counts.max() <= counts.sum() + 1e-6:
            return ""
        what = f"uses of {word}" if self.measure.noun == "use" else "texts"
        name = self.layout.unit_names[counts.argmax()]
        return f"{name} has {counts.max():,.0f} of the {cells.count:,} {what}."
