"""`scan`: which words differ most between groups, or over time, with no words chosen beforehand.

Each word gets the difference and the permutation test of `usage.test`, in fewer dimensions.
Benjamini and Hochberg's q then holds the false discovery rate.

A fixed 999 permutations could not show that one word in
5,000 differs, so a word gets more of them for as long as they can make it a discovery
(sequential Monte Carlo p-values: Besag and Clifford 1991; Sandve, Ferkingstad and Nygård 2011).
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from helpers._base.errors import InputError, listed, require_count, warn
from helpers._base.progress import progress
from helpers._text.corpus import Corpus, require_corpus
from helpers._text.lexicon import as_words
from helpers._text.terms import find_terms
from helpers._training import alc
from helpers._vectors.vectors import Vectors
from helpers.groups.cells import Cells
from helpers.groups.layout import Layout
from helpers.groups.permutation import p_value
from helpers.groups.reading import Reading
from helpers.groups.regression import Fit
from helpers.groups.scan_question import MORE_UNITS, Question
from helpers.groups.typical import typical
from helpers.groups.use_measure import UseMeasure, single_words
from helpers.groups.use_vectors import UseVectors
from helpers.results import Table, result_table, stack

FALSE_DISCOVERY_RATE = 0.05
_FIRST_DRAWS, _ENOUGH_HITS = 499, 10
_DIMENSIONS, _WORDS_FOR_THE_MAP = 100, 600_000  # enough to rank words, and several times as fast
_MANY = 20  # discoveries
_FINE_P = 0.001
_STATISTIC = (
    "The vectors of each word's uses, in at most 100 principal components, were averaged within "
    "each {unit}. The difference is the "
    "squared distance between {sides}, less an unbiased (CR2) estimate of its noise. p comes from "
    "permuting whole {units}, sequentially and up to {draws:,} times (Besag and Clifford 1991; "
    "Sandve, Ferkingstad and Nygård 2011). q is the false discovery rate among the {words:,} words "
    "(Benjamini and Hochberg 1995)."
)
_MEANINGS = {
    "difference": "the squared distance between the uses, less its noise; about 0 if alike",
    "p": "the share of random labellings that differ as clearly",
    "q": "the share of false discoveries to expect among the words with this q or less",
    "count": "the uses of the word",
}


class Scan(Table):
    """The table of a scan, or some of its rows. It can show the passages behind them."""

    _metadata = ["_typical"]  # noqa: RUF012 (pandas hands these on to a table's slices)
    _typical: Callable[..., Table]

    @property
    def _constructor(self) -> type["Scan"]:
        return Scan

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the table alone, and not the corpus and the model behind it."""
        return partial(result_table, pd.DataFrame(self), **self.attrs), ()

    def passages(self, words: int | str | Iterable[str] = 5, n: int = 1, width: int = 12) -> Table:
        """For the first `words`, or those named, the `n` uses that most set each group apart."""
        if isinstance(words, int | np.integer):
            require_count(words, "words")
            words = list(self["word"].iloc[:words])
        if not (chosen := as_words(words)):
            raise InputError("The table has no words, so there are no passages to show.")
        return self._typical(chosen, n, width)


