"""What a scan asks of every word: which words can answer, and the design for each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import gammaln

from helpers._base.errors import InputError, listed, require_count
from helpers._text.covariates import Covariate
from helpers._text.lexicon import as_words
from helpers._text.units import word_counts
from helpers.groups.cells import Cells
from helpers.groups.controls import ordinary_words
from helpers.groups.designs import (
    FEWEST_UNITS,
    TooLittleText,
    in_usable_groups,
    indicators,
    pairwise_contrasts,
    require_few_groups,
)
from helpers.groups.layout import Layout

MORE_UNITS = (
    'Add texts, or compare just these texts: add unit="paragraph" to this call, or to the '
    "comparison in the study file."
)
_FOR_TIMES = "For years or dates, use over= or period=."
_ENOUGH_UNITS = 4  # in each group: four against four are the fewest whose p can be below 0.05
_FEWEST_USES = 20
_MOST_WORDS = 50_000
_EARLY_AND_LATE = (1 / 3 - 1e-9, 2 / 3 + 1e-9)  # quantiles of the units' times


@dataclass(frozen=True)
class Question:
    """What is asked of every word."""

    layout: Layout  # its groups are those compared; over time, the early and the late units
    time: Covariate | None
    step: float  # the time from the early units to the late ones
    held: list[Covariate]
    needed: np.ndarray  # for each group, the units that must have a word

    @classmethod
    def of(cls, layout: Layout, over: str | None, holding: str | Iterable[str]) -> "Question":
        names = [holding] if isinstance(holding, str) else list(holding or ())
        held = [Covariate.of(layout.corpus, name) for name in names]
        time, step = None, 1.0
        if over is not None:
            time = Covariate.of(layout.corpus, over).as_number()
            layout = layout.about([time, *held])
            sides, step = _early_and_late(layout, time)
            layout = replace(layout, by=sides)
        for column in (layout.groups, *held):
            require_few_groups(column, len(column.levels or ()), _FOR_TIMES)
        if layout.groups.name in [column.name for column in held]:
            raise InputError(f"{layout.groups.name} cannot be both compared and held fixed.")
        sizes = _group_sizes(layout)
        if np.sum(sizes >= FEWEST_UNITS) < 2:
            counts = [f"{layout.groups.text(at)}: {size}" for at, size in enumerate(sizes)]
            raise InputError(
                f"A scan needs two groups of {FEWEST_UNITS} {layout.units} or more "
                f"({listed(counts)}). {MORE_UNITS}"
            )
        return cls(layout, time, step, held, sizes.clip(FEWEST_UNITS, _ENOUGH_UNITS))

    @property
    def covariates(self) -> list[Covariate]:
        return [self.time or self.layout.groups, *self.held]

    def least_p(self) -> float:
        """One over the number of distinct permutations of the units: no word's p can be lower."""
        layout, values = self.layout, [one.values for one in self.covariates]
        rows = pd.DataFrame(np.column_stack(values)).assign(unit=layout.unit_of)
        rows = rows[rows.unit >= 0].dropna().drop_duplicates()
        if self.time is None:
            rows = rows[rows[0].isin(np.flatnonzero(_group_sizes(layout) >= self.needed))]
        varying = rows.unit.duplicated(keep=False)
        # Units that are alike in every column are ties. One that varies within is also flipped.
        ties = rows[~varying].drop(columns="unit").value_counts()
        flips = rows.unit[varying].nunique()
        ways = gammaln(rows.unit.nunique() + 1) - gammaln(ties + 1).sum() + flips * np.log(2)
        if self.held or flips:
            return float(np.exp(-ways))
        if self.time is None:  # groups of one size can swap their names and differ just as much
            return float(np.exp(gammaln(ties.value_counts() + 1).sum() - ways))
        steps = np.diff(np.sort(rows[0]))  # symmetric times give the same line in reverse order
        return float((1 + np.allclose(steps, steps[::-1])) * np.exp(-ways))

    def vocabulary(self, words: int | Iterable[str]) -> tuple[pd.Series, list[str]]:
        """For the id of each word to test, about how many cells it has; and notes."""
        layout, corpus = self.layout, self.layout.corpus
        given = None if np.isscalar(words) and not isinstance(words, str) else as_words(words)
        if given is None:
            require_count(words, "words")
            wanted = ordinary_words(corpus, np.flatnonzero(corpus.counts >= _FEWEST_USES))
        else:
            ids = {word: corpus.find(word) for word in given}
            wanted = np.isin(
                np.arange(len(corpus.vocabulary)), [at for at in ids.values() if at is not None]
            )
        cell_of, members = layout.cell_of([]), layout.members[:-1]
        present = word_counts(corpus, cell_of, wanted).sign()
        spread = (members @ present).tocoo()
        groups = np.bincount(spread.col, spread.data >= self.needed[spread.row], len(wanted))
        order = np.argsort(-corpus.counts, kind="stable")
        chosen = order[groups[order] >= 2]
        if isinstance(words, int | np.integer):
            chosen = chosen[:words]
        rule = f"in {self.needed.max()} {layout.units} or more of each of two groups"
        if not len(chosen):
            often = f"used {_FEWEST_USES} times, and " * (given is None)
            raise InputError(f"No word is {often}{rule}. {MORE_UNITS}")
        if len(chosen) > _MOST_WORDS:
            raise InputError(f"A scan takes {_MOST_WORDS:,} words at most. Lower words=.")
        lost = [word for word in given or () if ids[word] is None or groups[ids[word]] < 2]
        notes = [f"Left out, since they are not {rule}: {listed(lost)}."] * bool(lost)
        finer = (layout.partition(self.covariates).max() + 1) / (cell_of.max() + 1)
        return pd.Series(present.sum(axis=0)[chosen] * max(finer, 1), chosen), notes

    def design(self, cells: Cells) -> tuple[Cells, np.ndarray, np.ndarray, np.ndarray] | None:
        """One word's cells, the tested and the other columns, and the contrasts of the tested."""
        if self.time is not None:
            times = self.time.values[cells.paragraphs, None] / self.step
            tested, contrasts = times - times[:1], np.ones((1, 1))
        else:
            by = self.layout.groups
            try:
                cells, (groups,), _ = in_usable_groups(self.layout, cells, [by], needed=self.needed)
            except TooLittleText:
                return None
            # The intercept is among the other columns, and stands for the first group.
            tested = indicators(by, groups, cells.paragraphs)[:, 1:]
            contrasts = pairwise_contrasts(len(groups))[:, 1:]
        others = np.ones((len(tested), 1))
        if self.held:
            others = _basis([others, *(_columns(one, cells.paragraphs) for one in self.held)])
        width = tested.shape[1] + others.shape[1]
        if len(tested) <= width:
            return None
        if (self.held or self.time) and _basis([tested, others]).shape[1] < width:
            return None  # confounded
        return cells, tested, others, contrasts


