"""What is measured in a corpus: a vector, or some numbers, for each use of a term or each text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._text.corpus import Corpus
from helpers.axes import Axis
from helpers.groups.cells import Means
from helpers.groups.layout import crossed
from helpers.groups.scales import Scale


@dataclass(frozen=True, eq=False)
class Subject:
    """What a result is about: a term, a control word, or all the texts."""

    name: str
    paragraphs: np.ndarray  # where each of its uses or texts stands
    controls: Sequence["Subject"] = ()


class Measure(ABC):
    """A new kind of measurement is a subclass, and every question then works on it."""

    corpus: Corpus
    name: str  # for the caption, as "speeches (alc on GloVe)"
    subjects: dict[str, Subject]
    noun = "use"
    column: str | None = "word"  # the column of a table that names the subject, if any
    has_controls = False
    centred = False  # whether zero is the corpus' own mean
    own_scale: Scale | None = None  # where the values are numbers that need no axis
    variance_ratio: float | None = None  # for the weights, where the values cannot show it
    _held: tuple[np.ndarray, dict[Subject, Means]] | None = None

    @abstractmethod
    def read(self, cell_of: np.ndarray) -> dict[Subject, Means]:
        """Each subject's and control's mean in each cell. `cell_of` is by paragraph; -1 is none."""

    @abstractmethod
    def facts(self, subjects: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
        """What a methods paragraph must know, and what a caption must say."""

    def scaled(self, axis: Axis | None) -> tuple["Measure", Scale]:
        """The measure to ask about this axis, and the scale of the answers."""
        if axis is not None or self.own_scale is None:
            raise InputError(f"{self.name} has a scale of its own. Leave the axis out.")
        return self, self.own_scale

    def alternatives(self) -> Iterator[tuple[str, str, "Measure"]]:
        """Other reasonable settings, as the choice, its value and the measure that it gives."""
        yield from ()

    @property
    def needs_axis(self) -> bool:
        return self.own_scale is None

    @property
    def for_passages(self) -> "Measure":
        """The measure in whose vectors a typical passage is looked for."""
        return self

    def each(self, subject: Subject) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Piece by piece, places in `subject.paragraphs` and the vectors of what stands there.

        This and `quoted` are asked only of the measure that `for_passages` gives.
        """
        raise NotImplementedError

    def quoted(self, subject: Subject, places: np.ndarray, width: int) -> pd.DataFrame:
        """The passages at these places."""
        raise NotImplementedError

    def means(self, cell_of: np.ndarray) -> dict[Subject, Means]:
        """Only means are kept, so the text is read again where a question divides their cells."""
        held = cell_of if self._held is None else self._held[0]
        finer = np.where((held < 0) & (cell_of < 0), -1, crossed(held, cell_of))
        if self._held is None or not np.array_equal(finer, held):
            self._held = None  # free the memory first
            self._held = finer, self.read(finer)
        return self._held[1]


@dataclass(eq=False, repr=False)
class Given(Measure):
    """Values that are known for each use or text of one subject, such as its sense or rating."""

    corpus: Corpus
    name: str
    subject: Subject
    values: np.ndarray  # a row for each of `subject.paragraphs`
    quote: Callable[[np.ndarray, int], pd.DataFrame]  # from places and a width to passages
    own_scale: Scale | None = None
    noun: str = "use"
    column: str | None = None
    vectors: np.ndarray | None = None  # of the same rows, for typical passages
    method: dict[str, Any] = field(default_factory=dict)
    notes: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.subjects = {self.subject.name: self.subject}

    def read(self, cell_of: np.ndarray) -> dict[Subject, Means]:
        at = self.subject.paragraphs
        return {self.subject: Means(at, np.ones(len(at)), self.values).merged(cell_of[at])}

    def each(self, subject: Subject) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        yield np.arange(len(self.values)), self.values

    def quoted(self, subject: Subject, places: np.ndarray, width: int) -> pd.DataFrame:
        return self.quote(places, width)

    def facts(self, subjects: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
        return self.method, list(self.notes)

    @property
    def for_passages(self) -> Measure:
        return self if self.vectors is None else replace(self, values=self.vectors, vectors=None)
