"""`change`: words ranked by how much their meaning differs between groups."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed, require_count, warn
from helpers._text.corpus import Corpus
from helpers._text.terms import Terms, Uses, find_terms
from helpers._vectors.vectors import Vectors
from helpers.groups.cells import Cells, Means
from helpers.groups.designs import require_few_groups
from helpers.groups.effects import NET_MEANINGS
from helpers.groups.layout import Layout
from helpers.results import Table, result_table
from helpers.senses.readers import Reader, in_turns, ordinary_uses, reader_of
from helpers.senses.relative_difference import FEWEST_IN_A_GROUP, relative_difference

_MOST_USES = 5_000  # of one word: each pair of their units is compared
_TERMS_AT_ONCE = 25
_MEANINGS = {
    "change": "how much of what a word's uses share within a group is lost between groups; "
    "0 for no change, and about 1 for two unrelated words",
    "distance": "the mean cosine distance between uses of different groups; it is also high for a "
    "word with many senses that never change",
    "count": "the uses that were compared",
    "net": "the same as change, with each group's uses measured from that group's average word",
    **NET_MEANINGS,
}
_STATISTIC = (
    "Each use's vector, measured from the corpus' average word, was given length 1, and the "
    "vectors were averaged within each {unit}. Change is 1 − B / W, where B is the mean product of "
    "two {units}' means from different groups, and W that from one group. Intervals are Fieller's, "
    "with the variance of a U-statistic. For net, each group's average word was taken off first."
)


def change(
    corpus: Corpus,
    terms: Terms,
    *,
    by: str | None = None,
    unit: str | None = None,
    period: int | None = None,
    weights: str = "precision",
    most: int | None = None,
    encoder: object = None,
    base: Vectors | str | None = None,
) -> Table:
    """How much each term's meaning differs between the corpus' groups, the largest first.

    The arguments are as in `find`. Of each term, `most` uses are read from each group: by default
    2,500, or 100 with an encoder, and 5,000 at most from all groups together. With over two groups,
    all pairs of groups count alike.
    """
    layout = Layout.of(corpus, by, unit, period, weights)
    require_few_groups(layout.groups, len(layout.groups.levels or ()))
    if most is not None:
        require_count(most, "most", least=FEWEST_IN_A_GROUP)
    found, reader = find_terms(corpus, terms), reader_of(corpus, encoder, base)
    crowding = [name for name, uses in found.items() if reader.crowded_by(uses)]
    asked, most = most or 0, most or reader.most_compared
    samples = [_sampled(layout, found[name], most) for name in found if name not in crowding]
    cells = dict(_read(layout, reader, [uses for uses in samples if len(uses)]))
    lost = [name for name in found if name not in cells]
    notes = _why_left_out(layout, [name for name in lost if name not in crowding], crowding)
    if not cells:
        raise InputError(" ".join(notes))
    if asked * len(layout.groups.levels or ()) > _MOST_USES:
        notes.append(
            f"Of each term, at most {_MOST_USES:,} uses are read from all groups together."
        )
    for note in notes:
        warn(note)
    averages = _average_words(layout, reader)
    rows = [_row(layout, name, own, averages) for name, own in cells.items()]
    rows.sort(key=lambda row: -row["change"])
    method = reader.method | layout.method(list(cells.values()))
    method["uses"] = {name: own.count for name, own in cells.items()}
    method["statistic"] = _STATISTIC.format(unit=layout.unit, units=layout.units)
    notes = [f"Groups: {listed(list(method['groups']))}.", *layout.notes, *notes]
    facts = {"over": [layout.counted(cells.values())], "missing": lost, "method": method}
    return result_table(rows, reader.name, notes, meanings=_MEANINGS, **facts)


def _sampled(layout: Layout, uses: Uses, most: int) -> Uses:
    """Some uses from each group that can be compared."""
    paragraphs = layout.corpus.paragraph_of(uses.starts)
    parts, units = _comparable(layout, paragraphs), layout.unit_of[paragraphs]
    chosen = [own[in_turns(units[own], min(most, _MOST_USES // len(parts)))] for own in parts]
    return uses.only(np.sort(np.concatenate([np.arange(0), *chosen])))


def _read(layout: Layout, reader: Reader, terms: list[Uses]) -> Iterator[tuple[str, Cells]]:
    """For each term that can be compared, each unit's mean vector in each group."""
    for start in range(0, len(terms), _TERMS_AT_ONCE):
        batch = terms[start : start + _TERMS_AT_ONCE]
        each = np.split(reader.vectors(*batch), np.cumsum([len(uses) for uses in batch])[:-1])
        for uses, vectors in zip(batch, each, strict=True):
            paragraphs = layout.corpus.paragraph_of(uses.starts)
            known = np.flatnonzero(vectors.any(axis=1))
            if parts := _comparable(layout, paragraphs[known]):
                rows = known[np.concatenate(parts)]
                means = Means(paragraphs[rows], np.ones(len(rows)), vectors[rows])
                yield uses.name, layout.cells(means, [layout.groups])


def _comparable(layout: Layout, paragraphs: np.ndarray) -> list[np.ndarray]:
    """The places of each group's uses, if two groups or more have enough units."""
    units = layout.unit_of[paragraphs]
    groups = np.where(units < 0, np.nan, layout.groups.values[paragraphs])
    parts = pd.Series(groups).groupby(groups).indices.values()
    enough = [own for own in parts if len(np.unique(units[own])) >= FEWEST_IN_A_GROUP]
    return enough if len(enough) > 1 else []


def _average_words(layout: Layout, reader: Reader) -> np.ndarray:
    """Each group's mean vector of any word. Times and genres differ in the company of all words."""
    corpus, count = layout.corpus, len(layout.groups.levels or ())
    groups = np.where(layout.unit_of < 0, np.nan, layout.groups.values).astype(np.float32)
    groups = np.repeat(groups, np.diff(corpus.paragraph_starts))
    most, averages = min(reader.most_compared, _MOST_USES // count), {}
    for group in range(count):
        with suppress(InputError):  # a group with next to no text is compared with none
            uses = ordinary_uses(corpus, np.flatnonzero(groups == group), most)
            averages[group] = reader.vectors(uses).mean(axis=0)
    return pd.DataFrame(averages).T.reindex(range(count), fill_value=0).to_numpy()


def _row(layout: Layout, word: str, cells: Cells, averages: np.ndarray) -> dict[str, Any]:
    groups = layout.groups.values[cells.paragraphs].astype(int)
    found = relative_difference(cells, groups)
    net = relative_difference(replace(cells, values=cells.values - averages[groups]), groups)
    nets = {"net": net.change, "net_low": net.low, "net_high": net.high}
    return {"word": word, **found._asdict(), "count": cells.count, **nets}


def _why_left_out(layout: Layout, rare: list[str], crowding: list[str]) -> list[str]:
    notes = []
    if rare:
        advice = "Choose a more common word."
        if layout.unit_of.max() + 1 < FEWEST_IN_A_GROUP * len(layout.groups.levels or ()):
            advice = 'Add texts. To compare just these, give unit="paragraph" here or in the study.'
        notes.append(
            f"Left out, since no two groups have it in {FEWEST_IN_A_GROUP} {layout.units} each: "
            f"{listed(rare)}. {advice}"
        )
    if crowding:
        notes.append(
            f"Left out, since most of the text stands near it: {listed(crowding)}. Add texts that "
            'lack it. A transformer needs none, as in encoder="bert-base-uncased".'
        )
    return notes
