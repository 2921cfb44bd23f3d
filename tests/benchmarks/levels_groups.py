"""The tests, intervals and bands of uses and whole texts, with made-up labels on real text.

Each trial draws some units, and deals out groups or years at random.
"""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pandas as pd

import helpers
from helpers import groups, passages
from helpers._text.covariates import Covariate
from helpers.groups import designs, differences, estimates
from helpers.groups.cells import Means, variance_ratio
from helpers.groups.curves import Curves
from helpers.groups.formulas import Formula
from helpers.groups.layout import Layout

WORDS = ["government", "water", "music", "church", "market", "family", "power", "law"]
SIZES, DRAWS = (7, 12, 45), 99
AXES = ["gender", "affluence", "morality", "local-global"]


class Sample:
    """Each unit's mean for some words, or else for its whole texts."""

    def __init__(self, corpus, words=None, unit=None, controls=0, columns=()):
        model = helpers.load_vectors("glove-common-crawl")
        if words is None:
            reading = groups.texts(corpus, unit=unit, base=model)._reading
        else:
            reading = groups.usage(corpus, words, unit=unit, controls=controls)._reading
        self.layout, self.measure = layout, measure = reading.layout, reading.measure
        self.axes = [helpers.axis(model, name) for name in AXES]
        self.random, self.weighted = np.random.default_rng(1), True
        columns = [Covariate.of(corpus, name) for name in columns]
        self.subjects = list(measure.subjects.values())
        means = measure.means(layout.cell_of(columns))
        self.means = [layout.merged(means[subject], columns) for subject in self.subjects]
        self.controls = [[means[other] for other in one.controls] for one in self.subjects]
        self.cells = [reading.cells(one.name, []) for one in self.subjects]
        self.raw = [layout.merged(means, []) for means in self.means]
        self.since = 0 * layout.unit_of  # the years since a unit's first text
        if columns:
            years = pd.Series(columns[0].values)
            self.since = (years - years.groupby(layout.unit_of).transform("min")).to_numpy()

    def draw(self, size):
        word = self.random.integers(len(self.means))
        units = self.random.permutation(self.cells[word].units)[:size]
        return Trial(self, word, self.axes[self.random.integers(len(AXES))], units)


@dataclass
class Trial:
    """Some units as a small study. Its "paragraphs" are each unit's first nine years."""

    sample: Sample
    word: int
    axis: helpers.Axis
    units: np.ndarray
    YEARS = 9

    def __post_init__(self):
        self.size, self.random = len(self.units), self.sample.random
        unit_of = np.repeat(np.arange(self.size), self.YEARS)
        self.layout = Layout(self.sample.layout.corpus, "unit", unit_of, None, unit_of < 0)
        self.means = self.inside(self.sample.means[self.word])

    def inside(self, means):
        number = pd.Index(self.units).get_indexer(self.sample.layout.unit_of[means.paragraphs])
        at, since = number >= 0, np.minimum(self.sample.since[means.paragraphs], self.YEARS - 1)
        words = None if means.words is None else means.words[at]
        places = (number * self.YEARS + since).astype(int)[at]
        return Means(places, means.counts[at], means.values[at].astype(float), words)

    def covariate(self, name, by_unit, levels=None):
        return Covariate(name, np.repeat(np.asarray(by_unit, float), self.YEARS), levels)

    def grouped(self, first, count=2):
        """The first units are one group, and the others are dealt to the rest."""
        order = np.arange(self.size)
        labels = np.where(order < first, 0, 1 + order % (count - 1))
        self.layout = replace(
            self.layout, by=self.covariate("party", labels, list("abcde"[:count]))
        )
        return self.layout.by

    def cells(self, covariates, amounts=None, along=True):
        """With a shift planted: two SDs of the units along the axis, or to another word's mean."""
        means = self.means
        if amounts is not None:
            own, other = self.sample.raw[self.word], self.sample.raw[self.word - 1]
            shift = other.values.mean(axis=0) - own.values.mean(axis=0)
            if along:
                shift = 2 * np.std(own.values @ self.axis.vector) * self.axis.vector
            elif own is other:  # whole texts: half of a typical distance between units
                shift = (own.values[0] - own.values[-1]) / 2
            means = replace(means, values=means.values + amounts[means.paragraphs, None] * shift)
        self.ratio = variance_ratio(self.layout.merged(means, [])) * self.sample.weighted
        return self.layout.cells(means, covariates, self.ratio)

    @property
    def truth(self):
        scores = self.sample.raw[self.word].values @ self.axis.vector
        return np.average(scores, weights=self.sample.cells[self.word].weights)

    def missed(self, design):
        """Whether each level's interval, with the axis held fixed, misses the whole's score."""
        found = estimates.over_units(design, design.cells.along(self.axis.vector))
        return (found.low > self.truth) | (found.high < self.truth)

    def rejects(self, design, along, effect=0):
        if along:
            return estimates.on_axis(design, self.axis).clear[effect]
        seed = self.random.integers(1e9)
        if "effect" in design.labels:
            return differences.effect_p(design, effect, DRAWS, seed)[0] <= 0.05
        return differences.group_p(design, DRAWS, seed)[0] <= 0.05


