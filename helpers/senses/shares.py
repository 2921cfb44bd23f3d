"""Each sense's share by group or over time: the one regression, made safe near 0 and 1."""

import numpy as np
from scipy.special import ndtri

from helpers._text.terms import Uses
from helpers.groups import summaries
from helpers.groups.cells import Means
from helpers.groups.layout import Layout
from helpers.results import Table


def by_group(
    uses: Uses, members: np.ndarray, by: str | None, unit: str | None, period: int | None
) -> Table:
    table = summaries.by_group(uses.corpus, uses.starts, members, by, unit, period)
    units = table["group"].map(table.attrs["method"]["groups"]).to_numpy(float)
    return _bounded(table, uses, members, units)


def over_time(
    uses: Uses, members: np.ndarray, over: str, unit: str | None, bends: int | None
) -> Table:
    table = summaries.over_time(uses.corpus, uses.starts, members, over, unit, bends)
    method = table.attrs["method"]
    return _bounded(table, uses, members, method["units"] / (method["bends"] + 2))


def _bounded(table: Table, uses: Uses, members: np.ndarray, units: np.ndarray | float) -> Table:
    """Widen each interval to Wilson's, since a share of 0 in a few units has no spread at all."""
    corpus = uses.corpus
    each = Means(corpus.paragraph_of(uses.starts), np.ones(len(uses), int), members)
    by_unit = Layout.of(corpus, None, table.attrs["method"]["unit"]).cells(each, []).values
    # A unit counts as one use if it keeps to one sense, and as more if the units are alike.
    mean = by_unit.mean(axis=0)
    dispersion = by_unit.var(axis=0, ddof=1) / np.maximum(mean * (1 - mean), 1e-12)
    dispersion = dispersion.clip(len(by_unit) / len(uses), 1)[table["column"]]
    share, prior = table["estimate"].clip(0, 1), ndtri(0.975) ** 2 * dispersion / units
    middle = (share + prior / 2) / (1 + prior)
    margin = np.sqrt(prior * share * (1 - share) + prior**2 / 4) / (1 + prior)
    table["low"] = np.minimum(table["low"], middle - margin).clip(0, 1)
    table["high"] = np.maximum(table["high"], middle + margin).clip(0, 1)
    table["estimate"] = share
    return table
