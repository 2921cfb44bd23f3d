"""A study's corpora, models, axes and words. Each is opened once, and only when it is needed."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import helpers
from helpers import encoders, ratings
from helpers._apps.report import manifest, reuse
from helpers._apps.report.comparison import Comparison
from helpers._apps.report.models import Model
from helpers._apps.report.recording import Recorder
from helpers._apps.report.study import Study
from helpers._apps.report.wording import describe_selection, some_terms
from helpers._base.errors import listed, warn
from helpers._languages.records import language_of
from helpers._text.corpus import Corpus
from helpers._training import alc
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis
from helpers.axes.pairs import label

# These examine an axis, and so take it from wherever the other comparisons do.
_ABOUT_AN_AXIS = ("checks", "poles", "angles", "ratings")


class Opened(Recorder):
    """`used` holds the facts of all that was opened, so that the methods describe just that."""

    def __init__(self, study: Study, comparisons: list[Comparison]) -> None:
        super().__init__()
        self.study, self.comparisons = study, comparisons
        self.used: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.columns: dict[str, list[str]] = {}  # of each corpus

    def corpus(self, name: str, it: Comparison | None = None) -> Corpus:
        """A model's text, or the part of it that a comparison chooses."""
        model, keys = self.study.models[name], self.study.models[name].keys
        with keys.blamed("corpus"):
            corpus = self._open(model, "corpus", reuse.load_corpus, **model.reading)
        self.name(corpus, "corpora", name, *["whole"] * bool(keys.only))
        with keys.blamed("only"):
            corpus = self.name(self._part(corpus, keys.only), "corpora", name)
        self.used["corpora"][name] = manifest.about_corpus(corpus, model)
        self.columns[name] = list(corpus.paragraphs)
        if it is not None and it.where:
            with it.blamed("where"):
                corpus = self.name(self._part(corpus, it.where), "parts")
        return corpus

    def _part(self, corpus: Corpus, selection: dict[str, Any]) -> Corpus:
        name = f"{corpus.name} where {describe_selection(selection)}"
        if unwanted := {key: it["not"] for key, it in selection.items() if isinstance(it, dict)}:
            corpus = self.call(corpus.without, name, **unwanted)
        if wanted := {key: it for key, it in selection.items() if key not in unwanted}:
            corpus = self.call(corpus.where, name, **wanted)
        return corpus

    def model(self, name: str) -> Vectors:
        model = self.study.models[name]
        with model.keys.blamed(""):
            if model.vectors is not None:
                vectors = self._open(model, "vectors", helpers.load_vectors)
            elif model.encoder is not None:
                words = self.literal(self._words_to_encode(model), "words", "to encode", name)
                vectors = self.call(encoders.vectors, model.encoder, words, language=model.language)
            else:
                options = {**model.training, "terms": self._terms_to_train(model) or None}
                called = f"{name} ({model.keys.method})"
                train = reuse.training_on(model.keys)
                vectors = self.call(train, self.corpus(name), **options, name=called)
        self.used["models"][name] = manifest.about_model(vectors, model)
        return self.name(vectors, "models", name)

    def base(self, name: str) -> Vectors:
        """The pretrained model in which a model's text is read."""
        model, corpus = self.study.models[name], self.corpus(name)
        if model.vectors is not None:
            vectors = self.model(name)
        else:
            known = model.keys.base or language_of(corpus.language).base_model
            with model.keys.blamed("language"):
                vectors = self.call(helpers.load_vectors, known or alc.base_for(corpus).name)
        self.used["bases"][name] = vectors.name
        return self.name(vectors, "pretrained", vectors.name)

    def reader(self, it: Comparison, model: str) -> dict[str, Any]:
        """What reads texts or senses: the comparison's encoder, or else the pretrained model."""
        named = self.study.models[model].keys.given("vectors", "base")
        if it.encoder or not (named or language_of(self.corpus(model).language).base_model):
            return {"encoder": self.study.encoder(it)}
        return {"base": self.base(model)}

    def homes(self, model: str, axis: str) -> list[str]:
        """Where the study builds this axis for this model: in "own", "base" or an encoder."""
        found = {
            self.home(it, model)
            for it in self.comparisons
            if model in [*it.models, it.built_in] and axis in it.axes
            if it.kind not in _ABOUT_AN_AXIS
        }
        if not found or self.study.models[model].keys.given("method"):
            found.add("own")
        return sorted(found, key=lambda home: (home != "own", home))

    def home(self, it: Comparison, model: str) -> str:
        """Texts are scored in the pretrained model, unless a `method` asks for a trained one."""
        if it.measure == "texts" and it.encoder:
            return it.encoder
        keys = self.study.models[model].keys
        as_asked = it.kind in ("passages", "documents") and keys.given("method")
        return "base" if it.reads_text and not (keys.vectors or as_asked) else "own"

    def axis(self, model: str, name: str, home: str = "own") -> Axis:
        arguments = self.study.axis_arguments(name, self.study.models[model].language)
        if home in ("own", "base"):
            vectors = self.model(model) if home == "own" else self.base(model)
        else:
            encoder, language = self.study.inputs.own.get(home, home), self.corpus(model).language
            words = list(filter(None, self._words_of(arguments)))
            vectors = self.call(encoders.vectors, encoder, words, language=language)
        place = model if home == "own" else vectors.name
        with self.study.axes[name].blamed("" if "ratings" in arguments else "pairs"):
            axis = self.call(helpers.axis, vectors, **arguments)
        # `helpers.axis` itself speaks only of the loss of a user's own pairs.
        if isinstance(arguments["pairs"], str) and len(axis.lost) >= len(axis.pairs):
            lost = f"{len(axis.lost)} of {len(axis.lost) + len(axis.pairs)} pairs"
            left = listed(list(map(label, axis.pairs)))
            warn(f"The axis {name} lost {lost} in {vectors.name}, and rests on {left} alone.")
        self.used["axes"][f"{place}/{name}"] = manifest.about_axis(axis, place, arguments["pairs"])
        return self.name(axis, "axes", place, name)

    def words(self, model: str, name: str) -> list[str]:
        """What to look up in vectors. Only a model trained here has one vector for a set."""
        about = self.study.models[model]
        terms = self.study.terms(name, about.language)
        words = list(dict.fromkeys(chain(*terms.values())))
        if about.training and words != list(terms):
            return self.literal(list(terms), "words", name, about.language, "sets")
        return self.literal(words, "words", name, about.language)

    def terms(self, model: str, name: str) -> list[str] | dict[str, list[str]]:
        """What to look for in a text."""
        language = self.study.models[model].language
        terms = self.study.terms(name, language)
        if all(members == [term] for term, members in terms.items()):
            return self.words(model, name)
        return self.literal(terms, "terms", name, language)

    def named(self, model: str, name: str, absent: Container[str] = ()) -> str:
        """A list's terms, for a title."""
        terms = self.study.terms(name, self.study.models[model].language)
        return some_terms([term for term in terms if term not in absent])

    def recipe(self, it: Comparison) -> object:
        """All that the study file says about a comparison's results, here or elsewhere."""
        study, parts = self.study, list[object]([dict(it) | {"title": ""}])
        for name in filter(study.models.__contains__, [*it.models, it.built_in, *it.beside]):
            model, language = study.models[name], study.models[name].language
            parts += [name, dict(model.keys), study.keys.seed]
            parts += [study.terms(words, language) for words in it.words]
            parts += [study.own_pairs(it, language)] if it.pairs else []
            for axis in it.axes if name in [*it.models, it.built_in] else ():
                parts += [study.axis_arguments(axis, language), self.homes(name, axis)]
            parts += [
                self._words_to_encode(model) if model.encoder else self._terms_to_train(model)
            ]
        return parts

    def _terms_to_train(self, model: Model) -> dict[str, list[str]]:
        """The phrases, words with * and sets that the study will look up in this model."""
        asking = (it for it in self.comparisons if model.name in it.models and not it.reads_text)
        return {
            term: members
            for name in chain.from_iterable(it.words for it in asking)
            for term, members in self.study.terms(name, model.language).items()
            if members != [term] or set(term) & set(" -*")
        }

    def _words_to_encode(self, model: Model) -> list[str]:
        """An encoder's model holds no other words than these and some common ones."""
        study, language, found = self.study, model.language, list[Iterable[str]]()
        for it in self.comparisons:
            if model.name in [*it.models, it.built_in]:
                found += [chain(*study.terms(name, language).values()) for name in it.words]
                found += [self._words_of(study.axis_arguments(name, language)) for name in it.axes]
                found += study.own_pairs(it, language) if it.pairs else []
                found.append(self._words_of(study.ratings(it, language)))
        return list(dict.fromkeys(filter(None, chain(*found))))

    @staticmethod
    def _words_of(arguments: dict[str, Any]) -> list[str]:
        """Those of a user's pairs and ratings. An encoder always has those of the library."""
        pairs, rated = arguments.get("pairs"), arguments.get("ratings")
        words = list(chain(*pairs)) if isinstance(pairs, list) else []
        return words + (list(ratings.read(rated, arguments.get("rating")).word) if rated else [])

    def _open(self, model: Model, key: str, load: Any, **options: Any) -> Any:
        source = getattr(model, key)
        language = model.language if isinstance(source, Path) else None
        return self.call(load, source, language=language, **options)

    def code_of(self, value: object) -> str:
        """The notebook's first cell says where each of the author's files lies."""
        if isinstance(value, Path):
            own = {path: given for given, path in self.study.inputs.own.items()}
            return f"files[{own[value]!r}]" if value in own else repr(value.stem)
        return super().code_of(value)
