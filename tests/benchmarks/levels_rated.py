"""Estimates corrected by 200 ratings, against those from all the codes of the manifestos."""

from dataclasses import replace

import numpy as np
from known_texts import coded_sample, con_less_lab, economic_sentences, with_column

import helpers
from helpers import groups, ratings

DATA = "Samples of 200 of the manifestos' coded sentences"


def covers(found, truth, column):
    return np.mean((found.low <= truth[column]) & (truth[column] <= found.high))


def with_unit(texts, unit):
    """The same fit to the ratings, which need not be paid for twice."""
    reading = texts._reading
    return groups.Measurements(replace(reading, layout=reading.layout.with_unit(unit)))


def parties(corpus, axis, trials):
    everyone = groups.texts(corpus, by="party", ratings="position")
    units = ("document", "manifesto")
    truth, found = {unit: con_less_lab(with_unit(everyone, unit)) for unit in units}, []
    for seed in range(trials):
        texts = groups.texts(corpus, by="party", ratings=coded_sample(corpus, 1000 + seed))
        gaps = {unit: con_less_lab(with_unit(texts, unit), axis) for unit in units}
        found.append([(covers(g, truth[unit], "gap"), g.low > 0) for unit, g in gaps.items()])
    notes = ["", "The interval is also for other manifestos, and the target is of these"]
    for name, note, (level, power) in zip(
        ("sentence", "manifesto"), notes, np.mean(found, axis=0), strict=True
    ):
        what = f"Gap corrected by ratings, with the {name} as the unit"
        row = {"what": what, "data": DATA, "trials": trials, "level": level, "power": power}
        yield row | {"planted": "The parties' own gap", "note": note, "highest": 0.97 + bool(note)}


def random_parties(corpus, axis, trials):
    """Manifestos are dealt to two parties, and a few Conservative sentences form a third."""
    random, missed = np.random.default_rng(1), []
    codes = corpus.paragraphs.manifesto.astype("category").cat.codes.to_numpy()
    for seed in range(trials):
        dealt = np.array(["a", "b"])[random.permutation(codes.max() + 1) % 2][codes]
        small = (corpus.paragraphs.party == "Con").to_numpy() & (random.random(len(codes)) < 1 / 40)
        own = with_column(corpus, dealt=np.where(small, "small", dealt))
        texts = groups.texts(own, by="dealt", ratings=coded_sample(own, seed))
        gaps = texts.gaps(axis)
        gap = gaps[(gaps["first"] != "small") & (gaps.second != "small")]
        level = with_unit(texts, "document").scores(axis).query("group == 'small'")
        truth = {"gap": 0, "rating": own.paragraphs.position[small].mean()}
        missed.append([covers(gap, truth, "gap"), covers(level, truth, "rating")])
    null, small = np.mean(missed, axis=0)
    row = {"data": DATA, "trials": trials}
    yield row | {
        "what": "Gap corrected by ratings, between random sets of manifestos",
        "level": null,
    }
    yield row | {"what": "Rating of a group with about two rated texts", "level": small}


def shares(trials):
    corpus = helpers.load_corpus("uk-manifestos").where(topic=["economic", "social", "neither"])
    corpus = corpus.select(np.arange(0, len(corpus.paragraphs), 4))

    def scores(given):
        table = groups.texts(corpus, by="party", unit="document", ratings=given).scores()
        return table.set_index(["sense", "group"]).sort_index()

    truth = scores("topic")
    sheets = (ratings.sheet(corpus, seed=seed, show="topic") for seed in range(trials))
    level = np.mean([covers(scores(sheet[["id", "topic"]]), truth, "share") for sheet in sheets])
    return {"what": "Shares corrected by ratings", "data": DATA, "trials": trials, "level": level}


def rows(quick=False):
    corpus, axis = economic_sentences()
    yield from parties(corpus, axis, 40 if quick else 400)
    yield from random_parties(corpus, axis, 30 if quick else 200)
    yield shares(20 if quick else 100)
