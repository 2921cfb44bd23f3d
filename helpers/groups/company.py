"""The words that lie near each group's use of a term."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from helpers._base.errors import InputError, listed
from helpers._training.sample import MIN_COUNT
from helpers._vectors.search import unit
from helpers.groups import designs, estimates
from helpers.groups.reading import Reading
from helpers.groups.typical import group_vectors, largest, leads
from helpers.groups.use_measure import UseMeasure
from helpers.results import Table

_NEAR = 100  # a word that sets a group apart is among so many nearest to its vector
_BY_CHANCE = "Such lists differ even between groups that are alike."
_MEAN_COSINE = "the cosine of a use with the word, averaged over the group's {}"


def neighbors(reading: Reading, word: str | None = None, n: int = 10) -> Table:
    """For each group, the words near its use of the word that are least near the others'."""
    reading, word = reading.in_vectors(), reading.chosen(word)
    answer, names, means = group_vectors(reading, word, n, least=2)
    words, vectors = _candidates(reading, word)
    cosines = unit(means) @ vectors.T
    parts = []
    for group, cosine, lead in zip(names, cosines, leads(cosines), strict=True):
        near = largest(cosine, max(_NEAR, n))
        at = near[largest(lead[near], n)]
        parts.append(
            {"group": group, "word": words[at], "similarity": cosine[at], "lead": lead[at]}
        )
    meanings = {
        "similarity": f"the cosine with the group's vector for {word}",
        "lead": "that similarity less its mean in the other groups",
    }
    note = f"Around {word}. {_BY_CHANCE}"
    return reading.table(answer, parts, [note], {}, word=word, meanings=meanings)


def nearest(reading: Reading, word: str | None = None, n: int = 10) -> Table:
    """For each group, the words that are nearest to its use of the word."""
    reading, word = reading.in_vectors(), reading.chosen(word)
    answer, names, means = group_vectors(reading, word, n)
    words, vectors = _candidates(reading, word)
    parts = []
    for group, cosines in zip(names, means @ vectors.T, strict=True):
        at = largest(cosines, n)
        parts.append({"group": group, "word": words[at], "similarity": cosines[at]})
    meanings = {"similarity": _MEAN_COSINE.format(reading.layout.units)}
    note = f"Around {word}. {_BY_CHANCE}"
    return reading.table(answer, parts, [note], {}, word=word, meanings=meanings)


def ratios(
    reading: Reading, word: str | None = None, n: int = 10, to: str | Iterable[str] | None = None
) -> Table:
    """For the nearest words of either of two groups, the ratio of their similarities.

    Words that you choose beforehand, in `to`, also get the gap, its interval and p.
    """
    reading, word = reading.in_vectors(), reading.chosen(word)
    answer, names, means = group_vectors(reading, word, n, least=2)
    layout = reading.layout
    if to is None:
        words, vectors = _candidates(reading, word)
        note = f"Around {word}: the {n} nearest words of either group. {_BY_CHANCE}"
    else:
        words, vectors, note = _chosen(reading, to)
        design = designs.group_gaps(layout, answer.designs[word].cells)
        gaps = [estimates.over_units(design, design.cells.along(vector)) for vector in vectors]
    cosines, parts = means @ vectors.T, []
    for pair, (a, b) in enumerate(combinations(range(len(names)), 2)):
        at = np.arange(len(words))
        if to is None:
            at = np.union1d(largest(cosines[a], n), largest(cosines[b], n))
            at = at[largest(np.arctan2(cosines[a, at], cosines[b, at]), len(at))]  # by the ratio
        first, second = cosines[a, at], cosines[b, at]
        ratio = np.where((first > 0) & (second > 0), first, np.nan) / second
        parts.append({"word": words[at], "first": names[a], "second": names[b], "ratio": ratio})
        if to is not None:
            columns = [gap.columns("gap") | {"p": gap.uncertainty.p(gap.values)} for gap in gaps]
            parts[-1] |= {name: [one[name][pair] for one in columns] for name in columns[0]}
    meanings = {
        "ratio": "the word's similarity in the first group over that in the second",
        "gap": "the word's similarity in the first group less that in the second",
    }
    over = [] if to is None else [layout.counted([design.cells])]
    return reading.table(answer, parts, [note], {}, word=word, meanings=meanings, over=over)


def similarity(reading: Reading, to: str | Iterable[str]) -> Table:
    """How near each group's use of each word is to words of your choice, with intervals."""
    reading, layout = reading.in_vectors(), reading.layout
    others, vectors, note = _chosen(reading, to)
    answer = reading.ask([layout.groups], lambda cells: designs.group_means(layout, cells))
    parts = []
    for word, design in answer.designs.items():
        for other, vector in zip(others, vectors, strict=True):
            found = estimates.over_units(design, design.cells.along(vector))
            labels = {"word": word, "other": other, "group": design.labels["group"]}
            parts.append(labels | found.columns("similarity", limits=(-1, 1)))
    over = [layout.counted(design.cells for design in answer.designs.values())]
    meanings = {
        "similarity": _MEAN_COSINE.format(layout.units).replace("the word", "the other word")
    }
    return reading.table(answer, parts, [note], {}, over=over, scale="cosine", meanings=meanings)


def uses_of(reading: Reading) -> UseMeasure:
    measure = reading.measure.for_passages
    assert isinstance(measure, UseMeasure)
    return measure


def _chosen(reading: Reading, words: str | Iterable[str]) -> tuple[np.ndarray, np.ndarray, str]:
    base = uses_of(reading).base
    found, rows, lost = base.look_up(words)
    note = f"Not in the model: {listed(lost)}." if lost else ""
    return np.array(found), base.unit(rows), note


def _candidates(reading: Reading, word: str) -> tuple[np.ndarray, np.ndarray]:
    """The base model's common words that the corpus has often enough, other than the term's."""
    corpus, base = reading.layout.corpus, uses_of(reading).base
    frequent = [corpus.vocabulary[at] for at in np.flatnonzero(corpus.counts >= MIN_COUNT)]
    spelling = {base.find(each): each for each in frequent}
    for at in uses_of(reading).own_words(word):
        spelling.pop(base.find(corpus.vocabulary[at]), None)
    if not (rows := [row for row in base.common_rows.tolist() if row in spelling]):
        raise InputError(f"No common word of {base.name} is frequent in {corpus.name}. Add text.")
    return np.array([spelling[row] for row in rows]), base.unit(np.array(rows))
