"""Charts of the senses of a word, and of a consensus of models."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.charts import style
from helpers.charts.estimates import dots, labelled
from helpers.charts.over_time import trend

_SHARE = "share of the uses"


def consensus(table: pd.DataFrame, title: str | None = None) -> Any:
    """Each word's score in each model, and their mean with its interval."""
    style.require_columns(table, ["word", "score", "range"], "compare.consensus(axis, words)")
    named = pd.DataFrame(table).assign(word=labelled(table))
    models = [name for name in table.attrs.get("method", {}).get("models", ()) if name in table]
    parts = [named.assign(model="consensus")]
    parts += [named.assign(model=m, score=named[m], low=np.nan, high=np.nan) for m in models]
    long = pd.concat(parts).dropna(subset="score").filter(["word", "model", "score", "low", "high"])
    marked = ["* helped to build the axis."] * bool(table.get("in_pairs", np.False_).any())
    long.attrs = style.caption(table, *marked).attrs
    title = title or f"The {table.attrs.get('axis', 'chosen')} axis in {len(models)} models"
    return dots(long, long.word, "score", style.scale_title(table), title, color="model")


def sense_shares(table: pd.DataFrame, title: str | None = None) -> Any:
    """Each sense's share in each group, with its interval."""
    style.require_columns(table, ["sense", "group", "share"], "senses.find(…).shares(by)")
    title = title or f"The senses of {_word(table)} in each group"
    chart = dots(table, table["group"], "share", _SHARE, title, color="sense", ordered=False)
    return chart.properties(description=f"Dot chart: {title}. {_peaks(table, 'group')}")


def sense_trend(table: pd.DataFrame, title: str | None = None) -> Any:
    """A panel for each sense: its share through time, with its band."""
    style.require_columns(table, ["sense", "share"], "senses.find(…).trend()")
    title = title or f"The senses of {_word(table)} over time"
    chart, time = trend(table, title), table.attrs.get("time", "year")
    return chart.properties(description=f"Line charts: {title}. {_peaks(table, time)}")


def sense_change(
    table: pd.DataFrame, title: str = "Which words changed their meaning?", net: bool = False
) -> Any:
    """Words ranked by change of meaning, with intervals. `net` takes off what all words share."""
    style.require_columns(table, ["word", "change"], "senses.change(corpus, words)")
    if net:
        table = table.assign(change=table.net, low=table.net_low, high=table.net_high)
        table.attrs = style.caption(table, "Net: measured from each group's average word.").attrs
    return dots(table, table["word"], "change", "0 is no change · more changed →", title)


def _peaks(table: pd.DataFrame, column: str) -> str:
    highest = table.loc[table.share.round(3).groupby(table.sense, sort=False).idxmax()]
    places = highest[column].map(lambda at: f"{at:g}" if isinstance(at, float) else str(at))
    return " ".join(highest.sense + " is highest in " + places.str.removesuffix(" 00:00:00") + ".")


def _word(table: pd.DataFrame) -> str:
    words = table.attrs.get("method", {}).get("uses", ())
    return ", ".join(f"“{word}”" for word in words) or "a word"
