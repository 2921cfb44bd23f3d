"""The uses of some terms and of their control words, each measured by its à la carte vector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._text import quoting
from helpers._text.corpus import Corpus
from helpers._text.spellings import missed_spellings
from helpers._text.terms import Uses, positions_of
from helpers._training import alc
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis
from helpers.axes.scoring import require_axis
from helpers.groups.cells import Means
from helpers.groups.controls import Candidates
from helpers.groups.layout import Layout
from helpers.groups.measure import Measure, Subject
from helpers.groups.scales import AxisScale, Scale
from helpers.groups.use_vectors import UseVectors

_OTHER_WINDOWS = (8, 32, alc.WINDOW)


@dataclass(eq=False, repr=False)
class UseMeasure(Measure):
    corpus: Corpus
    base: Vectors
    window: int
    subjects: dict[str, Subject]
    uses: dict[Subject, Uses]  # of the terms and of their controls
    own_ids: list[int]  # the terms' words, on which the map is not fitted
    has_controls = True

    def __post_init__(self) -> None:
        self.name = f"{self.corpus.name} (alc on {self.base.name})"

    @classmethod
    def of(
        cls, layout: Layout, terms: dict[str, Uses], controls: int, base: Vectors, window: int
    ) -> "UseMeasure":
        corpus = layout.corpus
        own = np.unique(corpus.tokens[np.concatenate([uses.covered for uses in terms.values()])])
        candidates = Candidates.of(layout, own) if controls else None
        alike = {
            name: candidates.like(terms[name], controls) if candidates else [] for name in terms
        }
        found = single_words(corpus, sorted(set().union(*alike.values())))
        others = {at: Subject(u.name, corpus.paragraph_of(u.starts)) for at, u in found.items()}
        subjects = {
            name: Subject(name, corpus.paragraph_of(uses.starts), [others[i] for i in alike[name]])
            for name, uses in terms.items()
        }
        uses = {subjects[name]: terms[name] for name in terms}
        uses |= {others[at]: found[at] for at in found}
        return cls(corpus, base, window, subjects, uses, own.tolist())

    @cached_property
    def vectors(self) -> UseVectors:
        return UseVectors.of(self.corpus, self.base, self.window, self.own_ids)

    def read(self, cell_of: np.ndarray) -> dict[Subject, Means]:
        means = self.vectors.means(list(self.uses.values()), cell_of, len(self.subjects))
        return dict(zip(self.uses, means, strict=True))

    def each(self, subject: Subject) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        return self.vectors.each([self.uses[subject]])

    def quoted(self, subject: Subject, places: np.ndarray, width: int) -> pd.DataFrame:
        return quoting.quoted(self.uses[subject].only(places), width)

    def facts(self, subjects: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
        terms = {name: self.uses[self.subjects[name]] for name in subjects}
        forms = {name: uses.forms for name, uses in terms.items()}
        notes = [note for name in subjects for note in self._notes[name]]
        return {"base": self.base.name, "window": self.window, "forms": forms}, notes

    @cached_property
    def _notes(self) -> dict[str, list[str]]:
        terms = {name: self.uses[subject] for name, subject in self.subjects.items()}
        return {name: [*uses.notes(), *missed_spellings(uses)] for name, uses in terms.items()}

    def scaled(self, axis: Axis | None) -> tuple[Measure, Scale]:
        require_axis(axis)
        assert axis is not None
        if axis.model.space != self.base.space:
            raise InputError(f"Give an axis that was built with helpers.axis in {self.base.name}.")
        return self, AxisScale(axis, "the cosine of a use with the axis")

    def alternatives(self) -> Iterator[tuple[str, str, Measure]]:
        for other in self._other_windows:
            yield "Window", f"{other.window} words", other

    @cached_property
    def _other_windows(self) -> list["UseMeasure"]:
        return [replace(self, window=size) for size in _OTHER_WINDOWS if size != self.window]

    def own_words(self, word: str) -> np.ndarray:
        return np.unique(self.corpus.tokens[self.uses[self.subjects[word]].covered])


def single_words(corpus: Corpus, ids: list[int]) -> dict[int, Uses]:
    """The uses of many words, by their ascending ids, from one pass over the text."""
    places = positions_of(corpus, ids)
    places = places[np.argsort(corpus.tokens[places], kind="stable")]
    parts = np.split(places, np.cumsum(corpus.counts[ids]))
    return {
        at: Uses(corpus, corpus.vocabulary[at], own, np.ones(len(own), int), own)
        for at, own in zip(ids, parts, strict=False)
    }
