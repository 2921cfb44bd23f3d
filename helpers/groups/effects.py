"""The questions about groups and columns: scores, gaps, effects, and what each unit adds."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.axes import Axis
from helpers.groups import designs, estimates
from helpers.groups.estimates import Estimates
from helpers.groups.reading import Answer, Outcome, Reading
from helpers.groups.scales import Scale
from helpers.results import Table, three_decimals

MOST_LINES = 3  # of one kind, in a caption
_CARRIES = 0.25  # one unit carries a result if so much of it goes with that unit
NET_MEANINGS = {
    "net_low": "the lower end of the 95% interval of net",
    "net_high": "the upper end of the 95% interval of net",
}


def scores(reading: Reading, axis: Axis | None = None) -> Table:
    """Each group's mean, with its interval."""
    reading, scale = reading.on(axis)
    layout = reading.layout
    answer = reading.ask([layout.groups], lambda cells: designs.group_means(layout, cells))
    parts = [
        one.labels
        | {"group": one.design.labels["group"]}
        | scale.levels(one.design, one.direction).columns(scale.name, limits=scale.limits)
        | {"count": one.design.labels["count"]}
        for one in reading.outcomes(answer, scale)
    ]
    meanings = {scale.name: f"{scale.meaning}, averaged over {layout.units}"}
    return reading.table(answer, parts, on=scale, meanings=meanings)


def gaps(reading: Reading, axis: Axis | None = None) -> Table:
    """How far one group lies beyond another, with its interval.

    Groups that differ in subject differ in every word, so `net` takes off the controls' gap.
    """
    reading, scale = reading.on(axis)
    reading, answer, _ = _asked(reading, None)
    notes = [scale.ends and f"A positive gap puts the first group nearer {scale.ends[0]}."]
    meaning = f"the first group's {scale.name} less the second's"
    return effects_table(reading, answer, scale, "gap", meaning, notes, compared="groups")


def regress(reading: Reading, formula: str, axis: Axis | None = None) -> Table:
    """The effects of columns, as in "party + year"."""
    reading, scale = reading.on(axis)
    reading, answer, notes = _asked(reading, formula)
    toward = scale.ends and f"A positive estimate is toward {scale.ends[0]}."
    meaning = f"the difference in {scale.name}, with the formula's other columns held fixed"
    method = {"formula": formula}
    return effects_table(reading, answer, scale, "estimate", meaning, [toward, *notes], method)


def influence(reading: Reading, axis: Axis | None = None, formula: str | None = None) -> Table:
    """Each unit's share of the uses or texts, and the gaps or a formula's effects without it."""
    reading, scale = reading.on(axis)
    reading, answer, _ = _asked(reading, formula)
    layout, parts = reading.layout, []
    taken = ("word", "sense", "effect", "count", "share", "estimate", "without")
    unit = f"source_{layout.unit}" if layout.unit in taken else layout.unit
    for one in reading.outcomes(answer, scale):
        fit, cells, contrasts = one.design.fit, one.design.cells, one.design.contrasts
        own = cells.along(one.direction)
        counts = np.bincount(cells.units, cells.counts)[fit.units]
        values, shifts = fit.estimates(contrasts, own), fit.shifts(contrasts, own)
        for effect, value, shift in zip(
            effect_names(layout.by and layout.by.name, one.design.labels),
            values,
            shifts.T,
            strict=True,
        ):
            order = np.argsort(-np.abs(shift).round(9), kind="stable")
            parts.append(
                {**one.labels, "effect": effect, unit: layout.unit_names[fit.units[order]].tolist()}
                | {"count": designs.whole(counts[order]), "share": counts[order] / counts.sum()}
                | {"estimate": value, "without": value - shift[order]}
            )
    meanings = {
        "share": f"the {layout.unit}'s share of the {reading.measure.noun}s",
        "estimate": f"the effect with all {layout.units}",
        "without": f"the effect without this {layout.unit}",
    }
    method = {"formula": formula} if formula else {}
    return reading.table(answer, parts, [], method, on=scale, meanings=meanings, over=[])


