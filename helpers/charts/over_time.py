"""Curves through time: of words, senses or whole texts, and for each group."""

import math
from typing import Any

import altair as alt
import pandas as pd

from helpers._base.errors import InputError
from helpers.charts import style

_MOST_PANELS = 24
_MOST_BANDS = 4  # in one panel
_TICKS = 6
_LETTERS_BESIDE_A_SMALL_PANEL = 25
_CONTROLS = "control words"
_WHOLE, _SMALL = (style.WIDTH, 280), (280, 170)


def trend(table: pd.DataFrame, title: str | None = None, net: bool = False) -> Any:
    """A panel for each word or sense: its curve, or one for each group, with a band.

    With `net`, the curve is the word's less the controls'. Hollow dots mark thin text.
    """
    time, value = getattr(table, "attrs", {}).get("time", "year"), style.level_of(table)
    style.require_columns(table, [time, value, "low", "high"], "usage.trend(axis)")
    if net:
        table = style.net_of(table, value).drop(columns=f"control_{value}", errors="ignore")
    times, x = time_scale(table[time])
    points = _points(table, value).assign(**times)
    counted = "uses" if style.subject_of(table) else "texts"
    several = points.panel.nunique() > 1

    scale = style.scale_title(table) + " (net)" * net
    y = _level_scale(points, value, scale)
    color = style.colors("group", points.group, table=table) if "group" in points else None
    panels = []
    for name, own in points.groupby("panel", sort=False):
        base = alt.Chart(style.data(own.drop(columns="panel"))).encode(x=x)
        names = {"group": "group", "when": time, "level": value, "controls": _CONTROLS}
        shown = style.tooltips(own, **names, count=counted)
        panel = _curves(base, own, y, color, shown, zero=value == "score", small=several)
        width, height = _SMALL if several else _WHOLE
        panel = panel.properties(width=width, height=height)
        if several:
            total = f" ({own['count'].sum():,} {counted})" if "count" in own else ""
            heading = str(name) + total * (value != "share")
            panels.append(panel.properties(title=style.heading(heading, fontWeight="normal")))
        else:
            panels += [panel, *([_counts(base, counted, color, shown)] if "count" in own else [])]

    title = title or f"{_subjects(table)} over time{', net of the control words' * net}"
    levels = style.rounded(points.level.fillna(points.level.mean()))
    top, bottom = points.when.iloc[[levels.argmax(), levels.argmin()]]
    description = f"Line chart: {title}. Scale: {scale}. Highest: {top}. Lowest: {bottom}."
    notes = ["Hollow dots: the text is thin, and the band may leave the chart."] * bool(
        points.thin.any()
    )
    notes += ["Zero is the word's own average, and not the middle of the axis."] * net
    notes += [f"Dashed: the {_CONTROLS}."] * ("controls" in points and color is not None)
    chart = alt.concat(*panels, columns=2) if several else alt.vconcat(*panels)
    return style.finish(chart, title, description, style.caption(table, *notes))


def _subjects(table: pd.DataFrame) -> str:
    subject = style.subject_of(table)
    if subject == "word":
        return ", ".join(f"“{word}”" for word in table.word.unique())
    return "The senses" if subject else "The texts"


def _points(table: pd.DataFrame, value: str) -> pd.DataFrame:
    """The columns to draw, with each row's panel. Many groups get a panel each."""
    points = pd.DataFrame(table).filter([value, "low", "high", f"control_{value}", "count"])
    points = points.rename(columns={value: "level", f"control_{value}": "controls"})
    subject = style.subject_of(table)
    points = points.dropna(axis=1, how="all").assign(
        panel=table[subject].astype(str) if subject else "", thin=table.get("thin", False)
    )
    if "group" in table and table["group"].nunique() > _MOST_BANDS:
        by = style.grouped_by(table)
        words = points.panel + ", " if points.panel.nunique() > 1 else ""
        points["panel"] = words + (f"{by}: " if by else "") + table["group"].astype(str)
    elif "group" in table:
        points["group"] = table["group"].astype(str)
    if points.panel.nunique() > _MOST_PANELS:
        column = subject or "group"
        raise InputError(
            f"This chart has room for {_MOST_PANELS} panels. Choose some, as in "
            f"table[table.{column} == {table[column].iloc[0]!r}]."
        )
    return points


