"""`TrainedVectors`: vectors that know their text, by counts, replicates and provenance."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np

from helpers._base.errors import InputError, MissingWordError
from helpers._base.writing import replacing_file
from helpers._languages.records import language_of
from helpers._text.lexicon import Lexicon
from helpers._text.printed import clean
from helpers._vectors.formats import saved_models
from helpers._vectors.formats.saved_models import SavedModel
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors
from helpers._vectors.word_matrix import Among, Query, as_queries
from helpers.results import Table

# The share of a similarity's fall in the replicates that is taken for selection bias.
_SELECTION_BIAS = 0.5


class _TextLexicon(Lexicon):
    """Knows how its text was read, and so why a word is missing."""

    def __init__(self, parts: SavedModel, too_rare: Mapping[str, int]) -> None:
        super().__init__(parts.words, {}, parts.language)
        self.lemmatized = parts.provenance["lemmatized"]
        self.min_count = parts.provenance["settings"]["min_count"]
        self.too_rare = too_rare
        terms = parts.provenance["settings"].get("terms") or {}
        self.term_of = {form: name for name, forms in terms.items() for form in forms}

    def as_counted(self, word: str) -> str:
        word = clean(word).strip()
        return language_of(self.language).counted_form(self.lemmatized)(word) if word else word

    def missing(self, word: str, model: str) -> MissingWordError:
        if term := self.term_of.get(word) or self.term_of.get(self.as_counted(word)):
            return MissingWordError(f"{word!r} is not in {model}: its uses count for {term!r}.")
        need = f"A word needs {self.min_count:,} occurrences to get a vector."
        count = self.too_rare.get(word) or self.too_rare.get(self.as_counted(word))
        if count is None:
            return MissingWordError(f"{super().missing(word, model)} {need}")
        return MissingWordError(
            f"{word!r} is not in {model}: the text has it {count} time{'s' * (count > 1)}. {need}"
        )


class TrainedVectors(Vectors):
    """What `train` returns, and what `load_vectors` makes of a file that `save` wrote."""

    counts: np.ndarray
    lexicon: _TextLexicon
    provenance: dict[str, Any]

    @classmethod
    def of(cls, parts: SavedModel, too_rare: Mapping[str, int] | None = None) -> Self:
        """`too_rare` counts the words without a vector, for error messages. It is never saved."""
        model = cls.from_matrix(parts.words, parts.matrix, name=parts.name, space=parts.space)
        model.lexicon = _TextLexicon(parts, too_rare or {})
        model.counts, model.replicates = parts.counts, parts.replicates
        model.provenance = parts.provenance
        return model

    def find(self, word: str) -> int | None:
        """The word's row, or None. An absent word is read as the text was: mended, as a lemma."""
        row = super().find(word)
        return self.lexicon.exact(self.lexicon.as_counted(word)) if row is None else row

    def neighbors(
        self, queries: Query | Iterable[Query], n: int = 10, among: Among = "common"
    ) -> Table:
        """The nearest words, each with its count and a 95% interval over resampled text."""
        asked = as_queries(queries)
        table = super().neighbors(asked, n, among)
        rows = self.rows(table.word)
        margins, luck = np.full((2, len(table)), np.nan)
        notes = ["No intervals: train with replicates= to get them."]
        if self.replicates is not None:
            for query in asked:
                found = np.flatnonzero(table["query"] == str(query))
                if not len(found):
                    continue
                own = self._own_row(query)
                # Any other vector is held fixed: the replicates lie in this model's space.
                varied = self.replicates.take(np.array([own])) if own >= 0 else query.vector
                cosines = np.vecdot(unit(self.replicates.take(rows[found])), unit(varied))
                about = [rows[found], *[np.full(len(found), own)] * (own >= 0)]
                margins[found] = self.replicates.margin(cosines, np.transpose(about))
                present = np.isfinite(cosines).sum(axis=0).clip(min=1)
                luck[found] = table.similarity.iloc[found] - np.nansum(cosines, axis=0) / present
            table.attrs["over"] = [self.replicates.describe()]
            notes = ["Words without replicates have no interval."] * bool(np.isnan(margins).any())
        # Neighbours are picked for high cosines, which regress to the mean in another text.
        bias = _SELECTION_BIAS * luck.clip(min=0)
        table["low"] = (table.similarity - margins - bias).clip(lower=-1)
        table["high"] = (table.similarity + margins).clip(upper=1)
        table["count"] = self.counts[rows]
        table.attrs["notes"] += [*notes, *self.notes()]
        return table

    def notes(self) -> list[str]:
        """What a reader of any result from this model must know."""
        text, notes = self.provenance.get("corpus"), []
        if copies := self.provenance.get("copies"):
            notes.append(f"Copies of a text count once in {text}; {copies:,} left out.")
        if units := self.provenance.get("too_few_to_resample"):
            notes.append(f"In {text}, {units} are too few to resample: the result is about them.")
        return notes

    def save(self, path: str | os.PathLike[str], *, compact: bool = False) -> None:
        """Write the model with its replicates and provenance, for `load_vectors` to open.

        `compact` rounds the numbers, which makes the file about a tenth of the size and moves
        a score by about 0.002.
        """
        parts = SavedModel(
            *(self.words, self.matrix, self.counts, self.replicates),
            *(self.name, self.language, self.space, self.provenance),
        )
        _replace(path, [saved_models.SUFFIX], lambda file: saved_models.write(parts, file, compact))

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the vectors alone in word2vec's format: binary for `.bin`, else text.

        gensim reads them with `KeyedVectors.load_word2vec_format`.
        """
        binary = str(path).lower().endswith(".bin")

        def write(file: BinaryIO) -> None:
            file.write(f"{len(self)} {self.ndim}\n".encode())
            for word, row in zip(self.words, self.matrix.astype("<f4"), strict=True):
                numbers = row.tobytes() if binary else " ".join(row.astype(str)).encode()
                # The format ends a word at its first space.
                file.write(b"%s %s\n" % ("_".join(word.split()).encode(), numbers))

        _replace(path, [".txt", ".vec", ".bin"], write)


def _replace(
    path: str | os.PathLike[str], suffixes: list[str], write: Callable[[BinaryIO], None]
) -> None:
    """An earlier file of that name stays as it was until the new one is complete."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'Give the name of a file in quotes, such as "model{suffixes[0]}".')
    target = Path(path).expanduser()
    if target.suffix.lower() not in suffixes:
        raise InputError(
            f"The file's name must end in {' or '.join(suffixes)}, as in "
            f'"{target.stem or "model"}{suffixes[0]}".'
        )
    with replacing_file(target) as part, part.open("wb") as file:
        write(file)
