"""The look that all charts share: colours, type sizes, captions, tooltips and rounded data.

On a phone, the site stacks a chart's panels, narrows them and wraps their titles and labels. A
chart that places things by the pixel says how it looks there: see `phone` in `finish`.
"""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed
from helpers.charts.ordering import as_coloured
from helpers.results import caption_of

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
FIRST, SECOND = PALETTE[:2]
GREY, INK = "#8a8a8a", "#222222"
FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
LABEL_SIZE, PHONE_LABEL_SIZE = 14, 11
WIDTH, LINE_HEIGHT = 620, 21
MOST_POINTS = 5000
_CAPTION_WIDTH, _TITLE_WIDTH = 105, 72
_PLAIN_NAMES = {"low": "95% interval from", "high": "95% interval to", "count": "uses"}
_LETTERS_IN_A_LINE = 38
# One line of a label: as many words as fit, or else as many letters. Python and Vega both read it.
_LABEL_LINE = rf"(.{{1,{_LETTERS_IN_A_LINE}}})(?:\s+|$)|(.{{{_LETTERS_IN_A_LINE}}})"
_ADVICE = re.compile(
    r"(Did you mean|Add|Check|Choose|Give|Leave|Name|Pass|Pick|Put|Train|Try|Use) "
    r"|.*(\b[a-z_]+=|: try |, (give|name|pass|try) )"
)


def ends_title(ends: Sequence[str]) -> str:
    """Name both ends of an axis.

    >>> ends_title(("community", "society"))
    '← society · community →'
    """
    return f"← {ends[1]} · {ends[0]} →"


def scale_title(table: pd.DataFrame) -> str:
    """The title of the scale that a table's scores lie on."""
    scale = scale_of(table)
    if scale == "share":
        return "share of the uses"
    if scale == "rating":
        return "people's rating"
    ends = ends_title(table.attrs.get("ends", ("first words", "second words")))
    return ends + " (in SDs)" * (scale == "SDs")


def scale_of(table: pd.DataFrame) -> str | None:
    """One of "cosine", "SDs", "share" and "rating", where the table says which."""
    level = level_of(table)
    return level if level != "score" else table.attrs.get("scale")


def level_of(table: Any) -> str:
    """The column that holds a table's levels."""
    columns = getattr(table, "columns", ())
    return next((name for name in ("score", "share", "rating") if name in columns), "score")


def subject_of(table: pd.DataFrame) -> str | None:
    """The column that says what was measured. A table of whole texts has none."""
    return next((name for name in ("sense", "word") if name in table), None)


def net_of(table: pd.DataFrame, value: str) -> pd.DataFrame:
    """The table with the estimates net of the control words in place of `value`."""
    if "net" not in table or table.net.isna().all():
        raise InputError("net=True needs control words. Leave controls=0 out of groups.usage.")
    net = table.assign(**{value: table.net, "low": table.net_low, "high": table.net_high})
    net.attrs = caption(table, "Net: less what control words of like frequency show.").attrs
    return net


def require_columns(table: Any, columns: Iterable[str], source: str) -> None:
    """Stop unless the table has rows and these columns. `source` is the call that makes one."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"This chart draws a table from {source}, not {type(table).__name__}.")
    if absent := [column for column in columns if column not in table]:
        raise InputError(f"The table has no column {listed(absent)}. Give it one from {source}.")
    if table.empty:
        raise InputError("The table is empty, so there is nothing to draw.")


def data(table: pd.DataFrame) -> dict[str, Any]:
    """A table as chart data, rounded so that the chart is the same on every CPU."""
    if len(table) > MOST_POINTS:
        raise InputError(
            f"{len(table):,} rows are too many for this chart. Pick {MOST_POINTS:,} or fewer, or "
            "draw them all with charts.distribution."
        )
    floats = {str(name): rounded(table[name]) for name in table.select_dtypes("floating")}
    return {"values": json.loads(pd.DataFrame(table).assign(**floats).to_json(orient="records"))}


def rounded(values: Any) -> np.ndarray:
    """To three decimals, and up to three more if all are small, so that dots stand in no steps.

    >>> rounded([0.12345, 0.00123]).tolist(), rounded([0.004567, 0.001234]).tolist()
    ([0.123, 0.001], [0.00457, 0.00123])
    """
    values = np.asarray(values, dtype=np.float64)
    largest = np.abs(values[np.isfinite(values)]).max(initial=0).round(6)
    return values.round(3 + sum(int(largest < step) for step in (0.1, 0.01, 0.001))) + 0.0


def padded_range(*values: Any, pad: float = 0.08) -> list[float]:
    """A scale's ends: the range of the values with room to spare."""
    every = rounded(np.concatenate([np.ravel(np.asarray(part, dtype=float)) for part in values]))
    if not np.isfinite(every).any():
        raise InputError("The table has no numbers, so there is nothing to draw.")
    low, high = every[np.isfinite(every)].min(), every[np.isfinite(every)].max()
    room = (high - low or 1) * pad
    return rounded([low - room, high + room]).tolist()


def wrapping(labels: Iterable[Any]) -> tuple[dict[str, Any], int]:
    """Settings that break long labels into lines, and the most lines that one of these takes.

    Vega would cut them, and names that differ only at the end would look alike.
    """
    lines = max(len(re.findall(_LABEL_LINE, str(label))) for label in labels)
    if lines <= 1:
        return {}, 1
    broken = rf"replace(datum.label, regexp({json.dumps(_LABEL_LINE)}, 'g'), '$1$2\n')"
    return {"labelExpr": rf"split(trim({broken}), '\n')"}, lines


