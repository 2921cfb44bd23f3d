"""Levels of the intervals over text, and of `compare.moved`, where there is nothing to find.

python tests/benchmarks/levels_training.py

Two models are trained on two random samples of one text. An interval covers if their estimates
differ by less than the two half-widths, joined as independent errors are. Axes have one pair each,
so that the intervals are over text alone. The estimators were chosen on Tönnies, Austen, articles
of Wikipedia and speeches after 1930; none of those is used here.
"""

import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

import helpers
from helpers import compare
from helpers.axes.angles import plus_text
from helpers.axes.intervals import Uncertainty

BOOKS = "random halves of {}"
SPEECHES = "6 speeches against 6, all of 1850–1900"
TWEETS = "two samples of 5,000 tweets"
AXES, MOST_WORDS, TRADED = 8, 300, 10
SCORE = "A word's score, over text"
FROM_SCRATCH = {"ppmi-svd": {}, "word2vec": {"window": 5, "epochs": 15}}
ANOTHER_WORD = "another word in its place"


def halves(corpus, seed, size=None):
    order = np.random.default_rng(seed).permutation(len(corpus.paragraphs))[:size]
    return [corpus.select(np.sort(order[start::2]), f"sample {start}") for start in (0, 1)]


def six_against_six(corpus, seed):
    documents = corpus.paragraphs.document
    drawn = np.random.default_rng(seed).permutation(documents.unique().tolist())
    return [corpus.select(documents.isin(drawn[at : at + 6]), f"six {at}") for at in (0, 6)]


def book(collection, author):
    corpus = helpers.load_corpus(collection)
    return corpus.select(corpus.paragraphs.document.str.startswith(author), author)


def trained(texts, least=5, replicates=20, **settings):
    """Two models, and the common words that have replicates in both, the most frequent first."""
    ids = np.flatnonzero(np.minimum(*(text.counts for text in texts)) >= least)
    wanted = [texts[0].vocabulary[at] for at in ids]
    models = [
        helpers.train(t, replicates=replicates, replicate_words=wanted, **settings) for t in texts
    ]
    held = [{model.words[row] for row in model.replicates.rows} for model in models]
    both = {word for word in held[0] & held[1] if len(word) > 1}
    return models, [word for word in compare.shared_words(*models) if word in both]


def as_released(model):
    """The model from a compact file without effective units, as the shipped ones are."""
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model.npz"), compact=True)
        with np.load(path) as archive:
            older = {name: archive[name] for name in archive if name != "replicate_units"}
        np.savez(path, **older)
        return helpers.load_vectors(path)


def covered(tables, column):
    """For each line, whether the two agree; and whether the first differs from another line."""
    values = [table[column].to_numpy() for table in tables]
    below = [value - table.low.to_numpy() for value, table in zip(values, tables, strict=True)]
    above = [table.high.to_numpy() - value for value, table in zip(values, tables, strict=True)]

    def agree(shift):
        value, down, up = (np.roll(each[1], shift) for each in (values, below, above))
        gap = values[0] - value
        return (gap <= np.hypot(below[0], up)) & (-gap <= np.hypot(above[0], down))

    return agree(0), ~agree(1)


def cosines_over_text(axis, others):
    """`cosine` gives one pair no interval, so this is its part over text alone."""
    found = [(axis.vector @ o.vector, plus_text(Uncertainty(), axis, o)) for o in others]
    return pd.DataFrame([{"cosine": cosine, **each.bounds(cosine)} for cosine, each in found])


def intervals(models, words, random, base=None):
    """Yields what was tried, with `covered` for it."""
    poles = random.choice(words[:100], (AXES, 2), replace=False).tolist()
    others = [word for word in words if not any(word in pair for pair in poles)]
    axes = [[helpers.axis(model, [pair]) for pair in poles] for model in models]
    for at, pair in enumerate(poles):
        asked = random.permutation(others)[:MOST_WORDS].tolist()
        own = [both[at] for both in axes]
        yield SCORE, covered([a.project(asked) for a in own], "score")
        pairs = list(zip(asked[::2], asked[1::2], strict=False))
        yield "`gaps`, over text", covered([axis.gaps(pairs) for axis in own], "gap")
        yield "`compare.scores`, over text", covered(compare.scores(*own, asked), "score")
        if base is not None and len(base.known(pair)) == 2:
            table = compare.on_fixed_axis(helpers.axis(base, [pair]), models, asked)
            parts = [part for _, part in table.groupby("model")]
            yield "`compare.on_fixed_axis`, over text", covered(parts, "score")
        if at:
            cosines = [cosines_over_text(both[at], both[:at]) for both in axes]
            yield "The cosine of two axes, over text", covered(cosines, "cosine")
        near = [m.neighbors(pair[0], len(asked), asked).sort_values("word") for m in models]
        level, power = covered(near, "similarity")
        yield "The similarity of two words", (level, power)
        nearest = near[0].index < 10
        yield "The same, for the ten nearest neighbours", (level[nearest], power[nearest])


