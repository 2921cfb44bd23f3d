"""Split-half reliability of the default method against the best-tuned gensim word2vec.

python tests/benchmarks/reliability.py [books] [methods]

Both take about 12 minutes.
"""

import itertools
import sys

from gensim.models import Word2Vec

import helpers
from helpers._training import METHODS
from helpers._training.halves import agreement, nouns, scored_words
from helpers.reliability import split_half

REQUIRED = ["toennies", "natorp", "dilthey"]
TUNED_ON = [*REQUIRED, "austen", "hardy"]


def books():
    found = {"toennies": helpers.load_corpus("toennies-1887")}
    for collection in map(helpers.load_corpus, ["toennies-contemporaries", "novels"]):
        for document in collection.paragraphs.document.unique():
            author = document.partition("_")[0]
            found[author] = collection.select(collection.paragraphs.document == document, author)
    del found["kant"]  # an essay of 15 paragraphs
    return found


def best_word2vec(book):
    halves = book.halves()
    words = scored_words(halves, nouns(book))
    texts = [list(half.sentences) for half in halves]
    results = {}
    for window, epochs in itertools.product([5, 10, 20], repeat=2):
        models = [Word2Vec(text, sg=1, window=window, epochs=epochs, workers=1) for text in texts]
        results[window, epochs] = agreement(*(model.wv[words] for model in models))
    return max(results.items(), key=lambda item: item[1])


def shuffled_r(book, method):
    return split_half(book, method, shuffled=True).r[0]


def against_word2vec():
    print("book       tuned on  nouns  word2vec (window, epochs)    alc  ratio  shuffled")
    for name, book in books().items():
        settings, baseline = best_word2vec(book)
        ours = split_half(book).iloc[0]
        print(
            f"{name:10} {name in TUNED_ON!s:8} {ours.nouns:6} {baseline:9.3f} {settings!s:16}"
            f" {ours.r:6.3f} {ours.r / baseline:6.2f} {shuffled_r(book, 'alc'):9.3f}",
            flush=True,
        )


def every_method():
    print("method    ", *REQUIRED, "shuffled toennies")
    found = books()
    for method in METHODS:
        figures = [split_half(found[name], method).r[0] for name in REQUIRED]
        figures.append(shuffled_r(found["toennies"], method))
        print(f"{method:10}", *(f"{r:7.3f}" for r in figures), flush=True)


if __name__ == "__main__":
    parts = {"books": against_word2vec, "methods": every_method}
    for part in sys.argv[1:] or parts:
        parts[part]()
