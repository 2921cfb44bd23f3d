"""Words in a plane: on two axes, in two models, or against their similarity to a query."""

from collections.abc import Iterable, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed
from helpers._text.lexicon import as_words
from helpers.charts import style
from helpers.charts.labels import labels

SIZE, _PHONE_SIZE = (style.WIDTH, 480), (295, 380)
PHONE = {"width": _PHONE_SIZE[0], "height": _PHONE_SIZE[1]}
_MOST_LABELS = 90
_LABELS_IN_A_CROWD = 36


def plane(
    points: pd.DataFrame,
    x_title: str,
    y_title: str,
    *,
    named: Iterable[str] | None = None,
    under: Sequence[Any] = (),
    square: bool = False,
    tips: dict[str, str] | None = None,
) -> Any:
    """A labelled scatter of the columns x, y and label, for `style.finish` with `PHONE`.

    It also draws series, x_low, x_high, y_low and y_high where the table has them. `named` picks
    the labels to show, `under` holds layers to draw first, and `square` gives x and y one scale.
    `tips` names the fields of the tooltip, if not all.
    """
    across, up = (points.filter([name, f"{name}_low", f"{name}_high"]) for name in "xy")
    x_range, y_range = style.padded_range(across), style.padded_range(up)
    if square:
        x_range = y_range = style.padded_range(across, up)
    chosen = _outermost(points) if named is None else points[points.label.isin(as_words(named))]
    crowd = len(points) > _MOST_LABELS

    def position(channel: Any, field: str, title: str, ends: list[float]) -> Any:
        scale = alt.Scale(domain=ends, nice=False, zero=False)
        return channel(field, scale=scale, axis=alt.Axis(title=title, tickCount=6))

    color = style.colors("series", points.series) if "series" in points else alt.value(style.FIRST)
    shown = points.filter(["x", "y", "label", "series"]) if crowd else points
    names = {"label": "word", "series": "group"}
    for name, way in (("x", "across"), ("y", "up")):
        names |= {name: way, f"{name}_low": f"{way}: 95% from", f"{name}_high": f"{way}: 95% to"}
    base = alt.Chart(style.data(shown)).encode(
        x=position(alt.X, "x:Q", x_title, x_range),
        y=position(alt.Y, "y:Q", y_title, y_range),
        color=color,
        tooltip=style.tooltips(shown, **(tips or names)),
    )
    layers = list(under)
    for name in "xy":
        if f"{name}_low" in shown and shown[f"{name}_low"].notna().any():
            ends = {name: f"{name}_low:Q", f"{name}2": f"{name}_high:Q"}
            layers.append(base.mark_rule(opacity=0.22, strokeWidth=1.5).encode(**ends))
    dots = base.mark_circle(
        size=28 if crowd else 70, opacity=round(min(1, 7 / len(points) ** 0.5), 2) if crowd else 1
    )
    layers.append(dots)
    if crowd and len(chosen):
        layers.append(
            base.properties(data=style.data(chosen[shown.columns])).mark_circle(size=60, opacity=1)
        )
    if len(chosen):
        layers.append(
            labels(chosen, x_range, y_range, SIZE, None if crowd else points, _PHONE_SIZE)
        )
    return alt.layer(*layers).properties(width=SIZE[0], height=SIZE[1])


def _outermost(points: pd.DataFrame) -> pd.DataFrame:
    """All of a few points. Of a crowd, those far from the rest, spread around its edge."""
    if len(points) <= _MOST_LABELS:
        return points
    places = points[["x", "y"]].to_numpy(float).round(3)
    places = (places - np.median(places, axis=0)) / (np.ptp(places, axis=0) + 1e-9)
    distances, chosen = np.hypot(*places.T), []
    for _ in range(_LABELS_IN_A_CROWD):
        chosen.append(int(distances.round(6).argmax()))
        distances = np.minimum(distances, np.hypot(*(places - places[chosen[-1]]).T))
    return points.iloc[chosen]


def _side_by_side(
    across: pd.DataFrame, up: pd.DataFrame, value: str, label: str, color: str | None = None
) -> pd.DataFrame:
    """The words that both tables have, with one table's values as x and the other's as y."""
    halves = []
    for name, table in (("x", across), ("y", up)):
        style.require_columns(table, [label, value], "axis.project(words)")
        names = {label: "label", value: name}
        if value == "score":
            names |= {"low": f"{name}_low", "high": f"{name}_high"}
        if color and name == "x":
            style.require_columns(table, [color], "axis.project(words).assign(…)")
            names[color] = "series"
        half = pd.DataFrame(table).filter(list(names)).rename(columns=names)
        halves.append(half.drop_duplicates("label"))
    points = halves[0].merge(halves[1], on="label")
    if color:
        points["series"] = points.series.astype(str)
    if points.empty:
        raise InputError("The two tables share no word. Project the same words in both.")
    return points


def _finish(
    chart: Any, points: pd.DataFrame, title: str, scales: Sequence[str], *tables: pd.DataFrame
) -> Any:
    right, top = (listed(list(points.round(3).nlargest(3, name).label)) for name in "xy")
    description = (
        f"Scatter plot of {len(points):,} words: {title}. Across: {scales[0]}. Up: {scales[1]}. "
        f"Furthest right: {right}. Highest: {top}."
    )
    if len(points) > _MOST_LABELS:
        tables = tuple(map(style.without_intervals, tables))
    return style.finish(chart, title, description, *tables, phone=PHONE)


