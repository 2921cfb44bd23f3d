"""People's answers about a sample of texts or uses: matched to the corpus, and checked."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from helpers._base.errors import InputError, listed, warn
from helpers._text.corpus import Corpus
from helpers._text.covariates import Covariate
from helpers._text.samples import ID, KINDS, Population, is_id
from helpers._text.terms import Uses
from helpers.axes.rated.answers import read_answers
from helpers.axes.rated.raters import averaged
from helpers.groups.layout import Layout

FEWEST_RATED = 20
FEW_IN_A_GROUP = 10
_MOST_NAMES = 20
_PLAINLY = 1e-6  # the p below which a sample is refused as not random
_BINS = 4
_FEWEST_EXPECTED = 4  # ratings in a cell of a chi-squared test
_MANY_UNANSWERED = 0.1
_NOT_RANDOM = (
    "Only a random sample can correct the rest. Draw the sheet from the very texts that you study, "
    "and rate its rows from the top without skipping any."
)


@dataclass(frozen=True, eq=False)
class RatedSample:
    population: Population
    items: np.ndarray  # those that were rated, ascending
    values: np.ndarray  # items × 1; or items × names, with the share of the raters who chose each
    names: list[str] | None  # the commonest first
    raters: dict[str, Any] | None  # how far several raters agree
    strata: np.ndarray  # for each of the population: its group, or 0 for all
    as_drawn: bool  # whether the ids show that it is a sheet with no row skipped
    notes: list[str]

    @classmethod
    def of(
        cls, layout: Layout, uses: Uses | None, source: Any, rating: str | None, names: bool = False
    ) -> "RatedSample":
        """`source` is what `ratings.read` takes, or a column of the corpus.

        Without `uses` the ratings are of texts. With `names`, numbers too are taken for names.
        """
        corpus = layout.corpus
        if in_corpus := isinstance(source, str) and source in corpus.paragraphs:
            population, answers, notes = _in_column(corpus, uses, source)
        else:
            population, answers, notes = _on_sheets(corpus, uses, source, rating)
        items = np.unique(answers.word)
        if len(items) < FEWEST_RATED or answers.rating.nunique() < 2:
            raise InputError(
                f"It takes {FEWEST_RATED} or more ratings, not all the same, to correct the rest. "
                f"{len(items)} of the {population.plural} in {corpus.name} are rated."
            )
        skipped = 0 if in_corpus else _skipped(population, answers)
        if skipped:
            notes.append(f"Drawn but not rated: {skipped:,}. They are taken to be like the others.")
        by_name = names or answers.rating.dtype.kind != "f"
        values, found, raters = (_votes if by_name else _means)(answers)
        strata, thin = _strata(layout, population, items)
        as_drawn = not (in_corpus or skipped)
        sample = cls(population, items, values, found, raters, strata, as_drawn, [*notes, thin])
        if not as_drawn:
            sample._require_balance(source if in_corpus else "")
        if skipped > _MANY_UNANSWERED * len(items):
            warn(f"{skipped:,} of the drawn {population.plural} have no rating. {_NOT_RANDOM}")
        return sample

    @property
    def sizes(self) -> tuple[np.ndarray, np.ndarray]:
        """For each stratum, how many are rated and how many there are."""
        every = np.bincount(self.strata)
        return np.bincount(self.strata[self.items], minlength=len(every)), every

    @property
    def chances(self) -> np.ndarray:
        """For each of the population, its chance of being rated."""
        rated, every = self.sizes
        return (rated / np.maximum(every, 1))[self.strata]

    def require_typical(self, rated: np.ndarray, means: np.ndarray) -> None:
        """Refuse a sample that was picked by its words. `means` are each stratum's mean vector."""
        scale = np.sqrt(1 - self.chances[self.items])[:, None]
        departures = (rated - means[self.strata[self.items]]) * scale
        scatter = departures.T @ departures
        if not self.as_drawn and (spread := np.trace(scatter)) > 0:
            freedom = spread**2 / np.sum(scatter**2)  # Satterthwaite's
            if chdtrc(freedom, freedom * np.sum(departures.sum(axis=0) ** 2) / spread) < _PLAINLY:
                raise self._unlike("their words")

    def _require_balance(self, but: str) -> None:
        """Pearson's test of the rated against the rest, in each column, in place and in length."""
        population, chances = self.population, self.chances
        labels = population.corpus.paragraphs.drop(columns=["document", but], errors="ignore")
        columns = {
            f"their {name}": cells.take(population.paragraphs) for name, cells in labels.items()
        }
        columns["their place in the corpus"] = pd.Series(population.paragraphs)
        columns["their length"] = pd.Series(population.lengths)
        for what, cells in columns.items():
            if cells.dtype.kind in "iufM" and cells.nunique() > _BINS:
                cells = pd.qcut(cells, _BINS, duplicates="drop")
            codes = pd.factorize(cells, use_na_sentinel=False)[0]
            variances = np.bincount(codes, chances * (1 - chances))
            codes = np.where(
                variances[codes] < _FEWEST_EXPECTED, 0, codes + 1
            )  # rare values as one
            variances = np.bincount(codes, chances * (1 - chances))
            counts = np.bincount(codes[self.items], minlength=len(variances))
            excess = counts - np.bincount(codes, chances)
            kept = variances >= _FEWEST_EXPECTED
            statistic = np.sum(excess[kept] ** 2 / variances[kept])
            if kept.any() and chdtrc(kept.sum(), statistic) < _PLAINLY:
                raise self._unlike(what)

    def _unlike(self, what: str) -> InputError:
        return InputError(
            f"The {len(self.items):,} rated {self.population.plural} differ from the others of "
            f"{self.population.corpus.name} in {what}, far more than by chance. {_NOT_RANDOM}"
        )


