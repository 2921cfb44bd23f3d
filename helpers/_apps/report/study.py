"""A study file: its models, axes and word lists."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from helpers import catalog
from helpers._apps.report.comparison import Comparison
from helpers._apps.report.inputs import Inputs
from helpers._apps.report.keys import (
    CountOrZero,
    Keys,
    ListByLanguage,
    Rated,
    Switch,
    Text,
    TextByLanguage,
    among,
    expecting,
)
from helpers._apps.report.models import Model, ModelKeys
from helpers._base.errors import InputError, listed
from helpers._base.paths import DATA
from helpers._tables.loading import load_pairs, load_words, locate
from helpers._tables.text_files import open_text
from helpers._text.lexicon import as_words
from helpers.axes import library
from helpers.axes.directions import METHODS
from helpers.axes.pairs import Pair, as_pairs

_Table = dict[str, Any]
# A name becomes part of files' names.
_Name = Annotated[
    str, Field(pattern=r"^[\w-]{1,40}$"), expecting("up to 40 letters, digits, - and _")
]
_Sections = dict[_Name, Annotated[_Table, expecting("a section of its own, as [models.name] is")]]


class StudyKeys(Keys):
    title: Text = ""
    description: Text = ""
    seed: CountOrZero = 1
    tolerance: Annotated[
        float, Field(ge=0, allow_inf_nan=False), expecting("0 or more, such as 0.001")
    ] = 0.001
    include_inputs: Switch = False
    models: _Sections
    axes: _Sections = {}
    words: _Sections = {}
    comparisons: Annotated[list[_Table], expecting("sections that start [[comparisons]]")] = []


class AxisKeys(Rated):
    pairs: ListByLanguage
    method: Annotated[Text, among("method", METHODS)] = "kozlowski"


class WordKeys(Keys):
    list: ListByLanguage | None = None
    column: TextByLanguage | None = None
    sets: Annotated[_Table, expecting('a table, such as { town = ["town", "towns"] }')] = {}


@dataclass(frozen=True)
class Study:
    path: Path
    keys: StudyKeys
    inputs: Inputs
    models: dict[str, Model]
    axes: dict[str, AxisKeys]
    words: dict[str, WordKeys]

    def own_pairs(self, keys: Keys, language: str | None) -> list[Pair]:
        """Pairs that are written out, or read from a file."""
        given, key = keys.in_language("pairs", language)
        with keys.blamed(key):
            if isinstance(given, str):
                given = load_pairs(self.file(given, keys.key(key)))
            return as_pairs(given)

    def axis_arguments(self, name: str, language: str | None) -> dict[str, Any]:
        """What `helpers.axis` takes after the model."""
        keys = self.axes[name]
        pairs, key = keys.in_language("pairs", language)
        if isinstance(pairs, str) and not Path(pairs).suffix:
            with keys.blamed(key):
                entry = library.entry(pairs, language)
            file = library.FOLDER / entry.language / f"{entry.name}.csv"
            self.inputs.note(keys.key(f"pairs.{entry.language}"), file)
        else:
            pairs = self.own_pairs(keys, language)
        return {"pairs": pairs, "method": keys.method, "name": name, **self.ratings(keys, language)}

    def ratings(self, keys: Rated, language: str | None) -> dict[str, Any]:
        """The arguments `ratings` and `rating`, if this section has them."""
        if not keys.given("ratings", "rating"):
            return {}
        source, key = keys.in_language("ratings", language)
        if source in catalog.names("table"):
            self.inputs.note(keys.key(key), source)
        elif self.inputs.is_own(source) and not Path(source).suffix:
            source = self.inputs.find(source, keys.key(key))
        elif Path(source).suffix or not getattr(keys, "reads_text", False):  # or else a column
            with keys.blamed(key):
                source = locate(self.file(source, keys.key(key)))
        return {"ratings": source, **keys.given("rating")}

    def encoder(self, it: Comparison) -> str | Path | None:
        return it.encoder and self.inputs.encoder(it.encoder, it.key("encoder"))

    def examples(self, it: Comparison) -> Path | dict[str, list[str]] | None:
        if not isinstance(it.examples, str):
            return it.examples
        with it.blamed("examples"):
            return locate(self.inputs.find(it.examples, it.key("examples")))

    def terms(self, name: str, language: str | None) -> dict[str, list[str]]:
        """Each term and each named set, with what it stands for."""
        keys, terms = self.words[name], {}
        if keys.list or not keys.sets:
            given, key = keys.in_language("list", language)
            column = keys.in_language("column", language)[0] if keys.column else None
            with keys.blamed(key):
                if isinstance(given, str):
                    given = load_words(self.file(given, keys.key(key)), column)
                terms = {word: [word] for word in as_words(given)}
        by_language = keys.sets and all(isinstance(it, dict) for it in keys.sets.values())
        sets, key = keys.in_language("sets", language) if by_language else (keys.sets, "sets")
        for label, members in sets.items():
            with keys.blamed(f"{key}.{label}"):
                terms[label] = as_words(members)
        return terms

    def file(self, given: str, user: str) -> Path:
        """A file is looked for beside the study. A bare name is one that the project ships."""
        if Path(given).suffix:
            return self.inputs.find(given, user)
        self.inputs.note(user, path := locate(given))
        return path


def read_study(given: str | Path) -> Study:
    """Read a study file, or the example of this name."""
    path = _study_file(Path(given).expanduser())
    with open_text(path, "utf-8") as file:
        text = file.read()
    try:
        keys = StudyKeys.read(tomllib.loads(text), path.name)
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'{path.name} is not valid TOML: {error}. Put text between straight quotes ("), '
            "use plain spaces, write / in paths, and give each key and section once."
        ) from None

    def sections(kind: type[Keys], key: str) -> dict[str, Any]:
        tables = getattr(keys, key).items()
        return {name: kind.read(values, path.name, f"{key}.{name}") for name, values in tables}

    inputs = Inputs.of(path)
    models = {
        name: Model.of(name, its_keys, inputs, keys.seed)
        for name, its_keys in sections(ModelKeys, "models").items()
    }
    axes, words = sections(AxisKeys, "axes"), sections(WordKeys, "words")
    return Study(path, keys, inputs, models, axes, words)


def _study_file(path: Path) -> Path:
    examples = {found.stem: found for found in sorted((DATA / "studies").glob("*.toml"))}
    if path.is_file():
        return path.resolve()
    if str(path) in examples:
        return examples[str(path)]
    raise InputError(
        f"There is no study file {path}. Give the path of one, or the name of an example: "
        f"{listed(list(examples))}."
    )
