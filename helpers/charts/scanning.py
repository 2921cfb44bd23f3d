"""The words that a scan of the vocabulary puts first."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from helpers._base.errors import listed, require_count
from helpers.charts import style

_FOUND, _CHANCE = "a discovery (q < 0.05)", "may be chance"


def scan(table: pd.DataFrame, n: int = 20, title: str = "The words whose use differs most") -> Any:
    """The `n` largest differences. Discoveries come first, and what may be chance is grey."""
    style.require_columns(table, ["word", "difference", "q", "count"], "groups.scan(corpus, …)")
    require_count(n, "n")
    points = pd.DataFrame(table).filter(["word", "difference", "q", "count"])
    points["verdict"] = np.where(points.q < 0.05, _FOUND, _CHANCE)
    points = points.sort_values("verdict", kind="stable").head(n)
    colours = alt.Scale(domain=[_FOUND, _CHANCE], range=[style.FIRST, "#bbbbbb"])
    x_axis = alt.Axis(title="0 is the same use · more different →", tickCount=5)
    y_axis, line_height = style.label_axis(points.word, labelPadding=5)
    chart = (
        alt.Chart(style.data(points))
        .mark_bar()
        .encode(
            x=alt.X("difference:Q", axis=x_axis),
            y=alt.Y("word:N", sort=None, axis=y_axis),
            color=alt.Color("verdict:N", scale=colours, legend=alt.Legend(title=None)),
            tooltip=style.tooltips(points, word="word", difference="difference", q="q"),
        )
        .properties(width=480, height=len(points) * line_height)
    )
    found = int(np.sum(points.verdict == _FOUND))
    description = f"Bar chart: {title}. {listed(list(points.word), 6)}. Discoveries shown: {found}."
    return style.finish(chart, title, description, table)
