"""An estimate under the other choices that its author might have made."""

from typing import Any

import altair as alt
import pandas as pd

from helpers._base.errors import InputError
from helpers.charts import style
from helpers.charts.estimates import effect_title

_MOST_PANELS, _COLUMNS = 12, 3
_MOST_LINES = 3  # for one kind of choice; more rows than that share a line
_WIDTH = 480  # of a row of panels
_PAIRS, _LARGEST = "Without one pair", "Without the largest unit"


def robustness(table: pd.DataFrame, title: str = "Does it survive other choices?") -> Any:
    """A panel for each effect, with a line for each choice. The first is the one reported.

    The many estimates that each leave out one pair share a line.
    """
    needed = ["effect", "choice", "detail", "estimate", "low", "high"]
    style.require_columns(table, needed, "usage.robustness(axis)")
    subject = style.subject_of(table)
    names = table.effect.astype(str)
    names = "“" + table[subject].astype(str) + "”, " + names if subject else names
    if names.nunique() > _MOST_PANELS:
        raise InputError(
            f"This chart has room for {_MOST_PANELS} effects. Choose some, as in "
            f"table[table.effect == {table.effect.iloc[0]!r}]."
        )
    points = _points(table, names)
    order, columns = list(points.line.unique()), min(names.nunique(), _COLUMNS)
    panels = []
    for at, (name, own) in enumerate(points.groupby(names.to_numpy(), sort=False)):
        axis, height = style.label_axis(order, grid=True, labelPadding=6)
        if at % columns:  # a phone stacks the panels, and gives each its labels again
            axis["labelExpr"] = "''"
        y = alt.Y("line:N", axis=axis, scale=alt.Scale(domain=order))
        heading = style.heading(str(name), 66 // columns, fontWeight="normal")
        panel = _panel(own, y, effect_title(table), ticks=6 // columns)
        panels.append(
            panel.properties(title=heading, width=_WIDTH // columns, height=len(order) * height)
        )
    caption = style.caption(table, "Hollow dots: the interval includes zero.")
    if len(panels) > _COLUMNS:  # a sentence on each would be longer than the chart
        caption.attrs["notes"] = caption.attrs["notes"][len(panels) :]
    description = f"Dot chart: {title} {' '.join(table.attrs.get('notes', ())[:1])}"
    return style.finish(alt.concat(*panels, columns=columns), title, description, caption)


def _points(table: pd.DataFrame, panels: pd.Series) -> pd.DataFrame:
    """Each row with the line that it stands on. The largest unit differs from panel to panel."""
    points = pd.DataFrame(table)[["choice", "estimate", "low", "high"]]
    details = table.detail.fillna("").astype(str)
    sizes = points.groupby([panels.to_numpy(), "choice"]).choice.transform(len)
    shared = (sizes > _MOST_LINES) | (points.choice == _PAIRS)
    lines = (points.choice + ": " + details.mask(points.choice == _LARGEST, "")).str.rstrip(": ")
    lines = lines.mask(shared, points.choice + " (each of " + sizes.astype(str) + ")")
    return points.assign(
        detail=details,
        line=lines,
        shared=shared,
        clear=points.low * points.high > 0,
        reported=~panels.duplicated().to_numpy(),
    )


def _panel(points: pd.DataFrame, y: alt.Y, scale: str, ticks: int) -> Any:
    ends = style.padded_range(points[["estimate", "low", "high"]], 0)
    axis = alt.Axis(title=scale, tickCount=ticks, grid=False, labelOverlap="parity")
    x = alt.X("estimate:Q", scale=alt.Scale(domain=ends, nice=False), axis=axis)
    marked, others = alt.value(style.SECOND), alt.value(style.FIRST)
    base = alt.Chart(style.data(points))
    on_lines = base.encode(
        y=y,
        color=alt.when(alt.datum.reported).then(marked).otherwise(others),
        tooltip=style.tooltips(points, choice="choice", detail="detail", estimate="estimate"),
    )
    faint = alt.when(alt.datum.shared).then(alt.value(0.2)).otherwise(alt.value(0.55))
    reported = base.transform_filter("datum.reported").mark_rule(color=style.SECOND, opacity=0.4)
    dots = on_lines.encode(x=x)
    return alt.layer(
        style.zero_line(),
        reported.encode(x=x),
        on_lines.mark_rule(strokeWidth=2.5).encode(x="low:Q", x2="high:Q", opacity=faint),
        dots.transform_filter("!datum.clear").mark_point(size=60, opacity=1, fill="white"),
        dots.transform_filter("datum.clear").mark_circle(size=90, opacity=1),
    )
