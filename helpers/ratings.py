"""Ask people: a sheet of words, texts or uses to rate, their answers, and how far they agree."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers import catalog
from helpers._base.errors import InputError, require_count
from helpers._base.paths import DATA
from helpers._base.writing import replacing_file
from helpers._languages.records import language_of
from helpers._tables.exports import write_csv
from helpers._tables.tables import read_table
from helpers._tables.word_lists import read_words
from helpers._text.cell_types import as_text
from helpers._text.corpus import Corpus
from helpers._text.labels import find_column
from helpers._text.lexicon import as_words
from helpers._text.samples import Population, is_id
from helpers._text.terms import Terms, find_term
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis
from helpers.axes.distinct import distinct_words
from helpers.axes.rated.answers import NoIdsError, read_answers
from helpers.axes.rated.rated_axis import RatedAxis, rated_words
from helpers.axes.rated.raters import mean_ratings, raters_note
from helpers.axes.rated.regression import Prior
from helpers.axes.scoring import require_axis
from helpers.results import Table, result_table
from helpers.validation import pearson_interval

__all__ = ["agreement", "read", "sheet"]

_FAMILIAR_WORDS = 5000
_MOST_ON_A_SHEET = 500
_LONG_TEXT = 500  # words: a few minutes for a rater
_SHORTEST_WORD = 3
_LIKE_AN_UNFIT_WORD = 0.55


def sheet(
    axis: Axis | Corpus,
    n: int | None = None,
    *,
    among: Iterable[str] | None = None,
    leave_out: str | Iterable[str] = (),
    term: Terms | None = None,
    by: str | None = None,
    show: str | Iterable[str] = (),
    seed: int = 1,
    save: str | os.PathLike[str] | None = None,
) -> Table:
    """What to give people to rate: 40 words for an axis, or 200 random texts of a corpus.

    The words are those that would teach the axis most. They come from the 5,000 commonest, or from
    `among`. The axis' own words, inflected forms, first names and obscenities are passed over.

    The texts are documents, or paragraphs where those are long; `by` says which. With `term` they
    are its uses. `show` adds columns of the corpus. A longer sheet of the same `seed` begins with
    the shorter one. `save` names a .csv file, and a file that exists is never written over.
    """
    if isinstance(axis, Corpus):
        if among is not None or as_words(leave_out):
            raise InputError("A sheet of texts is random. Choose the texts with corpus.where.")
        table = _texts(axis, 200 if n is None else n, term, by, show, seed)
        advice = "Use a column for each rater. Rate from the top, and skip no row. Keep the ids."
    else:
        if term is not None or by is not None or show:
            raise InputError("term=, by= and show= are for a sheet of texts. Give a corpus.")
        table = _words(axis, 40 if n is None else n, among, leave_out)
        advice = "Use a column for each rater. Leave a cell empty if you do not know the word."
    if save is not None:
        _save(table, Path(save).expanduser(), advice)
    return table


def _texts(
    corpus: Corpus, n: int, term: Terms | None, by: str | None, show: str | Iterable[str], seed: int
) -> Table:
    require_count(n, "n")
    require_count(seed, "seed", least=0)
    if seed >= 10**9:
        raise InputError("The seed is part of each id. Choose one of nine digits or fewer.")
    if by not in (None, "document", "paragraph") or (by and term is not None):
        raise InputError('by= is "document" or "paragraph", and a sheet with term= takes neither.')
    if term is not None:
        population = Population.of_uses(find_term(corpus, term))
    else:
        population = Population.of_texts(corpus, by or "document")
        lengths = population.lengths
        if by is None and (np.median(lengths) > _LONG_TEXT or lengths.max() > 10 * _LONG_TEXT):
            population = Population.of_texts(corpus, "paragraph")
    items = np.argsort(population.keys(seed), kind="stable")[:n]
    columns: dict[str, Any] = {"id": population.ids(items, seed), "text": population.texts(items)}
    for name in [show] if isinstance(show, str) else show:
        found = find_column(corpus.paragraphs, name)
        cells = corpus.paragraphs[found].take(population.paragraphs[items])
        columns[f"source_{found}" if found in columns else found] = cells.reset_index(drop=True)
    drawn = f"{len(items):,} of the {len(population):,} {population.plural} in {corpus.name}"
    marked = "Rate the use in [[brackets]]." * (term is not None)
    method = {"kind": population.kind, "drawn": len(items), "of": len(population), "seed": seed}
    return result_table(columns, None, [f"{drawn}, in random order.", marked], method=method)


def _words(
    axis: Axis, n: int, among: Iterable[str] | None, leave_out: str | Iterable[str]
) -> Table:
    require_axis(axis)
    require_count(n, "n")
    if n > _MOST_ON_A_SHEET:
        raise InputError(f"A sheet holds at most {_MOST_ON_A_SHEET} words. 40 take five minutes.")
    model = axis.model
    rows = model.common_rows if among is None else distinct_words(model, among)[1]
    barred = [*axis.own_rows, *model.rows(model.known(as_words(leave_out)))]
    rows = rows[:_FAMILIAR_WORDS]
    rows = _fit_to_ask(model, rows[~np.isin(rows, barred)])
    if len(rows) < max(n, 2):
        raise InputError(f"Only {len(rows)} of the words suit a sheet. Give more, or a lower n.")
    prior = Prior.of(axis.pair_direction, axis.typical)
    chosen = rows[prior.most_informative(model.unit(rows), n)]
    words = sorted((model.words[row] for row in chosen), key=str.casefold)
    task = f"Rate each word from 1 ({axis.ends[1]}) to 7 ({axis.ends[0]})."
    return result_table({"word": words}, None, [task], ends=axis.ends)


def _fit_to_ask(model: Vectors, rows: np.ndarray) -> np.ndarray:
    """Dictionary forms that a class can rate."""
    vectors, language = model.unit(rows), language_of(model.language)
    fit = np.isfinite(vectors[:, 0])
    if (path := DATA / "unfit-to-rate" / f"{language.code}.txt").exists():
        unfit = model.unit(model.rows(model.known(read_words(path))))
        fit &= (vectors @ unfit.T).max(axis=1, initial=0) < _LIKE_AN_UNFIT_WORD
    if model.language and len(rows):
        words = [model.words[row] for row in rows]
        fit &= [
            len(word) >= _SHORTEST_WORD
            and word.isalpha()
            and language.has_word(word)
            and language.lemma(word) == word
            for word in words
        ]
    return rows[fit]


def _save(table: Table, path: Path, advice: str) -> None:
    if path.suffix.lower() != ".csv":
        raise InputError(f'The sheet\'s name must end in .csv, as in "{path.stem or "sheet"}.csv".')
    if not path.exists():
        with replacing_file(path) as new:
            empty = table.iloc[:, :2]
            if shown := list(table.columns[2:]):  # as columns, they would be read as raters
                cells = [
                    f"{name}: " + as_text(table[name]).astype("str").fillna("") for name in shown
                ]
                empty = empty.assign(notes=list(map("; ".join, zip(*cells, strict=True))))
            empty = empty.assign(**{"rater 1": "", "rater 2": ""})
            write_csv(empty, new, [*table.attrs["notes"], advice])
        return
    # A lesson is run again and again, and by then the file may hold the class's answers.
    with suppress(InputError):
        if set(table.iloc[:, 0]) <= set(read_table(path).to_numpy().ravel()):
            return
    raise InputError(f"{path} exists, and may hold answers. Move it, or use another name.")


def read(source: Any, rating: str | None = None, **reading: Any) -> Table:
    """Each word's mean rating. With several raters, the caption says how far they agree.

    `source` is a file or a DataFrame with a column or a row for each rater, a form's export, a
    folder of such files, or a table of norms. `rating` names its column, or one of a form's
    questions. `word=`, `decimal=` and `encoding=` say how to read it. The answers to a sheet of
    texts or uses come as they were given, with their rater and id.
    """
    if not (isinstance(source, str) and source in catalog.names("table")):
        with suppress(NoIdsError):  # then words were rated
            answers, notes = read_answers(source, rating, is_id=is_id, **reading)
            answers = answers.rename(columns={"word": "id"}).assign(rater=answers.rater + 1)
            return result_table(answers, None, notes)
    return mean_ratings(source, rating, **reading)


def agreement(axis: Axis, ratings: Any = None, rating: str | None = None, **reading: Any) -> Table:
    """How far the axis agrees with ratings, by default those that corrected it.

    A word that corrected the axis is scored as if its own rating had been left out. With several
    raters, the last line is the ceiling that their disagreement sets.
    """
    require_axis(axis)
    if ratings is not None:
        answers, sign = mean_ratings(ratings, rating, **reading), 1
    elif isinstance(axis, RatedAxis):
        answers, sign = axis.answers, -1 if axis.reversed else 1
    else:
        raise InputError(f"{axis.name} has no ratings. Give some: agreement(axis, ratings).")
    rated, _ = rated_words(axis.model, answers)
    rows, values = rated.index.to_numpy(), sign * rated.rating.to_numpy()
    plain = axis.model.unit(rows) @ axis.pair_direction
    lines = [("pairs alone", *pearson_interval(plain, values))]
    notes = [f"On {len(rows):,} rated words."]
    if isinstance(axis, RatedAxis):
        unseen = pearson_interval(axis.unseen_scores(rows), values, axis.share_fitted(rows))
        lines.append(("pairs and ratings", *unseen))
        notes.append("No word's own rating went into its score.")
    if raters := answers.attrs["raters"]:
        lines.append(("ceiling", raters["ceiling"], raters["low"], raters["high"]))
        notes.append(raters_note(raters))
    return result_table(
        pd.DataFrame(lines, columns=["measure", "r", "low", "high"]),
        axis.model.name,
        [*notes, *axis.notes()],
        axis=axis.name,
        over=["the rated words"],
        meanings={
            "r": "Pearson's correlation with the mean ratings; the ceiling is the most to expect"
        },
        method={
            "rated_words": len(rows),
            "raters": raters and raters["count"],
            "validation": "leave one word out",
        },
    )