def label_axis(labels: Iterable[Any], **look: Any) -> tuple[alt.Axis, int]:
    """An upright axis of labels, and the height in pixels that each needs."""
    wrapped, lines = wrapping(labels)
    if wrapped:  # Vega hangs further lines below the first, so each label is lifted to its middle.
        lift = f"(1 - length({wrapped['labelExpr']})) * {(LABEL_SIZE + 2) // 2}"
        wrapped["labelOffset"] = alt.ExprRef(lift)
    axis = alt.Axis(title=None, ticks=False, domain=False, **wrapped, **look)
    return axis, LINE_HEIGHT + (LABEL_SIZE + 2) * (lines - 1)


def heading(text: str, letters: int = _LETTERS_IN_A_LINE, **look: Any) -> alt.TitleParams:
    """The title of one panel."""
    lines = textwrap.wrap(text, letters, break_on_hyphens=False)
    return alt.TitleParams(lines if len(lines) > 1 else text, fontSize=15, **look)


def grouped_by(table: pd.DataFrame) -> str | None:
    """The name that the table's groups have in the corpus, such as "party"."""
    by = table.attrs.get("method", {}).get("by")
    return by if isinstance(by, str) and by != "group" else None


def palette(values: Iterable[Any], table: pd.DataFrame | None = None) -> dict[str, str]:
    """Each value's colour. A table's field `groups` keeps the colours of those that it lacks."""
    names = set(map(str, values))
    groups = set(map(str, table.attrs.get("groups", ()))) if table is not None else set()
    every = zip(as_coloured(groups if names <= groups else names), cycle(PALETTE))
    return {name: colour for name, colour in every if name in names}


def colors(
    field: str, values: Iterable[Any], legend: bool = True, table: pd.DataFrame | None = None
) -> alt.Color:
    """Colour by a field of the chart's data, which must hold `values` as text."""
    colours = palette(values, table)
    scale = alt.Scale(domain=list(colours), range=list(colours.values()))
    columns = max(1, 80 // (min(max(map(len, colours)), _LETTERS_IN_A_LINE) + 4))
    are_groups = table is not None and set(colours) <= set(map(str, table.attrs.get("groups", ())))
    title = grouped_by(table) if table is not None and are_groups else None
    key = alt.Legend(title=title, columns=columns, symbolOpacity=1, **wrapping(colours)[0])
    return alt.Color(f"{field}:N", scale=scale, legend=key if legend else None)


def tooltips(points: pd.DataFrame, **names: str) -> list[Any]:
    """These fields under plain names, and then the interval and the count, where there are any."""
    shown = names | {field: name for field, name in _PLAIN_NAMES.items() if field not in names}
    return [
        {
            "field": field,
            "type": "quantitative" if points[field].dtype.kind == "f" else "nominal",
            "title": name.replace("_", " "),
        }
        for field, name in shown.items()
        if field in points and points[field].notna().any()
    ]


def zero_line(channel: str = "x") -> alt.Chart:
    line = alt.Chart({"values": [{"zero": 0}]}).mark_rule(color=GREY, strokeDash=[4, 3])
    return line.encode(**{channel: "zero:Q"})


def caption(table: pd.DataFrame, *notes: str) -> pd.DataFrame:
    """A table's caption alone, with further notes."""
    empty = pd.DataFrame()
    empty.attrs = {**table.attrs, "notes": [*table.attrs.get("notes", ()), *notes]}
    return empty


def without_intervals(table: pd.DataFrame) -> pd.DataFrame:
    """The caption for a chart that does not draw the table's intervals."""
    bare = caption(table)
    bare.attrs["over"] = None
    bare.attrs["parts"] = [{**part, "over": None} for part in table.attrs.get("parts", ())]
    return bare


def caption_lines(tables: Iterable[pd.DataFrame], width: int = _CAPTION_WIDTH) -> list[str]:
    notes = dict.fromkeys(without_advice(note) for table in tables for note in caption_of(table))
    return textwrap.wrap(" ".join(notes), width, break_on_hyphens=False)


def without_advice(note: str) -> str:
    """A figure goes to readers, who have no use for what its author might try next.

    >>> without_advice("Left out: fredom. 'fredom' is not in talks. Did you mean 'freedom'?")
    "Left out: fredom. 'fredom' is not in talks."
    """
    first, *others = re.split(r"(?<=[.?]) +", note)
    return " ".join([first, *(sentence for sentence in others if not _ADVICE.match(sentence))])


def finish(
    chart: Any,
    title: str,
    description: str,
    *tables: pd.DataFrame,
    phone: dict[str, Any] | None = None,
) -> Any:
    """Give a chart its title, its alt text, the captions of its tables, and our type sizes.

    On a phone, the keys of `phone` replace those of the specification: a fixed `width` and
    `height`, or other layers. A data field such as `phone_dx` then stands in for `dx`.
    """
    lines = textwrap.wrap(title, _TITLE_WIDTH, break_on_hyphens=False)
    top = alt.TitleParams(
        lines if len(lines) > 1 else title,
        subtitle=caption_lines(tables) or "",
        anchor="start",
        offset=12,
    )
    if phone:
        chart = chart.properties(usermeta={"phone": phone})
    sizes: dict[str, Any] = {"labelFontSize": LABEL_SIZE, "titleFontSize": 15, "labelLimit": 0}
    return chart.properties(title=top, description=description).configure(
        font=FONT,
        title={"fontSize": 18, "subtitleFontSize": 12, "subtitleColor": "#555555"},
        axis={**sizes, "titleFontWeight": "normal", "gridColor": "#ececec", "titlePadding": 8},
        legend={**sizes, "orient": "bottom", "titleFontWeight": "normal", "titleLimit": 0},
        header=sizes,
        text={"fontSize": LABEL_SIZE},
        view={"stroke": None},
    )
