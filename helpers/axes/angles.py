"""The cosine of two axes, with its interval."""

from collections.abc import Sequence

import numpy as np

from helpers._vectors.search import COSINE_RANGE
from helpers.axes.intervals import LEAST_RELIABILITY, Uncertainty
from helpers.axes.pair_axis import PairAxis
from helpers.results import Table, result_table

_MEANINGS = {
    "cosine": "1 for parallel axes, 0 for unrelated ones and −1 for opposite ones",
    "degrees": "the angle between the two axes",
}


def angles(axis: PairAxis, others: Sequence[PairAxis]) -> Table:
    rows, sources = [], []
    for other in others:
        cosine = np.clip(axis.vector @ other.vector, *COSINE_RANGE)
        uncertainty = _uncertainty(axis, other)
        sources += [uncertainty.over] if uncertainty.over else []
        ends = {name: float(end) for name, end in uncertainty.bounds(cosine, cosines=True).items()}
        row = {"axis": axis.name, "other": other.name, "cosine": cosine}
        rows.append(row | ends | {"degrees": np.degrees(np.arccos(cosine))})
    # The caption names only the sources that every interval in the table has.
    named = dict.fromkeys(source for each in sources for source in each)
    over = [source for source in named if all(source in each for each in sources)]
    notes = ["No interval where an axis has one pair."] * (len(sources) < len(rows))
    notes += [f"Some intervals are also over {name}." for name in named if name not in over]
    notes += dict.fromkeys(note for each in (axis, *others) for note in each.notes())
    facts = {"over": over, "scale": "cosine", "meanings": dict(_MEANINGS)}
    return result_table(rows, axis.model.name, notes, **facts)


def _uncertainty(one: PairAxis, other: PairAxis) -> Uncertainty:
    # An interval over the other sources alone would make one pair look surer than several.
    if one.spread is None or other.spread is None:
        return Uncertainty()
    reliability = max(one.spread.reliability * other.spread.reliability, LEAST_RELIABILITY)
    found, rated = Uncertainty(reliability=reliability), (one.ratings, other.ratings)
    source = "the pairs of both axes" + " and the rated words" * any(r is not None for r in rated)
    found = found.plus(source, one.spread.variance(other.vector), one.spread.freedom)
    found = found.plus(source, other.spread.variance(one.vector), other.spread.freedom)
    return plus_text(found, one, other)


def plus_text(found: Uncertainty, one: PairAxis, other: PairAxis) -> Uncertainty:
    """With the cosine's variance over the replicates of either model."""
    own = one.model.replicates
    if own is not None and own.same_draws(other.model.replicates):
        words = one.model.known(other.first_words + other.second_words)
        varied = [
            (one, other.replicate_directions, np.union1d(one.own_rows, one.model.rows(words)))
        ]
    else:
        varied = [(one, other.vector, one.own_rows), (other, one.vector, other.own_rows)]
    for a, b, rows in varied:
        if a.model.replicates and a.replicate_directions is not None and b is not None:
            cosines = np.vecdot(a.replicate_directions, b)[:, None]
            variance, freedom = a.model.replicates.variance(cosines, axis=rows)
            found = found.plus("resampled text", variance[0], freedom[0])
    return found
