"""The frame of a matplotlib figure, which can be drawn again at a phone's width."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap
from matplotlib.figure import Figure

from helpers.charts import style

Drawing = Callable[[Axes, bool], None]  # given the plot, and whether it is for a phone

_PHONE_INCHES = 3.6
_on_a_phone: WeakKeyDictionary[Figure, Callable[[], Figure]] = WeakKeyDictionary()
# A figure whose data no notebook may store can still have tooltips on a page that is built from it.
with_tooltips: WeakKeyDictionary[Figure, Callable[[], Any]] = WeakKeyDictionary()


def still(
    draw: Drawing, title: str, description: str, table: pd.DataFrame, heights: tuple[float, float]
) -> Figure:
    """A titled and captioned figure. `heights` are in inches: on a page, and on a phone."""
    framed = partial(_framed, draw, title, style.caption(table))
    figure = framed(heights[0], phone=False)
    figure.set_label(description)
    _on_a_phone[figure] = partial(framed, heights[1], phone=True)
    return figure


def for_phone(figure: Figure) -> Figure | None:
    """One of our figures, laid out for a narrow screen."""
    return _on_a_phone[figure]() if figure in _on_a_phone else None


def _framed(draw: Drawing, title: str, table: pd.DataFrame, height: float, phone: bool) -> Figure:
    settings: Any = {
        "text.parse_math": False,  # a user's $ signs stay text
        "font.size": 9 if phone else 11,
        "font.family": "DejaVu Sans",
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    heading = textwrap.wrap(title, 34 if phone else 66)
    caption = style.caption_lines([table], 54 if phone else 100)
    if phone:
        height += 0.2 * len(heading) + 0.14 * len(caption)
    with rc_context(settings):
        figure = Figure(figsize=(_PHONE_INCHES if phone else 7.6, height), layout="constrained")
        left: Any = {"x": 0.01, "ha": "left"}
        figure.suptitle("\n".join(heading), fontsize=11 if phone else 13, weight="bold", **left)
        figure.supxlabel("\n".join(caption), fontsize=8 if phone else 9, color="#555555", **left)
        draw(plot := figure.add_subplot(), phone)
        if phone:
            plot.set_xlabel(textwrap.fill(plot.get_xlabel(), 40))
    return figure


def shades(signed: bool = True) -> Colormap:
    """Blue above zero, and orange below."""
    colours = [style.SECOND] * signed + ["white", style.FIRST]
    return LinearSegmentedColormap.from_list("shades", colours)
