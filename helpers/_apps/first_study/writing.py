"""Write a first study, and say what was found on the way."""

import json
import os
import re
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from helpers import catalog
from helpers._apps.first_study import source
from helpers._apps.first_study.design import Design, design_of
from helpers._apps.first_study.options import Options, in_options
from helpers._apps.first_study.questions import Question, questions_for
from helpers._apps.report.wording import some_terms
from helpers._base.errors import InputError, InputWarning, listed
from helpers._tables.loading import load_pairs, load_words
from helpers._text.corpus import Corpus
from helpers._text.formats.folders import without_ending
from helpers._text.spellings import missed_ids
from helpers._text.terms import absent, find_terms
from helpers._training.alc import base_for
from helpers.axes import axis, library

_USUAL_AXIS = "valence"
_WIDTH, _INDENT = 100, 11
_LONGEST_NAME = 40


def write_study(given: str, options: Options, to: Path | None = None) -> Path:
    """Write NAME.toml beside a table or a folder, or else to `to`. No file is overwritten."""
    path = Path(given).expanduser().resolve()
    name = path.name if path.is_dir() else without_ending(path).name
    target = to.expanduser() if to else path.parent / f"{name}.toml"
    target = target if target.suffix == ".toml" else target.with_name(f"{target.name}.toml")
    if target.exists():
        raise InputError(
            f"{target.name} exists, and is kept. Edit it, or name another: --to {name}-2.toml"
        )
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", InputWarning)
        try:
            text = _study(given, name, options, target.resolve().parent)
        except InputError as error:
            raise type(error)(in_options(str(error))) from None
    for note in dict.fromkeys(str(it.message) for it in notes if it.category is InputWarning):
        _say("Note", in_options(note))
    with target.open("x", encoding="utf-8") as file:
        file.write(text)
    return target


def _study(given: str, name: str, options: Options, folder: Path) -> str:
    read = source.read(given, options)
    design = design_of(read.corpus, options)
    corpus = design.corpus
    size = f"{len(set(corpus.origins)):,}, with {len(corpus.tokens):,} words."
    found = read.found | design.found
    _say("Texts", f"{size} {found.pop('Texts', '')}")
    for topic, sentences in found.items():
        _say(topic, sentences)
    words = _words(corpus, options.words)

    model = base_for(corpus, options.vectors)
    axes = dict(_axes(options.axis, corpus))
    built = [axis(model, pairs, name=title) for title, pairs in axes.items()]
    told = " ".join(f"{it.name}, from {it.ends[1]} to {it.ends[0]}." for it in built)
    _say("Axis", told + " For another, give --axis." * (not options.axis))
    questions, refused = questions_for(design, words, built[0])
    for number, question in enumerate(questions):
        _say("Asks" * (not number), question.asks)
    for asks, reason in refused.items():
        _say("Cannot ask", f"{asks} {in_options(reason)}")

    keys = read.keys | {"vectors": _named_or_own(options.vectors)}
    keys["only"] = {column: {"not": some} for column, some in read.left_out.items()}
    return "\n".join(_lines(name, keys, axes, words, questions, design, folder))


def _named_or_own(vectors: str | None) -> str | Path | None:
    return Path(vectors).expanduser() if vectors and vectors not in catalog.names() else vectors


def _say(topic: str, sentences: str) -> None:
    start = (f"{topic}:" if topic else "").ljust(_INDENT) + " "
    lines = textwrap.wrap(sentences, _WIDTH - len(start), break_on_hyphens=False)
    print(start + f"\n{' ' * len(start)}".join(lines), flush=True)


def _apart(values: list[str]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",") if part.strip()]


def _is_file(given: str) -> bool:
    return bool(Path(given).suffix) and os.path.isfile(given)  # noqa: PTH113 (a long name raises)


