"""Which columns of a corpus are its writers, its groups and its time."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers._apps.first_study.options import Options
from helpers._base.errors import InputError, listed, warn
from helpers._text.corpus import Corpus
from helpers._text.covariates import Covariate
from helpers._text.labels import plural
from helpers._text.units import default_unit, unit_named, units_of

NONE = "none"  # as an option's value: ask nothing about groups, or about time
_MOST_GROUPS = 6  # which make 15 gaps
_FEWEST_UNITS, _ENOUGH_UNITS = 2, 5  # in a group
_SMALLEST = 0.05  # of the largest group; the intervals of a smaller one would fill each chart
_COVERED = 0.7  # the largest groups hold this share of the texts, or the column is a list of names
_LOPSIDED = 0.97  # one group holds this share, as with a form's "Finished"
_FEWEST_TIMES = 4  # with fewer years than this, a column of dates says more
_SHORTEST_SPAN = 180  # days; less is a survey's fieldwork, and not a history
_TIMES = re.compile(r"year|jahr|ann[ée]e|\byr\b|wave|welle|date|datum", re.IGNORECASE)
_OF_A_LIFE = re.compile(r"birth|born|geburt|\bage|years|jahre\b", re.IGNORECASE)
_GROUPS = re.compile(
    r"group|gruppe|part(y|ei|i)$|treat|condition|genre|source|outlet|paper|zeitung|forum|subreddit",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Design:
    corpus: Corpus
    unit: str
    by: str | None
    time: str | None
    held: list[str]
    kept: dict[str, Any]  # the groups that are compared, unless all are
    found: dict[str, str]  # what to tell the user, by topic

    @cached_property
    def compared(self) -> Corpus:
        return self.corpus.where(self.corpus.name, **self.kept) if self.kept else self.corpus


def design_of(corpus: Corpus, options: Options) -> Design:
    columns = [name for name in corpus.paragraphs if corpus.paragraphs[name].nunique() > 1]
    columns = [name for name in columns if name not in ("document", "chapter", "page")]
    times = [name for name in columns if _is_time(corpus, name)]
    times.sort(key=lambda name: corpus.paragraphs[name].nunique() < _FEWEST_TIMES)
    time = _chosen(corpus, options.time, [name for name in times if _has_a_history(corpus, name)])
    writer = unit_named(corpus, options.unit) if options.unit else default_unit(corpus)
    others = [name for name in columns if name not in (time, writer, *times)]
    groupings = _groupings(corpus, others) or _groupings(
        corpus, [writer] * (writer in columns and not options.unit)
    )
    by = _chosen(corpus, options.by, groupings)

    unit = writer if options.unit else _unit(corpus, by)
    found, kept = {}, {}
    if by:
        sizes = _sizes(corpus, by, unit)
        enough = max(_ENOUGH_UNITS, sizes.max() * _SMALLEST)
        least = enough if (sizes >= enough).sum() > 1 else _FEWEST_UNITS
        compared = sizes[sizes >= least].head(_MOST_GROUPS)
        if len(compared) < 2:
            raise InputError(
                f"Two groups must each have {_FEWEST_UNITS} {plural(unit)} or more, and {by} has "
                f"{_counted(sizes)}. Choose another column with --by, or another --unit."
            )
        found["Groups"] = f"The column {by}. Their {plural(unit)}: {_counted(compared)}."
        if len(compared) < len(sizes):
            kept = {by: list(compared.index)}
            found["Groups"] += (
                f" Smaller ones are not compared: {_counted(sizes[len(compared) :])}."
            )
    found["Groups"] = found.get("Groups", "None.") + _instead(groupings, by, "--by")
    found["Time"] = (_span(corpus, time) if time else "None.") + _instead(times, time, "--time")
    unused = [name for name in others if name not in (by, *groupings)]
    found["Writers"] = _writers(corpus, unit, bool(options.unit), unused)
    held = [unit_named(corpus, name) for name in options.hold]
    spare = [name for name in others if name not in (by, unit, *held, *groupings)]
    if spare := [name for name in spare if corpus.paragraphs[name].dtype.kind in "if"]:
        found["Numbers"] = f"{listed(spare, 6)}. To hold one of them fixed, give --hold."
    return Design(corpus, unit, by, time, held, kept, found)


def _chosen(corpus: Corpus, given: str | None, likely: list[str]) -> str | None:
    if given is None:
        return next(iter(likely), None)
    return None if given == NONE else unit_named(corpus, given)


def _instead(likely: list[str], chosen: str | None, option: str) -> str:
    if others := [name for name in likely if name != chosen]:
        return f" For {listed(others, 6)}, give {option}."
    return "" if chosen else f" If a column has that, name it with {option}."


def _is_time(corpus: Corpus, name: str) -> bool:
    column = corpus.paragraphs[name]
    if name == "group":  # a folder for each year
        return bool(column.dropna().astype(str).str.fullmatch(r"(1[4-9]|20)\d\d").all())
    if _OF_A_LIFE.search(name):
        return False
    return column.dtype.kind == "M" or (column.dtype.kind in "if" and bool(_TIMES.search(name)))


def _has_a_history(corpus: Corpus, name: str) -> bool:
    try:
        time = Covariate.of(corpus, name).as_number()
    except InputError as error:
        warn(str(error))
        return False
    return not time.dates or np.nanmax(time.values) - np.nanmin(time.values) >= _SHORTEST_SPAN


def _span(corpus: Corpus, name: str) -> str:
    time = Covariate.of(corpus, name).as_number()
    first, last = (time.text(pick(time.values)) for pick in (np.nanmin, np.nanmax))
    return f"The column {name}, from {first} to {last}."


def _groupings(corpus: Corpus, columns: list[str]) -> list[str]:
    """The columns that sort the texts into a few groups, the likeliest first."""
    merits = {}
    for name in columns:
        column = corpus.paragraphs[name]
        shares = column.value_counts(normalize=True).to_numpy() * column.notna().mean()
        is_number = column.dtype.kind in "if"
        if (is_number and len(shares) > _MOST_GROUPS) or shares[0] > _LOPSIDED:
            continue
        if shares[:_MOST_GROUPS].sum() >= _COVERED:
            sizes = _sizes(corpus, name, unit := _unit(corpus, name))
            if (sizes >= _FEWEST_UNITS).sum() > 1:
                named = name == "group", bool(_GROUPS.search(name))
                merits[name] = (unit != "paragraph", *named, not is_number, shares[1])
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _unit(corpus: Corpus, by: str | None) -> str:
    """The writer or else the text. Where there are too few to compare, the paragraph."""
    groups = Covariate.of(corpus, by).as_groups().values if by else None
    for unit in (default_unit(corpus, groups), "document"):
        if by and (_sizes(corpus, by, unit) >= _FEWEST_UNITS).sum() > 1:
            return unit
        if not by and units_of(corpus, unit).max() + 1 >= 2 * _FEWEST_UNITS:
            return unit
    return "paragraph"


def _sizes(corpus: Corpus, by: str, unit: str) -> pd.Series:
    """The number of units in each group, the largest first."""
    groups = Covariate.of(corpus, by).as_groups()
    sizes = pd.Series(units_of(corpus, unit)).groupby(groups.values).nunique()
    return sizes.rename(groups.text).sort_values(ascending=False, kind="stable")


def _counted(sizes: pd.Series) -> str:
    return listed([f"{name} ({size:,})" for name, size in sizes.items()], 8)


def _writers(corpus: Corpus, unit: str, chosen: bool, unused: list[str]) -> str:
    count = units_of(corpus, unit).max() + 1
    if unit == "paragraph":
        return (
            f"Each of {count:,} paragraphs is taken as independent, so results are about these "
            "very texts, and not their kind."
        )
    if unit == "document":
        advice = " If a column names the writers, give it with --unit."
        names = corpus.paragraphs[unused].select_dtypes(exclude="number").nunique()
        names = names[(names > _MOST_GROUPS) & (names <= count / 2)]
        if shared := [f"{name} ({n:,})" for name, n in names.items()]:
            advice = (
                f" But many share a value of {listed(shared, 4)}. If that names their writer, "
                "give it with --unit, or chance will pass for a finding."
            )
        return f"Each of {count:,} texts is taken as independent." + advice * (not chosen)
    return f"The column {unit} names {count:,}, and each is taken as independent."
