"""Levels of the intervals and tests over words, ratings and raters. See `levels.py`.

A few words are drawn from a long list, and the whole list's result is the truth.
"""

import tempfile
import warnings
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.test.utils import datapath
from long_lists import model, some_words
from ratings import NORMS, norms

import helpers
from helpers import associations, evaluation, ratings, validation

GLOVE = "glove-common-crawl"
NORMS_DATA = "Words drawn from four sets of norms"


def row(what, data, ends, truth, planted):
    """`ends` has a line for each trial. The power is the share that find the truth's sign."""
    low, high = np.array(ends, dtype=float).T
    level = np.mean((low <= truth) & (truth <= high))
    power = np.mean(np.where(np.greater(truth, 0), low > 0, high < 0)) if planted else None
    row = {"what": what, "data": data, "trials": len(low), "level": level}
    return row | {"power": power, "planted": planted}


def ends_of(table, line=0):
    return table.low.iloc[line], table.high.iloc[line]


@cache
def known_norms(scale, name=GLOVE):
    return norms(scale)[norms(scale).word.isin(model(name).words)]


def correlations(n, draws):
    random, ends, truth = np.random.default_rng(n), [], []
    for name, (pairs, *_) in NORMS.items():
        axis, rated = helpers.axis(model(GLOVE), pairs), known_norms(name)
        truth += [validation.correlation(axis, rated).r[0]] * draws
        for _ in range(draws):
            drawn = rated.sample(n, random_state=random)
            ends.append(ends_of(validation.correlation(axis, drawn)))
    what = f"`validation.correlation`, {n} words"
    return row(what, NORMS_DATA, ends, truth, f"r of {min(truth):.2f} to {max(truth):.2f}")


def rank_agreement(draws):
    random = np.random.default_rng(0)
    words = model("twitter-small").known(model(GLOVE).words[:5000])
    one, other = (helpers.axis(model(x), "gender").project(words) for x in (GLOVE, "twitter-small"))
    truth = validation.rank_agreement(one, other).rho[0]
    samples = (one.sample(30, random_state=random) for _ in range(draws))
    ends = [ends_of(validation.rank_agreement(sample, other)) for sample in samples]
    what = "`validation.rank_agreement`, 30 words"
    return row(what, "Words drawn from two models", ends, truth, f"ρ = {truth:.2f}")


def corrected_axes(n, draws, name=GLOVE):
    """The truth of a score is that of an axis corrected by all the ratings, on the same scale."""
    random, vectors = np.random.default_rng(n), model(name)
    usual, agreements, unseen = vectors.common_rows[::20], [], []
    for scale, (pairs, *_) in NORMS.items():
        rated, scores, truth = known_norms(scale, name), [], []
        whole, rows = helpers.axis(vectors, pairs, ratings=rated), vectors.rows(rated.word)
        for _ in range(draws):
            axis = helpers.axis(vectors, pairs, ratings=rated.sample(n, random_state=random))
            agreements.append(ends_of(ratings.agreement(axis), 1))
            others = random.choice(np.flatnonzero(~np.isin(rows, axis.rated_rows)), 2000, False)
            sign = -1 if axis.reversed else 1
            r = np.corrcoef(axis.scores(rows[others]), rated.rating.iloc[others])[0, 1]
            unseen.append(sign * r)
            words = some_words(vectors, 250, random)
            scores.append(axis.project(words)[["low", "high"]])
            ratio = axis.yardstick(usual).sd / whole.yardstick(usual).sd
            truth.append(sign * whole.scores(vectors.rows(words)) * ratio)
        what, data = f"A word's {scale}, pairs and {n} ratings", f"Its norms, in `{name}`"
        found = row(what, data, pd.concat(scores), np.concatenate(truth), "every word's own score")
        yield found | {"trials": draws, "highest": 0.98}
    planted = f"r of {np.mean(unseen):.2f} on average"
    if name == GLOVE:
        what = f"`ratings.agreement`, cross-validated, {n} words"
        yield row(what, NORMS_DATA, agreements, unseen, planted)


