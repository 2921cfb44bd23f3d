"""What a study's earlier run can give to this one, and on what that depends."""

import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from pathlib import Path
from typing import Any

import helpers
from helpers._apps.report.inputs import checksum
from helpers._apps.report.models import ModelKeys
from helpers._apps.report.study import Study
from helpers._base.keeping import keeping_in, kept
from helpers._base.paths import DATA, PACKAGE
from helpers._text.corpus import Corpus
from helpers._text.formats.cache import read_corpus, write_corpus
from helpers._vectors.formats import saved_models
from helpers._vectors.trained import TrainedVectors


def keeping_for(study: Study, report: Path) -> AbstractContextManager[None]:
    """Keep the work in NAME.kept, unless that lies in a report, an input or the package."""
    folder = study.path.with_suffix(".kept")
    if study.inputs.manifest or any(
        map(folder.is_relative_to, [report, DATA, *study.inputs.own.values()])
    ):
        return nullcontext()
    shipped = {*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.toml"), *DATA.rglob("*.*")}
    code = [checksum(path) for path in sorted(shipped) if path.parent.name != "studies"]
    libraries = sorted(path.name for place in sys.path for path in Path(place).glob("*.dist-info"))
    # When a text changes, all that was made from its earlier state is deleted.
    texts = study.inputs.state(lambda user: user in study.models)
    return keeping_in(folder, (code, sys.version, sorted(set(libraries)), texts))


@wraps(helpers.load_corpus)
def load_corpus(source: str | Path, **options: Any) -> Corpus:
    if isinstance(source, str):  # the cache has the catalog's
        return helpers.load_corpus(source, **options)
    key = "corpus", source, options
    return kept(key, lambda: helpers.load_corpus(source, **options), write_corpus, read_corpus)


def training_on(text: ModelKeys) -> Callable[..., TrainedVectors]:
    """`helpers.train`, for the text that these keys describe."""

    @wraps(helpers.train)
    def train(corpus: Corpus, **options: Any) -> TrainedVectors:
        key = "model", dict(text), options
        return kept(key, lambda: helpers.train(corpus, **options), _write_model, _read_model)

    return train


def _write_model(model: TrainedVectors, folder: Path) -> None:
    model.save(folder / f"model{saved_models.SUFFIX}")
    (folder / "too-rare").write_text(json.dumps(model.lexicon.too_rare), encoding="utf-8")


def _read_model(folder: Path) -> TrainedVectors:
    too_rare = json.loads((folder / "too-rare").read_bytes())
    return TrainedVectors.of(saved_models.read(folder / f"model{saved_models.SUFFIX}"), too_rare)
