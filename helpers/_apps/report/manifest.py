"""The manifest of a report: what went in, with checksums, and under which versions."""

import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

from helpers import catalog
from helpers._apps.report.models import Model
from helpers._apps.report.study import Study
from helpers._apps.report.wording import describe_selection
from helpers._text.corpus import Corpus
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis, library

FORMAT = 3
_PACKAGES = "community-axes altair gensim numpy pandas scikit-learn scipy simplemma spacy whatlies"
Facts = dict[str, Any]


def manifest_of(study: Study, used: dict[str, Facts], methods: dict[str, Facts]) -> Facts:
    """`used` is as `Opened` gathers it, and `methods` has each table's by the name of its file."""
    for section, key in (("corpora", "corpus"), ("models", "vectors")):
        for name in used[section]:
            if source := getattr(study.models[name], key):
                study.inputs.note(name, source)
    trainings = [it["training"]["settings"] for it in used["models"].values() if it["training"]]
    for base in [*(it.get("base") for it in trainings), *used["bases"].values()]:
        if base in catalog.names("model"):
            study.inputs.note("base", base)
    versions = {name: version(name) for name in _PACKAGES.split()}
    places, included = study.inputs.places(), study.keys.include_inputs
    return {
        "format": FORMAT,
        "seed": study.keys.seed,
        "tolerance": study.keys.tolerance,
        "versions": versions | {"python": platform.python_version(), "system": platform.platform()},
        "inputs": study.inputs.checksums(),
        "files": {it: {"place": places[it], "included": included} for it in places},
        **{section: used[section] for section in ("models", "corpora", "bases")},
        **{section: list(used[section].values()) for section in ("axes", "senses")},
        "methods": methods,
    }


def about_model(vectors: Vectors, model: Model) -> Facts:
    return {
        "name": vectors.name,
        "language": vectors.language,
        "words": len(vectors),
        "dimensions": vectors.ndim,
        "replicates": vectors.replicates and vectors.replicates.describe(),
        "encoder": vectors.space if model.encoder else None,
        "training": getattr(vectors, "provenance", None),
    }


def about_corpus(corpus: Corpus, model: Model) -> Facts:
    return {
        "name": model.corpus.name if isinstance(model.corpus, Path) else model.corpus,
        "kind": "folder" if isinstance(model.corpus, Path) and model.corpus.is_dir() else "file",
        "only": describe_selection(model.keys.only) or None,
        "checksum": corpus.checksum,
        "words": len(corpus.tokens),
        "documents": int(corpus.paragraphs.document.nunique()),
        "paragraphs": len(corpus.paragraphs),
        "lemmatized": corpus.lemmatized,
    }


def about_axis(axis: Axis, home: str, given: object) -> Facts:
    return {
        "model": home,
        "name": axis.name,
        "source": library.entry(given, axis.model.language).source
        if isinstance(given, str)
        else "",
        "method": axis.method,
        "ends": axis.ends,
        "pairs": axis.pairs,
        "lost": list(axis.lost),
        "rated_words": 0 if axis.ratings is None else len(axis.ratings),
    }