def scores(models, words, random):
    poles = random.choice(words[:100], (AXES, 2), replace=False).tolist()
    for pair in poles:
        asked = random.permutation([word for word in words if word not in pair])[:MOST_WORDS]
        tables = [helpers.axis(model, [pair]).project(asked.tolist()) for model in models]
        yield covered(tables, "score")


def traded(model, words):
    """The model with the names of these words in reverse, as if the text had swapped them."""
    new_names = dict(zip(words, words[::-1], strict=True))
    names = [new_names.get(word, word) for word in model.words]
    plain = helpers.Vectors.from_matrix(names, model.matrix, name="traded", space=model.space)
    plain.counts, plain.replicates = model.counts, model.replicates
    return plain


def moves(models, words, random, base, floors):
    """`floors` holds, for each name, the `halves=` to give."""
    frequent = [word for word in compare.shared_words(*models, min_count=20) if word in words]
    swapped = random.choice(frequent, TRADED, replace=False).tolist()
    changed = traded(models[1], swapped)
    pairs = random.choice(base.known(words[:100]), (4, 3, 2), replace=False).tolist()
    for axis in [None, *(helpers.axis(base, each) for each in pairs)]:
        for name, given in floors.items():
            found = compare.moved(models[0], changed, axis, halves=given).word
            nothing = compare.moved(*models, axis, halves=given).empty
            what = f"`compare.moved` {'on an axis' if axis else 'by distance'}{name}"
            yield what, ([nothing], np.isin(swapped, found))


def trials(quick):
    """Yields the data, what was tried, and its outcomes."""
    random = np.random.default_rng(0)
    german, english = map(helpers.load_vectors, ["de-core-news-lg", "glove-common-crawl"])
    books = [(book("toennies-contemporaries", "natorp"), german)]
    if not quick:
        books += [(book("toennies-contemporaries", name), german) for name in ("simmel", "dilthey")]
        books += [(book("novels", name), english) for name in ("hardy", "gaskell")]
    data = BOOKS.format("Natorp" if quick else "five books")
    for text, base in books:
        for seed in range(1 if quick else 4):
            texts = halves(text, seed)
            models, words = trained(texts, least=20 if seed else 5)
            floors = {"": None, ", with `halves=`": list(map(helpers.train, texts[0].halves()))}
            for result in moves(models, words, random, base, floors):
                yield data, *result
            if seed == 0:
                for result in intervals(models, words, random, base):
                    yield data, *result
                for outcome in scores(list(map(as_released, models)), words, random):
                    yield data, f"{SCORE}, in a file of the first release", outcome

    speeches = helpers.load_corpus("state-of-the-union").where(year=slice(1850, 1900))
    samples = [(SPEECHES, six_against_six(speeches, seed)) for seed in range(1 if quick else 6)]
    if not quick:
        samples.append((TWEETS, halves(helpers.load_corpus("tweets"), 0, 10_000)))
    for data, texts in samples:
        models, words = trained(texts)
        for outcome in scores(models, words, random):
            yield data, SCORE, outcome
        if data == SPEECHES:
            for result in moves(models, words, random, english, {"": None}):
                yield data, *result

    for method, settings in {} if quick else FROM_SCRATCH.items():
        models, words = trained(halves(books[3][0], 0), method=method, replicates=6, **settings)
        for outcome in scores(models, words, random):
            yield "random halves of Hardy", f"{SCORE}, with `{method}`", outcome


def rows(quick=False):
    outcomes = defaultdict(list)
    for data, what, outcome in trials(quick):
        outcomes[what, data].append(outcome)
    for (what, data), each in outcomes.items():
        level, power = map(np.concatenate, zip(*each, strict=True))
        planted = f"{TRADED} words trade names" if "moved" in what else ANOTHER_WORD
        row = {"what": what, "data": data, "trials": len(level), "planted": planted}
        if data == SPEECHES:
            row["note"] = "A word rests on six units at most"
        elif "moved" in what:
            row["note"] = "A trial is a whole list, which must be empty"
        yield row | {"level": float(level.mean()), "power": float(power.mean())}


if __name__ == "__main__":
    for row in rows():
        print("{what}; {data}: {trials} trials, level {level:.3f}, power {power:.2f}".format(**row))