def _level_scale(points: pd.DataFrame, value: str, title: str) -> alt.Y:
    if value == "share":
        return alt.Y("level:Q", scale=alt.Scale(domain=[0, 1]), title=title).axis(format="%")
    # Where text is thin the band is so wide that it would flatten the rest.
    solid = points if points.thin.all() else points[~points.thin]
    ends = style.padded_range(solid.filter(["low", "high"]), points.filter(["level", "controls"]))
    scale = alt.Scale(domain=ends, nice=False, zero=False)
    too_long = points.panel.nunique() > 1 and len(title) > _LETTERS_BESIDE_A_SMALL_PANEL
    lines = title.split(" · ") if too_long else title
    return alt.Y("level:Q", scale=scale, title=lines).axis(tickCount=5)


def time_scale(times: pd.Series) -> tuple[dict[str, Any], alt.X]:
    """The columns `time` to draw and `when` to read, and their x, for years or dates."""
    axis: dict[str, Any] = {"title": times.name, "grid": False, "tickCount": _TICKS}
    axis |= {"labelOverlap": "parity", "labelSeparation": 8}
    if times.dtype.kind == "M":
        if (years := times.max().year - times.min().year) >= 2:
            axis["tickCount"] = {"interval": "year", "step": math.ceil(years / _TICKS)}
        # In UTC, so that the chart is the same in every time zone.
        x = alt.X("time:T", scale=alt.Scale(type="utc", padding=6), axis=alt.Axis(**axis))
        moments = times.dt.as_unit("ms").astype("int64")
        return {"time": moments, "when": times.dt.strftime("%Y-%m-%d")}, x
    first, last = style.padded_range(times, pad=0)
    if (times % 1 == 0).all() and last - first <= _TICKS:  # or Vega would mark half-years
        axis["values"] = list(range(int(first), int(last) + 1))
    span = alt.Scale(domain=[first, last], nice=False, padding=6)
    x = alt.X("time:Q", scale=span, axis=alt.Axis(format="~f", **axis))
    return {"time": times, "when": times.round(3).astype(str).str.removesuffix(".0")}, x


def _curves(
    base: Any, points: pd.DataFrame, y: alt.Y, color: Any, shown: Any, zero: bool, small: bool
) -> Any:
    own = color or alt.value(style.FIRST)
    layers = [style.zero_line("y").mark_rule(color=style.GREY, strokeDash=[4, 3], clip=True)] * zero
    if "low" in points:
        band = base.mark_area(opacity=0.18, clip=True)
        layers.append(band.encode(y="low:Q", y2="high:Q", color=own))
    if "controls" in points:
        names = alt.Scale(domain=["the word", _CONTROLS], range=[style.FIRST, style.SECOND])
        theirs = color or alt.Color("line:N", scale=names, legend=alt.Legend(title=None))
        controls = base.transform_calculate(line=repr(_CONTROLS)).mark_line(strokeDash=[6, 4])
        layers.append(controls.encode(y="controls:Q", color=theirs))
    size = 14 if small else 28
    dots = base.encode(y=y, color=own, tooltip=shown)
    hollow = dots.mark_point(size=size, opacity=1, fill="white", strokeWidth=1.2)
    layers += [
        base.mark_line(strokeWidth=2.5).encode(y=y, color=own),
        dots.mark_circle(size=size + 10, opacity=1),
        *[hollow.transform_filter("datum.thin")] * bool(points.thin.any()),
    ]
    return alt.layer(*layers)


def _counts(base: Any, counted: str, color: Any, shown: Any) -> Any:
    y = alt.Y("count:Q", axis=alt.Axis(title=counted, tickCount=2))
    bars = base.mark_bar(size=4).encode(y=y, color=color or alt.value(style.GREY), tooltip=shown)
    return bars.properties(width=style.WIDTH, height=50)
