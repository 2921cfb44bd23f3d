"""The tests, intervals and bands of `groups.usage`, with made-up labels on real uses.

Each trial draws some units that have a word, and deals out groups or years at random.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

import helpers
from helpers import passages
from helpers._text.covariates import Covariate
from helpers.groups import curves, designs, differences, estimates
from helpers.groups.cells import Means
from helpers.groups.formulas import Formula
from helpers.groups.layout import Layout
from helpers.groups.reading import Reading

WORDS = ["government", "water", "music", "church", "market", "family", "power", "law"]
SIZES, DRAWS = (7, 12, 45), 99
AXES = ["gender", "affluence", "morality", "local-global"]


class Sample:
    """The vector of each use of some words, from which trials are drawn."""

    def __init__(self, corpus, words, unit=None, controls=0, columns=()):
        self.layout = layout = Layout.of(corpus, None, unit)
        reading = Reading.of(layout, words, controls, None, 128)
        self.axes = [helpers.axis(reading.base, name) for name in AXES]
        self.random, self.uses = np.random.default_rng(1), []
        for uses in reading.terms.values():
            numbers, vectors = map(np.concatenate, zip(*reading.vectors.each([uses]), strict=True))
            at = corpus.paragraph_of(uses.starts[numbers])
            self.uses.append(Means(at, np.ones(len(at), int), vectors))
        columns = [Covariate.of(corpus, name) for name in columns]
        self.cells = [layout.cells(uses, columns) for uses in self.uses]
        self.controls = [
            [reading.cells(reading.others[name], columns) for name in names]
            for names in reading.controls.values()
        ]

    def draw(self, size):
        """A word's number, its cells in `size` units, and an axis."""
        word = self.random.integers(len(self.cells))
        cells = self.cells[word]
        units = self.random.permutation(np.unique(cells.units))[:size]
        return word, cells.only(np.isin(cells.units, units)), self.axes[self.random.integers(4)]

    def covariate(self, name, cells, by_unit, levels=None):
        values = np.full(self.layout.unit_of.max() + 2, np.nan)
        values[np.unique(cells.units)] = by_unit
        return Covariate(name, values[self.layout.unit_of], levels)

    def grouped(self, cells, first):
        """A layout in which `first` random units are one group."""
        labels = self.random.permutation(np.arange(cells.size) >= first)
        return replace(self.layout, by=self.covariate("party", cells, labels, ["a", "b"]))

    def shift(self, word, axis):
        """What is planted: two SDs of the units' scores along an axis, or another word's mean."""
        values, other = self.cells[word].values, self.cells[word - 1].values
        if axis is None:
            return other.mean(axis=0) - values.mean(axis=0)
        return 2 * np.std(values @ axis.vector) * axis.vector


def moved(cells, amounts, shift):
    return replace(cells, values=cells.values + amounts[cells.paragraphs, None] * shift)


def clear(found, truth=0):
    return np.abs(found.values - truth) > found.margins


