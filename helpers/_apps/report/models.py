"""A study's models and corpora: their keys, and the sources that those name."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from helpers import catalog
from helpers._apps.report.inputs import Inputs
from helpers._apps.report.keys import Count, CountOrZero, Keys, Selection, Switch, Text, among
from helpers._base.errors import require_count, unknown_name
from helpers._languages.naming import language_code
from helpers._tables.loading import locate
from helpers._training.methods import METHODS, settings_for
from helpers._training.resampling import FEWEST_REPLICATES

_READING = ["text", "group", "document", "encoding", "lemmatize", "metadata"]
_SETTINGS = ["window", "dimensions", "epochs", "runs", "cbow", "base"]
_TRAINING = ["method", "replicates", "resample", "min_count", *_SETTINGS]
_OneGroup = BeforeValidator(lambda only: {"group": only} if isinstance(only, str) else only)


class ModelKeys(Keys):
    vectors: Text | None = None
    corpus: Text | None = None
    encoder: Text | None = None
    language: Text | None = None
    only: Annotated[Selection, _OneGroup] = {}
    text: Text | None = None
    group: Text | None = None
    document: Text | None = None
    metadata: Text | None = None
    encoding: Text | None = None
    lemmatize: Switch | None = None
    method: Annotated[Text, among("method", METHODS)] = "alc"
    replicates: CountOrZero = 50
    resample: Text | None = None
    min_count: Count | None = None
    window: Count | None = None
    dimensions: Count | None = None
    epochs: Count | None = None
    runs: Count | None = None
    cbow: Switch | None = None
    base: Annotated[Text, among("model", catalog.names("model"))] | None = None


@dataclass(frozen=True)
class Model:
    """Vectors that are opened, encoded or else trained on the corpus. A str is a name."""

    name: str
    keys: ModelKeys
    vectors: str | Path | None
    encoder: str | Path | None
    corpus: str | Path | None
    language: str | None
    reading: dict[str, Any]
    training: dict[str, Any]

    @classmethod
    def of(cls, name: str, keys: ModelKeys, inputs: Inputs, seed: int) -> "Model":
        if keys.encoder:
            for key in keys.model_fields_set - {"encoder", "language"}:
                raise keys.error(key, "An encoder goes with language alone. Make another model.")
            encoder = inputs.encoder(keys.encoder, name)
            return cls(name, keys, None, encoder, None, _language(keys, []), {}, {})
        vectors = _name_or_path(name, keys, "vectors", "model", inputs)
        corpus = _name_or_path(name, keys, "corpus", "corpus", inputs)
        if vectors is None and corpus is None:
            raise keys.error("vectors", 'Give vectors = "…" to open, or corpus = "…" to train on.')
        for key in keys.given(*_TRAINING) if vectors else ():
            raise keys.error(key, "It is for training. Remove it, or remove vectors.")
        for key in keys.given("only", *_READING) if not corpus else ():
            raise keys.error(key, "It is for a corpus. Remove it, or add corpus.")
        reading = keys.given(*_READING)
        if keys.metadata:
            with keys.blamed("metadata"):
                reading["metadata"] = locate(inputs.find(keys.metadata, name))
        if isinstance(corpus, Path):
            way = "text" in reading, reading.get("metadata")
            inputs.readings.setdefault(corpus, set()).add(way)
        training = {} if vectors else _training(keys, seed)
        language = _language(keys, [vectors, corpus])
        return cls(name, keys, vectors, None, corpus, language, reading, training)


def _name_or_path(model: str, keys: Keys, key: str, kind: str, inputs: Inputs) -> str | Path | None:
    given = getattr(keys, key)
    if given is None or given in catalog.names(kind):
        return given
    path = inputs.find(given, model)
    if not (path.exists() if kind == "corpus" else path.is_file()):
        problem = unknown_name(f"file or {kind}", given, catalog.names(kind))
        raise keys.error(key, f"{problem} A path starts from the study file's folder.")
    return path


def _language(keys: ModelKeys, sources: list[str | Path | None]) -> str | None:
    found = {catalog.entry(source).language for source in sources if isinstance(source, str)}
    if keys.language:
        with keys.blamed("language"):
            found.add(language_code(keys.language) or keys.language)
    if len(found) > 1:
        problem = f"This model mixes {' and '.join(sorted(found))}. Keep to one language."
        raise keys.error("language" if keys.language else "corpus", problem)
    return found.pop() if found else None


def _training(keys: ModelKeys, seed: int) -> dict[str, Any]:
    with keys.blamed("replicates"):
        require_count(keys.replicates or FEWEST_REPLICATES, "It", FEWEST_REPLICATES)
    for key, value in keys.given(*_SETTINGS).items():
        with keys.blamed(key):
            settings_for(keys.method, {key: value}, words_of_text=1)
    return {"seed": seed} | {key: getattr(keys, key) for key in _TRAINING}
