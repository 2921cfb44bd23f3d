"""Levels of the intervals over pairs, and of the tests against random axes. See `levels.py`.

A few pairs are drawn from a long list, and the whole list's result is the truth. The drawn pairs
are part of that list, so errors come out too small by √(1 − n / N), and intervals are shortened
by as much before they are judged.
"""

import warnings
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd
from long_lists import GLOVE, HELD_OUT, draw, model, some_words, whole_axis

import helpers
from helpers import checks, compare, documents

HELD_OUT_DATA = "12 long lists in 3 models"
FAR = 200
_WORDS = [
    ("A random word's score", "a score of 0.2 or more", 0.2, {"highest": 0.98}),
    (f"The {FAR} words that truly lie furthest out", "their own scores", 0, {"highest": 0.98}),
    (f"The {FAR} words that came out furthest", "their own scores", 0, {"lowest": 0.85}),
]


def judged(table, column, truth, seen=1.0):
    """For each estimate, whether it is covered, and whether its sign is found."""
    estimates, truth = table[column].to_numpy(), np.asarray(truth)
    below, above = estimates - table.low.to_numpy(), table.high.to_numpy() - estimates
    return pd.DataFrame(
        {
            "covered": (estimates - below * seen <= truth) & (truth <= estimates + above * seen),
            "found": np.where(truth > 0, estimates > below, estimates < -above),
            "margin": (below + above) / 2,
            "truth": truth,
        }
    )


def row(what, data, trials, planted, large, **more):
    every = pd.concat(trials)
    power = every.found[abs(every.truth) >= large].mean()
    level = every.covered.mean()
    row = {"what": what, "data": data, "trials": len(trials), "level": level, "power": power}
    return row | {"planted": planted} | more


def long_enough(lists, n):
    """A draw of most of a list would be judged by little but itself."""
    return [entry for entry in lists if 3 * len(whole_axis(*entry).pairs) >= 5 * n]


def word_scores(n, draws, lists=HELD_OUT, method=None):
    """Rows for random words, for those that truly lie furthest out, and for those that seem to."""
    random, trials = np.random.default_rng(n), ([], [], [])
    for entry in long_enough(lists, n):
        whole = whole_axis(*entry, method)
        others = np.setdiff1d(np.arange(len(whole.model)), whole.own_rows)
        vectors = whole.model.unit(others).astype(np.float32)
        truth = vectors @ whole.vector
        far = np.argpartition(-abs(truth), FAR)[:FAR]
        for _ in range(draws):
            axis, seen = draw(whole, n, random)
            came_out = np.argpartition(-abs(vectors @ axis.vector.astype(np.float32)), FAR)[:FAR]
            at = np.concatenate([random.choice(len(others), FAR), far, came_out])
            table = axis.project([whole.model.words[row] for row in others[at]])
            found = judged(table, "score", truth[at], seen)
            for part, own in enumerate(trials):
                own.append(found[part * FAR : (part + 1) * FAR])
    pairs = f"{n} pairs" + f", `{method}`" * bool(method)
    return [
        row(f"{what}, {pairs}", HELD_OUT_DATA, own, planted, large, **aims)
        for own, (what, planted, large, aims) in zip(trials, _WORDS, strict=True)
    ]


def on_long_lists(what, n, draws, measure, planted, large, lists=HELD_OUT):
    """`measure(whole, random)` gives the table's column, and a function from an axis to it."""
    random, trials = np.random.default_rng(0), []
    for entry in long_enough(lists, n):
        whole = whole_axis(*entry)
        column, result = measure(whole, random)
        truth = result(whole)[column]
        for _ in range(draws):
            axis, seen = draw(whole, n, random)
            trials.append(judged(result(axis), column, truth, seen))
    data = HELD_OUT_DATA if lists is HELD_OUT else f"{len(lists)} long lists"
    return row(f"{what}, {n} pairs", data, trials, planted, large)


def related_words(whole, _):
    words = list(whole.related(300).word)
    return "score", lambda axis: axis.project(words)


