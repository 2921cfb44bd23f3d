"""A result as it stands in the appendix: its table in each format, its figure and its code."""

import html
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from helpers._apps.display.rendering import spec_of
from helpers._apps.report.comparison import Comparison, Result
from helpers._apps.report.opening import Opened
from helpers._apps.report.wording import WORDING, definitions, joined
from helpers._base.errors import InputError
from helpers._tables.exports import csv_text, html_text, latex_text
from helpers.charts.style import without_advice
from helpers.results import caption_of

MOST_ROWS, ROWS_OF_A_LONG_TABLE = 100, 30
NO_FIGURE, VERDICT = "There is no figure.", "keeps its sign"
_NUMBERS = ("score", "gap", "estimate", "change")  # the first of a table's, after its labels
_NET = ("net", "net_low", "net_high", "net_p", "net_se", "net_in_sds")
_BLOCKS = ("Net of the control words", "Raw, with the control words' own estimate")
_MOST_VERDICTS = 3
_SUBJECTS = ("word", "term", "query", "sense", "effect", "group")


@dataclass
class Finding:
    """Plain data, so that it can be kept for the next run."""

    title: str
    file: str  # the name of its files, less the suffix
    wording: str
    csv: str
    latex: str
    html: str
    caption: list[str]
    definitions: dict[str, str]
    method: dict[str, Any]
    supplement: bool = False
    number: str = ""  # given, and put before `file`, when all the tables are known
    warnings: list[str] = field(default_factory=list)
    # For the notebook: the assignments that it needs, its own calls, and what they show.
    lines: list[str] = field(default_factory=list)
    table_code: str = ""
    figure_code: str = ""
    shown: dict[str, str] = field(default_factory=dict)
    figure: dict[str, Any] | None = None

    @classmethod
    def of(cls, result: Result, kind: str, theirs: list[str], most: int = MOST_ROWS) -> "Finding":
        """`theirs` are the columns that the table may have from its corpus."""
        title, wording = result.title[0].upper() + result.title[1:], result.wording or kind
        table = result.table.copy()
        table.attrs["notes"] = [*filter(None, map(without_advice, table.attrs["notes"]))]
        table = _in_brief(table) if wording == "robustness" else table
        blocks, most = _net_first(table), ROWS_OF_A_LONG_TABLE if "time" in table.attrs else most
        legends = [definitions(block, wording, theirs) for block in blocks]
        latex, page = [], []
        for at, (block, legend) in enumerate(zip(blocks, legends, strict=True)):
            label = f"{_BLOCKS[at]}." * (len(blocks) > 1)
            notes = [label, *(f"{name}: {it}." for name, it in legend.items())]
            latex.append(latex_text(block, title * (not at), filter(None, notes)))
            page.append(f'<p class="verdict">{label}</p>' * bool(label))
            page.append(html_text(block) if len(block) <= most else _part_of(block))
        return cls(
            title,
            "-".join([kind, *result.about]),
            wording,
            csv_text(result.table),
            "\n".join(latex),
            "".join(page),
            caption_of(table),
            {name: text for legend in legends for name, text in legend.items()},
            table.attrs.get("method") or {},
            result.supplement,
        )


def finding_of(
    run: Opened, it: Comparison, result: Result, figures: bool, said: list[str]
) -> Finding:
    table = result.table
    columns = [name for model in it.models * it.reads_text for name in run.columns[model]]
    finding = Finding.of(result, it.kind, columns)
    finding.table_code = run.code_of(table)
    if figures and result.chart:
        options = {"title": finding.title, **result.chart_options}
        try:
            finding.figure = spec_of(result.chart(table, **options))
            finding.figure_code = run.code_for(result.chart, ["table"], options)
        except InputError as error:  # such as too many words, which the table still holds
            said.append(f"{NO_FIGURE} {error}")
    rows = {"display.max_rows": MOST_ROWS, "display.min_rows": ROWS_OF_A_LONG_TABLE}
    with pd.option_context(rows):
        finding.shown = {"text/plain": repr(table), "text/html": table._repr_html_()}
    finding.lines, finding.warnings = list(run.lines), list(dict.fromkeys(said))
    said.clear()
    return finding


def _in_brief(table: pd.DataFrame) -> pd.DataFrame:
    """Other choices for many effects: a row for each, in place of its rows and its sentence."""
    keys = [name for name in _SUBJECTS if name in table]
    effects = table.groupby(keys, sort=False)
    if effects.ngroups <= _MOST_VERDICTS:
        return table
    other = effects.cumcount() > 0
    same_sign = table.estimate * effects.estimate.transform("first") > 0
    counts = table.assign(choices=other, same_sign=other & same_sign, holds=other & table.holds)
    meanings = WORDING["in_brief"]
    totals = {name: "first" if name in ("estimate", "low", "high") else "sum" for name in meanings}
    brief = counts.groupby(keys, sort=False, as_index=False).agg(totals)
    notes = [note for note in table.attrs["notes"] if VERDICT not in note]
    brief.attrs = table.attrs | {"notes": notes, "meanings": meanings}
    return brief


def _net_first(table: pd.DataFrame) -> list[pd.DataFrame]:
    """Groups and times differ in every word, so an effect net of control words is the finding.

    The raw effect follows: for a curve in further columns, and otherwise in a table of its own.
    """
    names = list(table)
    if not {f"control_{name}" for name in _NUMBERS} & {*names} or table.net.isna().all():
        return [table]
    labels = names[: next(at for at, name in enumerate(names) if name in _NUMBERS)]
    net = [name for name in _NET if name in names]
    rest = [name for name in names if name not in labels + net]
    blocks = [net, rest] if "net_p" in table else [net + rest]
    return [table[labels + block] for block in blocks]


def _part_of(table: pd.DataFrame) -> str:
    """Some rows of each word or group: the first, or for a curve, from end to end."""
    keys, divided_by = pd.Series(0, table.index), list[str]()
    for name in filter(table.__contains__, _SUBJECTS):
        finer = table.groupby([keys, name], sort=False, dropna=False).ngroup()
        if keys.nunique() < finer.nunique() <= ROWS_OF_A_LONG_TABLE:
            keys, divided_by = finer, [*divided_by, name]
    parts, curve = keys.groupby(keys).indices.values(), "time" in table.attrs
    n = max(ROWS_OF_A_LONG_TABLE // len(parts), 3)
    places, how = [at[:n] for at in parts], f"the first {n} rows"
    if curve:
        counts = table["count"].to_numpy()
        places, how = [at[counts[at] > 0] for at in parts], "the times that have text"
        if max(map(len, places)) > n:
            places = [at[np.linspace(0, len(at) - 1, n).astype(int)] for at in parts]
            # A count is of the text nearest to its row, and would miss that of the rows between.
            table, how = table.drop(columns="count"), f"{n} rows at about even steps"
    shown = table.iloc[np.unique(np.concatenate(places))]
    which = f" for each {joined(divided_by)}" * bool(divided_by)
    note = f"These are {how}{which}, out of {len(table):,} in all."
    return f'{html_text(shown)}<p class="cut">{html.escape(note)}</p>'
