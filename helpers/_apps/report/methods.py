"""The methods of a report, from what ran: the models' provenance and the tables' fields."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from helpers import catalog
from helpers._apps.report.findings import Finding
from helpers._apps.report.running import Outcome
from helpers._apps.report.wording import WORDING, counted, joined, quoted, references_for
from helpers._text.labels import plural

_Facts = dict[str, Any]
_SENTENCES = WORDING["sentences"]
# These are said once if all comparisons share them, and otherwise for each.
_SETTINGS = {
    "window": "a window of {} words",
    "controls": "up to {} control words",
    "weights": "{} weights",
    "encoder": "the encoder {}",
}
_ESTIMATES = ("test", "group-scores", "group-gaps", "regress", "trend", "change")
_MOST_NAMED = 12


def describe_methods(outcome: Outcome) -> tuple[list[str], list[str]]:
    """The paragraphs and their references, as plain text."""
    manifest, findings = outcome.manifest, [it for _, each in outcome.sections for it in each]
    settings, topics = _settings(findings), {topic for it in findings for topic in _topics(it)}
    values = {key: " or ".join(settings[key]) for key in _SETTINGS}
    units = (it.method["unit"] for it in findings if {"measured", "unit"} <= it.method.keys())
    named = (f"the {plural(it)}" if it.isalpha() else f"given by the column “{it}”" for it in units)
    values["units"] = " or ".join(dict.fromkeys(named))
    draws = (f"{it.method['draws']:,}" for it in findings if it.wording == "test")
    values["draws"] = " or ".join(dict.fromkeys(draws))
    values["bases"] = joined(dict.fromkeys(manifest["bases"].values()))
    parts = [
        _sources(outcome),
        [*_axes(manifest), *_of_each_kind(findings, on_texts=False)],
        *(
            [text.format_map(values) for topic, text in sentences.items() if topic in topics]
            for sentences in WORDING["paragraphs"]
        ),
        _of_each_kind(findings, on_texts=True),
        _once(it.method.get("ratings", {}).get("statistic") for it in findings),
        _comparisons(outcome, [key for key in _SETTINGS if len(settings[key]) > 1]),
        [
            f"All was computed with Community Axes {manifest['versions']['community-axes']}, with "
            f"the random seed {manifest['seed']}."
        ],
    ]
    paragraphs = [" ".join(filter(None, part)) for part in parts]
    return list(filter(None, paragraphs)), references_for(" ".join(paragraphs))


def _described(name: str) -> str:
    """A name, with the catalog's description and the source to cite if it has them."""
    if name not in catalog.names():
        return name
    sources = [cited for start, cited in WORDING["catalog"].items() if name.startswith(start)]
    return f"{name} ({'; '.join([catalog.entry(name).description, *sources])})"


def _sources(outcome: Outcome) -> Iterator[str]:
    manifest, said = outcome.manifest, set()
    for name, corpus in manifest["corpora"].items():
        source = corpus["name"] if corpus["name"] in said else _described(corpus["name"])
        source = source if corpus["name"] in catalog.names() else f"the {corpus['kind']} {source}"
        said.add(corpus["name"])
        words = counted(corpus["words"], f"{'lemmatised ' * corpus['lemmatized']}word")
        part = f"the part of {source} where {corpus['only']}" if corpus["only"] else source
        size = f"{words} in {counted(corpus['documents'], 'document')}"
        yield f"The corpus “{name}” is {part}. It has {size}."
    for wording, job in (("corpus", "The texts are described"), ("works", "The works are listed")):
        if tables := [it.number for it in outcome.corpora if it.wording == wording]:
            yield f"{job} in table{'s' * (len(tables) > 1)} {joined(tables)}."
    trainings = [facts["training"] for facts in manifest["models"].values() if facts["training"]]
    for name, facts in manifest["models"].items():
        yield _model(name, facts, manifest["corpora"].get(name, {}).get("checksum"))
    described = {facts["name"] for facts in manifest["models"].values()}
    for base in dict.fromkeys(manifest["bases"].values()):
        yield f"Texts were read in the pretrained model {_described(base)}." * (
            base not in described
        )
        described.add(base)
    for base in dict.fromkeys(it["settings"].get("base") for it in trainings):
        if base and base not in described:
            yield f"The base of the training is the pretrained model {_described(base)}."
    yield _SENTENCES["alc"] * any(it["method"] == "alc" for it in trainings)
    for method in manifest["senses"]:
        yield f"One sense of {quoted(method['uses'])} was followed alone, or taken out."
        yield method.get("grouping", "")