def scan(
    corpus: Corpus,
    *,
    by: str | None = None,
    period: int | None = None,
    over: str | None = None,
    holding: str | Iterable[str] = (),
    unit: str | None = None,
    words: int | Iterable[str] = 5000,
    base: Vectors | str | None = None,
    window: int = alc.WINDOW,
    seed: int = 1,
) -> Scan:
    """The words whose use differs most between the groups of `by`, or `over` years or dates.

    `words` is how many of the commonest words to test, or a list. `holding` names columns to hold
    fixed, such as the genre. Discoveries, whose q is below 0.05, come first, and the largest
    difference first among them. `.passages()` on the result shows what the differences are.
    """
    require_corpus(corpus)
    require_count(window, "window")
    require_count(seed, "seed", least=0)
    if over is not None and (by is not None or period is not None):
        raise InputError("Give by= to compare groups, or over= to follow time, but not both.")
    question = Question.of(Layout.of(corpus, by, unit, period), over, holding)
    sizes, notes = question.vocabulary(words)
    model = alc.base_for(corpus, base)
    step = max(min(len(corpus.tokens) // _WORDS_FOR_THE_MAP, len(corpus.paragraphs) // 100), 1)
    vectors = UseVectors.of(corpus, model, window, [], step).reduced(_DIMENSIONS)
    rows, draws = _tested(question, vectors, sizes, seed)
    return _table(question, rows, draws, notes, model, window, seed)


def _designs(question: Question, vectors: UseVectors, sizes: pd.Series) -> Iterator[tuple]:
    """Each word's id and design. Words are read in batches, so that memory stays small."""
    layout, covariates = question.layout, question.covariates
    cell_of = layout.cell_of(covariates)
    for _, batch in sizes.groupby(sizes.cumsum() // (0.9 * vectors.cells_at_once)):
        ids = sorted(batch.index)
        uses = list(single_words(layout.corpus, ids).values())
        for at, means in zip(ids, vectors.means(uses, cell_of), strict=True):
            if len(means.counts) and (design := question.design(layout.cells(means, covariates))):
                yield at, design


def _tested(
    question: Question, vectors: UseVectors, sizes: pd.Series, seed: int
) -> tuple[pd.DataFrame, int]:
    """A row for each word that can answer, and the most permutations that a word was given."""
    found: dict[int, dict[str, Any]] = {}
    draws, designs = _FIRST_DRAWS, _designs(question, vectors, sizes)
    while True:
        undecided = {}  # the words whose p more permutations could still lower
        room = vectors.cells_at_once  # for their designs; beyond it, the text is read again
        for at, design in progress(designs, "Testing", total=len(sizes)):
            cells, tested, others, _ = design
            p, floor = p_value(cells, tested, others, draws, (seed << 32) + at, _ENOUGH_HITS)
            found[at] = (found.get(at) or _difference(*design)) | {"p": p}
            if p <= _ENOUGH_HITS / (draws + 1) and floor == 1 / (draws + 1):
                room -= len(tested)
                undecided[at] = design if room > 0 else None
        if not found:
            raise InputError(
                f"No word can be tested: {question.covariates[0].name} follows from what is held "
                f"fixed, or the {question.layout.units} are too few."
            )
        rows = pd.DataFrame.from_dict(found, orient="index")
        rows["q"] = false_discovery_control(rows.p)
        # With this many permutations, a word that is still short of its hits has p < 0.05 / words,
        # which passes Benjamini and Hochberg's strictest threshold.
        most = _ENOUGH_HITS * len(rows) / FALSE_DISCOVERY_RATE
        if draws > most or (rows.q[list(undecided)] < FALSE_DISCOVERY_RATE).all():
            return rows, draws
        # Nor would more permutations matter to a word whose q is under half the rate.
        open_words = [at for at in undecided if rows.q[at] >= FALSE_DISCOVERY_RATE / 2]
        sizes, draws = sizes[open_words], 4 * draws + 3
        kept = [(at, design) for at in open_words if (design := undecided[at])]
        designs = iter(kept) if room > 0 else _designs(question, vectors, sizes)


def _difference(
    cells: Cells, tested: np.ndarray, others: np.ndarray, contrasts: np.ndarray
) -> dict[str, Any]:
    fit = Fit(np.hstack([tested, others]), cells.weights, cells.units)
    contrasts = np.hstack([contrasts, np.zeros((len(contrasts), others.shape[1]))])
    difference = fit.difference(contrasts, cells.values).mean()
    return {"difference": difference, "count": int(cells.counts.sum()), "units": len(fit.units)}


def _table(
    question: Question,
    rows: pd.DataFrame,
    draws: int,
    notes: list[str],
    model: Vectors,
    window: int,
    seed: int,
) -> Scan:
    layout, corpus, by = question.layout, question.layout.corpus, question.layout.groups
    # A word in few units can differ much by chance, and must not hide the discoveries.
    rows = rows.iloc[np.lexsort((-rows.difference.round(9), rows.q >= FALSE_DISCOVERY_RATE))]
    columns = {"word": [corpus.vocabulary[at] for at in rows.index]}
    columns |= {name: rows[name].to_numpy() for name in ("difference", "p", "q", "count")}
    discoveries = int(np.sum(rows.q < FALSE_DISCOVERY_RATE))
    sides = "the groups' means" if len(by.levels or ()) == 2 else "two groups' means, on average"
    compared = f"Compared by {by.name}: {listed(by.levels or ())}."
    if question.time:
        sides = "the middles of the first and the last third of the time, on a straight line"
        compared = f"Along a line over {by.name}, whose ends are {' and '.join(by.levels or ())}."
    held = [column.name for column in question.held]
    notes = [compared, f"Held fixed: {listed(held)}." * bool(held), *notes]
    inside = np.flatnonzero((layout.unit_of >= 0) & ~np.isnan(question.covariates[0].values))
    whole = Cells(inside, inside, inside, layout.unit_of[inside], inside)
    method = replace(layout, by=None if question.time else by).method([whole]) | {
        "base": model.name,
        "window": window,
        "over": question.time and question.time.name,
        "holding": held,
        "words": len(rows),
        "discoveries": discoveries,
        "draws": draws,
        "seed": seed,
        "statistic": _STATISTIC.format(
            unit=layout.unit, units=layout.units, sides=sides, draws=draws, words=len(rows)
        ),
    }
    table = result_table(
        columns | {layout.units: rows.units.to_numpy()},
        f"{corpus.name} (alc on {model.name})",
        [_verdict(question, len(rows), discoveries), *notes, *layout.notes],
        method=method,
        meanings=_MEANINGS | {layout.units: f"the {layout.units} that have the word"},
    )
    found = Scan(table)
    found.attrs, found._typical = table.attrs, partial(_passages, layout, model, window)
    return found


def _verdict(question: Question, words: int, discoveries: int) -> str:
    """What q says, and where it can say nothing."""
    counted = f"{discoveries:,} of {words:,} words {'differs' if discoveries == 1 else 'differ'}"
    if discoveries > max(words / 2, _MANY):
        return f"{counted} (q < 0.05). Where most words differ, the order is the result."
    if discoveries:
        return f"{counted} (q < 0.05). They come first; about 1 in 20 may be false."
    least = question.least_p()
    fewest = int(least * words / FALSE_DISCOVERY_RATE) + 1  # discoveries, if there are any
    if fewest == 1 or least < _FINE_P:
        return "No word differs clearly (q < 0.05), so the order may be chance."
    unless = f" unless {fewest:,} of the {words:,} are" * (fewest <= words)
    message = (
        f"The {question.layout.units} are too few for a scan: p cannot be below {least:.2g}, so "
        f"no word can be a discovery{unless}. That does not show that the uses are alike. Take "
        f"the order as hints. {MORE_UNITS}"
    )
    warn(message)
    return message


def _passages(
    layout: Layout, model: Vectors, window: int, words: list[str], n: int, width: int
) -> Table:
    reading = Reading(
        layout, UseMeasure.of(layout, find_terms(layout.corpus, words), 0, model, window)
    )
    tables = []
    for word in reading.subjects:
        table = typical(reading, word, n, width, distinctive=True)
        table = table.drop(columns="lead").rename(columns={"word": "use"})
        table.insert(0, "word", word)
        tables.append(table)
    found = stack(tables)
    note = "For each word, the uses that most set each group apart. They are not its usual ones."
    return result_table(found, found.attrs["model"], [note])