_Answers = tuple[Population, pd.DataFrame, list[str]]  # `word` holds an item of the population


def _in_column(corpus: Corpus, uses: Uses | None, column: str) -> _Answers:
    covariate = Covariate.of(corpus, column)
    if covariate.dates:
        raise InputError(f"The column {column} holds dates, and ratings are numbers or names.")
    varies = corpus.paragraphs.groupby("document", observed=True)[column].nunique(dropna=False) > 1
    population = _population(corpus, uses, "paragraph" if varies.any() else "document")
    values = covariate.values[population.paragraphs]
    items = np.flatnonzero(~np.isnan(values))
    found = values[items]
    if covariate.levels is not None:
        found = np.array(covariate.levels)[found.astype(int)]
    answers = pd.DataFrame({"rater": 0, "word": items, "rating": found})
    return population, answers, [f"The ratings are the column {column}."]


def _on_sheets(corpus: Corpus, uses: Uses | None, source: Any, rating: str | None) -> _Answers:
    answers, notes = read_answers(source, rating, is_id=is_id)
    parts = answers.word.str.lower().str.extract(f"^{ID.pattern}$")
    if len(odd := answers.word[parts[0].isna()].unique()):
        raise InputError(
            f"These are not ids of ratings.sheet, which look like t1-09f3c27a5e: "
            f"{listed(list(odd), 4)}. Restore them from the sheet, or delete their rows."
        )
    kinds = sorted({KINDS[letter] for letter in parts[0]})
    if len(kinds) > 1 or (kinds == ["use"]) != (uses is not None):
        wanted = "whole texts" if uses is None else f'uses, drawn with term="{uses.name}"'
        found = " and ".join(f"{kind}s" for kind in kinds)
        raise InputError(f"These ratings are of {found}. This needs one sheet of {wanted}.")
    population = _population(corpus, uses, kinds[0])
    codes = pd.Series(range(len(population)), population.codes.astype(np.int64))
    codes = codes[~codes.index.duplicated()]
    answers = answers.assign(word=parts[2].map(lambda code: int(code, 16)), seed=parts[1])
    known = answers.word.isin(codes.index)
    lost = answers.word[~known].nunique()
    if lost and answers.word[known].nunique() < FEWEST_RATED:
        other = "another corpus" if uses is None else "another corpus or term"
        raise InputError(
            f"{lost:,} of the {answers.word.nunique():,} rated ids are not among the "
            f"{population.plural} in {corpus.name}. The sheet is of {other}, or the texts have "
            "been changed or narrowed since it was drawn."
        )
    if lost:
        notes.append(f"Rated, but not among these {population.plural}: {lost:,}.")
    return population, answers[known].assign(word=lambda rows: rows.word.map(codes)), notes


