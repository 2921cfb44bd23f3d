"""Charts about texts: an axis through a book, and a word's use among control words."""

import textwrap
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed
from helpers.charts import style
from helpers.charts.estimates import dots

_MOST_NAMED_CHAPTERS = 24


def through_book(table: pd.DataFrame, title: str | None = None) -> Any:
    """An axis through a book, chapter by chapter, with intervals."""
    source = 'documents.scores(book, axis, by="chapter")'
    style.require_columns(table, ["document", "chapter", "score", "low", "high"], source)
    if table.document.nunique() > 1:
        raise InputError(
            "This chart follows one book. Choose it first: "
            f"corpus.select(corpus.paragraphs.document == {table.document.iloc[0]!r})."
        )
    title = title or f"The {table.attrs.get('axis', 'chosen')} axis, chapter by chapter"
    scale = style.scale_title(table)
    if len(table) <= _MOST_NAMED_CHAPTERS:
        return dots(table, _chapter_labels(table), "score", scale, title, ordered=False)

    points = table.filter(["chapter", "page", "score", "low", "high"])
    points = points.assign(place=np.arange(1, len(table) + 1))
    base = alt.Chart(style.data(points)).encode(
        x=alt.X(
            "place:Q",
            title="chapters in reading order",
            scale=alt.Scale(domain=[0, len(table) + 1], nice=False),
            axis=alt.Axis(grid=False, tickMinStep=1),
        ),
        color=alt.value(style.FIRST),
        tooltip=style.tooltips(points, chapter="chapter", page="page", score="score"),
    )
    y = alt.Y("score:Q", axis=alt.Axis(title=scale))
    chart = (
        style.zero_line("y")
        + base.mark_rule(strokeWidth=2.5, opacity=0.35).encode(y="low:Q", y2="high:Q")
        + base.mark_line(strokeWidth=1).encode(y=y)
        + base.mark_circle(size=60, opacity=1).encode(y=y)
    ).properties(width=style.WIDTH, height=320)
    highest, lowest = table.chapter.iloc[[table.score.argmax(), table.score.argmin()]]
    description = f"Line chart: {title}. Scale: {scale}. Highest: {highest}. Lowest: {lowest}."
    return style.finish(chart, title, description, table)


def _chapter_labels(table: pd.DataFrame) -> pd.Series:
    """Numbered, since headings may repeat. Of "PART ONE. THE TOWN" the title says more."""
    labels = []
    for number, row in enumerate(table.to_dict("records"), 1):
        heading = row["chapter"].partition(". ")[2] or row["chapter"]
        page = f", p. {row['page']}" if row.get("page") else ""
        labels.append(f"{number}. {textwrap.shorten(heading, 56, placeholder='…')}{page}")
    return pd.Series(labels, name="chapter")


def against_controls(table: pd.DataFrame, title: str | None = None) -> Any:
    """How much groups differ in their use of a word, among words of like frequency."""
    style.require_columns(table, ["word", "role", "difference"], "usage.against_controls()")
    tested = listed(list(table.word[table.role == "tested"]))
    title = title or f"“{tested}” among words of like frequency"
    table = table.sort_values("role", kind="stable").replace({"role": {"control": "control word"}})
    x_title = "0 is the same use in each group · more different →"
    return dots(table, table.word, "difference", x_title, title, color="role")