def effects_table(
    reading: Reading,
    answer: Answer,
    scale: Scale,
    name: str,
    meaning: str,
    notes: list[Any],
    method: dict[str, Any] | None = None,
    **facts: Any,
) -> Table:
    """Each contrast under `name`, with its test, its size in SDs, and the same net of controls."""
    parts, carried, carriers = [], [], dict[str, list[int]]()
    for one in reading.outcomes(answer, scale):
        found = scale.effects(one.design, one.direction)
        sd = scale.standardizer(reading.unit_means(one.subject), one.direction) or np.nan
        part: dict[str, Any] = one.labels | one.design.labels | found.columns(name) | found.test(sd)
        if (net := net_of_controls(reading, answer, scale, one)) is not None:
            part |= {f"control_{name}": found.values - net.values}
            part |= net.columns("net", "net_") | net.test(sd, "net_")
        parts.append(part)
        main = net if net and np.isfinite(net.values).all() else found
        if not (found.clear | main.clear).any():
            continue
        design, raw = one.design, name if main is found else f"raw {name}"
        shifts = design.fit.shifts(design.contrasts, design.cells.along(one.direction))
        carried += [_carried(reading, one, raw, *it) for it in _carriers(design, found, shifts)]
        if units := [unit for _, unit, *_ in _carriers(design, main, shifts)]:
            carriers[one.subject] = sorted({*carriers.get(one.subject, []), *units})
    facts |= {"carriers": carriers} if carriers else {}  # for `robustness`
    if len(carried) > MOST_LINES:
        carried[MOST_LINES:] = [f"So it is with {len(carried) - MOST_LINES} more: see influence."]
    tests = sum(len(part["p"]) for part in parts)
    meanings = {
        name: meaning,
        "se": f"the standard error of the {name}",
        "p": "the two-sided p-value: below 0.05 where the interval excludes zero",
        "in_sds": f"the {name} in SDs of {scale.sd_of or f'the {reading.layout.units}'}",
    }
    if "net" in parts[0]:
        meanings |= {
            f"control_{name}": f"the {name} for control words of like frequency",
            "net": f"{name} less control_{name}",
            **NET_MEANINGS,
            "net_se": "the standard error of net",
            "net_p": "the two-sided p-value of net",
            "net_in_sds": f"net in SDs of the {reading.layout.units}",
        }
    notes = [*notes, scale.sd_of and f"SDs are those of {scale.sd_of}."]
    notes, method = [*notes, *carried, tests_note(tests)], {**(method or {}), "tests": tests}
    return reading.table(answer, parts, notes, method, on=scale, meanings=meanings, **facts)


def net_of_controls(
    reading: Reading, answer: Answer, scale: Scale, one: Outcome
) -> Estimates | None:
    """None where controls do not apply: only a word on an axis has them."""
    if scale.axis is None or not reading.measure.has_controls:
        return None
    controls = reading.control_cells(one.subject, answer)
    return estimates.net_of_controls(one.design, scale.axis, list(controls.values()))


def tests_note(tests: int) -> str:
    return f"The {tests:,} p-values are not corrected for multiple testing." if tests > 1 else ""


def effect_names(by: object, labels: Any) -> list[str]:
    """From the columns that label gaps, a formula's effects or changes."""
    if "first" in labels:
        pairs = zip(labels["first"], labels["second"], strict=True)
        return [f"{by}: {first} against {second}" for first, second in pairs]
    if "effect" in labels:
        return list(labels["effect"])
    if "group" in labels:
        return [f"{by}: change in {group}" for group in labels["group"]]
    return ["change"] * len(labels["start"])


def _asked(reading: Reading, text: str | None) -> tuple[Reading, Answer, list[str]]:
    """The effects of a formula, or else the gaps between the groups; and notes on reading them."""
    return reading.once(("asked", text), lambda: _designed(reading, text))


def _designed(reading: Reading, text: str | None) -> tuple[Reading, Answer, list[str]]:
    layout = reading.layout
    if text is None:
        answer = reading.ask([layout.groups], lambda cells: designs.group_gaps(layout, cells))
        return reading, answer, []
    reading, formula = reading.with_formula(text)
    return reading, reading.ask(formula.covariates, formula.design), formula.notes()


def _carriers(
    design: designs.Design, found: Estimates, shifts: np.ndarray
) -> Iterator[tuple[int, int, float, float]]:
    """Each clear result that one unit carries: its row, that unit, and it with and without it."""
    for at in np.flatnonzero(found.clear).tolist():
        value, most = found.values[at], np.argmax(shifts[:, at] / found.values[at])
        if shifts[most, at] / value >= _CARRIES:
            yield at, int(design.fit.units[most]), value, value - shifts[most, at]


def _carried(
    reading: Reading, one: Outcome, name: str, at: int, unit: int, value: float, without: float
) -> str:
    by = one.design.facts.get("by") or (reading.layout.by and reading.layout.by.name)
    return (
        f"{reading.layout.unit_names[unit]} carries much of the result for {one.name} "
        f"({effect_names(by, one.design.labels)[at]}): without it, the {name} of "
        f"{three_decimals(value)} becomes {three_decimals(without)}."
    )