def _population(corpus: Corpus, uses: Uses | None, kind: str) -> Population:
    return Population.of_texts(corpus, kind) if uses is None else Population.of_uses(uses)


def _skipped(population: Population, answers: pd.DataFrame) -> int:
    """The items that stand above a sheet's last answered row, and have no answer."""
    drawn = np.zeros(len(population), bool)
    for seed, items in answers.groupby("seed").word:
        keys = population.keys(int(str(seed)))
        drawn |= keys <= keys[items].max()
    return int(drawn.sum()) - answers.word.nunique()


def _means(answers: pd.DataFrame) -> tuple[np.ndarray, None, dict[str, Any] | None]:
    table = averaged(answers, []).sort_values("word")
    return table.rating.to_numpy(float)[:, None], None, table.attrs["raters"]


def _votes(answers: pd.DataFrame) -> tuple[np.ndarray, list[str], dict[str, Any] | None]:
    chosen = answers.rating.map(lambda name: name if isinstance(name, str) else f"{name:g}")
    if chosen.nunique() > _MOST_NAMES:
        raise InputError(
            f"The ratings have {chosen.nunique()} different values, and at most {_MOST_NAMES} "
            f"names can be counted: {listed(list(chosen.value_counts().index), 30)}. Mend the "
            'spellings, or name the column of the answers with rating="…".'
        )
    votes = pd.crosstab(answers.word, chosen)
    shares = votes.div(votes.sum(axis=1), axis=0)
    shares = shares[shares.sum().sort_values(ascending=False, kind="stable").index]
    counts, totals, raters = votes.to_numpy(), votes.sum(axis=1).to_numpy(), None
    if (pairs := np.sum(totals * (totals - 1))) and answers.rater.nunique() > 1:
        same = float(np.sum(counts * (counts - 1)) / pairs)
        raters = {"count": answers.rater.nunique(), "same": same}
    return shares.to_numpy(), list(shares), raters


def _strata(layout: Layout, population: Population, items: np.ndarray) -> tuple[np.ndarray, str]:
    """Each group's ratings stand for that group (post-stratification); and a note on thin ones."""
    together = np.zeros(len(population), int)
    if layout.by is None:
        return together, ""
    groups = np.nan_to_num(layout.by.values[population.paragraphs] + 1).astype(int)
    every = np.bincount(groups)
    rated, names = np.bincount(groups[items], minlength=len(every)), ["", *(layout.by.levels or ())]
    if len(missed := np.flatnonzero((rated == 0) & (every / every.sum() * len(items) > 12))):
        which = listed([names[at] or f"those with no {layout.by.name}" for at in missed])
        raise InputError(f"None of the {population.plural} of {which} is rated. {_NOT_RANDOM}")
    thin = [at for at in np.flatnonzero(rated < np.minimum(every, FEW_IN_A_GROUP)) if at]
    counts = listed([f"{names[at]} ({rated[at]})" for at in thin], 6)
    note = f"Few or none are rated in {counts}, so the intervals there are wide." * bool(thin)
    # With more groups than that, many would have no rating to stand for them.
    return (groups if np.count_nonzero(every) * FEW_IN_A_GROUP <= len(items) else together), note
