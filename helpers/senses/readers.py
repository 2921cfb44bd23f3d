"""The vector of a use, à la carte or from an encoder, and which uses to read."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._base.limits import MAX_ENCODED
from helpers._languages.records import language_of
from helpers._text.corpus import Corpus
from helpers._text.quoting import evenly
from helpers._text.terms import Uses
from helpers._training import alc
from helpers._training.windows import Windows
from helpers._vectors.search import normalised
from helpers._vectors.vectors import Vectors
from helpers.encoders.encoding import CONTEXT, Item, open_encoder
from helpers.encoders.word_vectors import refuse_encoder
from helpers.groups.controls import ordinary_words
from helpers.groups.use_vectors import UseVectors

# The two words on each side are mostly grammar, and would outweigh all the others.
_NARROWEST_WINDOW = 8
_CROWDED_WITHIN = 32  # words on each side
_AVERAGED_USES = 100


class Reader(ABC):
    """Gives each use a vector of length 1, measured from the corpus' average word.

    So the uses of two unrelated words have a cosine of about 0.
    """

    corpus: Corpus
    name: str  # for the caption
    method: dict[str, Any]
    most: int  # the uses of a term that are read to find its senses
    most_compared: int  # the uses from each group that are read to measure a change
    sense_distance: float  # the least mean cosine distance between the uses of separate senses

    @abstractmethod
    def vectors(self, *terms: Uses) -> np.ndarray:
        """A row for each use, also of another text; zeros where no known word stands near."""

    def crowded_by(self, uses: Uses) -> bool:
        """Whether the term's company is most of the text, which leaves nothing to measure from."""
        return False


def reader_of(corpus: Corpus, encoder: object = None, base: Vectors | str | None = None) -> Reader:
    """À la carte, unless an encoder is named or the language has no pretrained word vectors."""
    language = language_of(corpus.language)
    if encoder is not None and base is not None:
        raise InputError("Give an encoder or a base model, not both.")
    if encoder is None and (base is not None or language.base_model):
        return ALaCarte(corpus, alc.base_for(corpus, base))
    return Encoded(corpus, language.use_encoder if encoder is None else encoder)


class ALaCarte(Reader):
    most, most_compared, sense_distance = 10_000, 2_500, 1.0

    def __init__(self, corpus: Corpus, base: Vectors) -> None:
        refuse_encoder(base, "base=")
        self.corpus, self.base, self.name = corpus, base, f"{corpus.name} (alc on {base.name})"
        self.method = {"corpus": corpus.name, "base": base.name, "window": alc.WINDOW}

    @cached_property
    def _map(self) -> UseVectors:
        fitted = UseVectors.of(self.corpus, self.base, alc.WINDOW, [])
        return replace(fitted, narrowest=_NARROWEST_WINDOW)

    def vectors(self, *terms: Uses) -> np.ndarray:
        source, text = self._map, terms[0].corpus
        if text is not self.corpus:
            ids = map(self.corpus.find, text.vocabulary)
            places = np.array([0 if at is None else source.place_of_id[at] for at in ids])
            source = replace(source, corpus=text, place_of_id=places)
        rows = np.zeros((sum(map(len, terms)), source.words.shape[1]))
        for numbers, vectors in source.each(terms):
            rows[numbers] = vectors
        return rows

    def crowded_by(self, uses: Uses) -> bool:
        ends, starts = uses.starts + uses.lengths, self.corpus.paragraph_starts
        windows = Windows.around(uses.starts, ends, starts, _CROWDED_WITHIN)
        lows, highs = windows.lows[0], windows.highs[0]
        return 2 * np.sum(highs - np.maximum(lows, np.r_[0, highs[:-1]])) > len(self.corpus.tokens)


class Encoded(Reader):
    most, most_compared, sense_distance = 800, 100, 2 / 3

    def __init__(self, corpus: Corpus, encoder: object) -> None:
        self.corpus, self.encoder = corpus, open_encoder(encoder, for_uses=True)
        self.encoder.require_language(corpus.language)
        self.name = f"{corpus.name} (read by {self.encoder.name})"
        self.method = {"corpus": corpus.name, **self.encoder.method, "context": CONTEXT}

    def vectors(self, *terms: Uses) -> np.ndarray:
        return normalised(self._encoded(*terms) - self._average)

    def _encoded(self, *terms: Uses) -> np.ndarray:
        items = [item for uses in terms for item in items_of(uses)]
        return normalised(self.encoder.encode(items).astype(float))

    @cached_property
    def _average(self) -> np.ndarray:
        uses = ordinary_uses(self.corpus, np.arange(len(self.corpus.tokens)), _AVERAGED_USES)
        return self._encoded(uses).mean(axis=0)


def ordinary_uses(corpus: Corpus, places: np.ndarray, most: int) -> Uses:
    """Some words other than stop words, from all through these places."""
    places = evenly(places, 20 * most)
    ids = corpus.tokens[places]
    places = places[ordinary_words(corpus, np.unique(ids))[ids]]
    if len(set(corpus.tokens[places])) < 2:
        raise InputError(f"{corpus.name} has too few different words. Add text.")
    places = evenly(places, most)
    return Uses(corpus, "ordinary words", places, np.ones_like(places), places)


def items_of(uses: Uses) -> list[Item]:
    """The uses as printed, each with what stands near it in its paragraph."""
    if len(uses) > MAX_ENCODED:
        raise InputError(
            f"{len(uses):,} uses are too many to encode: the limit is {MAX_ENCODED:,}. "
            "Take a part of the text with corpus.where or corpus.select."
        )
    paragraphs, firsts, lasts = uses.spans()
    texts = map(uses.corpus.text, paragraphs)
    return [
        Item.use(text[:first], text[first:last], text[last:])
        for text, first, last in zip(texts, firsts.tolist(), lasts.tolist(), strict=True)
    ]


def in_turns(units: np.ndarray, most: int) -> np.ndarray:
    """The ascending numbers of `most` uses. The units take turns to give a random one.

    >>> units = np.array([0, 0, 0, 0, 1, 2, 2])
    >>> units[in_turns(units, 5)]
    array([0, 0, 1, 2, 2])
    """
    shuffled = np.random.default_rng(0).permutation(len(units))
    turns = pd.Series(shuffled).groupby(units[shuffled]).cumcount()
    return np.sort(shuffled[np.argsort(turns.to_numpy(), kind="stable")[:most]])
