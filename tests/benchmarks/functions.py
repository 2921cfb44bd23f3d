"""The time of every public function, on a small input and on a large one, the slowest first.

    python tests/benchmarks/functions.py

Each is called once, with the models open, so a figure includes what a first call sets up.
training.py times word2vec and fastText, and people.py the transformers.
"""

import os
import tempfile
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
from measuring import print_table, timed

import helpers
from helpers import (
    arithmetic,
    associations,
    charts,
    checks,
    compare,
    concepts,
    count_tables,
    documents,
    evaluation,
    groups,
    maps,
    passages,
    ratings,
    reliability,
    senses,
    sweeps,
    validation,
)

CALLS = {
    "axis": lambda x: helpers.axis(x.model, x.pairs),
    "neighbors, 100 queries": lambda x: x.model.neighbors(x.words[:100]),
    "Axis.project, listed words": lambda x: x.axis.project(x.words),
    "Axis.project, all words": lambda x: x.axis.project(),
    "Axis.poles": lambda x: x.axis.poles(),
    "Axis.middle": lambda x: x.axis.middle(),
    "Axis.gaps": lambda x: x.axis.gaps(x.pairs),
    "Axis.cosine": lambda x: x.axis.cosine(x.other),
    "checks.summary": lambda x: checks.summary(x.axis),
    "checks.methods": lambda x: checks.methods(x.axis),
    "checks.against_random, two axes": lambda x: checks.against_random(x.axis, x.other),
    "checks.grid": lambda x: checks.grid([x.axis, x.other], x.words),
    "validation.correlation": lambda x: validation.correlation(x.axis, x.ratings),
    "concepts.more_like": lambda x: concepts.more_like(x.model, x.words[:20]),
    "concepts.suggest_pairs": lambda x: concepts.suggest_pairs(x.model, x.pairs[0]),
    "concepts.merge_lemmas": lambda x: concepts.merge_lemmas(x.model),
    "associations.weat": lambda x: associations.weat(
        x.model, *np.split(np.array(x.words[:100]), 4)
    ),
    "associations.relative_norm_distance": lambda x: associations.relative_norm_distance(
        x.model, x.words, *x.pairs[0]
    ),
    "arithmetic.analogies": lambda x: arithmetic.analogies(
        x.model, np.reshape(x.words[:90], (30, 3))
    ),
    "arithmetic.distances": lambda x: arithmetic.distances(x.model, x.words[0], x.words[1:]),
    "maps.layout, pca": lambda x: maps.layout(x.model, x.words, "pca"),
    "maps.layout, mds": lambda x: maps.layout(x.model, x.words, "mds"),
    "maps.layout, tsne": lambda x: maps.layout(x.model, x.words, "tsne"),
    "maps.clusters": lambda x: maps.clusters(x.model, x.words),
    "evaluation.similarity": lambda x: evaluation.similarity(x.model, sweeps.WORDSIM),
    "evaluation.analogies": lambda x: evaluation.analogies(x.model, sweeps.ANALOGIES),
    "compare.neighbor_overlap": lambda x: compare.neighbor_overlap(x.model, x.twitter, x.shared),
    "compare.alignment": lambda x: compare.alignment(x.model, x.twitter),
    "compare.scores": lambda x: compare.scores(x.axis, helpers.axis(x.twitter, "gender")),
    "train, alc": lambda x: vars(x).update(trained=helpers.train(x.corpus)),
    "train, alc with 20 replicates": lambda x: vars(x).update(
        trained=helpers.train(x.corpus, replicates=20)
    ),
    "train, ppmi-svd": lambda x: helpers.train(x.corpus, "ppmi-svd"),
    "train, glove": lambda x: helpers.train(x.corpus, "glove"),
    "save": lambda x: x.trained.save(x.folder / "model.npz"),
    "load_vectors, saved model": lambda x: helpers.load_vectors(x.folder / "model.npz"),
    "export": lambda x: x.trained.export(x.folder / "model.txt"),
    "compare.moved": lambda x: compare.moved(x.trained, x.twitter),
    "reliability.split_half": lambda x: reliability.split_half(x.corpus),
    "documents.scores": lambda x: documents.scores(x.corpus, x.axis, by="paragraph"),
    "passages.in_context": lambda x: passages.in_context(x.corpus, "house"),
    "passages.at_ends": lambda x: passages.at_ends(x.corpus, x.axis),
    "groups.usage and test": lambda x: groups.usage(x.corpus, "house").test(),
    "groups.usage, a phrase and a star": lambda x: vars(x).update(
        usage=groups.usage(x.corpus, ["the house", "hous*"], unit="chapter")
    ),
    "Usage.regress": lambda x: x.usage.regress("group + year"),
    "Usage.regress on an axis": lambda x: x.usage.regress("group + year", x.axis),
    "Usage.trend": lambda x: x.usage.trend(x.axis, over="year"),
    "Usage.influence": lambda x: x.usage.influence(x.axis),
    "Usage.typical": lambda x: x.usage.typical("hous*"),
    "Usage.robustness": lambda x: x.usage.robustness(x.axis),
    "groups.texts and regress": lambda x: groups.texts(x.corpus, unit="chapter").regress(
        "group + year", x.axis
    ),
    "groups.scan": lambda x: groups.scan(x.corpus, unit="chapter"),
    "senses.find": lambda x: senses.find(x.corpus, "house", n=2).summary(),
    "senses.change": lambda x: senses.change(x.corpus, ["house", "old"], unit="chapter"),
    "ratings.sheet, of texts": lambda x: ratings.sheet(x.corpus, 200),
    "train, alc with terms": lambda x: helpers.train(x.corpus, terms=["hous*"]),
    "ratings.sheet": lambda x: ratings.sheet(x.axis),
    "axis with ratings, and agreement": lambda x: ratings.agreement(
        helpers.axis(x.model, x.pairs, ratings=x.ratings)
    ),
    "compare.consensus": lambda x: compare.consensus(x.axis, x.shared, [x.twitter]),
    "count_tables.word_context": lambda x: count_tables.word_context(x.corpus, "house", "old"),
    "charts.along": lambda x: charts.along(x.axis.project(x.words)).to_dict(),
    "charts.two_axes": lambda x: charts.two_axes(
        x.axis.project(x.words), x.other.project(x.words)
    ).to_dict(),
    "charts.distribution": lambda x: charts.distribution(x.axis.project()),
}


