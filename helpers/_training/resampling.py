"""Replicates: the model trained again on texts drawn, with replacement, from its own."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._text.corpus import Corpus
from helpers._text.units import (
    copies,
    count_texts,
    default_unit,
    plural,
    unit_named,
    units_of,
    word_counts,
)
from helpers._training.alc import Alc
from helpers._training.alignment import aligned
from helpers._training.methods import Method, fits_at_once
from helpers._training.parallel import in_parallel
from helpers._training.sample import Sample

FEWEST_REPLICATES = 5
_MEMORY = 300_000_000  # bytes for all replicates together
_MEMORY_OF_SUMS = 400_000_000
_FEWEST_UNITS = 5
_FEWEST_UNITS_OF_A_WORD = 3


def without_copies(corpus: Corpus) -> tuple[Corpus, int]:
    """The corpus with each of its files or rows once, and how many copies it had."""
    repeated = copies(corpus, fewest_words=0)  # however short, it shows no new context
    if not repeated.any():
        return corpus, 0
    return corpus.select(~repeated, corpus.name), count_texts(corpus, repeated)


@dataclass(frozen=True)
class Units:
    """What is drawn whole: writers, documents, paragraphs, or the values of any column."""

    name: str  # in the plural
    of_paragraph: np.ndarray
    too_few: str | None  # the larger units that it would have been right to draw, as "3 authors"

    @classmethod
    def of(cls, corpus: Corpus, resample: str | None) -> "Units":
        """By default the largest of writers, documents and paragraphs of which there are enough."""
        choices = (
            [default_unit(corpus), "document", "paragraph"] if resample is None else [resample]
        )
        too_few = None
        for choice in choices:
            by = unit_named(corpus, choice)
            numbers = units_of(corpus, by)
            # What has no value in the column is drawn with the rest of its file or row.
            numbers = pd.factorize(np.where(numbers < 0, -1 - corpus.origins, numbers))[0]
            units = cls(plural(by), numbers, too_few)
            if len(units) >= _FEWEST_UNITS:
                return units
            if len(units) > 1:
                too_few = too_few or f"{len(units)} {units.name}"
        advice = 'Add some, or use resample="paragraph".'
        if by == "paragraph":
            advice = "In a text file, put a blank line between paragraphs."
        raise InputError(
            f"Replicates need at least {_FEWEST_UNITS} {units.name} to draw from, and "
            f"{corpus.name} has {len(units)}. {advice}"
        )

    def __len__(self) -> int:
        return int(self.of_paragraph.max()) + 1

    def draw(self, seed: int) -> np.ndarray:
        """How often each unit occurs in a new text of as many units."""
        drawn = np.random.default_rng(seed).integers(len(self), size=len(self))
        return np.bincount(drawn, minlength=len(self)).astype(np.int32)

    def rows(
        self,
        corpus: Corpus,
        sample: Sample,
        wanted: np.ndarray | None,
        also: np.ndarray,
        numbers_each: int,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows that get replicates, and their effective numbers of units.

        They are the `wanted` ones, or else the most frequent that fit, and `also` these.
        A word needs three units. From one it has the same contexts in every draw, and would pass
        for certain.
        """
        ids = np.argsort(sample.row_of_id)[-len(sample.words) :]
        counts = word_counts(corpus, self.of_paragraph, sample.row_of_id >= 0).T.tocsr()[ids]
        rows = np.flatnonzero(np.diff(counts.indptr) >= _FEWEST_UNITS_OF_A_WORD)
        most = max(_MEMORY // (4 * numbers_each), 1)
        rows = np.intersect1d(rows, np.r_[rows[:most] if wanted is None else wanted, also])
        if not len(rows):
            raise InputError(
                f"No word to replicate has a vector and occurs in three {self.name} or more. "
                "Choose more frequent words, or add text."
            )
        counts = counts[rows].astype(np.float64)
        return rows, (counts.sum(axis=1) ** 2 / counts.power(2).sum(axis=1)).astype(np.float32)


@dataclass(frozen=True)
class Resampling:
    """A method fitted to its text, and to one draw of the units for each of `seeds`."""

    method: Method
    sample: Sample
    units: Units
    seeds: list[int]

    def fit(self, seed: int, rows: np.ndarray, ndim: int) -> tuple[np.ndarray, np.ndarray]:
        """The model's matrix, and in its space these rows in each draw; NaN where not drawn."""
        if isinstance(self.method, Alc):
            matrix, matrices = (
                self.method.fit(self.sample, seed),
                self._alc(self.method, rows, ndim),
            )
        else:
            # The model itself is one more job, so that no core waits for it.
            jobs = [(seed, False), *((own, True) for own in self.seeds)]
            at_once = fits_at_once(self.method, self.sample)
            fits = in_parallel(self._fit_one, jobs, at_once, "Replicates")
            matrix = next(fits).astype(np.float32, copy=False)
            matrices = np.empty((len(self.seeds), len(rows), ndim), dtype=np.float32)
            for at, refitted in enumerate(fits):
                matrices[at] = aligned(refitted, matrix)[rows]
        matrices[~matrices.any(axis=-1)] = np.nan
        return matrix, matrices

    def _alc(self, method: Alc, rows: np.ndarray, ndim: int) -> np.ndarray:
        """alc reads the text once for many draws, as many as its sums have room for."""
        numbers = max(len(np.union1d(rows, method.fitted)) * ndim, len(self.units))
        size = max(_MEMORY_OF_SUMS // (4 * numbers), 1)
        batches = [self.seeds[at : at + size] for at in range(0, len(self.seeds), size)]

        def refit(seeds: list[int]) -> np.ndarray:
            draws = np.array([self.units.draw(seed) for seed in seeds])
            return method.refit(self.sample, rows, self.units.of_paragraph, draws)

        parts = list(in_parallel(refit, batches, 1, "Replicates"))
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def _fit_one(self, job: tuple[int, bool]) -> np.ndarray:
        seed, drawn = job
        if not drawn:
            return self.method.fit(self.sample, seed)
        sample = self.sample.redrawn(self.units.draw(seed)[self.units.of_paragraph])
        matrix = self.method.fit(sample, seed)
        matrix[sample.counts() == 0] = 0
        return matrix
