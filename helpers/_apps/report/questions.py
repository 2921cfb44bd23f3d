"""The questions that a study can ask of any measure: groups, effects, time and passages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from helpers import charts
from helpers._apps.report.comparison import Comparison, Result
from helpers._apps.report.measures import MEASURES, Measured
from helpers._apps.report.opening import Opened
from helpers._apps.report.wording import joined
from helpers.axes import Axis

_MOST_NAMED_GROUPS = 4
Question = Callable[[Comparison, Opened, Measured], Iterator[Result]]


def of_each_measure(question: Question) -> Callable[[Comparison, Opened], Iterator[Result]]:
    def results(it: Comparison, run: Opened) -> Iterator[Result]:
        for model in it.models:
            for measured in MEASURES[it.measure].of(it, run, model):
                yield from question(it, run, measured)
                for on in _scales(it, run, measured) if it.ratings else ():
                    table = run.call(measured.found.agreement, axis=on.axis)
                    title = f"Agreement between the model and people's ratings, for {measured.what}"
                    yield Result(title, table, on.about, wording="agreement")

    return results


@dataclass(frozen=True)
class _Scale:
    """An axis; or none, for senses and ratings, which are their own scale."""

    axis: Axis | None
    what: str
    about: list[str]


def _scales(it: Comparison, run: Opened, of: Measured) -> Iterator[_Scale]:
    what = of.what + ", as people would rate them" * bool(it.ratings and it.measure != "senses")
    for name in it.axes:
        axis = run.axis(of.model, name, run.home(it, of.model))
        how = f", with the help of the axis “{name}”" if it.ratings else f", on the axis “{name}”"
        yield _Scale(axis, what + how, [of.model, name, *of.words])
    if it.has_own_scale and not it.axes:
        yield _Scale(None, what, [of.model, *of.words])


def between_groups(it: Comparison, run: Opened, of: Measured) -> Iterator[Result]:
    if not it.ratings:
        test = run.call(of.found.test, **_permuting(it, run))
        title = f"Whether {_groups_of(test)} differ in {of.what}"
        yield Result(title, test, [of.model, *of.words], wording="test")
    for word in of.terms * (not it.ratings):
        table = run.call(of.found.neighbors, word, n=it.n or 10)  # type: ignore[attr-defined]
        title = f"The neighbours of “{word}” that set {_groups_of(table)} apart in “{of.model}”"
        yield Result(title, table, [of.model], charts.set_apart, wording="set-apart")
    for on in _scales(it, run, of):
        table = run.call(of.found.scores, axis=on.axis)
        title = f"{on.what}, for {_groups_of(table)}"
        chart = of.charts.get("scores", charts.along)
        options = {"color": "group"} if of.terms else {}
        yield Result(title, table, on.about, chart, options, wording="group-scores")
        table = run.call(of.found.gaps, axis=on.axis)
        title = f"The gaps between {_groups_of(table)} in {on.what}"
        yield Result(title, table, on.about, charts.gaps, _net(table), "group-gaps")
        yield from _other_choices(it, run, of, on, title)


def regress(it: Comparison, run: Opened, of: Measured) -> Iterator[Result]:
    assert it.formula
    start = f"Effects of {it.formula.replace('`', '')} on"
    # Whole texts nearly always differ in some direction, so there an axis asks the question.
    if not (it.has_own_scale or (it.measure == "texts" and it.axes)):
        with it.blamed("formula"):
            table = run.call(of.found.regress, it.formula, **_permuting(it, run))
        title = f"{start} {of.what}, in all directions"
        yield Result(title, table, [of.model, *of.words], wording="test")
    for on in _scales(it, run, of):
        with it.blamed("formula"):
            table = run.call(of.found.regress, it.formula, axis=on.axis)
        yield Result(title := f"{start} {on.what}", table, on.about, charts.effects, _net(table))
        yield from _other_choices(it, run, of, on, title, formula=it.formula)


def trend(it: Comparison, run: Opened, of: Measured) -> Iterator[Result]:
    curve: dict[str, Any] = {"over": it.over or "year", **it.given("bends", "by")}
    curve["holding"] = " + ".join(map(_in_a_formula, it.holding)) or None
    for on in _scales(it, run, of):
        what = f"{on.what}, by {curve['over']}" + f" for each group by {it.by}" * bool(it.by)
        what += f", with {joined(it.holding)} held fixed" * bool(it.holding)
        table = run.call(of.found.trend, axis=on.axis, **curve)
        yield Result(what, table, on.about, of.charts.get("trend", charts.trend), _net(table))
        table = run.call(of.found.change, axis=on.axis, **curve, between=it.between)
        yield Result(title := f"The change in {what}", table, on.about, wording="change")
        yield from _other_choices(it, run, of, on, title, **curve, between=it.between)


def influence(it: Comparison, run: Opened, of: Measured) -> Iterator[Result]:
    for on in _scales(it, run, of):
        table = run.call(of.found.influence, axis=on.axis, formula=it.formula)
        unit = table.attrs["method"]["unit"]
        yield Result(f"How far one {unit} carries the result for {on.what}", table, on.about)


def typical(it: Comparison, run: Opened, of: Measured) -> Iterator[Result]:
    for word in of.terms or [""]:
        table = run.call(of.found.typical, word=word or None, n=it.n or 3)
        what = f"the use of “{word}” in {it.part(of.model)}" if word else of.what
        yield Result(f"Passages typical of {what}, for {_groups_of(table)}", table, [of.model])


def _other_choices(
    it: Comparison, run: Opened, of: Measured, on: _Scale, title: str, **question: Any
) -> Iterator[Result]:
    if it.robustness:
        table = run.call(of.found.robustness, axis=on.axis, **question)
        about, title = [*on.about, "other-choices"], f"{title}, under other choices"
        yield Result(title, table, about, charts.robustness, {}, "robustness", supplement=True)


def _permuting(it: Comparison, run: Opened) -> dict[str, Any]:
    return {"draws": it.permutations, "seed": run.study.keys.seed}


def _net(table: pd.DataFrame) -> dict[str, bool]:
    return {"net": True} if "net" in table and table.net.notna().all() else {}


def _in_a_formula(column: str) -> str:
    return column if column.isidentifier() or "+" in column else f"`{column}`"


def _groups_of(table: pd.DataFrame) -> str:
    """The column is named, since its values may be just 0 and 1."""
    names, by = list(table.attrs["method"]["groups"]), table.attrs["method"]["by"]
    column = f" by {by}" * (by != "group")
    if len(names) <= _MOST_NAMED_GROUPS:
        return f"the groups{column} ({joined(names)})"
    return f"the {len(names)} groups{column}"
