"""Charts with one line for each word, text, pair or axis: a dot and its interval."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from helpers._base.errors import listed
from helpers.charts import style
from helpers.charts.ordering import as_drawn, in_time

_MOST_IN_A_COLUMN = 44
_MOST_LINES = 200
_NAMED_AT_AN_END = 10
_BINS = 50
_WIDTH = 520


def labelled(table: pd.DataFrame, label: str = "word") -> pd.Series:
    """Mark the words that built the axis, whose scores are extreme by construction."""
    if "in_pairs" not in table:
        return table[label]
    return table[label].astype(str) + np.where(_built_the_axis(table), " *", "")


def _built_the_axis(table: pd.DataFrame) -> pd.Series:
    return table.filter(["in_pairs", "rated"]).any(axis=1)


def with_mark_explained(table: pd.DataFrame) -> pd.DataFrame:
    marked = "in_pairs" in table and _built_the_axis(table).any()
    return style.caption(table, *["* helped to build the axis."] * bool(marked))


def dots(
    table: pd.DataFrame,
    labels: Any,
    value: str,
    x_title: str,
    title: str,
    color: str | None = None,
    ordered: bool = True,
) -> Any:
    """A dot for `value` on each labelled line, with a bar from `low` to `high`.

    Rows with the same label share a line, told apart by the column `color`. Periods are in order
    of time, and other lines in order of `value`, unless `ordered` is false. Of more than 200
    such lines the chart shows a histogram, and names the ten at each end.
    """
    style.require_columns(table, [value, *filter(None, [color])], "an analysis")
    points = pd.DataFrame({"label": list(map(str, labels)), "value": table[value].to_numpy()})
    for column in table.filter(["low", "high", "count"]):
        points[column] = table[column].to_numpy()
    look: dict[str, Any] = {"color": alt.value(style.FIRST)}
    names = {"label": _name_of(labels), "value": value}
    if color:
        points["series"], names["series"] = list(map(str, table[color])), color
        share_lines = points.drop_duplicates(["label", "series"]).label.duplicated().any()
        if share_lines and points.series.nunique() > len(style.PALETTE):
            # Colours would repeat, so each gets a line with its name.
            place = {name: at for at, name in enumerate(as_drawn(table[color]))}
            first_row = points.groupby("label", sort=False).ngroup()
            points = points.iloc[np.lexsort((points.series.map(place), first_row))]
            points, ordered = points.assign(label=points.label + ": " + points.pop("series")), False
        else:
            legend = not points.series.equals(points.label)
            look["color"] = style.colors("series", points.series, legend, table)
            if share_lines:
                look["yOffset"] = alt.YOffset("series:N", sort=as_drawn(table[color]))
    look["tooltip"] = style.tooltips(points, **names)
    means = points.groupby("label", sort=False).value.mean()
    means[:] = style.rounded(means)
    ranked = list(means.sort_values(ascending=False, kind="stable").index)
    periods = None if names["label"] == "word" else in_time(labels)
    order = (periods or ranked) if ordered else list(means.index)

    caption, crowd = with_mark_explained(table), order is ranked and len(order) > _MOST_LINES
    if crowd:
        order = order[:_NAMED_AT_AN_END] + order[-_NAMED_AT_AN_END:]
        note = f"Above, all {len(means):,}; below, the {_NAMED_AT_AN_END} at each end."
        caption = style.caption(caption, note)
    named = points[points.label.isin(order)]
    zero = value != "rating"  # a scale from 1 to 7 has none
    ends = style.padded_range(named.filter(["value", "low", "high"]), points.value, [0] * zero)
    axis = alt.Axis(title=x_title, tickCount=6, grid=False)
    if value == "share":
        axis["format"] = "~%"
    x = alt.X("value:Q", scale=alt.Scale(domain=ends, nice=False, zero=False), axis=axis)
    if len(order) > _MOST_IN_A_COLUMN:
        half = -(-len(order) // 2)
        columns = (_lines(named, part, x, look, 270, zero) for part in (order[:half], order[half:]))
        chart: Any = alt.hconcat(*columns)
    else:
        chart = _lines(named, order, x, look, _WIDTH, zero)
    if crowd:
        chart = alt.vconcat(_histogram(points, x, look["color"], names), chart)
    highest, lowest = (listed(list(pick(3).index)) for pick in (means.nlargest, means.nsmallest))
    description = f"Dot chart: {title}. Scale: {x_title}. Highest: {highest}. Lowest: {lowest}."
    return style.finish(chart, title, description, caption)


def _name_of(labels: Any) -> str:
    name = getattr(labels, "name", None)
    return name if isinstance(name, str) and name != "label" else "name"


def _lines(
    points: pd.DataFrame, order: list[str], x: Any, look: dict[str, Any], width: int, zero: bool
) -> Any:
    axis, label_height = style.label_axis(order, grid=True, labelPadding=6)
    base = alt.Chart(style.data(points[points.label.isin(order)])).encode(
        y=alt.Y(
            "label:N",
            axis=axis,
            scale=alt.Scale(domain=order, paddingInner=0.3, paddingOuter=0.15, type="band"),
        ),
        **look,
    )
    layers = [style.zero_line()] * zero + [base.mark_circle(size=90, opacity=1).encode(x=x)]
    if "low" in points and "high" in points:
        bars = base.mark_rule(strokeWidth=2.5, opacity=0.55).encode(x="low:Q", x2="high:Q")
        layers.insert(-1, bars)
    in_a_line = points.series.nunique() if "yOffset" in look else 1
    height = len(order) * max(label_height, style.LINE_HEIGHT + 11 * (in_a_line - 1))
    return alt.layer(*layers).properties(width=width, height=height)


def _histogram(points: pd.DataFrame, x: Any, color: Any, names: dict[str, str]) -> Any:
    values = points.assign(value=style.rounded(points.value)).value.dropna()
    edges = np.histogram_bin_edges(values, _BINS)
    bins = pd.Series(np.digitize(values, edges[1:-1]), values.index, name="bin")
    counts = points.filter(["series"]).join(bins, how="inner").value_counts().sort_index()
    bars = counts.reset_index(name="number")
    top = bars.groupby("bin").number.cumsum()
    bars = bars.assign(
        value=edges[bars.bin], to=edges[bars.bin + 1], top=top, base=top - bars.number
    )
    shown = {"value": f"{names['value']} from", "to": "to", "number": "how many"}
    chart = alt.Chart(style.data(bars.drop(columns="bin"))).mark_rect(
        stroke="white", strokeWidth=0.5
    )
    return chart.encode(
        x=x,
        x2="to:Q",
        y=alt.Y("top:Q", axis=alt.Axis(title="how many", tickCount=4)),
        y2="base:Q",
        color=color,
        tooltip=style.tooltips(bars, **shown, series=names.get("series", "")),
    ).properties(width=_WIDTH, height=150)


def along(
    table: pd.DataFrame,
    title: str | None = None,
    color: str | None = None,
    label: str | None = None,
) -> Any:
    """Words, senses, texts or groups along their scale, with intervals.

    `label` names their column.
    """
    value = style.level_of(table)
    style.require_columns(table, [value], "axis.project(words)")
    named_by = (style.subject_of(table), table.attrs.get("by"), "group")
    label = label or str(next((name for name in named_by if name in list(table)), "word"))
    style.require_columns(table, [label, *filter(None, [color])], "axis.project(words)")
    if not color and label != "group" and "group" in table and table[label].duplicated().any():
        color = "group"
    by = table.attrs.get("by") or style.grouped_by(table)
    if label == "word" or (label == "label" and "word" in table):
        drawn = "Words"
    else:
        drawn = f"Each {by if by and label in ('label', 'group') else label}"
    where = (
        f" on the {table.attrs.get('axis', 'chosen')} axis" if value == "score" else f"'s {value}"
    )
    labels = _with_column(table, "group") if label == "group" else labelled(table, label)
    labels = labels.rename("word" if drawn == "Words" else label)
    color = None if color == label else color
    return dots(table, labels, value, style.scale_title(table), title or drawn + where, color)


def _with_column(table: pd.DataFrame, groups: str) -> pd.Series:
    """Groups called 0 and 1, or yes and no, mean nothing without their column's name."""
    by, names = style.grouped_by(table), table[groups]
    if not by or in_time(names) or names.astype(str).str.contains(r"[^\W\d]{6}").any():
        return names
    return f"{by}: " + names.astype(str)


