"""`change`: words ranked by how much their meaning differs between groups."""

from typing import Any

import numpy as np

from helpers._base.errors import InputError, listed, require_count, warn
from helpers._text.corpus import Corpus
from helpers._text.terms import Terms, Uses, find_terms
from helpers._vectors.replicates import t_value
from helpers.groups.designs import MOST_GROUPS
from helpers.groups.layout import Layout
from helpers.passages import evenly
from helpers.results import Table, result_table
from helpers.senses.use_vectors import SENSE_DISTANCE, Reader

FEWEST_UNITS = 3  # with one left out, a group must still have a pair
_MOST_USES = 5000  # of one word: every pair of them is compared
_MEANINGS = {
    "change": "how much further beyond a sense's breadth two uses lie if their groups differ; "
    "0 for no change, and about 1 for two different words",
    "distance": "the mean distance between uses of different groups, where different words are 1 "
    "apart; it is also high for a word with many senses that never change",
    "count": "the uses that were compared",
}
_STATISTIC = (
    "Cosine distances between uses were divided by the mean distance between different words, and "
    f"only the part above {SENSE_DISTANCE:.2f} was kept, rescaled so that 1 stays 1. Change is its "
    "mean between groups less its mean within groups, over pairs of different units. Intervals "
    "are from leaving out one unit at a time."
)


def change(
    corpus: Corpus,
    terms: Terms,
    *,
    by: str | None = None,
    unit: str | None = None,
    period: int | None = None,
    most: int = 100,
    encoder: object = None,
) -> Table:
    """How much each term's meaning differs between the corpus' groups, the largest first.

    `by`, `unit` and `period` are as in `groups.usage`. Of each term, `most` uses are taken from
    each group, spread through its text. With over two groups, all pairs of groups count alike.
    """
    reader = Reader.of(corpus, encoder)
    require_count(most, "most", least=FEWEST_UNITS)
    layout = Layout.of(corpus, by, unit, period)
    if (count := len(layout.groups.levels or ())) > MOST_GROUPS:
        raise InputError(
            f"{layout.groups.name} has {count:,} groups, and at most {MOST_GROUPS} can be "
            "compared. Choose some with corpus.where, or join years with period=."
        )
    found = find_terms(corpus, terms)
    samples = {name: sampled(layout, uses, most) for name, uses in found.items()}
    lost = [name for name, uses in samples.items() if not len(uses)]
    note = (
        f"Left out, since no two groups have it in {FEWEST_UNITS} {layout.units} each: "
        f"{listed(lost)}."
    ) * bool(lost)
    if len(lost) == len(found):
        raise InputError(f'{note} Choose a more common word, or with few books, unit="paragraph".')
    if lost:
        warn(note)
    kept = [uses for uses in samples.values() if len(uses)]
    starts, lengths = (np.concatenate([vars(u)[x] for u in kept]) for x in ("starts", "lengths"))
    reader.encoder.encode(reader.items(starts, lengths))  # all at once, for one progress bar
    rows = sorted((_row(reader, layout, uses) for uses in kept), key=lambda row: -row["change"])
    paragraphs = corpus.paragraph_of(starts)
    units, groups = layout.unit_of[paragraphs], layout.groups.values[paragraphs]
    sizes = {layout.groups.text(at): len(set(units[groups == at])) for at in np.unique(groups)}
    method = reader.method | {
        **{"by": layout.groups.name, "unit": layout.unit, "units": len(set(units))},
        **{"groups": sizes, "uses": {uses.name: len(uses) for uses in kept}},
        "statistic": _STATISTIC,
    }
    notes = [f"Groups: {listed(list(sizes))}.", *layout.notes, note, *reader.notes]
    facts = {"over": [f"{method['units']:,} {layout.units}"], "missing": lost, "method": method}
    return result_table(rows, reader.name, notes, meanings=_MEANINGS, **facts)


def sampled(layout: Layout, uses: Uses, most: int) -> Uses:
    """Some uses from each group that has enough units; none unless there are two such groups."""
    paragraphs = layout.corpus.paragraph_of(uses.starts)
    units, groups = layout.unit_of[paragraphs], layout.groups.values[paragraphs]
    present, parts = np.unique(groups[np.isfinite(groups)]), []
    for group in present:
        own = np.flatnonzero((groups == group) & (units >= 0))
        own = evenly(own, min(most, _MOST_USES // len(present)))
        if len(set(units[own])) >= FEWEST_UNITS:
            parts.append(own)
    return uses.only(np.sort(np.concatenate(parts)) if len(parts) > 1 else np.arange(0))


def _row(reader: Reader, layout: Layout, uses: Uses) -> dict[str, Any]:
    paragraphs = layout.corpus.paragraph_of(uses.starts)
    distances = reader.distances(reader.vectors(reader.items(uses.starts, uses.lengths)))
    labels = layout.unit_of[paragraphs], layout.groups.values[paragraphs]
    estimate, margin, distance = excess(distances, *labels)
    bounds = {"low": estimate - margin, "high": estimate + margin}
    return {
        "word": uses.name,
        "change": estimate,
        **bounds,
        "distance": distance,
        "count": len(uses),
    }


def excess(distances: np.ndarray, units: np.ndarray, groups: np.ndarray) -> tuple[float, ...]:
    """The change, the half-width of its interval, and the plain distance between the groups."""
    units, groups = (np.unique(labels, return_inverse=True)[1] for labels in (units, groups))
    cells, sizes = np.unique(np.c_[units, groups], axis=0, return_inverse=True, return_counts=True)[
        1:
    ]
    members = np.eye(groups.max() + 1)[groups] / sizes[cells, None]
    others = units[:, None] != units
    between = ~np.eye(members.shape[1], dtype=bool)

    def sums(values: np.ndarray) -> np.ndarray:
        """Groups × groups: first of all units, and then without each."""
        by_use = (values * others) @ members
        own = np.zeros((units.max() + 2, *between.shape))
        np.add.at(own, units + 1, members[:, :, None] * by_use[:, None, :])
        return own.sum(axis=0) - own - own.swapaxes(1, 2)

    pairs = sums(np.ones_like(distances))
    far = sums((distances - SENSE_DISTANCE).clip(min=0) / (1 - SENSE_DISTANCE)) / pairs
    estimates = far[:, between].mean(axis=1) - far[:, ~between].mean(axis=1)
    error = np.sqrt(units.max() * estimates[1:].var())
    freedom = round(members.sum(axis=0).min()) - 1
    return estimates[0], error * t_value(freedom), (sums(distances) / pairs)[0][between].mean()