def _words(corpus: Corpus, given: list[str]) -> dict[str, list[str]]:
    """The terms that occur, each with its spellings. With none, it would be another study."""
    words = [w for one in _apart(given) for w in (load_words(one) if _is_file(one) else [one])]
    if not words:
        _say("Words", "None, so the study looks for some. To follow your own, give --words.")
        return {}
    found = find_terms(corpus, words)
    counts = {term: len(uses) for term, uses in found.items()}
    missing = " ".join(str(absent(corpus, term)) for term, n in list(counts.items())[:20] if not n)
    if not any(counts.values()):
        raise InputError(missing)
    used = [f"{term} ({n:,} use{'s' * (n != 1)})" for term, n in counts.items() if n]
    _say("Words", f"{listed(used, 30)}. {missing}")
    terms, apart = {}, set(map(corpus.find, found))  # who names two spellings wants to compare them
    # Spelling goes with the period and the country, so a missed one would pass for a difference.
    for term in filter(counts.__getitem__, found):
        ids = [at for at in missed_ids(found[term]) if at not in apart]
        others = {corpus.vocabulary[at]: corpus.counts[at] for at in ids}
        terms[term] = [term, *others]
        if spelt := [f"{word} ({n:,})" for word, n in others.items()]:
            _say("", f"{term} is also spelt {listed(spelt)}. The study counts them as one.")
    return terms


def _axes(given: list[str], corpus: Corpus) -> Iterator[tuple[str, Any]]:
    """Each axis' name, with its name in the library or its pairs."""
    for one in given or [_USUAL_AXIS]:
        if _is_file(one):
            yield _as_name(Path(one).stem), load_pairs(one)
        elif "/" in one:
            pairs = [tuple(word.strip() for word in pair.split("/")) for pair in _apart([one])]
            yield _as_name("-".join(pairs[0])), pairs
        else:
            for name in _apart([one]):
                try:
                    known = library.entry(name, corpus.language).name
                except InputError as error:
                    cause = re.sub(" Give your own pairs.*", "", str(error))
                    raise InputError(
                        f"{cause} --axis also takes pairs: good/bad,kind/cruel"
                    ) from None
                yield known, known


def _as_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text).strip("-")[:_LONGEST_NAME] or "texts"


def _lines(
    name: str,
    model: dict[str, Any],
    axes: dict[str, Any],
    words: dict[str, list[str]],
    questions: list[Question],
    design: Design,
    folder: Path,
) -> Iterator[str]:
    def section(comment: str, heading: str, keys: dict[str, Any]) -> Iterator[str]:
        printable = "".join(letter if letter.isprintable() else " " for letter in comment)
        yield from textwrap.wrap(printable, _WIDTH, initial_indent="# ", subsequent_indent="# ")
        yield from filter(None, [heading])
        yield from (f"{key} = {_toml(it, folder)}" for key, it in keys.items() if it)
        yield ""

    topic = f"The use of {some_terms(list(words))}" if words else "The texts"
    ways = filter(None, [design.by and f"by {design.by}", design.time and "over time"])
    title = ", ".join(filter(None, [f"{topic} in {name}", " and ".join(ways)]))
    yield from section(
        "Change what you like; docs/reports.md lists every key. Add a `description` that tells "
        "readers where the texts come from.",
        "",
        {"title": title},
    )
    yield from section(
        "The texts, and how to read them.", f"[models.{_key(_as_name(name))}]", model
    )
    for axis_name, pairs in axes.items():
        comment = "An axis: a name from the library, or pairs of opposites with the same end first."
        yield from section(comment, f"[axes.{_key(axis_name)}]", {"pairs": pairs})
    if words:
        comment = "The terms to follow: words, phrases, or words with * for any letters."
        sets = {term: spellings for term, spellings in words.items() if len(spellings) > 1}
        comment += " A set is one term: take out any spelling that is another word." * bool(sets)
        keys = {"list": [term for term in words if term not in sets], "sets": sets}
        yield from section(comment, "[words.terms]", keys)
    for question in questions:
        keys = question.keys
        if keys["kind"] == "groups":  # which has no axes unless it names them
            keys = keys | {"axes": list(axes)}
        yield from section(question.asks, "[[comparisons]]", keys)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)


def _toml(value: Any, folder: Path) -> str:
    """JSON's strings, numbers and lists are TOML's too. Paths start from the study's folder."""
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_toml(inner, folder)}" for key, inner in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, Path):
        path = value.resolve()
        same_drive = path.anchor == folder.anchor
        value = (Path(os.path.relpath(path, folder)) if same_drive else path).as_posix()
        value = f"./{value}" if value in catalog.names() else value
    return json.dumps(value, ensure_ascii=False)
