"""Models that differ in one setting, and their quality and stability over window and size."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from gensim.test.utils import datapath

from helpers import evaluation
from helpers._base.errors import InputError, require_count, unknown_name
from helpers._text.corpus import Corpus
from helpers._text.loading import load_corpus
from helpers._training.halves import agreement, nouns, scored_words
from helpers._training.parallel import in_parallel
from helpers._training.sample import MIN_COUNT
from helpers._training.trainer import MODELS_AT_ONCE, train, train_each
from helpers._vectors.trained import TrainedVectors
from helpers.results import Table, result_table

__all__ = ["ANALOGIES", "SIMLEX", "WORDSIM", "excerpt", "vary", "window_and_size"]

# These come with gensim.
WORDSIM, SIMLEX = datapath("wordsim353.tsv"), datapath("simlex999.txt")
ANALOGIES = datapath("questions-words.txt")
_RATINGS = {"related (WordSim-353)": WORDSIM, "alike (SimLex-999)": SIMLEX}
_METHODS = ["alc", "ppmi-svd", "word2vec"]
_SETTINGS = ["seed", "window", "min_count", "dimensions", "epochs", "cbow", "runs"]


def excerpt(corpus: Corpus, words: int) -> Corpus:
    """Random paragraphs with about this many words. A larger excerpt contains every smaller one."""
    require_count(words, "words")
    if words > len(corpus.tokens):
        raise InputError(f"{corpus.name} has only {len(corpus.tokens):,} words. Ask for fewer.")
    order = np.random.default_rng(0).permutation(len(corpus.paragraphs))
    enough = np.searchsorted(np.cumsum(np.diff(corpus.paragraph_starts)[order]), words) + 1
    return corpus.select(np.sort(order[:enough]), f"{words:,} words of {corpus.name}")


def vary(
    corpus: Corpus, setting: str, values: Iterable[Any], method: str = "alc", **settings: Any
) -> list[TrainedVectors]:
    """A model for each value of one setting of `train`, such as "seed" or "window"."""
    if setting not in _SETTINGS:
        raise unknown_name("setting", setting, _SETTINGS)
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"Give the values of {setting} as a list, such as [1, 2], not {values!r}.")
    usual = settings | {"method": method}
    named = ({setting: value, "name": f"{method}, {setting} {value}"} for value in values)
    return train_each([(corpus, usual | own) for own in named])


def window_and_size(
    corpus: Corpus | None = None,
    sizes: tuple[int, ...] = (250_000, 500_000, 1_000_000, 3_000_000),
    windows: tuple[int, ...] = (2, 5, 10, 20),
    usual: tuple[int, int] = (1_000_000, 5),
) -> Table:
    """Vary the size, then the window, from the `usual` size and window; Wikipedia by default.

    Each point trains two models on separate texts. All points are judged on the same words,
    those that the smallest texts have, or else a larger text would face a harder test.
    """
    corpus = corpus or load_corpus("wikipedia-2015")
    points = [("size", size, usual[1]) for size in sizes]
    points += [("window", usual[0], window) for window in windows]
    halves = {size: excerpt(corpus, 2 * size).halves() for size in {point[1] for point in points}}
    smallest = halves[min(halves)]
    frequent = np.minimum(*(half.counts for half in smallest)) >= MIN_COUNT
    vocabulary = [corpus.vocabulary[i] for i in np.flatnonzero(frequent)]
    scored = scored_words(smallest, nouns(corpus))

    def measures(method: str, size: int, window: int) -> Iterator[dict[str, Any]]:
        # An excerpt cuts some articles down to a heading, which would pass for a copy.
        models = [train(half, method, window=window, keep_copies=True) for half in halves[size]]
        for measure, file in _RATINGS.items():
            rated = [evaluation.similarity(m[m.known(vocabulary)], file) for m in models]
            rho, low, high, n = np.mean([r[["rho", "low", "high", "asked"]] for r in rated], (0, 1))
            yield {"measure": measure, "value": rho, "low": low, "high": high, "n": round(n)}
        r = agreement(*(model.matrix[model.rows(scored)] for model in models))
        yield {"measure": "stable (two texts agree)", "value": r, "n": len(scored)}

    # The longest first, so that no core is left with one of them at the end.
    jobs = sorted({(method, *point[1:]) for point in points for method in _METHODS}, key=_work)
    found = in_parallel(lambda job: list(measures(*job)), jobs, MODELS_AT_ONCE, "Sizes and windows")
    measured = dict(zip(jobs, found, strict=True))
    rows = [
        {"varied": varied, "method": method, "size": size, "window": window, **row}
        for varied, size, window in points
        for method in _METHODS
        for row in measured[method, size, window]
    ]
    model, note = f"trained on excerpts of {corpus.name}", "Each point is the mean of two models."
    return result_table(rows, model, [note], over=["the rated pairs"])


def _work(job: tuple[str, int, int]) -> tuple[bool, int]:
    method, size, window = job
    return method != "word2vec", -size * window
