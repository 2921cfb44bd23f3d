"""Scores of whole texts on an axis, one by one: Concept Mover's Distance with one concept."""

import numpy as np
import pandas as pd
from scipy import sparse

from helpers._base.errors import InputError, require_count
from helpers._text import units
from helpers._text.corpus import Corpus, require_corpus
from helpers._text.labels import LABELS, plural
from helpers._text.terms import Terms
from helpers.axes import Axis
from helpers.axes.intervals import Uncertainty
from helpers.axes.scoring import require_axis
from helpers.groups.layout import Layout, crossed, passed_over_note
from helpers.groups.reading import Reading
from helpers.groups.regression import variances_of_means
from helpers.groups.text_vectors import TextVectors
from helpers.groups.whole_texts import TextMeasure
from helpers.results import Table, result_table

__all__ = ["scores"]

# For each kind of text, the labels that describe one. Any other `by` makes groups of texts.
_LABELS = {"paragraph": LABELS, "chapter": LABELS, "document": ["document", "group"]}
_SHORTEST_CHAPTER = 100  # anything less is a title page or a line of the contents
_TEXTS_AT_ONCE = 4096


def scores(
    corpus: Corpus,
    axis: Axis,
    by: str = "document",
    *,
    unit: str | None = None,
    min_words: int | None = None,
    leave_out: Terms = (),
) -> Table:
    """Score each "document", "paragraph" or "chapter", or each "group" or value of any column.

    A text's `cosine` is the mean over its words, and `score` is that in SDs from the mean of the
    texts. A group's is as in `groups.texts`, in SDs of the documents. Words in `leave_out` do not
    count, and neither do rows of under `min_words` known words (by default, chapters of under 100).
    """
    require_corpus(corpus)
    require_axis(axis)
    by = units.unit_named(corpus, by)
    if min_words is None:
        min_words = _SHORTEST_CHAPTER if by == "chapter" else 1
    require_count(min_words, "min_words")
    if by not in _LABELS:
        return _groups(Layout.of(corpus, by, unit), axis, min_words, leave_out)
    if unit is not None:
        raise InputError(f"unit= says what a group is made of. Leave it out with by={by!r}.")
    return _single_texts(TextVectors.of(corpus, axis.model, leave_out), axis, by, min_words)


def _single_texts(texts: TextVectors, axis: Axis, by: str, min_words: int) -> Table:
    corpus, along = texts.corpus, np.einsum("ij,j->i", texts.basis, axis.vector)
    text_of = units.units_of(corpus, by)
    means, words = texts.means(text_of)
    kept = _long_enough(corpus, words, by, min_words)
    means = means[kept]
    cosines, centre = means @ along, texts.vectors(sparse.csr_array(means.mean(axis=0)[None]))
    # What moves all texts alike moves no score, so the axis' error is taken on their departures.
    blocks = (means[at : at + _TEXTS_AT_ONCE] for at in range(0, len(kept), _TEXTS_AT_ONCE))
    found = Uncertainty.joined([axis.uncertainty(texts.vectors(b) - centre) for b in blocks])
    if by == "chapter":  # a chapter stands for more than its words: its paragraphs are a sample
        each = np.flatnonzero((texts.lengths > 0) & (text_of >= 0))
        own = texts.means(np.arange(len(text_of)))[0][each] @ along
        sampling = variances_of_means(text_of[each], own, texts.lengths[each])
        found = found.plus("each chapter's paragraphs", *(part[kept] for part in sampling))
    numbers, firsts = np.unique(text_of, return_index=True)
    labels = units.describe(corpus, firsts[numbers >= 0][kept], _LABELS[by])
    if by == "paragraph":
        labels.insert(0, "paragraph", kept)
    columns = _scores(corpus, by, cosines - cosines.mean(), cosines, found)
    table = labels.assign(**columns, cosine=cosines, words=words[kept])
    table = _with_columns(table, corpus, text_of, kept)
    notes = [passed_over_note(corpus)]
    return _table(table, texts, axis, by, found, len(words), min_words, notes)


