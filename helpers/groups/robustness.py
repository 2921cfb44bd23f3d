"""Does a finding survive other choices? The same question, with one choice changed at a time."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, InputWarning, listed
from helpers._text.units import default_unit
from helpers.axes import Axis
from helpers.groups import effects, trends
from helpers.groups.layout import Layout
from helpers.groups.reading import Reading
from helpers.results import Table, result_table

_MEANINGS = {
    "choice": "what was changed, one thing at a time",
    "detail": "what it was changed to, or what was left out",
    "holds": "whether it has the reported sign, and its interval excludes zero",
}
_Question = Callable[..., Table]


def robustness(
    reading: Reading,
    axis: Axis | None = None,
    formula: str | None = None,
    over: str | None = None,
    *,
    between: Any = None,
    bends: int | None = None,
    by: str | None = None,
    holding: str | None = None,
) -> Table:
    """The gaps, a `formula`'s effects or the change `over` time, under other reasonable choices.

    They are the window, the unit, equal weights, raw against net, and leaving out each pair, the
    largest unit, or one that carries a quarter of a clear result. With `over`, it takes `between`,
    `bends`, `by` and `holding` as `change` does.
    """
    if formula is not None and over is not None:
        raise InputError('Give a formula or over=, not both. A formula may hold the time: "year".')
    curve = {"between": between, "bends": bends, "by": by, "holding": holding}
    if over is None and (given := [key for key, value in curve.items() if value is not None]):
        raise InputError(f'{given[0]}= describes a curve. Add over="year", or leave it out.')
    ask: _Question = effects.gaps
    name = "gap"
    if formula is not None:
        ask, name = partial(effects.regress, formula=formula), "estimate"
    elif over is not None:
        ask, name = partial(trends.change, over=over, **curve), "change"
    reported = ask(reading, axis=axis)
    has_net = "net" in reported and bool(reported.net.notna().all())
    main = _rows(reported, "net" if has_net else name)
    parts = [main.assign(choice="As reported", detail="net" if has_net else "")]
    if has_net:
        parts.append(_rows(reported, name).assign(choice="Raw", detail="without control words"))
    refused = []
    for choice, detail, other, other_axis in _choices(reading, axis, reported):
        try:
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                found = _rows(ask(other, axis=other_axis), "net" if has_net else name)
        except InputError:
            refused.append(f"{choice.lower()} ({detail})" if detail else choice.lower())
        else:
            parts.append(found.assign(choice=choice, detail=detail))
    keys = [column for column in ("word", "sense", "effect") if column in main]
    signs = main[keys].assign(sign=np.sign(main.estimate))
    table = signs.merge(pd.concat(parts).dropna(subset="low"), on=keys)
    table["kept"] = table.estimate * table.sign > 0
    table["holds"] = table.kept & (table.low * table.high > 0)
    notes = [_verdict(key, rows) for key, rows in table.groupby(keys, sort=False)]
    notes.append(f"Too little text to try: {listed(refused)}." if refused else "")
    columns = [*keys, "choice", "detail", "estimate", "low", "high", "holds"]
    meaning = f"the {name} less that of the control words" if has_net else f"the {name}"
    facts = {key: value for key, value in reported.attrs.items() if key not in ("model", "notes")}
    facts["meanings"] = _MEANINGS | {"estimate": f"{meaning}, under this choice"}
    return result_table(table[columns], reported.attrs["model"], notes, **facts)


def _rows(table: Table, name: str) -> pd.DataFrame:
    by = table.attrs["method"].get("curves_by") or table.attrs["method"]["by"]
    prefix = "net_" * (name == "net")
    columns = {column: table[column] for column in ("word", "sense") if column in table}
    columns |= {"effect": effects.effect_names(by, table), "estimate": table[name]}
    return pd.DataFrame(columns | {end: table[prefix + end] for end in ("low", "high")})


def _choices(
    reading: Reading, axis: Axis | None, reported: Table
) -> Iterator[tuple[str, str, Reading, Axis | None]]:
    """Each choice, its value, and the reading and the axis that it gives."""
    method, layout = reported.attrs["method"], reading.layout
    for choice, detail, measure in reading.measure.alternatives():
        yield choice, detail, replace(reading, measure=measure), axis
    # The question may have taken the writer as its unit where the groups did not.
    used = replace(layout.with_unit(method["unit"]), unit_by_default=False, origin=layout)
    for unit in dict.fromkeys([default_unit(layout.corpus), "document"]):
        if _differ(other := used.with_unit(unit), used):
            yield "Unit", unit, replace(reading, layout=other), axis
    weights = "precision" if layout.weights == "equal" else "equal"
    other = replace(used, weights=weights)
    yield f"{weights.capitalize()} weights", "", replace(reading, layout=other), axis
    same = reading.remembering()
    for pair, shorter in axis.without_each_pair().items() if axis else ():
        yield "Without one pair", pair, same, shorter
    for subject in method["uses"]:
        own = replace(reading, layout=used, asked=[subject])
        cells = own.on(axis)[0].unit_means(subject)
        largest = np.bincount(cells.units, cells.weights * cells.counts).argmax()
        for left in dict.fromkeys([largest, *reported.attrs.get("carriers", {}).get(subject, [])]):
            choice = "Without the largest unit" if left == largest else "Without a decisive unit"
            other = replace(used, unit_of=np.where(used.unit_of == left, -1, used.unit_of))
            yield choice, used.unit_names[left], replace(own, layout=other), axis


def _differ(one: Layout, other: Layout) -> bool:
    return not np.array_equal(one.partition([]), other.partition([]))


def _verdict(key: Any, rows: pd.DataFrame) -> str:
    reported, others = rows.iloc[0], rows.iloc[1:]
    start = "is clear of zero as reported" if reported.holds else "is not clear of zero as reported"
    *subject, effect = key
    unlike = others.choice[others.holds != reported.holds].str.lower().unique().tolist()
    return (
        f"{f'For {subject[0]}, the' if subject else 'The'} estimate ({effect}) {start}. It keeps "
        f"its sign in {others.kept.sum()} of {len(others)} other choices, and is clear of zero in "
        f"{others.holds.sum()} of those."
    ) + f" The verdict differs with: {listed(unlike)}." * bool(unlike)
