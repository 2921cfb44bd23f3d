"""The comparisons that quote, score or search a corpus, and the sheet for people's ratings."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from helpers import charts, documents, groups, passages, ratings, senses
from helpers._apps.report.comparison import OF_A_WORK, Comparison, Result
from helpers._apps.report.measures import senses_in
from helpers._apps.report.opening import Opened
from helpers._text.units import unit_named


def at_ends(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, axis in product(it.models, it.axes):
        given = run.corpus(model, it), run.axis(model, axis, run.home(it, model))
        table = run.call(passages.at_ends, *given, **it.given("n", "min_words"))
        title = f"The passages of {it.part(model)} at each end of the axis “{axis}”"
        yield Result(title, table, [model, axis])


def contexts(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, words in product(it.models, it.words):
        given = run.corpus(model, it), run.terms(model, words)
        table = run.call(passages.in_context, *given, n=it.n or 5, **it.given("by", "period"))
        title = f"Uses of {run.named(model, words)} in {it.part(model)}"
        yield Result(title + f", by {it.by}" * bool(it.by), table, [model, words])


def text_scores(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, axis in product(it.models, it.axes):
        given = run.corpus(model, it), run.axis(model, axis, run.home(it, model))
        table = run.call(documents.scores, *given, **it.given("by", "unit", "min_words"))
        by = table.attrs["by"]
        with it.blamed("show"):
            shown = {*OF_A_WORK, *(unit_named(given[0], name).lower() for name in it.show)}
        # The corpus' columns follow the last of the table's own.
        last = list(table).index("units" if "units" in table.attrs["meanings"] else "words")
        theirs = list(table)[last + 1 :]
        hidden = [name for name in theirs if name.removeprefix("source_").lower() not in shown]
        if hidden and isinstance(run.study.models[model].corpus, Path):
            table = run.call(table.drop, columns=hidden)
        title = f"Each {by} of {it.part(model)} on the axis “{axis}”"
        if by != "chapter":
            yield Result(title, table, [model, axis], charts.along)
        else:  # a line through the chapters makes sense for one book alone
            one_book = table.document.nunique() == 1
            yield Result(title, table, [model, axis], charts.through_book if one_book else None)


def scan(it: Comparison, run: Opened) -> Iterator[Result]:
    for model in it.models:
        options = run.study.models[model].keys.given("window")
        options |= it.given("by", "period", "over", "holding", "unit", "window")
        corpus, seed = run.corpus(model, it), run.study.keys.seed
        found = run.call(groups.scan, corpus, **options, base=run.base(model), seed=seed)
        how = f"changes most over {it.over}" if it.over else f"differs most by {it.by}"
        what = f"words of {it.part(model)} whose use {how}"
        yield Result(f"The {what}", run.name(found, "scans"), [model], charts.scan)
        table = run.call(found.passages, words=it.n or 5)
        yield Result(f"Passages for the first {what}", table, [model], wording="scan-passages")


def each_sense(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, words in product(it.models, it.words):
        rated = run.study.ratings(it, run.study.models[model].language)
        for term, found in senses_in(it, run, model, words, **rated).items():
            what = f"of “{term}” in {it.part(model)}"
            yield Result(f"The senses {what}", run.call(found.summary), [model])
            title = f"The words that go with each sense {what}"
            yield Result(title, run.call(found.words), [model], wording="sense-words")
            table = run.call(found.passages, **it.given("n"))
            yield Result(f"Typical uses of each sense {what}", table, [model], wording="typical")
            if len(found) > 1 and it.by:
                table = run.call(found.shares, **it.given("by", "unit", "period"))
                title = f"The share of each sense {what}, by {it.by}"
                yield Result(title, table, [model], charts.sense_shares, wording="group-scores")
            if len(found) > 1 and it.over:
                table = run.call(found.trend, **it.given("over", "unit", "bends"))
                title = f"The share of each sense {what}, by {it.over}"
                yield Result(title, table, [model], charts.sense_trend, wording="trend")


def sense_change(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, words in product(it.models, it.words):
        options = it.given("by", "unit", "period") | run.reader(it, model)
        table = run.call(senses.change, run.corpus(model, it), run.terms(model, words), **options)
        what = f"{run.named(model, words)} in {it.part(model)}, by {table.attrs['method']['by']}"
        yield Result(
            f"Differences in the meaning of {what}", table, [model, words], charts.sense_change
        )


def sheet(it: Comparison, run: Opened) -> Iterator[Result]:
    """It lies beside the study, since a new report would undo what people had filled in."""
    (model,), path = it.models, run.study.path.with_name(str(it.save))
    if path.exists() or path.is_symlink():
        print(f"{path.name} is there already, and stays as it is.")
    else:
        term = run.terms(model, it.words[0]) if it.words else None
        options = it.given("n", "by", "show")
        ratings.sheet(
            run.corpus(model, it), **options, term=term, seed=run.study.keys.seed, save=path
        )
        print(f'Wrote {path}. When it is filled in, give ratings = "{path.name}" to a comparison.')
    yield from ()