def gaps(whole, random):
    words = some_words(whole.model, 100, random)
    return "gap", lambda axis: axis.gaps(list(zip(words[::2], words[1::2], strict=True)))


def centroids(whole, random):
    seeds = some_words(whole.model, 40, random)
    near = whole.model.neighbors(seeds, 5).groupby("query").word
    sums = [helpers.concepts.centroid(whole.model, words, name) for name, words in near]
    return "score", lambda axis: axis.project(sums)


@cache
def speeches():
    return helpers.load_corpus("state-of-the-union")


def paragraphs(*_):
    corpus = speeches().where(year=slice(1960, 1966))
    return "score", lambda axis: documents.scores(corpus, axis, "paragraph", min_words=30)


def unpaired(n, draws):
    random, trials = np.random.default_rng(0), []
    for entry in HELD_OUT:
        whole = whole_axis(*entry, "pooled")
        ends = [list(dict.fromkeys(end)) for end in (whole.first_words, whole.second_words)]
        ends = [[word for word in ends[at] if word not in ends[1 - at]] for at in (0, 1)]
        if min(map(len, ends)) < 2 * n:
            continue
        words = some_words(whole.model, 300, random)
        seen = np.sqrt(np.mean([1 - n / len(end) for end in ends]))
        truth = helpers.axis(whole.model, sides=ends).project(words).score
        for _ in range(draws):
            axis = helpers.axis(whole.model, sides=[random.choice(end, n, False) for end in ends])
            trials.append(judged(axis.project(words), "score", truth, seen))
    what = f"A word's score, `sides=` of {n} and {n}"
    return row(what, "The longer of those lists", trials, "a score of 0.2 or more", 0.2)


def cosines(n, draws):
    random, trials = np.random.default_rng(0), []
    wholes = [whole_axis(*entry) for entry in long_enough(HELD_OUT, n)]
    for at, one in enumerate(wholes):
        for other in (each for each in wholes[:at] if each.model is one.model):
            for _ in range(draws):
                (a, seen_a), (b, seen_b) = draw(one, n, random), draw(other, n, random)
                seen = np.sqrt((seen_a**2 + seen_b**2) / 2)
                trials.append(judged(a.cosine(b), "cosine", [one.vector @ other.vector], seen))
    what = f"The cosine of two axes, {n} pairs each"
    return row(what, "Two of those lists", trials, "a cosine of 0.3 or more", 0.3)


def consensus(n, draws):
    """On the library's lists, whose words the stored encodings have."""
    random, trials = np.random.default_rng(0), []
    english, words = helpers.load_vectors(GLOVE), helpers.load_words("concepts", column="english")
    for _, name in HELD_OUT[:3]:
        whole = helpers.axis(english, name)
        truth = compare.consensus(whole, words)
        for _ in range(draws):
            axis, seen = draw(whole, n, random)
            found = judged(compare.consensus(axis, words), "score", truth.score, seen)
            trials.append(found[~truth.in_pairs])
    far = [each[abs(each.truth) >= 1.5] for each in trials]
    note = f"Words that far out: {pd.concat(far).covered.mean():.0%} covered"
    what = f"`compare.consensus`, {n} pairs"
    return row(what, "3 long lists", trials, "1.5 SDs or more", 1.5, note=note)