def raters(draws):
    """The norms give no one rater's answers, so the men's mean and the women's are two raters."""
    random, table = np.random.default_rng(0), helpers.load_table("warriner-norms")
    ends, truth, means = [], [], []
    for scale in "VAD":
        men, women, young, old = (table[f"{scale}.Mean.{group}"] for group in "MFYO")
        answers = pd.DataFrame({"word": table.Word, "rater 1": men, "rater 2": women})
        # Differences between groups are real noise around a rating of 0. The groups overlap, so
        # one column is shuffled.
        one, other = (each - each.mean() for each in (men - women, young - old))
        noise = answers.assign(**{"rater 1": one, "rater 2": random.permutation(other)})
        truth += [ratings.read(answers).attrs["raters"]["ceiling"]] * draws
        for _ in range(draws):
            found = ratings.read(answers.sample(40, random_state=random)).attrs["raters"]
            ends.append((found["low"], found["high"]))
            means.append(ratings.read(noise.sample(40, random_state=random))[["low", "high"]])
    planted = f"a ceiling of {min(truth):.2f} to {max(truth):.2f}"
    yield row("The raters' ceiling, 40 words", "Men's and women's norms", ends, truth, planted)
    means = pd.concat(means)
    found = row("A word's mean rating", "Differences between groups of raters", means, 0, "")
    yield found | {"power": np.mean(means.low + 2 > 0), "planted": "2 points on a scale of 9"}


def word_lists(draws):
    random, vectors = np.random.default_rng(0), helpers.load_vectors(GLOVE)
    flowers, insects, *attributes = (
        vectors.known(helpers.load_words(f"weat-{name}"))
        for name in ("flowers", "insects", "pleasant", "unpleasant")
    )
    common = model(GLOVE).words[:20_000]

    def rejects(x, y):
        """Half of each list stands in it twice, which must change nothing."""
        x, y = ([*words, *map(str.upper, words[:3])] for words in (x, y))
        return associations.weat(vectors, x, y, *attributes).p[0] <= 0.05

    null = [rejects(*np.split(random.choice(common[:5000], 12, False), 2)) for _ in range(draws)]
    real = [rejects(*(random.choice(x, 6, False) for x in (flowers, insects))) for _ in range(50)]
    yield {
        "what": "`associations.weat`, 6 and 6 words",
        "data": "Random words, some of them repeated",
        "trials": draws,
        "level": 1 - np.mean(null),
        "power": np.mean(real),
        "planted": "flowers against insects",
    }

    def distance(words):
        return associations.relative_norm_distance(vectors, words, *attributes)

    ends = [ends_of(distance(random.choice(common[:5000], 10, False))) for _ in range(draws)]
    what, truth = (
        "`associations.relative_norm_distance`, 10 words",
        distance(common[:5000]).distance[0],
    )
    power = np.mean([distance(random.choice(flowers, 10, False)).high[0] < 0 for _ in range(50)])
    yield row(what, "Random words", ends, truth, "") | {"power": power, "planted": "flowers"}


def evaluations(draws, folder):
    random, vectors, path = np.random.default_rng(0), model("twitter-small"), folder / "drawn.txt"
    pairs = pd.read_csv(
        datapath("simlex999.txt"), sep="\t", comment="#", names=["a", "b", "rating"]
    )
    pairs = pairs[pairs.a.isin(model(GLOVE).words) & pairs.b.isin(model(GLOVE).words)]

    def similarity(table):
        table.to_csv(path, sep="\t", index=False, header=False)
        return evaluation.similarity(model(GLOVE), path)

    truth = similarity(pairs).rho[0]
    ends = [ends_of(similarity(pairs.sample(40, random_state=random))) for _ in range(draws)]
    what = "`evaluation.similarity`, 40 pairs"
    yield row(what, "Pairs drawn from SimLex-999", ends, truth, f"ρ = {truth:.2f}")

    known = set(vectors.words[:2000])
    lines = Path(datapath("questions-words.txt")).read_text().lower().splitlines()
    lines = [line for line in lines if known >= set(line.split())]
    sections = [[f": draw{at}", *random.choice(lines, 40, False)] for at in range(draws)]
    path.write_text("\n".join(line for section in sections for line in section))
    table = evaluation.analogies(vectors, path, 2000)
    truth, ends = table.accuracy.iloc[-1], table[["low", "high"]].iloc[:-1]
    found = row("`evaluation.analogies`, 40 of them", "Drawn from Mikolov's set", ends, truth, "")
    yield found | {"power": np.mean(ends.high < 2 * truth), "planted": "half the accuracy"}


def rows(quick=False):
    draws = 15 if quick else 100
    with warnings.catch_warnings(action="ignore"), tempfile.TemporaryDirectory() as folder:
        for n in (15, 40):
            yield correlations(n, draws)
        yield rank_agreement(4 * draws)
        yield from corrected_axes(40, draws // 4)
        yield from corrected_axes(200, draws // 8)
        # This model played no part in choosing the prior.
        yield from corrected_axes(40, draws // 4, "wikipedia-small")
        yield from raters(draws)
        yield from word_lists(4 * draws)
        yield from evaluations(4 * draws, Path(folder))