def _groups(layout: Layout, axis: Axis, min_words: int, leave_out: Terms) -> Table:
    corpus, by, measure = (
        layout.corpus,
        layout.groups,
        TextMeasure.of(layout, axis.model, leave_out),
    )
    reading, texts = Reading(layout, measure), measure.vectors
    group_of = np.nan_to_num(by.values, nan=-1).astype(int)
    counted = np.where(layout.unit_of < 0, -1, group_of)
    words = np.bincount(counted + 1, texts.lengths)[1:].astype(int)
    kept = _long_enough(corpus, words, by.name, min_words)
    cells, centre = reading.unit_means(measure.subject.name), reading.centre(measure.subject.name)
    groups = group_of[cells.paragraphs]
    shares = cells.weights / np.bincount(groups, cells.weights)[groups]
    vectors = (sparse.csr_array((shares, (groups, np.arange(len(groups))))) @ cells.values)[kept]
    sampling = variances_of_means(groups, cells.along(axis.vector), cells.weights)
    source = f"each {by.name}'s {layout.units}"
    found = axis.uncertainty(vectors).plus(source, *(part[kept] for part in sampling))

    means, lengths = texts.means(np.where(layout.repeated, -1, measure.text_of))
    documents = means[lengths > 0] @ np.einsum("ij,j->i", texts.basis, axis.vector)
    columns = _scores(corpus, "document", vectors @ axis.vector, documents, found)
    columns |= {"cosine": (vectors + centre) @ axis.vector, "words": words[kept]}
    columns["units"] = np.bincount(groups)[kept]
    label = f"by {by.name}" if by.name in columns else by.name
    table = pd.DataFrame({label: np.array(by.levels)[kept], **columns})
    table = _with_columns(table, corpus, group_of, kept, by.name)
    lost = units.count_texts(corpus, (group_of < 0) & ~layout.repeated)
    notes = [*layout.notes, f"Texts with no {by.name} are left out: {lost:,}." * bool(lost)]
    asked = len(np.unique(group_of[group_of >= 0]))
    return _table(table, texts, axis, by.name, found, asked, min_words, notes, layout.unit)


def _long_enough(corpus: Corpus, lengths: np.ndarray, by: str, min_words: int) -> np.ndarray:
    kept = np.flatnonzero(lengths >= min_words)
    if len(kept) < 2:
        raise InputError(
            f"Scores compare {plural(by)}, and {corpus.name} has {len(kept)} with {min_words:,} or "
            'more known words. Try by="chapter" or by="paragraph", or a lower min_words.'
        )
    return kept


def _scores(
    corpus: Corpus, kind: str, departures: np.ndarray, on_scale: np.ndarray, found: Uncertainty
) -> dict[str, np.ndarray]:
    """The departures from the mean and their intervals, in SDs of the cosines `on_scale`."""
    if (sd := on_scale.std(ddof=1)) < 1e-7:
        raise InputError(
            f"All the {plural(kind)} of {corpus.name} score the same. Are they copies?"
        )
    return {name: x / sd for name, x in {"score": departures, **found.bounds(departures)}.items()}


def _with_columns(
    table: pd.DataFrame, corpus: Corpus, row_of: np.ndarray, kept: np.ndarray, shown: str = ""
) -> pd.DataFrame:
    """Add the corpus' columns that have one value in each row. None takes the place of ours."""
    inside = np.flatnonzero(np.isin(row_of, kept))
    firsts = inside[np.unique(row_of[inside], return_index=True)[1]]
    own = corpus.paragraphs.drop(columns=[*LABELS, shown], errors="ignore")
    for name, cells in own.items():
        if crossed(row_of[inside], pd.factorize(cells)[0][inside]).max() < len(kept):
            values = cells.take(firsts).reset_index(drop=True)
            plain = values.astype("str") if values.dtype == "category" else values
            table[f"source_{name}" if name in table else name] = plain
    return table


def _table(
    table: pd.DataFrame,
    texts: TextVectors,
    axis: Axis,
    by: str,
    found: Uncertainty,
    asked: int,
    min_words: int,
    notes: list[str],
    unit: str | None = None,
) -> Table:
    across, short = plural("document" if unit else by), asked - len(table)
    part = unit or "paragraph" * (by == "chapter")
    article = "an" if by[0].lower() in "aeio" else "a"
    notes = [
        f"Text: {texts.corpus.name}. Scores are in SDs across the {across}.",
        *notes,
        *found.notes(),
        f"No interval for {article} {by} of one {part}." if part and table.low.isna().any() else "",
        texts.note,
        f"Left out for having under {min_words:,} known words: {short:,}." if short else "",
        *axis.notes(),
    ]
    meanings = {
        "score": f"the cosine, in SDs of the {across}, from the mean of the {plural(unit or by)}",
        "cosine": "the text's cosine with the axis",
        "words": "how many words were scored",
    }
    meanings |= {"units": f"the number of {plural(unit)}"} if unit else {}
    method = {"by": by, "unit": unit, "texts": len(table), "min_words": min_words}
    facts = {"axis": axis.name, "ends": axis.ends, "by": by, "over": found.over, "scale": "SDs"}
    return result_table(table, texts.name, notes, meanings=meanings, method=method, **facts)
