"""From the pairs and words that were typed to what the explorer shows, and its code."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from helpers import charts, passages
from helpers._apps.explorer.code import as_a_cell, assignment, quoted
from helpers._apps.explorer.nouns import is_only_a_noun, noun_beside
from helpers._apps.explorer.start import WORDS_AT_A_POLE
from helpers._base.errors import InputError, InputWarning, listed
from helpers._tables.word_lists import clean_word, split_pair
from helpers._text.corpus import Corpus
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis, axis
from helpers.results import Table

_LONGEST_PHRASE = 3
_MOST_SUGGESTIONS = 3  # each takes a search through the vocabulary


@dataclass(frozen=True)
class Source:
    """A model, its text if that is at hand, and for each the code that gives it."""

    model: Vectors
    model_code: Callable[[], str | None]
    corpus: Corpus | None = None
    corpus_code: Callable[[], str | None] = lambda: None


@dataclass
class View:
    """Whatever could be made of the typed text, and what was wrong with the rest."""

    axis: Axis | None = None
    words: list[str] = field(default_factory=list)
    pair_notes: list[str] = field(default_factory=list)
    word_notes: list[str] = field(default_factory=list)
    poles: Table | None = None
    chart: dict[str, Any] | None = None
    passages: Table | None = None
    uses: Table | None = None
    given: dict[str, str | None] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)

    @property
    def code(self) -> list[str]:
        return as_a_cell(self.given, self.steps) if self.steps else []


def answer(source: Source, pairs_text: str, words_text: str, named: str = "") -> View:
    """`named` is an axis of the library, in place of the pairs. Mistakes become notes."""
    view = View()
    if named:
        with _noted(view.pair_notes):
            view.axis = axis(source.model, named)
    else:
        view.axis = _axis(source, pairs_text, view)
    view.words = words = _words(source.model, words_text, view)
    if (found := view.axis) is None:
        return view
    view.poles = found.poles(n=WORDS_AT_A_POLE)
    view.given["model"] = source.model_code()
    if not named:
        view.steps += assignment("pairs", [f"({quoted(a)}, {quoted(b)})" for a, b in found.pairs])
    view.steps.append(f"axis = helpers.axis(model, {quoted(named) if named else 'pairs'})")
    view.steps.append(f"display(axis.poles(n={WORDS_AT_A_POLE}))")
    if words:
        with _noted(view.word_notes):
            view.chart = charts.along(found.project(words)).to_dict(validate=False)
            view.steps += assignment("words", map(quoted, words))
            view.steps.append("display(helpers.charts.along(axis.project(words)))")
    return view


def add_passages(source: Source, view: View) -> None:
    """A step of its own, since it reads the whole text and the chart need not wait for that."""
    if source.corpus is None or view.axis is None:
        return
    view.given["corpus"] = source.corpus_code()
    with _noted(view.pair_notes):
        view.passages = passages.at_ends(source.corpus, view.axis, n=2)
        view.steps.append("display(helpers.passages.at_ends(corpus, axis, n=2))")
    for word in view.words[-1:]:
        with _noted(view.word_notes):
            view.uses = passages.in_context(source.corpus, word, n=5)
            view.steps.append(f"display(helpers.passages.in_context(corpus, {quoted(word)}, n=5))")


def _axis(source: Source, text: str, view: View) -> Axis | None:
    pairs, found = [], None
    for line in filter(str.strip, text.splitlines()):
        if len(pair := split_pair(line)) == 2 and all(pair):
            pairs.append(pair)
        else:
            view.pair_notes.append(f"{line.strip()!r} is not a pair. Write two words, as in a / b.")
    meant = _looked_up(source.model, [word for pair in pairs for word in pair], view.pair_notes)
    if pairs := [[meant[a], meant[b]] for a, b in pairs if a in meant and b in meant]:
        with _noted(view.pair_notes):
            found = axis(source.model, pairs)
    elif not view.pair_notes:
        view.pair_notes.append("Type a pair of opposite words.")
    return found


def _words(model: Vectors, text: str, view: View) -> list[str]:
    typed = dict.fromkeys(filter(None, map(clean_word, re.split(r"[,;\n\t]", text))))
    # A space separates words too, except in a phrase that the model knows.
    parts = {entry: [entry] if _spelling(model, entry) else entry.split() for entry in typed}
    words = [word for part in parts.values() for word in part]
    meant = _looked_up(model, words, view.word_notes)
    if apart := [repr(entry) for entry, part in parts.items() if 1 < len(part) <= _LONGEST_PHRASE]:
        note = f"Scored word by word, since the model has no such phrase: {listed(apart)}."
        view.word_notes.append(note)
    return list(dict.fromkeys(meant.values()))


def _spelling(model: Vectors, typed: str) -> str | None:
    """What the model has for it: working-class for "working class", and Dorf for dorf."""
    forms = model.known([typed, typed.replace(" ", "-"), typed.replace(" ", "_")])
    if not forms:
        return None
    return noun_beside(typed, model) if is_only_a_noun(typed, model) else forms[0]


def _looked_up(model: Vectors, words: list[str], notes: list[str]) -> dict[str, str]:
    """The model's spelling of each word that it has. Adds notes on the rest, and on doubts."""
    meant = {word: found for word in words if (found := _spelling(model, word))}
    notes += _suggestions(model, [word for word in dict.fromkeys(words) if word not in meant])
    if joined := [found for word, found in meant.items() if " " in word and found != word]:
        notes.append(f"Taken as one word: {listed(joined)}.")
    nouns = {word: noun_beside(word, model) for word in meant.values()}
    if doubtful := {word: noun for word, noun in nouns.items() if noun and noun not in nouns}:
        notes.append(
            f"Scored in lower case, as typed: {listed(list(doubtful))}. "
            f"A noun needs its capital: {listed(list(doubtful.values()))}."
        )
    return meant


def _suggestions(model: Vectors, missing: list[str]) -> list[str]:
    # The last word is the one being typed.
    notes = [model.describe_loss([word]) for word in missing[-_MOST_SUGGESTIONS:]]
    if others := missing[:-_MOST_SUGGESTIONS]:
        notes.append(f"Also not in {model.name}: {listed(others)}.")
    return notes


@contextmanager
def _noted(notes: list[str]) -> Iterator[None]:
    """Turn our warnings and errors into notes, to be shown beside the field that caused them."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        try:
            yield
        except InputError as error:
            notes.append(str(error))
    notes += [str(each.message) for each in caught if each.category is InputWarning]