def in_groups(sample, size, planted, along, first=None, thinned=False, count=2):
    trial = sample.draw(size)
    by = trial.grouped(first or size // count, count)
    if thinned:  # the first group keeps one use in each unit
        subject, means = sample.subjects[trial.word], trial.means
        if not hasattr(sample, "single"):
            sample.single = {}
        if subject not in sample.single:
            places, vectors = map(np.concatenate, zip(*sample.measure.each(subject), strict=True))
            units = sample.layout.unit_of[subject.paragraphs[places]]
            sample.single[subject] = dict(zip(units, vectors, strict=True))
        few = by.values[means.paragraphs] == 0
        single = [sample.single[subject][trial.units[at // trial.YEARS]] for at in means.paragraphs]
        values = np.where(few[:, None], single, means.values)
        trial.means = Means(means.paragraphs, np.where(few, 1, means.counts), values)
    cells = trial.cells([by], (by.values == 0) * planted, along)
    return trial.rejects(designs.group_gaps(trial.layout, cells), along)


def score(sample, size, planted):
    trial = sample.draw(size)
    by = trial.grouped(size)
    cells = trial.cells([by], 0 * by.values + planted / 2)
    return trial.missed(designs.group_means(trial.layout, cells))[0]


def party_and_year(sample, size, planted, along, interaction=False):
    """The year has an effect, and the party goes with the year."""
    trial = sample.draw(size)
    years = trial.random.random(size)
    later = np.argsort(np.argsort(years + trial.random.normal(0, 0.3, size))) >= size // 2
    party, year = trial.covariate("party", later, ["a", "b"]), trial.covariate("year", years)
    terms, amounts = [(party,), (year,)], year.values + planted * party.values
    if interaction:
        terms.append((party, year))
        amounts = year.values + party.values * (1 + 2 * planted * year.values)
    cells = trial.cells([party, year], amounts, along)
    design = Formula(trial.layout, [party, year], terms).design(cells)
    return trial.rejects(design, along, 2 * interaction)


def in_time(sample, size, planted, ask):
    """Each unit gets a random start, and keeps the years between its own texts."""
    trial = sample.draw(size)
    year = trial.covariate("year", trial.random.integers(100, size=size))
    year = replace(year, values=year.values + np.tile(np.arange(trial.YEARS), size))
    curves = Curves(trial.layout, year, trial.axis.vector[None])
    if ask == "band of a wave":  # here the truth is a curve, which the band should hold
        design = curves.points(trial.cells([year], np.sin(year.values / 100 * 2 * np.pi) / 2))
        found = estimates.over_units(design, design.cells.along(trial.axis.vector))
        sd = np.std(sample.raw[trial.word].values @ trial.axis.vector)
        truth = trial.truth + sd * np.sin(design.labels["year"] / 100 * 2 * np.pi)
        return np.mean((found.low > truth) | (found.high < truth))
    if ask == "change by group":
        curves = replace(curves, by=trial.grouped(size // 2))
    cells = trial.cells(curves.covariates, planted * year.values / 100, ask != "all directions")
    if ask == "all directions":
        return trial.rejects(Formula(trial.layout, [year], [(year,)]).design(cells), False)
    if ask == "band":
        return trial.missed(curves.points(cells)).mean()
    design = curves.points(cells) if ask == "net band" else curves.change(cells)
    if ask.startswith("change"):
        return trial.rejects(design, True)
    if ask == "net band":
        design = design.facts["departures"]
    others = (trial.inside(means) for means in sample.controls[trial.word])
    controls = [design.inside(trial.layout.cells(means, [year], trial.ratio)) for means in others]
    controls = [cells for cells in controls if len(cells.units)]
    return estimates.net_of_controls(design, trial.axis, controls).clear.mean()


def row(what, data, planted, trials, trial, sample, size, *options, **named):
    def share(effect, times):
        return float(
            np.mean([trial(sample, size, effect, *options, **named) for _ in range(times)])
        )

    found = {"level": 1 - share(0, trials), "power": share(1, trials // 5) if planted else None}
    return {"what": what, "data": data, "trials": trials, "planted": planted, **found}


TWO_SDS, OTHER_WORD = "2 SDs of the units' scores", "the distance to another word"
RISE = f"a rise of {TWO_SDS}"


def every_question(sample, kind, data, sizes, trials):
    other = OTHER_WORD if kind == "usage" else "half the distance between two units"
    for what, planted, trial, *options in [
        ("test`", other, in_groups, False),
        ("gaps`", TWO_SDS, in_groups, True),
        ("scores`, axis held fixed", "1 SD of the units' scores", score),
        ("regress`, party after year, all directions", other, party_and_year, False),
        ("regress`, party after year, on an axis", TWO_SDS, party_and_year, True),
        ("trend`, band, axis held fixed", RISE, in_time, "band"),
        ("change`", RISE, in_time, "change"),
    ]:
        for size in sizes:
            yield row(
                f"`{kind}.{what}", f"{size} {data}", planted, trials, trial, sample, size, *options
            )
    slopes, size = "slopes that differ by 4 SDs", sizes[-1]
    for what, planted, trial, options, named in [
        ("test`, four groups", other, in_groups, [False], {"count": 4}),
        ("gaps`, four groups", TWO_SDS, in_groups, [True], {"count": 4}),
        ("regress`, party × year, on an axis", slopes, party_and_year, [True, True], {}),
        ("regress`, party × year, all directions", other, party_and_year, [False, True], {}),
        ("change`, one of two groups' curves", RISE, in_time, ["change by group"], {}),
        ("trend`, band around a wave of ±1 SD", None, in_time, ["band of a wave"], {}),
    ]:
        given = planted, trials, trial, sample, size, *options
        yield row(f"`{kind}.{what}", f"{size} {data}", *given, **named)


def articles(trials):
    sample = Sample(helpers.load_corpus("wikipedia-2015"), WORDS)
    yield from every_question(sample, "usage", "Wikipedia articles", SIZES, trials)
    for what, planted, along in [("`usage.test`", OTHER_WORD, 0), ("`usage.gaps`", TWO_SDS, 1)]:
        data = "3 articles against 197"
        yield row(what, data, planted, trials, in_groups, sample, 200, along, first=3)
        data = "9 articles cut to one use each, against 36 whole ones"
        yield row(what, data, planted, trials, in_groups, sample, 45, along, first=9, thinned=True)
    yield twentieths(sample, trials)


def whole_texts(trials):
    sample = Sample(helpers.load_corpus("wikipedia-2015"))
    yield from every_question(sample, "texts", "whole Wikipedia articles", SIZES[1:], trials)
    sample = Sample(helpers.load_corpus("tweets").select(np.arange(0, 100_000, 10)))
    yield row("`texts.gaps`", "45 tweets", TWO_SDS, trials, in_groups, sample, 45, True)


def twentieths(sample, trials):
    """A score must not shrink with the amount of text."""
    found = []
    for _ in range(trials):
        trial = sample.draw(None)
        trial = replace(trial, units=trial.units[: trial.size // 20])
        cells = trial.cells([trial.grouped(trial.size)])
        design = designs.group_means(trial.layout, cells)
        part = np.average(cells.along(trial.axis.vector), weights=cells.weights)
        found.append((part, trial.truth, trial.missed(design)[0]))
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
        ("`usage.trend`, band of `net`", RISE, "net band"),
        ("`usage.change`, `net`", RISE, "net"),
    ]:
        for size in (7, 12, 41):
            data = f"{size} presidents, in random years"
            yield row(what, data, planted, trials // 2, in_time, sample, size, ask)
    words = ["community", "society", "freedom", "school", "river", "family", "market", "church"]
    sample = Sample(speeches, words, "president")

    def small_shift(sample, size, planted):
        return in_groups(sample, size, planted / 3, True)

    for sample.weighted in (True, False):
        what = f"`usage.gaps`, {'precision' if sample.weighted else 'equal'} weights"
        yield row(what, "24 presidents", "2/3 SD", 2 * trials, small_shift, sample, 24)


def tweets(trials):
    """The copies are in the group of the tweet that they copy."""
    whole = helpers.load_corpus("tweets")
    used = passages.containing(whole, ["community"])
    chosen = [*np.flatnonzero(~used)[::10], *np.flatnonzero(used)]
    texts = [whole.text(at) for at in [*chosen, *chosen[-1:] * 20]]
    sample = Sample(helpers.load_corpus(pd.DataFrame({"text": texts}), language="en"), "community")
    data, size = "tweets, one of them copied 20 times", sample.cells[0].size
    yield row("`usage.test`", data, None, trials, in_groups, sample, size, False)


def novels():
    """Every way of dividing seven books into three and four."""
    sample = Sample(helpers.load_corpus("novels"), WORDS[1:], "document")
    found = []
    for word in (word for word, cells in enumerate(sample.cells) if cells.size == 7):
        for three in combinations(range(7), 3):
            trial = Trial(sample, word, None, np.r_[three, np.setdiff1d(range(7), three)])
            cells = trial.cells([trial.grouped(3)])
            design = designs.group_gaps(trial.layout, cells)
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
    yield from whole_texts(trials)
    yield from presidents(trials)
    yield from tweets(trials)
    yield from novels()
