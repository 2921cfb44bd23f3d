"""What a comparison can measure in a corpus: a term's uses, whole texts, or a term's senses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from helpers import charts, groups, ratings, senses
from helpers._apps.report.comparison import Comparison
from helpers._apps.report.opening import Opened
from helpers._base.errors import InputError, MissingDownloadError, warn
from helpers._text.terms import Terms

_OF_SENSES = ["words", "encoder", "senses", "examples"]


@dataclass(frozen=True)
class Measured:
    """Measurements, which answer every question, and how the appendix speaks of them."""

    found: groups.Measurements
    what: str  # as in "the use of “peace” in “speeches”"
    model: str
    words: list[str] = field(default_factory=list)  # the name of the list, if there is one
    terms: list[str] = field(default_factory=list)  # those that have neighbours and passages
    charts: dict[str, Callable[..., Any]] = field(default_factory=dict)  # for its own scale


def _uses(it: Comparison, run: Opened, model: str) -> Iterator[Measured]:
    options = run.study.models[model].keys.given("window") | it.given("controls", "window")
    for words in it.words:
        terms: Terms = run.terms(model, words)
        if number := it.sense or it.without_sense:
            (found,) = senses_in(it, run, model, words).values()
            run.used["senses"][run.code_of(found)] = found.summary().attrs["method"]
            terms = run.call(found.only if it.sense else found.without, number)
        sense = f" {'in' if it.sense else 'without'} its sense {number}" * bool(number)
        options |= {"base": run.base(model)} | _design(it, run, model)
        usage = run.call(groups.usage, run.corpus(model, it), terms, **options)
        what = f"the use of {run.named(model, words, usage.left_out)}{sense} in {it.part(model)}"
        yield Measured(run.name(usage, "usages"), what, model, [words], usage.words)


def _texts(it: Comparison, run: Opened, model: str) -> Iterator[Measured]:
    options = run.reader(it, model) | it.given("leave_out") | _design(it, run, model)
    texts = run.call(groups.texts, run.corpus(model, it), **options)
    yield Measured(run.name(texts, "texts"), f"the texts of {it.part(model)}", model)


def _senses(it: Comparison, run: Opened, model: str) -> Iterator[Measured]:
    own = {"scores": charts.sense_shares, "trend": charts.sense_trend}
    for words in it.words:
        for term, found in senses_in(it, run, model, words, **_design(it, run, model)).items():
            if len(found) > 1:
                what = f"the senses of “{term}” in {it.part(model)}"
                yield Measured(found, what, model, [words], charts=own)
            else:
                warn(f"Left out: {term}. It has one sense. To ask for two, give senses = 2.")


def _design(it: Comparison, run: Opened, model: str) -> dict[str, Any]:
    rated = run.study.ratings(it, run.study.models[model].language)
    if it.sample:
        column, seed = rated["ratings"], run.study.keys.seed
        term = run.terms(model, it.words[0]) if it.words else None
        options = {"n": it.sample, "term": term, "seed": seed, "show": column}
        sample = run.call(ratings.sheet, run.corpus(model, it), **options)
        rated = {"ratings": run.name(sample, "samples"), "rating": column}
    return it.given("by", "period", "unit", "weights") | rated


def senses_in(
    it: Comparison, run: Opened, model: str, words: str, **options: Any
) -> dict[str, senses.Senses]:
    """The senses of each term of a list. A term that has too few uses is left out and named."""
    study, corpus, found, failures = run.study, run.corpus(model, it), {}, {}
    options |= {"n": it.senses, "examples": study.examples(it), "seed": study.keys.seed}
    options |= run.reader(it, model)
    for name, members in study.terms(words, study.models[model].language).items():
        try:
            term = name if members == [name] else {name: members}
            found[name] = run.name(run.call(senses.find, corpus, term, **options), "senses")
        except MissingDownloadError:
            raise
        except InputError as error:
            failures[name] = error
    if not found:
        raise next(iter(failures.values()))
    for name, failure in failures.items():
        warn(f"Left out: {name}. {failure}")
    return found


@dataclass(frozen=True)
class Measure:
    what: str  # for the heading of a comparison
    of: Callable[[Comparison, Opened, str], Iterator[Measured]]
    keys: list[str]


MEASURES = {
    "uses": Measure(
        "the use of words",
        _uses,
        ["axes", *_OF_SENSES, "window", "controls", "sense", "without_sense"],
    ),
    "texts": Measure("whole texts", _texts, ["axes", "encoder", "leave_out"]),
    "senses": Measure("the senses of words", _senses, _OF_SENSES),
}
