"""Known truths about whole texts and the scan, as (the truth, what people say, our figure).

python tests/benchmarks/known_texts.py
"""

from dataclasses import replace

import numpy as np
from measuring import print_table

import helpers
from helpers import groups, ratings
from helpers.groups.controls import ordinary_words

# Model-written, and fixed before any result was seen. Lesson 16 has the same.
RIGHT_LEFT = [
    ("market", "state"),
    ("private", "public"),
    ("competition", "cooperation"),
    ("enterprise", "welfare"),
    ("individual", "collective"),
    ("deregulation", "regulation"),
    ("capitalism", "socialism"),
    ("employers", "workers"),
]


def economic_sentences():
    """The manifestos' sentences on the economy that crowd workers coded, and a left–right axis."""
    corpus = helpers.load_corpus("uk-manifestos").where("economic sentences", topic="economic")
    corpus = corpus.select(corpus.paragraphs.position.notna().to_numpy(), corpus.name)
    return corpus, helpers.axis(helpers.load_vectors("glove-common-crawl"), RIGHT_LEFT)


def coded_sample(corpus, seed, n=200):
    sheet = ratings.sheet(corpus, n, seed=seed, show="position")
    return sheet[["id", "position"]]


def con_less_lab(texts, axis=None):
    """The row of that gap, whichever party comes first."""
    gaps = texts.gaps(axis)
    row = gaps[gaps["first"].isin(["Con", "Lab"]) & gaps.second.isin(["Con", "Lab"])].iloc[0].copy()
    if row["first"] == "Lab":
        row[["gap", "in_sds", "low", "high"]] = -row[["gap", "in_sds", "high", "low"]].to_numpy()
    return row


def with_column(corpus, **columns):
    return replace(corpus, paragraphs=corpus.paragraphs.assign(**columns))


def in_random_halves(corpus, random, unit="document"):
    codes = corpus.paragraphs[unit].astype("category").cat.codes.to_numpy()
    halves = random.permutation(codes.max() + 1) % 2
    return with_column(corpus, half=np.array(["a", "b"])[halves[codes]])


def with_traded_names(corpus, random, among=2000):
    """In the half "b", ten random words of the commonest trade names in pairs."""
    ordinary = np.flatnonzero(ordinary_words(corpus, np.flatnonzero(corpus.counts >= 20)))
    commonest = ordinary[np.argsort(-corpus.counts[ordinary], kind="stable")[:among]]
    ids = random.choice(commonest, 10, replace=False)
    traded = np.arange(len(corpus.vocabulary))
    traded[ids] = np.roll(ids, 5)
    inside = np.repeat(corpus.paragraphs.half.to_numpy() == "b", np.diff(corpus.paragraph_starts))
    tokens = np.where(inside, traded[corpus.tokens], corpus.tokens)
    return corpus.with_tokens(tokens), {corpus.vocabulary[at] for at in ids}


def then_and_now():
    speeches = helpers.load_corpus("state-of-the-union")
    year = speeches.paragraphs.year
    speeches = speeches.select((year.between(1870, 1909) | (year >= 1990)).to_numpy())
    return with_column(speeches, era=np.where(speeches.paragraphs.year < 1990, "then", "now"))


def parties():
    corpus, axis = economic_sentences()
    everyone = con_less_lab(groups.texts(corpus, by="party", ratings="position"))
    # With the sentence as the unit, in_sds is in SDs of the sentences, as it is with ratings.
    plain = con_less_lab(groups.texts(corpus, by="party", unit="document"), axis)
    ours = con_less_lab(groups.texts(corpus, by="party", ratings=coded_sample(corpus, 1)), axis)
    low, high = (end * ours.in_sds / ours.gap for end in (ours.low, ours.high))
    return (
        "The Conservatives stand to the right of Labour on the economy",
        f"{everyone.in_sds:.2f} SDs, in {len(corpus.paragraphs):,} coded sentences",
        f"{ours.in_sds:.2f} ({low:.2f} to {high:.2f}) with 200 ratings; "
        f"{plain.in_sds:.2f} from the pairs alone",
    )


def traded_words(seed=1):
    random = np.random.default_rng(seed)
    halves = in_random_halves(helpers.load_corpus("wikipedia-2015"), random)
    corpus, traded = with_traded_names(halves, random)
    found = groups.scan(corpus, by="half")
    discovered = set(found.word[found.q < 0.05])
    return (
        "Ten words trade names in a random half of Wikipedia's articles",
        f"Those ten of {len(found):,} differ",
        f"{len(traded & set(found.word[:10]))} are the scan's first ten; "
        f"{len(traded & discovered)} are discoveries, beside {len(discovered - traded)} false ones",
    )


def speeches():
    found = groups.scan(then_and_now(), by="era", unit="president")
    return (
        "Words changed between the speeches of 1870–1909 and those since 1990",
        "Many did",
        f"{np.sum(found.q < 0.05):,} of {len(found):,}, first *{', '.join(found.word[:10])}*",
    )


def rows():
    yield parties()
    yield traded_words()
    yield speeches()


if __name__ == "__main__":
    print_table(["Known", "Standard", "We say"], rows())