def gaps(table: pd.DataFrame, title: str | None = None, net: bool = False) -> Any:
    """The gap between two words or two groups, with its interval.

    With `net`, it is less the control words' gap.
    """
    style.require_columns(table, ["first", "second", "gap"], "axis.gaps(pairs)")
    table, subject = style.net_of(table, "gap") if net else table, style.subject_of(table)
    # A table that has lost its fields still shows groups by having a word beside them.
    of_groups = table.attrs.get("compared", "groups" if subject else "words") == "groups"
    compared = "group" if of_groups else "word"
    first = _with_column(table, "first") if of_groups else table["first"]
    labels = first.astype(str) + " / " + table["second"].astype(str)
    if of_groups and subject:
        labels = (
            table[subject].astype(str) + np.where(first == table["first"], ": ", " by ") + labels
        )
    between = f"by {by}" if (by := style.grouped_by(table)) else "between groups"
    title = title or f"The gap {between if of_groups else 'within each pair'}"
    scale = style.scale_of(table)
    if scale in ("share", "rating"):
        x_title = f"← higher {scale} in the second group · in the first →"
    else:
        end = table.attrs.get("ends", ["the first end"])[0]
        x_title = f"← second {compared} nearer {end} · first {compared} nearer →"
        x_title += (
            f" ({'net, ' * net}in {'cosines' if scale == 'cosine' else scale})" if scale else ""
        )
    return dots(table, labels.rename(f"{compared}s"), "gap", x_title, title)


