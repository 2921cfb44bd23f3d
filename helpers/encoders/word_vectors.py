"""`vectors`: a transformer as `Vectors`, with each word or phrase encoded alone."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers._base.errors import InputError, require_count
from helpers._base.limits import MAX_ENCODED
from helpers._languages.naming import language_code
from helpers._languages.records import ENGLISH, language_of
from helpers._text.lexicon import as_words
from helpers._vectors.loading import load_vectors
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis, library
from helpers.encoders.encoding import Encoder, Item, open_encoder

_AMONG, _COMMON = 10_000, 2000
_ENCODER_OF_SPACE: dict[str, Encoder] = {}


def vectors(
    encoder: str | os.PathLike[str],
    words: Any = (),
    *,
    language: str | None = None,
    common: int = _COMMON,
) -> Vectors:
    """A model of your words, phrases and pairs, the words of the named axes, and common words.

    `encoder` is a name in the manual's list, "owner/name" on the Hugging Face hub, or a folder.
    The `common` words are the yardstick for SDs and intervals, and where poles are looked for.
    `language` picks them and the named axes: the encoder's own, or else English.

    >>> model = vectors("all-mpnet-base-v2", ["village", "civil society"], common=500)
    >>> model.neighbors("civil society", 1, among=["village", "society"]).word[0]
    'society'
    """
    require_count(common, "common", least=0)
    language = language_code(language or open_encoder(encoder).source.language or ENGLISH.code)
    wanted = [*_flat(words), *axis_words(language)]
    return encoded(encoder, common_words(language, common), wanted, language)


def encoded(encoder: object, common: list[str], words: list[str], language: str | None) -> Vectors:
    """A model of just these words. Only the first list, if there is one, counts as common."""
    opened = encoder if isinstance(encoder, Encoder) else open_encoder(encoder)
    opened.require_language(language)
    every = list(dict.fromkeys(filter(None, (word.strip() for word in [*common, *words]))))
    if not 0 < len(every) <= MAX_ENCODED:
        raise InputError(f"An encoder takes 1 to {MAX_ENCODED:,} words, not {len(every):,}.")
    matrix, method = opened.encode([Item(word) for word in every]), opened.method
    space = f"{method['encoder']}@{method['revision']}"
    model = Vectors.from_matrix(every, matrix, name=opened.name, language=language, space=space)
    _ENCODER_OF_SPACE[space] = opened
    if common:
        model.lexicon.common_rows = np.arange(len(common))
    return model


def encoder_of(model: Vectors) -> Encoder | None:
    """The encoder that made this model, if one did."""
    return _ENCODER_OF_SPACE.get(model.space)


def refuse_encoder(model: Vectors, function: str) -> None:
    if encoder_of(model):
        raise InputError(
            f"{function} looks up every word of the text, and {model.name} holds only those that "
            "it was given. Use a pretrained model, or groups.texts, which encodes whole texts."
        )


def axis_in(encoder: Encoder, axis: Axis) -> Axis:
    """The axis of the same pairs in this encoder."""
    if encoder_of(axis.model) is encoder:
        return axis
    language = axis.model.language
    return axis.rebuilt_in(encoded(encoder, common_words(language, _COMMON), axis.words, language))


def common_words(language: str | None, n: int) -> list[str]:
    """`n` words, evenly spaced among the commonest of the language's pretrained model, if any."""
    name = language_of(language).base_model
    return spaced_words(load_vectors(name), n) if name and n else []


def spaced_words(model: Vectors, n: int) -> list[str]:
    rows = model.common_rows[: max(n, _AMONG)]
    return [model.words[row] for row in rows[:: max(1, len(rows) // n)][:n]]


def axis_words(language: str | None) -> list[str]:
    paths = sorted(library.FOLDER.glob(f"{language}/*.csv"))
    return _flat(pair for path in paths for pair in library.entry(path.stem, language).pairs)


def _flat(words: Any) -> list[str]:
    if isinstance(words, str) or not isinstance(words, Iterable) or hasattr(words, "columns"):
        return as_words(words)
    return [word for item in words for word in as_words(item)]
