"""The uses of a term that have been read, with their vectors and writers."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._text.terms import Uses
from helpers._text.units import copies, default_unit, units_of
from helpers.senses import clustering
from helpers.senses.company import places_near
from helpers.senses.readers import Reader, in_turns

_MANY_UNITS = 10  # with fewer writers or documents, paragraphs stand in for them


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    reader: Reader
    term: Uses  # all of its uses
    numbers: np.ndarray  # of those that are read, ascending
    unit: str  # the writer, or what stands in for one
    units: np.ndarray  # of those that are read
    weights: np.ndarray  # how many of its unit's uses each of them stands for

    @classmethod
    def of(cls, reader: Reader, term: Uses, most: int) -> "Sample":
        """Shares need only some uses of each writer, so at most `most` are read, and no copy."""
        paragraphs = term.corpus.paragraph_of(term.starts)
        for unit in (default_unit(term.corpus), "document", "paragraph"):
            units = units_of(term.corpus, unit)[paragraphs]
            if len(np.unique(units)) >= _MANY_UNITS:
                break
        originals = np.flatnonzero(~copies(term.corpus)[paragraphs])
        numbers = originals[in_turns(units[originals], most)]
        own = units[numbers]
        weights = np.bincount(units[originals])[own] / np.bincount(own)[own]
        return cls(reader, term, numbers, unit, own, weights)

    @cached_property
    def uses(self) -> Uses:
        return self.term.only(self.numbers)

    @property
    def documents(self) -> np.ndarray:
        corpus = self.term.corpus
        return units_of(corpus, "document")[corpus.paragraph_of(self.uses.starts)]

    @property
    def whole(self) -> bool:
        return len(self.numbers) == len(self.term)

    def of_every_use(self) -> "Sample":
        """With the copies too, for their labels and vectors alone."""
        every = np.arange(len(self.term))
        return (
            self
            if self.whole
            else replace(self, numbers=every, units=every, weights=np.ones(len(every)))
        )

    @cached_property
    def vectors(self) -> np.ndarray:
        return self.reader.vectors(self.uses)

    @cached_property
    def in_context(self) -> np.ndarray:
        """The vectors by which uses are sorted. A few documents would each become a sense."""
        if self.unit == "paragraph":
            return self.vectors
        return clustering.with_documents(self.vectors, self.documents)

    @cached_property
    def distinct(self) -> np.ndarray:
        """The rows that shape the groups. A repeated sentence would make a sense by itself."""
        corpus, places = self.term.corpus, places_near(self.uses)
        repeated = pd.DataFrame(np.where(places < 0, -1, corpus.tokens[places])).duplicated()
        rows, least = np.flatnonzero(~repeated), 2 * clustering.FEWEST_USES
        if len(rows) >= least:
            rows = rows[self.vectors[rows].any(axis=1)]
        if len(rows) < least:
            name, advice = self.term.name, "Choose a more common word, or add text."
            if name.islower() and corpus.find(name.title()) not in (None, corpus.find(name)):
                advice = f"Did you mean {name.title()!r}?"
            raise InputError(
                f"Senses need {least} different uses, and {corpus.name} has {len(rows)} of "
                f"{name!r}. {advice}"
            )
        return rows

    def centres(self, n: int) -> np.ndarray:
        rows = self.distinct
        return clustering.centres_of(self.in_context[rows], self.units[rows], n)

    def apart_when_held_out(self, n: int) -> float:
        """How far apart the nearest two of `n` groups lie, by two-fold cross-validation.

        In the uses that shaped them, even groups of mere noise lie apart.
        """
        rows, distances = self.distinct, []
        odd = pd.factorize(self.units[rows])[0] % 2 == 1
        for shaping, held in [(rows[odd], rows[~odd]), (rows[~odd], rows[odd])]:
            if min(len(shaping), len(held)) < n * clustering.FEWEST_USES:
                return 0
            centres = clustering.centres_of(self.in_context[shaping], self.units[shaping], n)
            labels = clustering.nearest(self.in_context[held], centres)
            if len(np.unique(labels)) == n:
                distances.append(clustering.apart(self.vectors[held], labels, n).min())
        return float(np.mean(distances or [0]))
