"""Where the same words lie on an axis in different models."""

from collections.abc import Iterable, Sequence

import numpy as np

from helpers._base.errors import InputError, warn
from helpers._vectors.vectors import Vectors, as_vectors
from helpers.axes import Axis
from helpers.axes.scoring import require_axis
from helpers.compare.vocabulary import in_all, names_of, scope_notes, shared_rows
from helpers.results import Table, stack

_MEANINGS = {
    "score": "the place on the axis, in standard deviations from the mean of the shared words",
    "percentile": "the share of the shared words that score no higher, out of 100",
}


def scores(
    first: Axis, second: Axis, words: str | Iterable[str] | None = None, min_count: int = 1
) -> tuple[Table, Table]:
    """The same axis built in two models: a table for each, in z-scores and percentiles.

    Both are taken over the shared words, which are also what is scored when `words` is left out.
    """
    require_axis(first)
    require_axis(second)
    if first.pairs != second.pairs:
        both = [pair for pair in first.pairs if pair in second.pairs]
        warn(
            f"The axes share {len(both)} of their {len(first.pairs)} and {len(second.pairs)} "
            "pairs, so a difference may come from the pairs and not from the models."
        )
    models = [first.model, second.model]
    shared, rows = shared_rows(models, min_count=min_count)
    words = shared if words is None else in_all(words, models)
    return _standard(first, models[0], words, rows[0]), _standard(second, models[1], words, rows[1])


def on_shared_pairs(
    first: Axis, second: Axis, words: str | Iterable[str] | None = None, min_count: int = 1
) -> Table:
    """`scores` as one table, after building both axes anew from the pairs that both have."""
    require_axis(first)
    require_axis(second)
    pairs = [pair for pair in first.pairs if pair in second.pairs]
    if not pairs:
        raise InputError(
            f"{names_of([first.model, second.model])} have none of the pairs of {first.name} in "
            "common. Choose pairs of words that both models know."
        )
    axes = [a if a.pairs == pairs else a.rebuilt_in(a.model, pairs) for a in (first, second)]
    table = _by_model([first.model, second.model], scores(axes[0], axes[1], words, min_count))
    table.attrs["method"] = {"pairs": [list(pair) for pair in pairs]}
    return table


def on_fixed_axis(
    axis: Axis, models: Iterable[Vectors], words: str | Iterable[str], min_count: int = 1
) -> Table:
    """Words of several models on one axis, in z-scores over the words that the models share.

    The models must lie in the axis' space, as `alc` models lie in their base's; else `align` them.
    """
    require_axis(axis)
    models = [as_vectors(model) for model in models]
    rows = shared_rows(models, min_count=min_count)[1]
    words = in_all(words, models)
    tables = [_standard(axis, model, words, own) for model, own in zip(models, rows, strict=True)]
    return _by_model(models, tables)


def _by_model(models: list[Vectors], tables: Sequence[Table]) -> Table:
    for model, table in zip(models, tables, strict=True):
        table.insert(0, "model", model.name)
    return stack(tables)


def _standard(axis: Axis, model: Vectors, words: list[str], shared: np.ndarray) -> Table:
    """`project`, in z-scores over the shared words."""
    yardstick = axis.yardstick(shared, model)
    table, others = axis.project(words, model, scale=yardstick), np.sort(yardstick.scores)
    ranks = np.searchsorted((others - others.mean()) / yardstick.sd, table.score + 1e-9)
    table["percentile"] = 100 * ranks / len(others)
    table.attrs["notes"].append(f"Percentiles and z-scores are over {len(others):,} shared words.")
    table.attrs["notes"] += scope_notes([model])
    table.attrs["meanings"] = table.attrs.get("meanings", {}) | _MEANINGS
    return table