def two_axes(
    across: pd.DataFrame,
    up: pd.DataFrame,
    title: str = "Words on two axes",
    *,
    color: str | None = None,
    label: str = "word",
    named: Iterable[str] | None = None,
) -> Any:
    """The same words on two axes, from two tables of `project`. Crosses are their intervals."""
    points = _side_by_side(across, up, "score", label, color)
    x_title, y_title = (style.scale_title(t) for t in (across, up))
    zeros = [style.zero_line("x"), style.zero_line("y")]
    chart = plane(points, x_title, y_title, named=named, under=zeros)
    return _finish(chart, points, title, (x_title, y_title), across, up)


def two_models(
    across: pd.DataFrame,
    up: pd.DataFrame,
    title: str = "One model against another",
    *,
    value: str = "score",
    label: str = "word",
    named: Iterable[str] | None = None,
) -> Any:
    """The same words in two models, by `value`. Words on the diagonal lie alike in both."""
    points = _side_by_side(across, up, value, label)
    x_title, y_title = (
        f"{t.attrs.get('model')}: {style.ends_title(t.attrs.get('ends', '+−'))} ({value})"
        for t in (across, up)
    )
    low, high = style.padded_range(points[["x", "y"]], pad=0)
    diagonal = alt.Chart({"values": [{"x": low, "y": low}, {"x": high, "y": high}]})
    line = diagonal.mark_line(color=style.GREY, strokeDash=[4, 3]).encode(x="x:Q", y="y:Q")
    chart = plane(points, x_title, y_title, named=named, under=[line], square=True)
    if value != "score":
        across, up = style.without_intervals(across), style.without_intervals(up)
    return _finish(chart, points, title, (x_title, y_title), across, up)


def related(
    table: pd.DataFrame,
    title: str = "Words related to both ends",
    named: Iterable[str] | None = None,
) -> Any:
    """Each word's score on an axis against its similarity to the axis' middle."""
    style.require_columns(table, ["word", "score", "similarity"], "axis.related()")
    points = pd.DataFrame({"label": table.word, "x": table.score, "y": table.similarity})
    titles = style.scale_title(table), "similarity to the middle"
    chart = plane(points, *titles, named=named, under=[style.zero_line()])
    return _finish(chart, points, title, titles, style.without_intervals(table))


def against_ratings(table: pd.DataFrame, title: str) -> Any:
    """Scores against ratings, which are only placed: each to a hundredth of their range."""
    step = np.ptp(table.rating) / 100 or 1
    points = pd.DataFrame({"label": table.word, "x": (table.rating / step).round() * step})
    points = points.assign(y=table.score, y_low=table.low, y_high=table.high)
    bars = alt.Chart(style.data(points.drop(columns=["label", "y"])))
    bars = bars.mark_rule(color=style.FIRST, opacity=0.08).encode(
        x="x:Q", y="y_low:Q", y2="y_high:Q"
    )
    titles = f"human rating: {table.attrs.get('rating', '')}", style.scale_title(table)
    named = _outermost(points).label[: _LABELS_IN_A_CROWD // 3]
    chart = plane(points, *titles, named=named, under=[bars], tips={"label": "word", "y": "score"})
    description = f"Scatter plot of {len(points):,} words: {title}."
    return style.finish(chart, title, description, table, phone=PHONE)


def arrows(
    across: pd.DataFrame,
    up: pd.DataFrame,
    pairs: Iterable[tuple[str, str]],
    title: str = "Each pair is an arrow from its second word to its first",
) -> Any:
    """Pairs as arrows in the plane of two axes. Both tables must hold the pairs' words."""
    points = _side_by_side(across, up, "score", "word")[["label", "x", "y"]].round(3)
    at = points.set_index("label")
    drawn = [pair for pair in pairs if set(pair) <= set(at.index)]
    if not drawn:
        raise InputError("The tables hold no whole pair. Project the pairs' words on both axes.")
    tips, tails = (at.loc[list(words)].to_numpy() for words in zip(*drawn, strict=True))
    spans = [np.ptp(style.padded_range(points[name])) for name in "xy"]
    shafts = pd.DataFrame(np.c_[tips, tails], columns=["x", "y", "x2", "y2"])
    for name, size in (("angle", SIZE), ("phone_angle", _PHONE_SIZE)):
        shafts[name] = np.degrees(np.arctan2(*((tips - tails) / spans * size).T)).round()
    base = alt.Chart(style.data(shafts)).encode(x="x:Q", y="y:Q")
    heads = base.mark_point(shape="triangle", size=220, filled=True, opacity=1, color=style.FIRST)
    layers = [
        base.mark_rule(color="#bbbbbb", strokeWidth=1.5).encode(x2="x2:Q", y2="y2:Q"),
        heads.encode(angle=alt.Angle("angle:Q", scale=None)),
    ]
    points["series"] = np.where(points.label.isin([p[0] for p in drawn]), "first", "second")
    points["series"] += " word"
    titles = [style.scale_title(t) for t in (across, up)]
    named_model = pd.DataFrame()
    named_model.attrs["model"] = across.attrs.get("model")
    chart = plane(points, titles[0], titles[1], under=layers)
    return _finish(chart, points, title, titles, named_model)
