"""The questions about time: a curve, and how far it moves."""

from dataclasses import replace
from typing import Any

from helpers._base.errors import InputError
from helpers._text.covariates import Covariate
from helpers.axes import Axis
from helpers.groups.curves import THIN, Curves
from helpers.groups.effects import MOST_LINES, NET_MEANINGS, effects_table, net_of_controls
from helpers.groups.formulas import Formula
from helpers.groups.reading import Answer, Reading
from helpers.groups.scales import Scale
from helpers.results import Table, three_decimals

_OUR_COLUMNS = ("word", "sense", "group", "low", "high", "net", "count", "thin")


def trend(
    reading: Reading,
    axis: Axis | None = None,
    over: str = "year",
    bends: int | None = None,
    *,
    by: str | None = None,
    holding: str | None = None,
) -> Table:
    """A curve over years or dates, with its band, and for a word the controls' drift.

    `bends` is the number of inner knots of the spline: 0 is a line. By default the curves with
    each number are averaged, by how well they fit.
    `by` gives each group of a column its own curve. `holding` names columns to hold fixed, as a
    formula does.
    """
    reading, scale, curves = _curves(reading, axis, over, bends, by, holding)
    answer, time = reading.ask(curves.covariates, curves.points), curves.time
    parts, changes = [], []
    for one in reading.outcomes(answer, scale):
        design, found = one.design, scale.levels(one.design, one.direction)
        place = dict(design.labels)
        sizes = {name: place.pop(name) for name in ("count", "thin")}
        part = one.labels | place | found.columns(scale.name, limits=scale.limits)
        departures = one._replace(design=design.facts["departures"])
        if (net := net_of_controls(reading, answer, scale, departures)) is not None:
            part |= {"control_score": found.values - net.values} | net.columns("net", "net_")
        parts.append(part | sizes)
        has_controls = reading.measure.subjects[one.subject].controls
        if has_controls and not by and len(answer.designs) <= MOST_LINES:
            ends = curves.change(design.cells)
            if whole := net_of_controls(reading, answer, scale, one._replace(design=ends)):
                value, low, high = (three_decimals(x[0]) for x in whole.columns("net").values())
                span = " to ".join(map(time.text, ends.facts["ends"][0]))
                changes.append(f"Net change of {one.name} from {span}: {value} ({low} to {high}).")
    meanings = {
        scale.name: f"{scale.meaning}, on a smooth curve",
        "count": f"the {reading.measure.noun}s that are nearest to this time",
        "thin": f"whether under {THIN} {reading.layout.units} lie near this time, or the band has "
        f"under {THIN} degrees of freedom",
    }
    if "net" in parts[0]:
        meanings["control_score"] = "the control words' curve, moved to the word's average height"
        meanings["net"] = "score less control_score, so 0 is the word's own average"
        meanings |= NET_MEANINGS
    method, notes, facts = _described(curves, answer, holding)
    notes = ["The band is for each point alone.", *notes, *changes]
    facts |= {"meanings": meanings, "time": time.name}
    return reading.table(answer, parts, notes, method, on=scale, **facts)


def change(
    reading: Reading,
    axis: Axis | None = None,
    over: str = "year",
    between: Any = None,
    bends: int | None = None,
    *,
    by: str | None = None,
    holding: str | None = None,
) -> Table:
    """How far the curve of `trend` moves `between` two times; by default, from early to late."""
    reading, scale, curves = _curves(reading, axis, over, bends, by, holding)
    answer = reading.ask(curves.covariates, lambda cells: curves.change(cells, between))
    method, notes, facts = _described(curves, answer, holding)
    toward = scale.ends and f"A positive change is toward {scale.ends[0]}."
    meaning = f"the curve's {scale.name} at the end less that at the start"
    notes = [toward, *notes]
    return effects_table(reading, answer, scale, "change", meaning, notes, method, **facts)


def _curves(
    reading: Reading,
    axis: Axis | None,
    over: str,
    bends: int | None,
    by: str | None,
    holding: str | None,
) -> tuple[Reading, Scale, Curves]:
    reading, scale = reading.on(axis)
    layout = reading.layout
    time = Covariate.of(layout.corpus, over).as_number()
    groups = None if by is None else layout.column(by)
    held = None if holding is None else Formula.of(layout, holding)
    curves = Curves(layout, time, scale.directions, bends, groups, held)
    names = [covariate.name for covariate in curves.covariates]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]} can be only one of over=, by= and holding=.")
    if time.name in (*_OUR_COLUMNS, scale.name):
        time = replace(time, name=f"source_{time.name}")
    reading = reading.about(curves.covariates)
    held = held and replace(held, layout=reading.layout)
    return reading, scale, replace(curves, layout=reading.layout, time=time, holding=held)


def _described(
    curves: Curves, answer: Answer, holding: str | None
) -> tuple[dict[str, Any], list[Any], dict[str, Any]]:
    """The method, the notes and the facts that the table of any curve has."""
    method = {
        "over": curves.time.name,
        "bends": {word: design.facts["bends"] for word, design in answer.designs.items()},
        "bends_chosen": curves.bends is None,
        "curves_by": curves.by and curves.by.name,
        "holding": holding,
    }
    notes = [holding and f"Held fixed: {holding}."]
    return method, notes, {"groups": curves.by.levels} if curves.by else {}