def _model(name: str, facts: _Facts, own_text: str | None) -> str:
    size = f"{facts['words']:,} words in {facts['dimensions']} dimensions"
    if facts["encoder"]:
        return f"The model “{name}” has {size}, each encoded alone by {facts['encoder']}."
    if not (training := facts["training"]):
        known = facts["name"] in catalog.names()  # then its description gives its size
        return f"The model “{name}” is {_described(facts['name'])}{f', with {size}' * (not known)}."
    settings = [
        f"{WORDING['settings'].get(key, key)} {quoted(value) if key == 'terms' else value}"
        for key, value in training["settings"].items()
        if value and key not in ("resample", "replicates")
    ]
    if training["checksum"] == own_text:
        file, text = "", "its text"
    else:
        words = counted(training["words"], f"{'lemmatised ' * training['lemmatized']}word")
        file, text = f"({facts['name']}) ", f"{words} of {_described(training['corpus'])}"
    if training.get("copies"):
        text += f", less {counted(training['copies'], 'copied paragraph')},"
    settings.append(f"seed {training['seed']}")
    return (
        f"The model “{name}” {file}has {size}. It was trained on {text} by "
        f"{WORDING['training'][training['method']]}, with {joined(settings)}."
    )


def _axes(manifest: _Facts) -> Iterator[str]:
    axes = manifest["axes"]
    for name in dict.fromkeys(axis["name"] for axis in axes):
        built = [axis for axis in axes if axis["name"] == name]
        sizes = joined(f"{_size(axis)} in “{axis['model']}”" for axis in built)
        sources = dict.fromkeys(axis["source"].rstrip(".") for axis in built if axis["source"])
        source = f", from this source: {'; '.join(sources)}" if any(sources) else ""
        yield f"The axis “{name}” rests on {sizes}{source}."
    yield _SENTENCES["model_written"] * any("Model-written" in str(it["source"]) for it in axes)
    methods = dict.fromkeys(axis["method"] for axis in axes)
    for method in methods:
        names = dict.fromkeys(axis["name"] for axis in axes if axis["method"] == method)
        subject = "An axis" if len(methods) == 1 else f"For {quoted(names)}, the axis"
        yield f"{subject} is {WORDING['axes'][method]}."
    ends = {it["name"]: f"“{it['ends'][0]}” on “{it['name']}”" for it in axes}
    yield f"{_SENTENCES['score']} {joined(ends.values())}." * bool(axes)
    yield _SENTENCES["over_pairs"] * any(
        len(it["pairs"]) > 1 and not it["rated_words"] for it in axes
    )
    yield _SENTENCES["rated"] * any(axis["rated_words"] for axis in axes)
    yield _SENTENCES["one_pair"] * any(len(axis["pairs"]) == 1 for axis in axes)
    resampled = {name: it["replicates"] for name, it in manifest["models"].items()}
    if which := joined(f"{how} for “{name}”" for name, how in resampled.items() if how):
        yield _SENTENCES["over_text"].format(resamples=which)


def _size(axis: _Facts) -> str:
    lost = f" ({len(axis['lost'])} lost)" if axis["lost"] else ""
    rated = f" and the ratings of {axis['rated_words']:,} words" if axis["rated_words"] else ""
    return counted(len(axis["pairs"]), "pair") + lost + rated


def _settings(findings: list[Finding]) -> dict[str, dict[str, None]]:
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for it in findings:
        for key in _SETTINGS:
            applies = it.wording in _ESTIMATES or key != "controls"
            if {"uses", "window"} & it.method.keys() and it.method.get(key) and applies:
                found[key][str(it.method[key])] = None
    return found


def _topics(it: Finding) -> Iterator[str]:
    """Which sentences of wording.toml's paragraphs are true of this table."""
    method = it.method
    if not {"measured", "unit"} <= method.keys():
        yield from ["uses"] * ("window" in method)
        return
    on_a_scale = it.wording in _ESTIMATES and it.wording != "test"
    is_text, has_senses = method["measured"] == "text", "sense" in it.definitions
    true = {
        "uses": "window" in method,
        "unseen": "window" in method and on_a_scale and not has_senses,
        "texts": is_text and "encoder" not in method,
        "encoded": is_text and "encoder" in method,
        "centred": is_text and on_a_scale and "ratings" not in method,
        "shares": has_senses and on_a_scale,
        "units": True,
        method.get("weights"): True,
        "by_words": is_text and method.get("weights") == "precision" and "ratings" not in method,
        "regression": on_a_scale,
        "pairs": on_a_scale and not has_senses and "ratings" not in method,
        "in_sds": "in_sds" in it.definitions,
        "controls": method.get("controls") and {"net", "controls"} & it.definitions.keys(),
        "controls_above": "controls_above" in it.definitions,
        "net": method.get("controls") and "net" in it.definitions,
        "curve": "bends" in method,
        "knots": method.get("bends_chosen"),
        it.wording: True,
    }
    yield from filter(true.__getitem__, true)