def effects(table: pd.DataFrame, title: str = "The effects", net: bool = False) -> Any:
    """Each effect with its interval. With `net`, each less the control words' effect."""
    style.require_columns(table, ["effect"], "usage.regress(formula)")
    value, scale, subject = "estimate", effect_title(table), style.subject_of(table)
    if "difference" in table:
        value, scale = "difference", "0 is no effect · more different →"
    elif net:
        table, scale = style.net_of(table, value), f"{scale} (net)"
    if subject is None:
        return dots(table, table.effect, value, scale, title, ordered=False)
    if table.effect.nunique() == 1 < table[subject].nunique():
        return dots(table, table[subject], value, scale, f"{title}: {table.effect.iloc[0]}")
    if table[subject].nunique() > len(style.PALETTE):
        return dots(table, table[subject], value, scale, title, color="effect")
    return dots(table, table.effect, value, scale, title, color=subject, ordered=False)


def effect_title(table: pd.DataFrame) -> str:
    """The title of the scale that a table's differences lie on."""
    if (scale := style.scale_of(table)) in ("share", "rating"):
        return f"← lower {scale} · higher {scale} →"
    return style.scale_title(table)


def cosines(table: pd.DataFrame, title: str | None = None, color: str | None = None) -> Any:
    """The cosine of an axis with other axes, with intervals."""
    style.require_columns(table, ["axis", "other", "cosine"], "axis.cosine(other_axes)")
    title = title or f"{listed(list(table['axis'].unique()))} against other axes"
    color = color or ("axis" if table["axis"].nunique() > 1 else None)
    x_title = "← opposed · cosine, 0 is unrelated · aligned →"
    return dots(table, table["other"].rename("against"), "cosine", x_title, title, color)