def _group_sizes(layout: Layout) -> np.ndarray:
    return layout.members.sum(axis=1)[:-1]


def _early_and_late(layout: Layout, time: Covariate) -> tuple[Covariate, float]:
    """The first and the last third of the units as groups, and the time between their middles."""
    times = pd.DataFrame({"unit": layout.unit_of, "time": time.values})
    times = times[times.unit >= 0].dropna().drop_duplicates()
    if times.time.nunique() < 2:
        raise InputError(f"{time.name} is empty or always the same, so nothing changes over it.")
    weights = 1 / times.groupby("unit").unit.transform("size")
    early, late = np.quantile(times.time, _EARLY_AND_LATE, weights=weights, method="inverted_cdf")
    if early == late:  # most units share one time
        later = times.time[times.time > early]
        early, late = (early, later.min()) if len(later) else (times.time.min(), late)
    sides = [times.time[times.time <= early], times.time[times.time >= late]]
    joint = " to " if time.dates else "–"
    names = [joint.join(dict.fromkeys(map(time.text, (s.min(), s.max())))) for s in sides]
    codes = np.select([time.values <= early, time.values >= late], [0, 1], np.nan)
    step = sides[1].median() - sides[0].median()
    return Covariate(time.name, codes, names, ordered=True), float(step)


def _columns(covariate: Covariate, paragraphs: np.ndarray) -> np.ndarray:
    values = covariate.values[paragraphs]
    if covariate.levels is None:
        return ((values - values[:1]) / (np.ptp(values) or 1))[:, None]
    return indicators(covariate, np.unique(values), paragraphs)


def _basis(columns: list[np.ndarray]) -> np.ndarray:
    """Independent columns that span the same space. A word need not occur in every genre."""
    left, sizes, _ = np.linalg.svd(np.hstack(columns), full_matrices=False)
    return left[:, sizes > 1e-8 * sizes[0]]
