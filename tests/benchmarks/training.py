"""The time and memory of training, beside gensim and beside the last release.

python tests/benchmarks/training.py [fits] [alc] [book]

`fits` and `alc`, the default, take about two minutes together. `fits` needs an idle machine.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
from gensim.models import FastText, Word2Vec
from measuring import RELEASED, print_table, released_checkout, report, run_task, timed

import helpers
from helpers import train  # imported before the clock starts, as gensim is

FITS, LARGE = 6, 10_000_000


def fits():
    """Six fits of one book: as runs, and as a model with five replicates."""
    book = helpers.load_corpus("toennies-1887")
    sentences, rows = list(book.sentences), []
    for method, peer, epochs in (("word2vec", Word2Vec, 4), ("fasttext", FastText, 2)):
        settings = {"window": 10, "epochs": epochs}
        options = settings | {"sg": 1, "workers": 1}
        if peer is FastText:  # as many buckets as ours, or gensim would spend its time on them
            options["bucket"] = 30 * int((book.counts >= 5).sum())
        theirs, _ = timed(
            lambda p=peer, o=options: [p(sentences, seed=s, **o) for s in range(FITS)]
        )
        for name, count in (("runs", FITS), ("replicates", FITS - 1)):
            given = settings | {name: count}
            ours, _ = timed(lambda m=method, given=given: train(book, m, **given))
            figures = [f"{ours:.1f} s", f"{theirs:.1f} s", f"{theirs / ours:.2f}×"]
            rows.append([f"{method}, {name}={count}", *figures])
    print_table([f"On {os.cpu_count()} cores", "Ours", "gensim, one by one", "Ratio"], rows)


def large_text():
    """In a process of its own. The Wikipedia sample is repeated up to ten million words."""
    sample, base = helpers.load_corpus("wikipedia-2015"), helpers.load_vectors("glove-common-crawl")
    order = np.tile(np.arange(len(sample.paragraphs)), 2)
    enough = np.searchsorted(np.cumsum(np.diff(sample.paragraph_starts)[order]), LARGE)
    corpus = sample.select(order[: enough + 1])
    start = time.process_time()
    seconds, _ = timed(lambda: helpers.train(corpus, base=base, replicates=20))
    report(seconds=seconds, cpu=time.process_time() - start, at=helpers.__file__)


def alc():
    with tempfile.TemporaryDirectory() as folder:
        with mock.patch.dict(os.environ, PYTHONPATH=str(released_checkout(Path(folder, "last")))):
            theirs = run_task(__file__, "large_text")
        ours = run_task(__file__, "large_text")
    assert ours["at"] != theirs["at"], "both runs imported the same package"
    rows = [
        [name, f"{run['cpu']:.0f} s", f"{run['seconds']:.0f} s", f"{run['peak'] / 1e6:,.0f} MB"]
        for name, run in ((RELEASED, theirs), ("Today", ours))
    ]
    print_table(["alc, 20 replicates, 10 million words", "CPU", "Wait", "Peak"], rows)
    print(f"{theirs['cpu'] / ours['cpu']:.2f}× by CPU time")


def book():
    text, base = helpers.load_corpus("toennies-1887"), helpers.load_vectors("de-core-news-lg")
    ours, _ = timed(lambda: helpers.train(text, base=base, replicates=50))
    best = {"sg": 1, "window": 20, "epochs": 10, "workers": os.cpu_count()}
    theirs, _ = timed(lambda: Word2Vec(list(text.sentences), **best))
    print(f"alc with 50 replicates: {ours:.1f} s. One word2vec fit on all cores: {theirs:.1f} s.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (fits, alc, book, large_text)}
    for name in sys.argv[1:] or ["fits", "alc"]:
        parts[name]()