def _of_each_kind(findings: list[Finding], on_texts: bool) -> Iterator[str]:
    """What the tables say of their own method, and what wording.toml says of their kind."""
    texts = []
    for it in findings:
        kind, method = WORDING["kinds"].get(it.wording, {}), it.method
        if on_texts == (
            bool({"unit", "uses", "ratings"} & method.keys()) or kind.get("on_texts", False)
        ):
            texts += [method.get("grouping"), kind.get("methods", "").format_map(method)]
            texts += [method.get("statistic")]
            if encoders := method.get("encoders") or [method] * ("revision" in method):
                texts.append(f"Encoding was by {joined(map(_encoder, encoders))}.")
    return _once(texts)


def _once(texts: Iterable[str | None]) -> Iterator[str]:
    """Each sentence of these texts, the first time that it stands there."""
    sentences = (
        each for text in filter(None, texts) for each in re.split(r"(?<=\w[\w)]\.) (?=[A-Z])", text)
    )
    yield from dict.fromkeys(sentences)


def _comparisons(outcome: Outcome, settings: list[str]) -> Iterator[str]:
    """How much text the estimates rest on, and what they compare, with each said once."""
    by_text: dict[str, list[Finding]] = defaultdict(list)
    for it in outcome.findings:
        if it.wording in _ESTIMATES and "measured" in it.method:
            own = [_SETTINGS[key].format(it.method[key]) for key in settings if it.method.get(key)]
            by_text[_text_behind(it.method) + f", with {joined(own)}" * bool(own)].append(it)
    asked = set()
    for text, tables in by_text.items():
        yield f"{_numbers(tables).capitalize()} rest{'s' * (len(tables) == 1)} on {text}."
        for question in dict.fromkeys(_question(it.method) for it in tables):
            own_tables = [it for it in tables if _question(it.method) == question]
            some = f"In {_numbers(own_tables)}, t{question[1:]}"
            yield (question if own_tables == tables else some) * (question not in asked)
            asked.add(question)
    yield _SENTENCES["not_counted"] * bool(by_text)


def _numbers(tables: list[Finding]) -> str:
    first, last = int(tables[0].number), int(tables[-1].number)
    if last - first + 1 == len(tables) > 2:
        return f"tables {first}–{last}"
    return f"table{'s' * (len(tables) > 1)} {joined(it.number for it in tables)}"


def _question(method: _Facts) -> str:
    if method.get("formula"):
        return f"The formula is “{method['formula']}”."
    if "bends" in method:
        knots = max(int(np.max(each)) for each in method["bends"].values())
        inner = "one inner knot" if knots == 1 else f"{knots} inner knots"
        shape = (
            f"averages over splines of up to {inner}" if method["bends_chosen"] else f"has {inner}"
        )
        shape = shape if knots else "is a straight line"
        each = f" for each value of “{method['curves_by']}”" if method["curves_by"] else ""
        held = f", with {method['holding']} held fixed" if method["holding"] else ""
        return f"The curve over “{method['over']}”{each} {shape}{held}."
    sizes = [f"{name} ({n:,})" for name, n in method["groups"].items()]
    which = joined(sizes) if len(sizes) <= _MOST_NAMED else f"{len(sizes):,} in number"
    column = f" by “{method['by']}”" * (method["by"] != "group")
    return f"The groups{column}, with their {_units(method)}, are {which}."


def _units(method: _Facts, number: int | None = None) -> str:
    """A column's name has no plural unless it is a plain noun."""
    unit = method["unit"]
    name = plural(unit) if unit.isalpha() else "units"
    return name if number is None else f"{number:,} {name}"


def _text_behind(method: _Facts) -> str:
    uses, where = method["uses"], f"from {_units(method, method['units'])} "
    if method.get("measured") == "text":
        what = counted(sum(uses.values()), "text")
        where *= method["unit"] != "document"
    elif len(uses) > _MOST_NAMED:
        what = f"{sum(uses.values()):,} uses of {len(uses):,} terms"
    else:
        totals = {term: sum(forms.values()) for term, forms in method.get("forms", {}).items()}
        of_all = {term: f" of the {n:,}" for term, n in totals.items() if n != uses[term]}
        what = joined(f"{n:,}{of_all.get(term, '')} uses of “{term}”" for term, n in uses.items())
    copies = f" (without {counted(method['copies'], 'copied text')})" * bool(method["copies"])
    return f"{what} {where}in {method['corpus']}{copies}"


def _encoder(method: _Facts) -> str:
    layer = "its last layer" if method["layer"] == "last" else f"layer {method['layer']}"
    return f"{method['encoder']} (revision {method['revision']}, {layer})"
