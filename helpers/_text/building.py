"""From sources to a `Corpus`: the language, then the words, on several cores for a large folder."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._base.progress import progress
from helpers._languages.guessing import guess_language, require_spaces
from helpers._languages.naming import language_code
from helpers._languages.records import Language, language_of
from helpers._text import labels
from helpers._text.corpus import Corpus
from helpers._text.formats.sources import Reading, Source, TextFile, open_file
from helpers._text.indexing import index
from helpers._text.joining import join
from helpers._text.printed import Paragraph
from helpers._text.tokens import words_in

_OPENING_PARAGRAPHS, _CHARACTERS_OF_EACH = 200, 500
# One core reads a smaller folder in the time that further processes would take to start.
_BYTES_FOR_SEVERAL_CORES = 60 * 10**6
_USUAL_BATCH_BYTES, _LARGEST_BATCH_BYTES = 10 * 10**6, 50 * 10**6
_MOST_PROCESSES = 8


class _Part(NamedTuple):
    words: dict[str, Any]
    has_words: np.ndarray
    labels: list[pd.DataFrame]


def build(name: str, sources: Iterable[Source], reading: Reading) -> Corpus:
    paragraphs, language, lemmatize = _opened(name, iter(sources), reading)
    counted = progress(paragraphs, f"Reading {name}", unit=" paragraphs")
    return _finished(name, _read(counted, language, lemmatize), language, lemmatize, reading)


def build_from_files(name: str, files: Sequence[TextFile], reading: Reading) -> Corpus:
    """The result is the same on any number of cores."""
    sources = (open_file(file, reading) for file in files)
    if len(batches := _batches(files)) == 1:
        return build(name, sources, reading)
    import joblib

    with warnings.catch_warnings(action="ignore"):  # they come again from the batches
        _, language, lemmatize = _opened(name, sources, reading)
    parallel = joblib.Parallel(min(_cores(), len(batches)), return_as="generator")
    jobs = (joblib.delayed(_read_batch)(batch, reading, language, lemmatize) for batch in batches)
    has_words, tables = [], []

    def arriving() -> Iterator[dict[str, Any]]:
        for part, notes in progress(parallel(jobs), f"Reading {name}", total=len(batches)):
            for note in notes:
                warnings.warn(note, stacklevel=2)
            has_words.append(part.has_words)
            tables.extend(part.labels)
            yield part.words

    whole = _Part(join(arriving()), np.concatenate(has_words), tables)
    return _finished(name, whole, language, lemmatize, reading)


def _cores() -> int:
    import joblib

    return min(joblib.cpu_count(), _MOST_PROCESSES)


def _batches(files: Sequence[TextFile]) -> list[Sequence[TextFile]]:
    """Runs of files of about the same size. A batch passes through memory, so none is huge."""
    sizes = np.array([file.path.stat().st_size for file in files])
    total = sizes.sum()
    if total < _BYTES_FOR_SEVERAL_CORES or sizes.max() > _LARGEST_BATCH_BYTES or _cores() == 1:
        return [files]
    count = _cores() * -(-total // (_cores() * _USUAL_BATCH_BYTES))
    batch_of = (np.cumsum(sizes) - sizes / 2) * count // (total + 1)
    cuts = (np.flatnonzero(np.diff(batch_of)) + 1).tolist()
    return [files[start:end] for start, end in pairwise([0, *cuts, len(files)])]


def _read_batch(
    files: Sequence[TextFile], reading: Reading, language: Language, lemmatize: bool
) -> tuple[_Part, list[Any]]:
    with warnings.catch_warnings(record=True, action="always") as notes:
        paragraphs = (each for file in files for each in open_file(file, reading).paragraphs)
        return _read(paragraphs, language, lemmatize), [note.message for note in notes or ()]


def _opened(
    name: str, sources: Iterator[Source], reading: Reading
) -> tuple[Iterator[Paragraph], Language, bool]:
    """All the paragraphs, and what the first of them settle: the language, and lemmas or not."""
    begun: list[Source] = []

    def in_order() -> Iterator[Paragraph]:
        for source in sources:
            if len(begun) < _OPENING_PARAGRAPHS:
                begun.append(source)
            yield from source.paragraphs

    paragraphs = in_order()
    opening = list(islice(paragraphs, _OPENING_PARAGRAPHS))
    sample = " ".join(each.text[:_CHARACTERS_OF_EACH] for each in opening)
    require_spaces(sample, name)
    stated = (language_code(source.language, strict=False) for source in begun)
    code = reading.language or next(filter(None, stated), None)
    code = code or guess_language([word for chunk in sample.split() for word in words_in(chunk)])
    language = replace(language_of(code), any_script=reading.any_script)
    lemmatize = begun[0].has_lemmas if reading.lemmatize is None else reading.lemmatize
    return chain(opening, paragraphs), language, lemmatize


def _read(paragraphs: Iterable[Paragraph], language: Language, lemmatize: bool) -> _Part:
    tables: list[pd.DataFrame] = []
    return _Part(*index(labels.collect(paragraphs, tables), language, lemmatize), tables)


def _finished(
    name: str, part: _Part, language: Language, lemmatize: bool, reading: Reading
) -> Corpus:
    if not part.words["vocabulary"]:
        raise InputError(
            f"There is no text in {name}: 0 words. Check that it is the right file and, "
            'for a table, that the texts stand in the column headed "text", or named by text=.'
        )
    chosen = {"group": reading.group, "document": reading.document}
    described = labels.finish(labels.stacked(part.labels), part.has_words, chosen)
    return Corpus(name, language.code or None, lemmatize, **part.words, **described)
