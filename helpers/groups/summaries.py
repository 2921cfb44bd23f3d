"""The same regression for any numbers that belong to uses, such as whether each has a sense."""

from typing import Any

import numpy as np
import pandas as pd

from helpers._text.corpus import Corpus
from helpers._text.covariates import Covariate
from helpers.groups import curves, designs, estimates
from helpers.groups.cells import Means
from helpers.groups.layout import Layout
from helpers.results import Table, result_table


def by_group(
    corpus: Corpus,
    starts: np.ndarray,
    values: np.ndarray,
    by: str | None = None,
    unit: str | None = None,
    period: int | None = None,
) -> Table:
    """Each group's mean of each column of `values`, which has a row for each token in `starts`."""
    layout = Layout.of(corpus, by, unit, period)
    cells = layout.cells(_each(corpus, starts, values), [layout.groups])
    return _table(layout, designs.group_means(layout, cells), {}, groups=layout.groups.levels)


def over_time(
    corpus: Corpus,
    starts: np.ndarray,
    values: np.ndarray,
    over: str = "year",
    unit: str | None = None,
    bends: int | None = None,
) -> Table:
    """The same as a curve."""
    layout, time = Layout.of(corpus, None, unit), Covariate.of(corpus, over).as_number()
    design = curves.Curves(layout, time, np.eye(values.shape[1]), bends).points(
        layout.cells(_each(corpus, starts, values), [time])
    )
    method = {"over": time.name, "bends": design.facts["bends"]}
    return _table(layout, design, method, time=time.name)


def _each(corpus: Corpus, starts: np.ndarray, values: np.ndarray) -> Means:
    return Means(corpus.paragraph_of(starts), np.ones(len(starts), int), np.asarray(values, float))


def _table(layout: Layout, design: designs.Design, method: dict[str, Any], **facts: Any) -> Table:
    (first, labels), *others = design.labels.items()
    parts = (
        {first: labels, "column": at}
        | estimates.over_units(design, column).columns("estimate")
        | dict(others)
        for at, column in enumerate(design.cells.values.T)
    )
    notes = [*layout.notes, designs.dropped_note(layout, design.dropped, "it")]
    facts |= {"over": [layout.counted([design.cells])]}
    rows = pd.concat(map(pd.DataFrame, parts), ignore_index=True)
    return result_table(rows, None, notes, method=layout.method([design.cells]) | method, **facts)
