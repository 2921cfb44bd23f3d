"""The words whose change between two models exceeds the sampling error of their texts."""

from typing import Any

import numpy as np

from helpers._base.errors import InputError
from helpers._vectors.vectors import Vectors, as_vectors
from helpers.axes import Axis
from helpers.axes.scoring import require_axis
from helpers.compare.change import FALSE_ALARMS, Change, floors_from_halves, floors_from_replicates
from helpers.compare.vocabulary import ABOUT_THESE_TEXTS, names_of, scope_notes
from helpers.results import Table, result_table

_FLOOR = "the change that chance gives to any of the words tested in one run in twenty"
_ON_AXIS = {
    "first": "the z-score in the first model",
    "second": "the z-score in the second model",
    "change": "the second z-score less the first",
}
_BY_DISTANCE = {"change": "the distance between the word's two vectors of length 1, from 0 to 2"}


def moved(
    first: Vectors,
    second: Vectors,
    axis: Axis | None = None,
    *,
    halves: tuple[Vectors, Vectors] | None = None,
    min_count: int = 20,
) -> Table:
    """The shared words whose change exceeds the noise floor, the clearest first.

    With an `axis` held fixed, `change` is the second z-score less the first. Without one, it is
    the distance between the word's unit vectors, aligned where the spaces differ. The floor comes
    from the models' replicates, or from `halves`: models of two halves of one corpus. It has
    Bonferroni's correction for the number of words, so two samples of one kind of text should give
    an empty table. Replicates of paragraphs allow only for chance within these very texts.
    For groups or periods within one corpus, `groups.scan(corpus, by=…)` needs no models, and
    finds far more.
    """
    first, second = as_vectors(first), as_vectors(second)
    if axis is not None:
        require_axis(axis)
    change = Change.of(first, second, axis, min_count)
    if halves is None:
        floors, scope = floors_from_replicates(change), scope_notes([first, second])
        drawn = (model.replicates.describe() for model in (first, second) if model.replicates)
        source = " and ".join(dict.fromkeys(drawn))
    else:
        if not isinstance(halves, tuple | list) or len(halves) != 2:
            raise InputError("halves= takes two models, one trained on each of corpus.halves().")
        one, other = map(as_vectors, halves)
        floors = floors_from_halves(Change.of(one, other, axis, 1), change.log_counts())
        source = f"the change between {names_of([one, other])} in words of like count"
        scope = [f"Halves of a text share their authors, so {ABOUT_THESE_TEXTS}"]
    sizes = change.sizes()
    beyond = np.flatnonzero(sizes > floors)
    # The clearest first: by the ratio of a change to its floor, and not by its size.
    beyond = beyond[np.argsort(floors[beyond] / sizes[beyond], kind="stable")]

    columns: dict[str, object] = {"word": [change.words[place] for place in beyond]}
    if axis is None:
        columns["change"] = sizes[beyond]
    else:
        before, after = (change.positions(side)[beyond, 0] for side in (0, 1))
        columns |= {"first": before, "second": after, "change": after - before}
    columns["floor"] = floors[beyond]
    for name, model, rows in zip(("first", "second"), change.models, change.rows, strict=True):
        if model.counts is not None:
            columns[f"{name}_count"] = model.counts[rows[beyond]]
    tested = int(np.isfinite(floors).sum())
    notes = [f"{len(beyond):,} of {tested:,} words tested exceed the noise floor, from {source}."]
    if not len(beyond):
        notes.append("groups.scan(corpus, by=…) compares groups of texts, and has more power.")
    if untested := len(floors) - tested:
        notes.append(f"{untested:,} more shared words have no replicates, and were not tested.")
    facts: dict[str, Any] = {
        "tested": tested,
        "meanings": (_BY_DISTANCE if axis is None else _ON_AXIS) | {"floor": _FLOOR},
        "method": {"floor": source, "tested": tested, "false_alarms": FALSE_ALARMS},
    }
    if axis is not None:
        facts |= {"axis": axis.name, "ends": axis.ends, "built_in": axis.model.name, "scale": "SDs"}
    return result_table(columns, names_of([first, second]), [*notes, *scope], **facts)
