"""`axis`: the many ways to name an axis, and one way to build it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from helpers._base.errors import InputError, MissingWordError, listed, unknown_name, warn
from helpers._languages.foreign import foreign_language
from helpers._tables.word_lists import read_pairs
from helpers._text.lexicon import as_words
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors, as_vectors
from helpers.axes import library
from helpers.axes.directions import METHODS, offsets, reversed_pairs
from helpers.axes.pairs import FoundPairs, Pair, as_pairs, find_pairs, label
from helpers.axes.scoring import Axis


def axis(
    model: Vectors,
    pairs: Any = None,
    method: str | None = None,
    *,
    sides: tuple[Iterable[str], Iterable[str]] | None = None,
    name: str | None = None,
    ends: tuple[str, str] | None = None,
    ratings: Any = None,
    rating: str | None = None,
) -> Axis:
    """An axis that is positive toward each pair's first word.

    `pairs` is a list of pairs, the name of an axis in the library, or a file. `sides` takes its
    place for two lists that do not pair up. `method` is "kozlowski" (the default), "paired",
    "pooled" or "pca". `name` and `ends` label the axis in tables and charts.
    `ratings` corrects the direction by people's ratings of other words: `helpers.ratings.read`
    says what it and `rating` may be.

    >>> plane = Vectors.from_names_X(["hot", "cold", "warm"], [[1, 1], [-1, 1], [3, 4]])
    >>> print(f"{axis(plane, [('hot', 'cold')]).project('warm').score[0]:.1f}")
    0.6
    """
    model = as_vectors(model)
    method = method or ("kozlowski" if sides is None else "pooled")
    if method not in METHODS:
        raise unknown_name("method", method, METHODS)
    if sides is not None and (pairs is not None or method != "pooled"):
        raise InputError('sides= takes the place of pairs, and works only with method="pooled".')

    if rating is not None and ratings is None:
        raise InputError('rating= names a column of ratings=, as in ratings="answers.csv".')

    from_library = isinstance(pairs, str) and not Path(pairs).suffix
    if from_library:
        entry = library.entry(pairs, model.language)
        pairs, name, ends = entry.pairs, name or entry.name, ends or entry.ends
    elif isinstance(pairs, str | os.PathLike):
        pairs = read_pairs(Path(pairs).expanduser())
    wanted = as_pairs(pairs) if sides is None else _half_pairs(sides)

    words = [word for pair in wanted for word in pair if word]
    foreign = "" if from_library else foreign_language(words, model.language, model.name)
    try:
        found = find_pairs(model, wanted, keep_halves=method == "pooled")
    except MissingWordError as error:
        raise MissingWordError(f"{error} {foreign}".strip()) from None
    if foreign:
        warn(foreign)
    typed = [] if from_library else model.known(words)
    remarks = model.misspellings(typed)
    if found.twins:
        remarks.append(
            f"{listed(found.twins, 2)} share their vectors. They count twice in the direction, as "
            "in published axes, and once in its intervals."
        )
    if not from_library and sides is None:
        remarks += _seem_reversed(model, found)
    for remark in [] if from_library else remarks:
        warn(remark)
    labels: dict[str, Any] = {"name": name, "ends": ends, "unpaired": sides is not None}
    labels["remarks"] = remarks
    if ratings is None:
        built = Axis(model, found, method, **labels)
    else:
        # These import scipy.stats, which a lesson's first cell should not wait for.
        from helpers.axes.rated.rated_axis import RatedAxis
        from helpers.axes.rated.raters import mean_ratings

        built = RatedAxis(model, found, method, mean_ratings(ratings, rating), **labels)
    if found.lost and not from_library:
        _warn_of_loss(built, len(wanted), [word for word in words if model.find(word) is None])
    return built


def _seem_reversed(model: Vectors, found: FoundPairs) -> list[str]:
    whole = [at for at, pair in enumerate(found.pairs) if all(pair)]
    steps = unit(offsets(*model.matrix[found.rows[whole].reshape(-1, 2).T].astype(float)))
    turned = [found.pairs[whole[at]] for at in reversed_pairs(steps)]
    return [
        f"{label(pair)} points against the other pairs. Did you mean {label(pair[::-1])}?"
        for pair in turned
    ]


def _warn_of_loss(axis: Axis, wanted: int, missing: list[str]) -> None:
    reasons = listed([f"{label(pair)} ({why})" for pair, why in axis.lost.items()], 6)
    advice = axis.model.describe_loss(missing) if 0 < len(missing) <= 2 else ""
    loss = f"{len(axis.lost)} of {wanted} {'words' if axis.unpaired else 'pairs'}"
    warn(f"The axis {axis.name} lost {loss} in {axis.model.name}: {reasons}. {advice}".strip())


def _half_pairs(sides: tuple[Iterable[str], Iterable[str]]) -> list[Pair]:
    """Two lists, written as pairs that each lack the other end."""
    lists = [as_words(side) for side in sides]
    if len(lists) != 2 or not all(lists):
        raise InputError('sides= needs two lists, as in (["town", "village"], ["world"]).')
    words = [word.strip() for side in lists for word in side]
    if repeated := sorted({word for word in words if words.count(word) > 1}):
        raise InputError(f"Each word may stand once in sides=. Repeated: {listed(repeated)}.")
    return [(word, "") for word in lists[0]] + [("", word) for word in lists[1]]
