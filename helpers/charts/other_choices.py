"""An estimate under the other choices that its author might have made."""

from typing import Any

import altair as alt
import pandas as pd

from helpers._base.errors import InputError
from helpers.charts import style
from helpers.charts.estimates import effect_title

_MOST_PANELS = 12
_MOST_LINES = 3  # for one kind of choice; more rows than that share a line
_WIDTH = 380


def robustness(table: pd.DataFrame, title: str = "Does it survive other choices?") -> Any:
    """A panel for each effect, with a line for each choice. The first is the one reported.

    The many estimates that each leave out one pair share a line.
    """
    columns = ["effect", "choice", "detail", "estimate", "low", "high"]
    style.require_columns(table, columns, "usage.robustness(axis)")
    subject = style.subject_of(table)
    names = table.effect.astype(str)
    names = "“" + table[subject].astype(str) + "”, " + names if subject else names
    if names.nunique() > _MOST_PANELS:
        raise InputError(
            f"This chart has room for {_MOST_PANELS} effects. Choose some, as in "
            f"table[table.effect == {table.effect.iloc[0]!r}]."
        )
    ends = style.padded_range(table[["estimate", "low", "high"]], 0)
    axis = alt.Axis(title=effect_title(table), tickCount=5, grid=False)
    x = alt.X("estimate:Q", scale=alt.Scale(domain=ends, nice=False), axis=axis)
    panels = [
        _panel(own, x).properties(title=style.heading(str(name), 70, fontWeight="normal"))
        for name, own in pd.DataFrame(table).groupby(names.to_numpy(), sort=False)
    ]
    description = f"Dot chart: {title} {' '.join(table.attrs.get('notes', ())[:1])}"
    hollow = "Hollow dots: the interval includes zero."
    return style.finish(alt.vconcat(*panels), title, description, style.caption(table, hollow))


def _panel(rows: pd.DataFrame, x: alt.X) -> Any:
    details, sizes = (
        rows.detail.fillna("").astype(str),
        rows.groupby("choice").choice.transform(len),
    )
    lines = (rows.choice + ": " + details).str.removesuffix(": ")
    shared = (sizes > _MOST_LINES) | (rows.choice == "Without one pair")
    lines = lines.mask(shared, rows.choice + " (each of " + sizes.astype(str) + ")")
    points = rows[["choice", "estimate", "low", "high"]].assign(
        detail=details, line=lines, shared=shared, clear=rows.low * rows.high > 0
    )
    points["reported"] = lines == lines.iloc[0]
    order = list(lines.unique())
    axis, height = style.label_axis(order, grid=True, labelPadding=6)
    color = (
        alt.when(alt.datum.reported).then(alt.value(style.SECOND)).otherwise(alt.value(style.FIRST))
    )
    base = alt.Chart(style.data(points))
    on_lines = base.encode(
        y=alt.Y("line:N", axis=axis, scale=alt.Scale(domain=order)),
        color=color,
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
    ).properties(width=_WIDTH, height=len(order) * height)
