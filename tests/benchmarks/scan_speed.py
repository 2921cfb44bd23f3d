"""A scan of 5,000 words in two groups, beside gensim's word2vec for both with their alignment.

python tests/benchmarks/scan_speed.py [--skip-gram] [CORPUS ...]

The groups are random halves of the documents. Both sides start from the same tokens, with the
pretrained model on disk. gensim has its defaults (CBOW, 100 dimensions, 5 epochs), which are its
quickest usual settings; --skip-gram gives it those of `helpers.train`.
Times are CPU seconds.
"""

import sys
import time

import numpy as np
from gensim.models import Word2Vec
from known_texts import in_random_halves
from measuring import print_table
from scipy.linalg import orthogonal_procrustes

import helpers
from helpers import groups

SETTINGS = {"sg": 1, "window": 10} if "--skip-gram" in sys.argv else {}


def with_gensim(texts):
    first, second = (Word2Vec(sentences, workers=1, **SETTINGS).wv for sentences in texts)
    words = [word for word in first.index_to_key if word in second][:5000]
    one, other = (np.array([wv.get_vector(w, norm=True) for w in words]) for wv in (first, second))
    return np.argsort(np.vecdot(one @ orthogonal_procrustes(one, other)[0], other))


def row(name):
    corpus = in_random_halves(helpers.load_corpus(name), np.random.default_rng(2))
    texts = [list(corpus.where(half=half).sentences) for half in "ab"]
    scan = groups.scan  # imported before the clock starts
    start = time.process_time()
    found = scan(corpus, by="half", unit="document")
    middle = time.process_time()
    with_gensim(texts)
    ours, theirs = middle - start, time.process_time() - middle
    sizes = [f"{len(corpus.tokens):,}", f"{len(found):,}", str(np.sum(found.q < 0.05))]
    return [name, *sizes, f"{ours:.1f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}"]


if __name__ == "__main__":
    header = ["Corpus", "Words", "Scanned", "Discoveries", "Scan", "gensim", "Times as fast"]
    names = [name for name in sys.argv[1:] if name != "--skip-gram"]
    print_table(header, map(row, names or ["wikipedia-2015", "state-of-the-union"]))
