"""What in a table of answers is no answer, or a doubtful one: sums, slips, a reversed scale."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from helpers._base.errors import InputError, listed
from helpers._tables.rows import column_key

MEANS = ("mean", "average", "avg", "mittelwert", "durchschnitt", "moyenne")
_SUMMARIES = {
    **dict.fromkeys(MEANS, "mean"),
    **dict.fromkeys(["sum", "summe", "total", "gesamt"], "sum"),
    **{"median": "median", "sd": "std", "stdev": "std", "count": "count"},
    **{"n": "count", "min": "min", "max": "max"},
}
_ALSO_NAMES = ("n", "min", "max")
_USUAL_TOPS = (5, 7, 9, 10)


def whole_or_halves(numbers: pd.Series | pd.DataFrame) -> bool:
    """As people answer. Finer numbers are means."""
    return bool(np.all((numbers.fillna(0) * 2 % 1 == 0).mean() > 0.5))


def summaries(grid: pd.DataFrame, names: list[str], of_raters: bool) -> np.ndarray:
    """Which columns sum up the others. Max may be a rater, and *average* a word that was rated."""
    keys = [column_key(name).rstrip(":") for name in names]
    found = np.isin(keys, list(_SUMMARIES))
    if not of_raters:  # a summary of the words follows them
        found = np.minimum.accumulate(found[::-1])[::-1]
    for at in np.flatnonzero(found):
        if of_raters and keys[at] not in _ALSO_NAMES:
            continue
        own, others = grid.iloc[:, at].dropna(), grid.loc[:, ~found]
        sums = others.agg(_SUMMARIES[keys[at]], axis=1)[own.index]
        whole = whole_or_halves(others)
        fits = others.shape[1] > 1 and np.allclose(own, sums, atol=0.051 if whole else 0.0051)
        found[at] = fits or (whole and others.shape[0] > 1 and not whole_or_halves(own))
    return found


def off_the_scale(grid: pd.DataFrame) -> np.ndarray:
    """Which columns lie mostly far above the others, as ages and frequencies do."""
    top, bottom = grid.max().median(), grid.min().median()
    return (grid.median() > top + max(top - bottom, 4)).to_numpy()


def doubts(answers: pd.DataFrame) -> list[str]:
    """Notes on lines of rater, word, rating and place. A slip that is plainly one is an error."""
    given = answers.groupby("rater", sort=False).word
    twice = given.nunique() <= given.size() / 2
    notes = [f"Answered twice, and count as one rater: {listed(list(twice.index[twice]))}."]
    notes = notes if twice.any() else []
    if answers.rating.dtype.kind != "f":
        return notes
    for slip in answers[_slips(answers.rating.to_numpy())].head(5).itertuples():
        notes.append(f"{slip.place}: {slip.word!r} has the rating {slip.rating:g}, ")
        if slip.rating not in _USUAL_TOPS:
            raise InputError(f"{notes[-1]}far from all others. Correct it, or empty the cell.")
        notes[-1] += "far from all others. It was kept."
    if against := _against_the_others(answers):
        notes.append(
            f"Rated against the others, and were kept: {listed(against)}. If they turned the "
            "scale round, correct or remove their answers."
        )
    return notes


def _slips(values: np.ndarray) -> np.ndarray:
    """A few values beyond a gap that is wider than the scale, or that follows a usual scale."""
    for signed in (values, -values):
        steps = np.unique(signed)
        wide = np.diff(steps) > np.maximum(steps[:-1] - steps[0], 4)
        past_the_top = (np.diff(steps) > 1) & np.isin(steps[:-1], _USUAL_TOPS)
        for at in np.flatnonzero(wide | past_the_top):
            if np.mean(signed > steps[at]) <= (0.1 if wide[at] else 0.05):
                return signed > steps[at]
    return np.zeros(len(values), bool)


def _against_the_others(answers: pd.DataFrame) -> list[str]:
    """Raters whose correlation with the others' mean is below zero, at a one-sided p of 0.01."""
    by_word, found = answers.groupby("word").rating, []
    rest = (by_word.transform("sum") - answers.rating) / (by_word.transform("size") - 1)
    for rater, own in answers.assign(rest=rest).dropna().groupby("rater", sort=False):
        if len(own) > 3 and own.rating.nunique() > 1 and own.rest.nunique() > 1:
            r, t = own.rating.corr(own.rest), stdtrit(len(own) - 2, 0.01)
            if r < t / np.sqrt(t**2 + len(own) - 2):
                found.append(f"{rater} (r = {r:.2f})")
    return found
