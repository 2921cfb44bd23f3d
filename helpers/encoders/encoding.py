"""Vectors of texts: from memory, else from those stored for the lessons, else from the network.

Nothing that a user encodes is written to disk, except by a study into its own folder.
"""

import hashlib
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from helpers._base.errors import InputError
from helpers._base.keeping import kept_rows
from helpers._base.paths import DATA
from helpers._base.writing import replacing_file
from helpers._languages.records import language_of
from helpers.encoders.sources import KNOWN, Source, folder_of, source_of

if TYPE_CHECKING:
    from helpers.encoders.network import Network

STORED = DATA / "encodings"
CONTEXT = 130  # characters on each side of a use


class Item(NamedTuple):
    """A text to encode: the characters of `span` in it, or with no span, all of it."""

    text: str
    span: tuple[int, int] | None = None

    @classmethod
    def use(cls, before: str, word: str, after: str) -> "Item":
        """A word with the whole words that stand near it."""
        if len(before) > CONTEXT:
            before = before[-CONTEXT - 1 :].split(" ", 1)[-1]
        if len(after) > CONTEXT:
            after = after[: CONTEXT + 1].rsplit(" ", 1)[0]
        return cls(before + word + after, (len(before), len(before) + len(word)))


class Encoder:
    """One model, for whole texts (its last layer) or for uses (a middle one)."""

    def __init__(self, source: Source, for_uses: bool) -> None:
        self.source, self.name = source, source.name
        self._layer = source.layer if for_uses else "last"
        self._vectors: dict[int, np.ndarray] = {}

    @cached_property
    def folder(self) -> Path:
        return folder_of(self.source)

    @cached_property
    def network(self) -> "Network":
        folder = self.folder  # first, for its advice where torch is missing
        from helpers.encoders.network import Network

        return Network(folder, self.name, self._layer, self.source.most_tokens)

    @cached_property
    def method(self) -> dict[str, Any]:
        """What a methods paragraph must say. A folder's revision is a checksum of its weights."""
        place, revision = self.source.place, self.source.revision
        if revision is None:
            place, digest = self.name, hashlib.sha256()
            for path in sorted(self.folder.glob("model*.safetensors")):
                with path.open("rb") as weights:
                    digest.update(hashlib.file_digest(weights, "sha256").digest())
            revision = digest.hexdigest()
        elif self.source not in KNOWN.values():
            revision = self.folder.name
        return {"encoder": place, "revision": revision, "layer": self._layer or self.network.layer}

    def require_language(self, language: str | None) -> None:
        """An encoder gives numbers for any text, also for one that it cannot read."""
        own = self.source.language
        if own and language and own != language:
            theirs = language_of(language)
            fitting = theirs.use_encoder if self._layer != "last" else theirs.word_encoders[0]
            raise InputError(
                f"{self.name} reads {language_of(own).name}, and the words are {theirs.name}. "
                f'Choose another encoder, such as "{fitting}".'
            )

    def key(self, item: Item) -> int:
        """Differs with all that a vector depends on, so that no stale vector is ever found."""
        named = ascii((self.source.place, self.source.revision, self._layer, *item))
        return int.from_bytes(hashlib.blake2b(named.encode(), digest_size=8).digest())

    def encode(self, items: Sequence[Item]) -> np.ndarray:
        """A row for each item."""
        keys, known = [self.key(item) for item in items], self._vectors
        stored = stored_vectors(STORED / f"{self.name}.npz")
        known.update({key: stored[key] for key in keys if key in stored})
        if new := {key: item for key, item in zip(keys, items, strict=True) if key not in known}:
            # A folder's files may change under the same name.
            saved = [path.stat().st_mtime_ns for path in sorted(self.folder.rglob("*.*"))]
            model = ("encoder", self.source.place, self.folder.name, saved)
            rows = kept_rows(model, list(new), lambda keys: self.compute([new[k] for k in keys]))
            known.update(zip(new, rows, strict=True))
        return np.array([known[key] for key in keys])

    def compute(self, items: Sequence[Item]) -> np.ndarray:
        return self.network.encode([item.text for item in items], [item.span for item in items])

    def store(self, items: Sequence[Item], path: Path) -> None:
        """Encode anew, and save each number as one of 256 steps within its dimension's range."""
        items = list(dict.fromkeys(items))
        vectors = self.compute(items)
        low, step = vectors.min(axis=0), np.ptp(vectors, axis=0) / 255
        steps = ((vectors - low) / np.where(step > 0, step, 1)).round().astype(np.uint8)
        keys = np.array([self.key(item) for item in items], np.uint64)
        with replacing_file(path) as new, new.open("wb") as file:
            np.savez_compressed(file, keys=keys, steps=steps, low=low, step=step)
        stored_vectors.cache_clear()


@cache
def stored_vectors(path: Path) -> dict[int, np.ndarray]:
    if not path.is_file():
        return {}
    with np.load(path) as file:
        vectors = file["low"] + file["steps"] * file["step"]
        return dict(zip(file["keys"].tolist(), vectors, strict=True))


_opened = cache(Encoder)


def open_encoder(encoder: object, for_uses: bool = False) -> Encoder:
    """The same object for the whole run, so that nothing is encoded twice."""
    return _opened(source_of(encoder), for_uses)
