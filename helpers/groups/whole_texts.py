"""`texts`: whole texts as measurements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._text.corpus import Corpus
from helpers._text.quoting import openings
from helpers._text.terms import Terms
from helpers._text.units import units_of
from helpers._training import alc
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis
from helpers.axes.scoring import require_axis
from helpers.encoders.encoding import Encoder, open_encoder
from helpers.encoders.word_vectors import axis_in
from helpers.groups.cells import Means
from helpers.groups.layout import Layout, crossed
from helpers.groups.measure import Measure, Subject
from helpers.groups.measurements import Measurements
from helpers.groups.rated import Rated
from helpers.groups.rated_sample import RatedSample
from helpers.groups.reading import Reading
from helpers.groups.scales import AxisScale, Scale
from helpers.groups.text_vectors import TextVectors

_QUOTED_WIDTHS = 5  # a text is quoted at more length than the words on one side of a use


def texts(
    corpus: Corpus,
    *,
    by: str | None = None,
    period: int | None = None,
    unit: str | None = None,
    base: Vectors | str | None = None,
    encoder: object = None,
    leave_out: Terms = (),
    weights: str = "precision",
    ratings: Any = None,
    rating: str | None = None,
) -> Measurements:
    """Measure each whole text, as the mean of its words or with a sentence `encoder`.

    `by`, `period`, `unit` and `weights` are as in `usage`. Texts are read in the model of the axis
    that you ask about, and without an axis in `base`. A score of 0 is the mean of the corpus.

    `ratings` are people's answers to a `ratings.sheet` of the corpus, or a column that holds them.
    Results are then on their scale, and right whatever the model gets wrong. `rating` names the
    answers' column, where there are several.
    """
    layout = Layout.of(corpus, by, unit, period, weights)
    if base is not None and encoder is not None:
        raise InputError("Give base= or encoder=, but not both.")
    model = None if base is None else alc.base_for(corpus, base)
    reader = model if encoder is None else open_encoder(encoder)
    measure = TextMeasure.of(layout, reader, leave_out)
    if ratings is None:
        return Measurements(Reading(layout, measure))
    return Measurements(
        Reading(layout, Rated(RatedSample.of(layout, None, ratings, rating), measure))
    )


@dataclass(eq=False, repr=False)
class TextMeasure(Measure):
    corpus: Corpus
    text_of: np.ndarray  # by paragraph: a document, or its part in one unit and one group
    model: Vectors | Encoder | None  # None follows the axis, or else the corpus' language
    leave_out: Terms = ()
    noun, column, centred = "text", None, True

    def __post_init__(self) -> None:
        self.subject = Subject("the texts", np.arange(len(self.text_of)))
        self.subjects = {self.subject.name: self.subject}
        self._in_other_model: TextMeasure | None = None

    @classmethod
    def of(cls, layout: Layout, model: Vectors | Encoder | None, leave_out: Terms) -> "TextMeasure":
        documents = units_of(layout.corpus, "document")
        return cls(layout.corpus, crossed(documents, layout.cell_of([])), model, leave_out)

    @cached_property
    def vectors(self) -> TextVectors:
        model = alc.base_for(self.corpus) if self.model is None else self.model
        return TextVectors.of(self.corpus, model, self.leave_out)

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"{self.corpus.name} (whole texts in {self.vectors.name})"

    def read(self, cell_of: np.ndarray) -> dict[Subject, Means]:
        """Each text counts once in its cell, and a paragraph as its share of the text's words."""
        vectors, lengths = self.vectors, self.vectors.lengths
        kept = np.flatnonzero((cell_of >= 0) & (lengths > 0))
        _, firsts, cell = np.unique(cell_of[kept], return_index=True, return_inverse=True)
        of_word = 1 / np.bincount(self.text_of, lengths)[self.text_of[kept]]
        counts = np.bincount(cell, of_word * lengths[kept])
        row_of, weights = np.full(len(lengths), -1), np.zeros(len(lengths))
        row_of[kept], weights[kept] = cell, of_word / counts[cell]
        words = 1 / np.bincount(cell, weights[kept] ** 2 * lengths[kept])
        values = vectors.vectors(vectors.sums(row_of, weights))
        return {self.subject: Means(kept[firsts], counts, values, words)}

    def each(self, subject: Subject) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Paragraph by paragraph, since a whole book is no passage."""
        return self.vectors.each(subject.paragraphs)

    def quoted(self, subject: Subject, places: np.ndarray, width: int) -> pd.DataFrame:
        return openings(self.corpus, places, _QUOTED_WIDTHS * width)

    def facts(self, subjects: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
        vectors = self.vectors
        if vectors.encoder:
            return vectors.encoder.method, []
        return {"base": vectors.name}, [vectors.note]

    def scaled(self, axis: Axis | None) -> tuple[Measure, Scale]:
        require_axis(axis)
        assert axis is not None
        measure = self
        if self.model is None:
            if self._in_other_model is None or self._in_other_model.model is not axis.model:
                self._in_other_model = replace(self, model=axis.model)
            measure = self._in_other_model
        elif isinstance(self.model, Encoder):
            axis = axis_in(self.model, axis)
        elif axis.model.space != self.model.space:
            raise InputError(f"Give an axis that was built with helpers.axis in {self.model.name}.")
        return measure, AxisScale(axis, "a text's cosine with the axis, less the corpus' mean")
