"""The models that the explorer offers, each with its text and with code that names it."""

import os
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from helpers import catalog
from helpers._apps.explorer.code import quoted, variable_of
from helpers._apps.explorer.view import Source
from helpers._languages.foreign import foreign_language
from helpers._languages.records import language_of
from helpers._text.corpus import Corpus, require_corpus
from helpers._text.loading import load_corpus
from helpers._vectors.loading import load_vectors
from helpers._vectors.vectors import Vectors


class Offer(NamedTuple):
    """An entry of the menu of models."""

    label: str
    open: Callable[[], Source]


def offered(models: tuple[Any, ...], corpus: Corpus | None) -> dict[str, Offer]:
    """The user's models, then those of the catalog that need no download. None is opened yet."""
    if corpus is not None:
        require_corpus(corpus)
    offers: dict[str, Offer] = {}
    for model in models:
        name = str(getattr(model, "name", model))[:60]
        name += f" ({len(offers) + 1})" * (name in offers)
        offers[name] = _offer(name, model, corpus)
    for name in filter(catalog.available, catalog.names("model")):
        offers.setdefault(name, _offer(name, name, None))
    return offers


def _offer(name: str, given: Any, corpus: Corpus | None) -> Offer:
    in_catalog = isinstance(given, str) and given in catalog.names("model")
    language = getattr(catalog.entry(given) if in_catalog else given, "language", None)
    label = f"{language_of(language).name}: {name}" if language else name
    return Offer(label, cache(partial(_open, given, corpus)))


def _open(given: Any, corpus: Corpus | None) -> Source:
    if isinstance(given, Corpus):
        from helpers._training import train

        def training() -> str | None:
            return (name := variable_of(given)) and f"helpers.train({name})"

        return Source(train(given), training, given, partial(variable_of, given))
    model = given if isinstance(given, Vectors) else load_vectors(given)
    code = partial(_model_code, given)
    # Build the table of spellings and load the dictionaries now, and not at the first slip.
    model.find("qzxq?")
    foreign_language(["qzxq", "Gemeinschaft"], model.language, model.name)
    if corpus is not None:
        return Source(model, code, corpus, partial(variable_of, corpus))
    name = getattr(model, "provenance", {}).get("corpus")
    if name in catalog.names("corpus") and catalog.available(name):
        return Source(model, code, load_corpus(name), lambda: f'helpers.load_corpus("{name}")')
    return Source(model, code)


def _model_code(given: Any) -> str | None:
    """A catalog name where there is one, since that holds in any notebook."""
    name = _catalog_name(given) if isinstance(given, Vectors) else given
    if isinstance(name, str | os.PathLike):
        return f"helpers.load_vectors({quoted(str(name))})"
    if isinstance(given, Vectors):
        return variable_of(given)
    return (name := variable_of(given)) and f"helpers.load_vectors({name})"


def _catalog_name(model: Vectors) -> str | None:
    """A subset, or a model of the user's, may bear the name of one in the catalog."""
    if model.name not in catalog.names("model") or not catalog.available(model.name):
        return None
    return model.name if _identity(model.name) == (model.space, len(model)) else None


@cache
def _identity(name: str) -> tuple[object, int]:
    model = load_vectors(name)
    return model.space, len(model)