def two_groups(sample, size, planted, along, first=None, thinned=False):
    word, cells, axis = sample.draw(size)
    axis, layout = axis if along else None, sample.grouped(cells, first or size // 2)
    if thinned:  # the first group keeps one use in each unit
        uses = sample.uses[word]
        order = sample.random.permutation(len(uses.counts))
        units, firsts = np.unique(layout.unit_of[uses.paragraphs[order]], return_index=True)
        single = uses.values[order[firsts[np.searchsorted(units, cells.units)]]]
        few = layout.by.values[cells.paragraphs, None] == 0
        cells = replace(cells, values=np.where(few, single, cells.values))
    cells = moved(cells, layout.by.values * planted, sample.shift(word, axis))
    design = designs.group_gaps(layout, cells)
    if along:
        return clear(estimates.on_axis(design, axis))[0]
    return differences.group_p(design, DRAWS, sample.random.integers(1e9))[0] <= 0.05


def score(sample, size, planted):
    word, cells, axis = sample.draw(size)
    design = designs.group_means(sample.grouped(cells, size), cells)
    truth = np.mean(sample.cells[word].values @ axis.vector)
    scores = (cells.values + planted * sample.shift(word, axis) / 2) @ axis.vector
    return clear(estimates.over_units(design, scores), truth)[0]


def party_and_year(sample, size, planted, along):
    """The year has an effect, and the party goes with the year."""
    word, cells, axis = sample.draw(size)
    years, axis = sample.random.random(size), axis if along else None
    later = np.argsort(np.argsort(years + sample.random.normal(0, 0.3, size))) >= size // 2
    party = sample.covariate("party", cells, later, ["a", "b"])
    year = sample.covariate("year", cells, years)
    cells = moved(cells, year.values + planted * party.values, sample.shift(word, axis))
    design = Formula(sample.layout, [party, year], [(party,), (year,)]).design(cells)
    if along:
        return clear(estimates.on_axis(design, axis))[0]
    return differences.effect_p(design, 0, DRAWS, sample.random.integers(1e9))[0] <= 0.05


def in_time(sample, size, planted, ask):
    """Each unit gets a random start, and keeps the years between its own texts."""
    word, cells, axis = sample.draw(size)
    real = sample.layout.corpus.paragraphs.get("year")
    since = 0 if real is None else real - real.groupby(sample.layout.unit_of).transform("min")
    starts = sample.covariate("year", cells, sample.random.integers(100, size=cells.size))
    year = replace(starts, values=starts.values + np.minimum(np.asarray(since), 8))
    truth = np.average(sample.cells[word].values, 0, sample.cells[word].weights) @ axis.vector
    shift = sample.shift(word, None if ask == "all directions" else axis)
    cells = moved(cells, planted * year.values / 100, shift)
    if ask == "band":
        design = curves.curve(sample.layout, cells, year, None)
        return clear(estimates.over_units(design, cells.values @ axis.vector), truth).mean()
    if ask == "all directions":
        design = Formula(sample.layout, [year], [(year,)]).design(cells)
        return differences.effect_p(design, 0, DRAWS, sample.random.integers(1e9))[0] <= 0.05
    design = curves.change(sample.layout, cells, year, None, None)
    if ask == "change":
        return clear(estimates.on_axis(design, axis))[0]
    if ask == "net band":
        design = curves.departures(curves.curve(sample.layout, cells, year, None))
    controls = [design.inside(one) for one in sample.controls[word]]
    return clear(estimates.net_of_controls(design, axis, [c for c in controls if c.size])).mean()


def with_copies(sample, size, planted):
    """The copies are in the group of the tweet that they copy."""
    cells, corpus = sample.cells[0], sample.layout.corpus
    labels = sample.random.integers(2, size=len(corpus.paragraphs)).astype(float)
    labels[-21:] = labels[-21]
    layout = replace(sample.layout, by=Covariate("group", labels, ["a", "b"]))
    design = designs.group_gaps(layout, cells)
    return differences.group_p(design, DRAWS, sample.random.integers(1e9))[0] <= 0.05


def row(what, data, planted, trials, trial, sample, size, *options, **named):
    def share(effect, times):
        return float(
            np.mean([trial(sample, size, effect, *options, **named) for _ in range(times)])
        )

    found = {"level": 1 - share(0, trials), "power": share(1, trials // 5) if planted else None}
    return {"what": what, "data": data, "trials": trials, "planted": planted, **found}


TWO_SDS, OTHER_WORD = "2 SDs of the units' scores", "the distance to another word"


def articles(trials):
    sample = Sample(helpers.load_corpus("wikipedia-2015"), WORDS)
    for what, planted, trial, *options in [
        ("`usage.test`", OTHER_WORD, two_groups, False),
        ("`usage.gaps`", TWO_SDS, two_groups, True),
        ("`usage.scores`, axis held fixed", "1 SD of the units' scores", score),
        ("`usage.regress`, party after year, all directions", OTHER_WORD, party_and_year, False),
        ("`usage.regress`, party after year, on an axis", TWO_SDS, party_and_year, True),
        ("`usage.trend`, band, axis held fixed", f"a rise of {TWO_SDS}", in_time, "band"),
        ("`usage.change`", f"a rise of {TWO_SDS}", in_time, "change"),
    ]:
        for size in SIZES:
            data = f"{size} Wikipedia articles"
            yield row(what, data, planted, trials, trial, sample, size, *options)
    for what, planted, along in [("`usage.test`", OTHER_WORD, 0), ("`usage.gaps`", TWO_SDS, 1)]:
        data = "3 articles against 197"
        yield row(what, data, planted, trials, two_groups, sample, 200, along, first=3)
        data = "9 articles cut to one use each, against 36 whole ones"
        yield row(what, data, planted, trials, two_groups, sample, 45, along, first=9, thinned=True)
    yield twentieths(sample, trials)


def twentieths(sample, trials):
    """A score must not shrink with the amount of text."""
    found = []
    for _ in range(trials):
        _, whole, axis = sample.draw(None)
        cells = whole.only(sample.random.permutation(whole.size) < whole.size // 20)
        design = designs.group_means(sample.grouped(cells, cells.size), cells)
        part = estimates.over_units(design, cells.values @ axis.vector)
        truth = np.mean(whole.values @ axis.vector)
        found.append((part.values[0], truth, clear(part, truth)[0]))
    parts, truths, missed = np.array(found).T
    return {
        "what": "`usage.scores`, axis held fixed",
        "data": "a twentieth of the articles",
        "trials": trials,
        "level": float(1 - missed.mean()),
        "power": None,
        "note": f"Its score is {parts @ truths / (truths @ truths):.2f} of the whole's",
    }


def presidents(trials):
    speeches = helpers.load_corpus("state-of-the-union")
    words = ["peace", "power", "law", "trade"]
    sample = Sample(speeches, words, "president", controls=30, columns=["year"])
    for what, planted, ask in [
        ("`usage.regress`, year, all directions", f"a rise of {OTHER_WORD}", "all directions"),
        ("`usage.trend`, band of `net`", f"a rise of {TWO_SDS}", "net band"),
        ("`usage.change`, `net`", f"a rise of {TWO_SDS}", "net"),
    ]:
        for size in (7, 12, 43):
            data = f"{size} presidents, in random years"
            yield row(what, data, planted, trials // 2, in_time, sample, size, ask)


def tweets(trials):
    whole = helpers.load_corpus("tweets")
    used = passages.containing(whole, ["community"])
    chosen = [*np.flatnonzero(~used)[::10], *np.flatnonzero(used)]
    texts = [whole.text(at) for at in [*chosen, *chosen[-1:] * 20]]
    sample = Sample(helpers.load_corpus(pd.DataFrame({"text": texts}), language="en"), "community")
    data = "tweets, one of them copied 20 times"
    yield row("`usage.test`", data, None, trials, with_copies, sample, None)


def novels():
    """Every way of dividing seven books into three and four."""
    sample = Sample(helpers.load_corpus("novels"), WORDS[1:], "document")
    found = []
    for cells in (cells for cells in sample.cells if cells.size == 7):
        for three in combinations(range(7), 3):
            by = sample.covariate("group", cells, np.isin(range(7), three), ["a", "b"])
            design = designs.group_gaps(replace(sample.layout, by=by), cells)
            found.append(
                (differences.between_groups(design), differences.group_p(design, 99, 1)[0])
            )
    values, p = np.array(found).T
    yield {
        "what": "`usage.test`",
        "data": "all labellings of seven novels",
        "trials": len(p),
        "level": float(np.mean(p > 0.05)),
        "power": None,
        "highest": 0.972,
        "note": f"p ≥ 1/35. Mean `difference`: {abs(values.mean()) / values.std():.2f} SDs",
    }


def rows(quick=False):
    trials = 100 if quick else 600
    yield from articles(trials)
    yield from presidents(trials)
    yield from tweets(trials)
    yield from novels()
