"""The tables that describe a study's texts: their size by group and period, and their titles."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers._apps.report.comparison import OF_A_WORK, Comparison, Result
from helpers._apps.report.findings import Finding
from helpers._apps.report.manifest import Facts
from helpers._apps.report.opening import Opened
from helpers._base.keeping import kept_json
from helpers._text import units
from helpers._text.corpus import Corpus
from helpers._text.covariates import Covariate
from helpers._text.labels import plural
from helpers.axes.word_scores import scored_rows
from helpers.results import result_table

_MOST_GROUPS, _MOST_PERIODS, _MOST_WORKS = 30, 10, 500
_PERIODS = (None, 1, 2, 5, 10, 25, 50, 100, 500)


def corpus_tables(
    run: Opened, sections: list[tuple[Comparison, list[Finding]]], used: dict[str, Facts]
) -> Iterator[Facts]:
    """For each text that was read, as it was divided by the comparisons that read it."""
    listed = set()
    for name in used["corpora"]:
        model, own = run.study.models[name], [each for each in sections if name in each[0].models]
        asked = [(it.by, it.period, it.formula, it.over, it.kind, it.holding) for it, _ in own]
        units_used = [it.method["unit"] for _, each in own for it in each if it.method.get("unit")]
        knows = "base" if name in used["bases"] else "own" if name in used["models"] else None
        works = model.corpus not in listed and (not model.keys.only or len(used["corpora"]) == 1)
        listed |= {model.corpus} if works else set()
        given = name, asked, list(dict.fromkeys(units_used)), knows, works
        yield from kept_json((given, dict(model.keys)), partial(_tables, run, *given))


def _tables(
    run: Opened, name: str, asked: list[Any], unit_names: list[str], knows: str | None, works: bool
) -> list[Facts]:
    corpus, source = run.corpus(name), run.study.models[name].corpus
    sizes = pd.DataFrame({"words": np.diff(corpus.paragraph_starts)})
    vectors = knows and (run.base if knows == "base" else run.model)(name)
    if vectors:
        sizes["known"] = units.paragraph_sums(corpus, scored_rows(corpus, vectors) >= 0)
    kinds = dict.fromkeys(["document", units.default_unit(corpus), *unit_names])
    for unit in kinds:
        sizes[plural(unit)] = pd.Series(units.units_of(corpus, unit)).replace(-1, np.nan)
    totals = {plural(unit): "nunique" for unit in kinds}
    totals |= {column: "sum" for column in ("words", "known") if column in sizes}
    parts = []
    for by in [Covariate("", np.zeros(len(sizes)), ["all"]), *_divisions(corpus, asked)]:
        part = sizes.groupby(by.values, dropna=False).agg(totals)
        names = ["(empty)" if np.isnan(code) else by.text(code) for code in part.index]
        parts.append(part.assign(column=by.name, value=names)[["column", "value", *totals]])
    table = pd.concat(parts, ignore_index=True).replace({"column": {"": "whole text"}})
    meanings = {plural(unit): f"the number of {plural(unit)}" for unit in kinds}
    for unit in map(plural, kinds):
        if table[unit].groupby(table.column).sum().max() > table[unit][0]:
            meanings[unit] += ", some of which count in more than one row"
    if vectors:
        table["known"] /= table.words
        meanings["known"] = f"the share of those words that {vectors.name} knows"
    table = result_table(table, None, meanings=meanings)
    found = [Finding.of(Result(f"The text of “{name}”", table, [name]), "corpus", [])]
    one_file = isinstance(source, Path) and source.is_file()
    if works and not one_file and 1 < corpus.paragraphs.document.nunique() <= _MOST_WORKS:
        result = Result(f"The works in “{name}”", _works(corpus, sizes.words), [name])
        found.append(Finding.of(result, "works", list(corpus.paragraphs), _MOST_WORKS))
    return [asdict(it) for it in found]


def _divisions(corpus: Corpus, asked: list[Any]) -> Iterator[Covariate]:
    """The groups and periods that the comparisons speak of, where there are few enough."""
    wanted: dict[str, int | None] = {}
    for by, period, formula, over, kind, holding in asked:
        text = " ".join([by or "", formula or "", over or "year" * (kind == "trend"), *holding])
        for column in corpus.paragraphs.dropna(axis=1, how="all"):
            if re.search(rf"(?<!\w){re.escape(str(column))}(?!\w)", text, re.IGNORECASE):
                chosen = period if by and by.casefold() == str(column).casefold() else None
                wanted[str(column)] = wanted.get(str(column)) or chosen
    if not wanted and corpus.paragraphs.group.notna().any():
        wanted["group"] = None
    for name, period in wanted.items():
        column = Covariate.of(corpus, name)
        years = column.levels is None and np.nanmin(column.values) >= 1000 > np.ptp(
            column.values[np.isfinite(column.values)]
        )
        periods = [period] if period or not (years or column.dates) else _PERIODS
        for groups in map(column.as_groups, periods):
            if len(groups.levels or ()) <= (_MOST_PERIODS if len(periods) > 1 else _MOST_GROUPS):
                yield groups
                break


def _works(corpus: Corpus, words: pd.Series) -> pd.DataFrame:
    documents = units.units_of(corpus, "document")
    names = [n for n in corpus.paragraphs if str(n).lower() in OF_A_WORK or n == corpus.writer]
    table = units.describe(corpus, np.unique(documents, return_index=True)[1], names).fillna("")
    return result_table(table.assign(words=words.groupby(documents).sum().to_numpy()), None)
