"""Split-half reliability: whether two halves of a text put the same words at the same ends."""

from typing import Any

import numpy as np

from helpers._base.errors import InputError
from helpers._text.corpus import Corpus, require_corpus
from helpers._training.halves import agreement, nouns, scored_words
from helpers._training.resampling import without_copies
from helpers._training.trainer import train_each
from helpers._vectors.trained import TrainedVectors
from helpers.results import Table, result_table

__all__ = ["split_half", "train_halves"]


def train_halves(corpus: Corpus, method: str = "alc", **settings: Any) -> list[TrainedVectors]:
    """A model of each half of the text. `settings` go to `train`."""
    return train_each(
        [
            (half, {"name": f"{method}, half {number}", "method": method} | settings)
            for number, half in enumerate(_once(corpus).halves(), 1)
        ]
    )


def split_half(
    corpus: Corpus,
    method: str = "alc",
    *,
    shuffled: bool = False,
    models: list[TrainedVectors] | None = None,
    **settings: Any,
) -> Table:
    """Train on each half, and correlate the nouns' scores on 200 axes between random nouns.

    An r of 1 means that the halves agree, and 0 that all is chance. `shuffled` is the control:
    the words in a random order, which should give 0. `settings` go to `train`. Give the `models`
    from `train_halves`, if you have them, to spare the training.
    """
    corpus = _once(corpus)
    allowed = nouns(corpus)
    if shuffled:
        corpus = corpus.with_tokens(np.random.default_rng(0).permutation(corpus.tokens))
    halves = corpus.halves()
    words = scored_words(halves, allowed)
    models = models or train_halves(corpus, method, **settings)
    sources = [getattr(model, "provenance", {}).get("checksum") for model in models]
    if sources != [half.checksum for half in halves]:
        raise InputError(f"models= takes the two models that train_halves makes of {corpus.name}.")
    method = models[0].provenance["method"]
    words = models[0].known(models[1].known(words))
    r = agreement(*(model.matrix[model.rows(words)] for model in models))
    note = "Mean Pearson r between two halves of the text, over 200 random axes."
    meanings = {"nouns": "the nouns that were scored", "r": "1 if the halves agree, 0 by chance"}
    row = {"method": method, "nouns": len(words), "r": r}
    return result_table([row], corpus.name + ", shuffled" * shuffled, [note], meanings=meanings)


def _once(corpus: Corpus) -> Corpus:
    """A copy in each half would pass for agreement."""
    require_corpus(corpus)
    return without_copies(corpus)[0]
