"""One comparison of a study: its keys, and the results that it gives."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

import pandas as pd
from pydantic import AfterValidator, Field

from helpers._apps.report import keys
from helpers._apps.report.keys import Count, CountOrZero, Names, Text, among, expecting
from helpers._apps.report.wording import describe_selection

# Other columns may hold what respondents told in confidence, so no table prints them unasked.
OF_A_WORK = ("document", "author", "title", "year", "date", "genre")
_Span = Annotated[
    list[Any],
    Field(min_length=2, max_length=2),
    expecting("a start and an end, such as [1800, 1900]"),
    AfterValidator(lambda ends: tuple(keys.without_dates(ends))),
]
_Examples = Annotated[
    str | dict[str, list[str]], expecting('a file, or senses with passages: { firm = ["…"] }')
]


class Comparison(keys.Rated):
    """One [[comparisons]]. `kinds.py` says which of these keys go with which kind and measure."""

    kind: Text
    measure: Annotated[Text, among("measure", ["uses", "texts", "senses"])] = "uses"
    title: Text = ""
    models: Names = []
    axes: Names = []
    words: Names = []
    n: Count | None = None
    pairs: keys.ListByLanguage | None = None
    built_in: Text = ""
    beside: Names = []
    # How the text is chosen and divided.
    where: keys.Selection = {}
    by: Text | None = None
    period: Count | None = None
    unit: Text | None = None
    weights: Annotated[Text, among("weighting", ["precision", "equal"])] | None = None
    # What is measured.
    window: Count | None = None
    controls: CountOrZero | None = None
    min_words: Count | None = None
    leave_out: Names = []
    encoder: Text | None = None
    senses: Count | None = None
    examples: _Examples | None = None
    sense: Count | None = None
    without_sense: Count | None = None
    # What is asked.
    formula: Text | None = None
    permutations: Count | None = None
    over: Text | None = None
    between: _Span | None = None
    bends: CountOrZero | None = None
    holding: Names = []
    robustness: keys.Switch = True
    # The sheet, further columns to show, and a sample of the ratings in a column.
    save: Text | None = None
    show: Names = []
    sample: Count | None = None
    _reads_text: bool = False  # as its kind does

    @property
    def reads_text(self) -> bool:
        return self._reads_text

    @property
    def has_own_scale(self) -> bool:
        """Senses have their shares, and what people rated has their ratings, for an axis."""
        return self.measure == "senses" or bool(self.ratings)

    def part(self, model: str) -> str:
        """For a title: the text that is meant. A list of the groups is left to the note."""
        compared = [self.by, *re.findall(r"\w+", self.formula or "")]
        where = {
            column: wanted
            for column, wanted in self.where.items()
            if not (column in compared and isinstance(wanted, list))
        }
        return f"“{model}”" + f" where {describe_selection(where)}" * bool(where)


@dataclass(frozen=True)
class Result:
    """A table, under a title that says what it compares, and the chart that draws it."""

    title: str
    table: pd.DataFrame
    about: list[str]  # the study's names for what it rests on, for the name of its files
    chart: Callable[..., Any] | None = None
    chart_options: dict[str, Any] = field(default_factory=dict)
    wording: str | None = None  # its entry in wording.toml, if not the kind of its comparison
    supplement: bool = False  # to the table before it, whose number it shares: 4a follows 4
