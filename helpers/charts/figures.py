"""Still pictures: distributions, heat maps, colour strips, and ratings that we may not publish."""

import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers._base.errors import listed
from helpers._text.lexicon import as_words
from helpers.charts import style
from helpers.charts.labels import place
from helpers.charts.planes import against_ratings
from helpers.charts.stills import shades, still, with_tooltips
from helpers.charts.vector_pictures import require_numbers

# A still label has no line to its point, so it stands beside it or not at all.
_BESIDE = (6,)
_MOST_NUMBERED_COLUMNS = 12
_MOST_NAMED_WORDS = 90


def _histogram(plot: Axes, values: Any, bins: int, color: str) -> None:
    # Values that differ only by rounding error leave no room for bins.
    plot.hist(
        np.round(values, 6), bins, histtype="stepfilled", color=color, alpha=0.75, linewidth=0
    )


def _mark(plot: Axes, at: float, text: str, level: int = 0) -> None:
    height = 0.96 - 0.09 * level
    plot.axvline(at, ymax=height, color=style.SECOND)
    backing = {"facecolor": "white", "edgecolor": style.SECOND, "boxstyle": "round,pad=0.2"}
    plot.text(at, height, text, transform=plot.get_xaxis_transform(), ha="center", bbox=backing)


def distribution(
    table: pd.DataFrame, title: str = "How the scores are spread", mark: Iterable[str] = ()
) -> Figure:
    """A histogram of the scores of words or texts, with those of `mark` pointed out."""
    style.require_columns(table, ["score"], "axis.project(words)")
    label = "word" if "word" in table else table.attrs.get("by", "word")
    style.require_columns(table, [label], "axis.project(words)")
    marked = table[table[label].isin(as_words(mark))].sort_values("score")

    def draw(plot: Axes, phone: bool) -> None:
        _histogram(plot, table.score.dropna().to_numpy(), 80, style.FIRST)
        for index, (word, score) in enumerate(zip(marked[label], marked.score, strict=True)):
            _mark(plot, score, word, index % (8 if phone else 4))
        plot.set(xlabel=style.scale_title(table), ylabel="words" if label == "word" else "how many")
        plot.margins(x=0.08, y=0.15)

    description = f"Histogram: {title}. {len(table):,} scores, one for each {label}."
    return still(draw, title, description, style.without_intervals(table), (4.2, 3))


def against_random(table: pd.DataFrame, title: str = "The axis among random axes") -> Figure:
    """A histogram of what random axes gave, with the observed value pointed out."""
    style.require_columns(table, ["measure", "observed", "p"], "checks.against_random(axis)")
    row = table.iloc[0]

    def draw(plot: Axes, phone: bool) -> None:
        _histogram(plot, list(table.attrs["random"]), 40, style.GREY)
        _mark(plot, row.observed, f"observed {row.observed:.2f}")
        plot.set(xlabel=row.measure, ylabel="random axes")
        plot.margins(x=0.15, y=0.15)

    description = f"Histogram: {title}. Observed {row.measure}: {row.observed:.2f}."
    return still(draw, title, description, table, (3.4, 2.4))


def heatmap(table: pd.DataFrame, title: str, scale: str = "cosine") -> Figure:
    """A table of signed numbers as colours: blue above zero and orange below."""
    import seaborn as sns

    style.require_columns(table, [], "a function that gives a grid of numbers")
    limit = float(table.abs().max(axis=None))
    signed = bool(table.min(axis=None) < 0)

    def draw(plot: Axes, phone: bool) -> None:
        grid = pd.DataFrame(table).round(2) + 0.0
        # A phone has room for many rows, and for few columns.
        turned = phone and grid.shape[1] > len(grid)
        grid = grid.T if turned else grid
        sns.heatmap(
            grid,
            vmin=-limit if signed else 0,
            vmax=limit,
            cmap=shades(signed),
            annot=grid.shape[1] <= (7 if phone else _MOST_NUMBERED_COLUMNS),
            fmt=".2f",
            annot_kws={"fontsize": 8 if phone else 10},
            linewidths=1,
            xticklabels=True,
            yticklabels=True,
            cbar_kws={"label": scale, "shrink": 0.7, "location": "top" if phone else "right"},
            ax=plot,
        )
        plot.set(xlabel="Turned to fit: each row is a column here." * turned, ylabel=None)
        plot.tick_params(length=0)
        plot.tick_params(axis="y", labelrotation=0)
        tilt = 55 if phone else 30
        plot.set_xticklabels(grid.columns, rotation=tilt, ha="right", rotation_mode="anchor")

    description = f"Heat map: {title}. {len(table)} rows by {table.shape[1]} columns."
    heights = (2.2 + 0.32 * len(table), 1.8 + 0.26 * max(table.shape))
    return still(draw, title, description, table, heights)


def strips(table: pd.DataFrame, title: str = "Each vector as a strip of colours") -> Figure:
    """One strip for each row of `arithmetic.components`: blue above zero, orange below."""
    require_numbers(table)
    # A few dimensions are far larger than the rest, and would leave those white.
    limit = float(np.quantile(np.abs(table.to_numpy()), 0.98))

    def draw(plot: Axes, phone: bool) -> None:
        extent = (0.5, table.shape[1] + 0.5, len(table) - 0.5, -0.5)
        look: Any = {"aspect": "auto", "interpolation": "nearest", "clim": (-limit, limit)}
        image = plot.imshow(table, shades(), extent=extent, **look)
        plot.hlines(np.arange(len(table) - 1) + 0.5, *extent[:2], color="white", linewidth=5)
        names = [textwrap.fill(str(name), 14 if phone else 60) for name in table.index]
        plot.set_yticks(range(len(table)), names)
        plot.set(xlabel="dimension")
        plot.figure.colorbar(image, extend="both", pad=0.01, location="top" if phone else "right")

    description = f"Colour strips: {title}. {listed(list(table.index))}."
    return still(draw, title, description, table, (1.5 + 0.42 * len(table), 1 + 0.36 * len(table)))


def ratings(table: pd.DataFrame, title: str = "The axis against human ratings") -> Figure:
    """Scores against ratings. The picture holds no table of the ratings."""
    style.require_columns(table, ["word", "rating", "score"], "validation.beside_ratings(…)")
    x, y = table.rating.to_numpy(), table.score.to_numpy()

    def draw(plot: Axes, phone: bool) -> None:
        plot.vlines(x, table.low, table.high, color=style.FIRST, alpha=min(0.25, 30 / len(x)))
        plot.scatter(x, y, s=18 if phone else 36, color=style.FIRST, edgecolors="white")
        rating = f"human rating: {table.attrs.get('rating', '')}"
        plot.set(xlabel=rating, ylabel=style.scale_title(table))
        plot.margins(0.08)
        figure: Any = plot.figure
        figure.draw_without_rendering()
        pixels = plot.transData.transform(np.c_[x, y]) - plot.bbox.min
        shifts = place(pixels, list(table.word), plot.bbox.size, _BESIDE) * 72 / figure.dpi
        where: Any = {"textcoords": "offset points", "ha": "center", "va": "center"}
        for word, *point, shift in zip(table.word, x, y, shifts, strict=True):
            if np.isfinite(shift).all():
                plot.annotate(word, tuple(point), tuple(shift), fontsize=8 if phone else 9, **where)

    description = f"Scatter plot: {title}. {' '.join(table.attrs.get('notes', ()))}"
    figure = still(draw, title, description, table, (5.8, 4.6))
    if _MOST_NAMED_WORDS < len(table) <= style.MOST_POINTS:
        with_tooltips[figure] = lambda: against_ratings(table, title)
    return figure