def against_random(count):
    """Random words with one of their neighbours: similar pairs that share no contrast."""
    random, vectors = np.random.default_rng(0), helpers.load_vectors("wikipedia-small")
    words = [
        vectors.words[at] for at in random.choice(vectors.common_rows[:8000], 4 * count, False)
    ]
    near = vectors.neighbors(words, n=20, among="common").word.to_numpy().reshape(-1, 20)
    near = [[word for word in each if vectors.counts[vectors.row(word)] >= 10] for each in near]
    pairs = [(word, random.choice(each)) for word, each in zip(words, near, strict=True)]
    axes = [helpers.axis(vectors, pairs[at : at + 4]) for at in range(0, len(pairs), 4)]
    real = [
        draw(whole_axis(*entry), 4, random)[0] for entry in HELD_OUT for _ in range(count // 40)
    ]
    halves = [[helpers.axis(a.model, half) for half in (a.pairs[:2], a.pairs[2:])] for a in real]
    for what, planted, null, effects in (
        ("", "4 pairs of a long list", zip(axes), zip(real)),
        (", two axes", "2 and 2 pairs of one list", pairwise([*axes, axes[0]]), halves),
    ):
        rejects = [
            [
                checks.against_random(*each, draws=39, seed=at).p[0] <= 0.05
                for at, each in enumerate(s)
            ]
            for s in (null, effects)
        ]
        yield {
            "what": f"`checks.against_random`{what}",
            "data": "Random words and their neighbours, in `wikipedia-small`",
            "trials": count,
            "level": 1 - np.mean(rejects[0]),
            "power": np.mean(rejects[1]),
            "planted": planted,
        }


def dealt(what, data, tables, shift, seen):
    """Random parts of a text have its own score, 0. The planted effect moves each by `shift`."""
    table = pd.concat(tables)
    covered = judged(table, "score", np.zeros(len(table)), seen).covered
    row = {"what": f"`documents.scores`, {what}", "data": data, "trials": len(table)}
    power = np.mean(table.low + shift > 0)
    return row | {"level": covered.mean(), "power": power, "planted": f"a shift of {shift} SD"}


def one_pair():
    """It has no interval of its own, so that only the texts vary."""
    return helpers.axis(model(GLOVE), [("community", "society")])


def groups_of_documents(size, draws):
    random, tables = np.random.default_rng(size), []
    corpus = speeches().select(speeches().paragraphs.groupby("document").cumcount() < 8)
    numbers, names = pd.factorize(corpus.paragraphs.document)
    for _ in range(draws):
        corpus.paragraphs["lot"] = (random.permutation(len(names)) // size)[numbers]
        table = documents.scores(corpus, one_pair(), "lot", unit="document")
        tables.append(table[table.units == size])
    seen = np.sqrt(1 - size / len(names))
    return dealt(f"groups of {size}", "Openings of speeches, dealt at random", tables, 1, seen)


def chapters(draws):
    random, tables = np.random.default_rng(0), []
    corpus = speeches().where(year=slice(1920, 1960))
    texts = [[corpus.text(at).lower().split()] for at in range(len(corpus.paragraphs))]
    for _ in range(draws):
        chosen = [texts[at] for at in random.choice(len(texts), 1000, replace=False)]
        labels = {"documents": "b" * 1000, "chapters": np.arange(1000) // 10}
        book = helpers.Corpus.from_sentences(chosen, **labels)
        tables.append(documents.scores(book, one_pair(), "chapter"))
    return dealt("chapters", "Paragraphs of speeches, dealt in tens", tables, 3, 1)


def rows(quick=False):
    draws = 5 if quick else 30
    with warnings.catch_warnings(action="ignore"):
        for n in (2, 3, 5, 10):
            yield from word_scores(n, 2 * draws if n == 2 else draws)
        for method in ("paired", "pca"):
            yield from word_scores(5, draws // 2, method=method)[:2]
        for n in (3, 10):
            yield unpaired(n, draws // 2)
        for n in (3, 10):
            yield on_long_lists(
                "Words related to the axis", n, draws // 2, related_words, "0.2 or more", 0.2
            )
        yield on_long_lists("A centroid's score", 3, draws // 2, centroids, "0.2 or more", 0.2)
        yield on_long_lists("`gaps`", 3, draws // 2, gaps, "3 SDs or more", 3)
        for n in (3, 10):
            yield cosines(n, draws // 5)
            yield consensus(n, draws // 3)
        for n in (3, 10):
            yield on_long_lists(
                "`documents.scores`", n, draws // 3, paragraphs, "2 SDs or more", 2, HELD_OUT[:4]
            )
        for size in (3, 15):
            yield groups_of_documents(size, draws)
        yield chapters(draws // 4)
        yield from against_random(8 * draws)