def inputs(model_name, size, corpus, axis_name, folder):
    model, twitter = helpers.load_vectors(model_name), helpers.load_vectors("twitter-small")
    words = [model.words[row] for row in model.common_rows[200 : 200 + size]]
    axis = helpers.axis(model, axis_name)
    corpus.paragraphs["year"] = 1800 + corpus.paragraphs.chapter.cat.codes  # made up
    return SimpleNamespace(
        model=model,
        twitter=twitter,
        words=words,
        shared=twitter.known(words),
        axis=axis,
        other=helpers.axis(model, "valence"),
        pairs=axis.pairs,
        ratings=pd.DataFrame({"word": words, "rating": range(size)}),
        corpus=corpus,
        folder=Path(folder),
    )


def main():
    os.environ["TQDM_DISABLE"] = "1"
    warnings.simplefilter("ignore")
    novels = helpers.load_corpus("novels")
    with tempfile.TemporaryDirectory() as folder:
        sizes = [
            inputs("wikipedia-small", 100, sweeps.excerpt(novels, 150_000), "gender", folder),
            inputs("glove-common-crawl", 1000, novels, "affluence", folder),
        ]
        seconds = [[timed(lambda: call(x))[0] for call in CALLS.values()] for x in sizes]  # noqa: B023
    rows = sorted(zip(CALLS, *seconds, strict=True), key=lambda row: -row[2])
    print_table(["Call", "Small", "Large"], [[n, f"{a:.2f} s", f"{b:.2f} s"] for n, a, b in rows])


if __name__ == "__main__":
    main()
