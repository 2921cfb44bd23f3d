"""Ranked bars: the words at an axis' poles, a word's neighbours, and what sets a group apart."""

from itertools import cycle
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from helpers._base.errors import listed
from helpers.charts import style
from helpers.charts.estimates import labelled, with_mark_explained
from helpers.charts.ordering import as_drawn


def _ranked_bars(
    table: pd.DataFrame, colours: dict[str, str], group: str, value: str, label: str, x_title: str
) -> Any:
    """A panel of bars for each group of `colours`, side by side on one scale."""
    numbers = table.filter([value, "low", "high"])
    longest = float(np.nanmax(np.abs(style.rounded(numbers))))
    panels, by = [], style.grouped_by(table) if group == "group" else None
    _, line_height = style.label_axis(labelled(table, label))  # the same in every panel
    for name, colour in colours.items():
        rows = (table[group].astype(str) == name).to_numpy()
        points = pd.DataFrame(table[rows]).filter([value, "low", "high", "count"])
        points = points.rename(columns={value: "value"}).assign(word=labelled(table[rows], label))
        reach = style.rounded(numbers[rows])
        ends = [-longest * (np.nanmin(reach) < 0), longest * (np.nanmax(reach) > 0)]
        y_axis, _ = style.label_axis(points.word, labelPadding=5)
        base = alt.Chart(style.data(points)).encode(
            y=alt.Y("word:N", sort=None, axis=y_axis),
            tooltip=style.tooltips(points, word="word", value=value),
        )
        scale = alt.Scale(domain=[float(end) + 0.0 for end in ends])
        x = alt.X("value:Q", scale=scale, axis=alt.Axis(title=x_title, tickCount=3))
        panel = base.mark_bar(color=colour).encode(x=x)
        if "low" in points:
            panel += base.mark_rule(color=style.INK).encode(x="low:Q", x2="high:Q")
        heading = style.heading(f"{by}: {name}" if by else name, 28, anchor="middle")
        width, height = 400 // min(len(colours), 3), len(points) * line_height
        panels.append(panel.properties(title=heading, width=width, height=height))
    return alt.concat(*panels, columns=3 if len(panels) != 4 else 2)


def _panels(table: pd.DataFrame, group: str) -> dict[str, str]:
    colours = style.palette(table[group], table)
    return {name: colours[name] for name in as_drawn(table[group])}


def _described(table: pd.DataFrame, title: str, group: str, label: str) -> str:
    parts = table.groupby(group, sort=False)["word" if "word" in table else label]
    firsts = " ".join(f"{name}: {listed(list(words), 4)}." for name, words in parts)
    return f"Bar chart: {title}. {firsts}"


def poles(table: pd.DataFrame, title: str | None = None, label: str = "word") -> Any:
    """The words at the two ends of an axis."""
    style.require_columns(table, ["pole", label, "score"], "axis.poles()")
    title = title or f"The two ends of the {table.attrs.get('axis', 'chosen')} axis"
    ends = dict(zip(map(str, table.pole.unique()), cycle(style.PALETTE)))
    # The second end lies on the left, as on every other chart.
    colours = dict(reversed(ends.items()))
    chart = _ranked_bars(table, colours, "pole", "score", label, style.scale_title(table))
    description = _described(table, title, "pole", label)
    return style.finish(chart, title, description, with_mark_explained(table))


def neighbors(table: pd.DataFrame, title: str = "Nearest neighbours", label: str = "word") -> Any:
    """The nearest neighbours of one query or several."""
    style.require_columns(table, ["query", label, "similarity"], "model.neighbors(word)")
    colours = _panels(table, "query")
    chart = _ranked_bars(table, colours, "query", "similarity", label, "cosine similarity")
    return style.finish(chart, title, _described(table, title, "query", label), table)


def set_apart(table: pd.DataFrame, title: str = "The neighbours that set each group apart") -> Any:
    """For each group, the neighbours of a word that are nearer to it than in the other groups."""
    style.require_columns(table, ["group", "word", "lead"], "usage.neighbors()")
    colours = _panels(table, "group")
    chart = _ranked_bars(table, colours, "group", "lead", "word", "lead in similarity")
    return style.finish(chart, title, _described(table, title, "group", "word"), table)
