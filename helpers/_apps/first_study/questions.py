"""The comparisons of a first study. Each is tried on the data, so that the study runs as it is."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from helpers import documents, groups
from helpers._apps.first_study.design import Design
from helpers._base.errors import InputError
from helpers.axes import Axis

_WORDS_TO_TRY = 200  # in a trial of the scan


@dataclass(frozen=True)
class Question:
    asks: str
    keys: dict[str, Any]
    trial: Callable[[], object] = field(default=lambda: None)


def questions_for(
    design: Design, words: dict[str, list[str]], axis: Axis
) -> tuple[list[Question], dict[str, str]]:
    """Those that the data can answer, and for each of the others the reason why not."""
    asked, refused = _tried(_about_words(design, words, axis)) if words else ([], {})
    if not any(question.keys["kind"] != "contexts" for question in asked):
        about_texts, reasons = _tried(_about_texts(design, axis))
        asked, refused = asked + about_texts, refused | reasons
    check = Question("Does the axis mean anything: do its pairs agree?", {"kind": "checks"})
    return [*asked, check], refused


def _tried(questions: Iterator[Question]) -> tuple[list[Question], dict[str, str]]:
    asked, refused = [], {}
    with warnings.catch_warnings(action="ignore"):  # the report gives them
        for question in questions:
            try:
                question.trial()
                asked.append(question)
            except InputError as error:
                refused[question.asks] = str(error)
    return asked, refused


def _about_words(design: Design, words: dict[str, list[str]], axis: Axis) -> Iterator[Question]:
    these = f"“{next(iter(words))}”" if len(words) == 1 else "each word"
    yield Question(
        f"Passages to read first: does {these} mean what you take it to mean?",
        {"kind": "contexts", "by": design.by, "where": design.kept, "n": 3},
    )
    measure = partial(groups.usage, words=words, controls=0, base=axis.model)
    yield from _on_the_axis(design, axis, measure, f"the use of {these}", {})


def _about_texts(design: Design, axis: Axis) -> Iterator[Question]:
    corpus, unit = design.corpus, design.unit
    scan = partial(groups.scan, design.compared, unit=unit, words=_WORDS_TO_TRY, base=axis.model)
    if design.by:
        yield Question(
            f"Which words are used most differently, by {design.by}?",
            {"kind": "scan", "by": design.by, "unit": unit, "where": design.kept},
            partial(scan, by=design.by),
        )
    elif design.time:
        yield Question(
            "Which words' use changes most over time?",
            {"kind": "scan", "over": design.time, "unit": unit},
            partial(scan, over=design.time),
        )
    measure = partial(groups.texts, base=axis.model)
    yield from _on_the_axis(design, axis, measure, "the tone of whole texts", {"measure": "texts"})
    if not design.by and unit != "paragraph":
        yield Question(
            f"Where does each {unit} lie on the axis?",
            {"kind": "documents", "by": unit},
            partial(documents.scores, corpus, axis, by=unit),
        )
    yield Question("Which passages lie at the two ends of the axis?", {"kind": "passages"})


def _on_the_axis(
    design: Design, axis: Axis, measure: Callable[..., Any], what: str, keys: dict[str, str]
) -> Iterator[Question]:
    by, time, held = design.by, design.time, design.held
    measure, keys = partial(measure, unit=design.unit), keys | {"unit": design.unit}
    if by:
        yield Question(
            f"Does {what} differ by {by}, and toward which end of the axis?",
            {"kind": "groups", **keys, "by": by, "where": design.kept},
            lambda: measure(design.compared, by=by).gaps(axis),
        )
    columns = list(dict.fromkeys(filter(None, [by, time, *held])))
    if len(columns) > 1 or held:
        terms = [name if name.isidentifier() else f"`{name}`" for name in columns]
        if by and design.corpus.paragraphs[by].dtype.kind in "if":
            terms[0] = f"C({terms[0]})"  # groups that have numbers for names
        formula = " + ".join(terms)
        yield Question(
            f"What does each of {' and '.join(columns)} add to {what}, with the rest held fixed?",
            {"kind": "regress", **keys, "formula": formula, "where": design.kept},
            lambda: measure(design.compared).regress(formula, axis=axis),
        )
    if time:
        over = {"over": time, **({"holding": held} if held else {})}
        yield Question(
            f"How does {what} change over time?",
            {"kind": "trend", **keys, **over},
            lambda: measure(design.corpus).change(axis=axis, **over),
        )
