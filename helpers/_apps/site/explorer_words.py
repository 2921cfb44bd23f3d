"""A model as the small files that `explore.html` loads when it needs them.

| File | Holds | Is loaded |
|---|---|---|
| `start` | The list of the other files, and the words on show at first | With the language |
| `axis-NAME` | A named axis as Python built it, with its poles | When it is chosen |
| `words-N` | The words whose CRC-32 leaves the remainder N | When one of them is typed |
| `typical`, `common-N` | The words behind an interval, and those of the poles | For typed pairs |
| `spellings` | Words to suggest, with no vectors | After a slip |
"""

import base64
import json
import re
import unicodedata
import warnings
import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import fft

from helpers._apps.explorer.nouns import is_only_a_noun, noun_beside
from helpers._apps.explorer.start import START_AXIS, WORDS_AT_A_POLE, named_axes, start_words
from helpers._base.errors import InputWarning
from helpers._languages.offensive import is_offensive
from helpers._languages.records import language_of
from helpers._vectors.replicates import t_value
from helpers._vectors.vectors import Vectors
from helpers.axes import axis
from helpers.axes.directions import AGAINST
from helpers.axes.intervals import LEAST_RELIABILITY, PRIOR_FREEDOM, typical_rows

_AT_POLES, _IN_A_PART = 18_000, 1000
# Fewer would say more about what was typed. More would slow a link with a dozen words.
_IN_A_SHARD = 150
_SUGGESTED_FROM = 100_000
_MOST_FREEDOM = 500  # degrees of freedom in the table of t; the page takes 100 pairs
_ORDINARY = re.compile(r"[^\W\d_](?:[\w'-]*\w)?")


class WordFiles:
    """Each file is made when it is asked for, so JupyterLab can serve them with no build."""

    def __init__(self, model: Vectors) -> None:
        self._model, self._language = model, language_of(model.language)
        self._common = model.common_rows[:_AT_POLES].tolist()
        self._axes = named_axes(model)
        self._shard_count = len(model) // _IN_A_SHARD
        parts = [self._common[at : at + _IN_A_PART] for at in range(0, _AT_POLES, _IN_A_PART)]
        self._makers: dict[str, Callable[[], dict[str, Any]]] = {
            "start": partial(self._start, len(parts)),
            "typical": lambda: self._bundle(typical_rows(model).tolist()),
            "spellings": self._spellings,
            **{f"axis-{name}": partial(self._axis, name) for name in self._axes},
            **{f"common-{at}": partial(self._bundle, rows) for at, rows in enumerate(parts)},
            **{f"words-{at}": partial(self._shard, at) for at in range(self._shard_count)},
        }

    @property
    def names(self) -> list[str]:
        return list(self._makers)

    def script(self, name: str) -> str:
        """A script and not plain JSON, since a page that is opened from disk may fetch nothing."""
        content = json.dumps(self._makers[name](), separators=(",", ":"), default=_listed)
        return f"arrived({content});\n"

    def _start(self, parts: int) -> dict[str, Any]:
        model, words = self._model, start_words(self._model)
        return self._bundle(model.rows(words).tolist()) | {
            "name": model.name,
            "language": model.language,
            "languageName": self._language.name,
            "capitalNouns": self._language.capital_nouns,
            "axes": self._axes,
            "start": {"axis": START_AXIS, "words": words},
            "shards": self._shard_count,
            "parts": parts,
            "common": len(self._common),
            "PRIOR_FREEDOM": PRIOR_FREEDOM,
            "LEAST_RELIABILITY": LEAST_RELIABILITY,
            "AGAINST": AGAINST,
            "T_VALUES": t_value(np.arange(_MOST_FREEDOM) + 1),
            "atAPole": WORDS_AT_A_POLE,
            "offensive": [word for word in self._words(self._common) if self._is_offensive(word)],
        }

    def _axis(self, name: str) -> dict[str, Any]:
        model = self._model
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            built = axis(model, name)
        order = np.argsort(self._common_vectors @ built.vector, kind="stable")
        ends = (order[::-1][:WORDS_AT_A_POLE], order[:WORDS_AT_A_POLE])
        spread = built.spread and asdict(built.spread) | {"rows": _turned(built.spread.rows)}
        return self._bundle(built.own_rows.tolist()) | {
            "pairs": built.pairs,
            "ends": built.ends,
            "poles": [self._words([self._common[at] for at in end]) for end in ends],
            "direction": _turned(built.vector),
            "spread": spread,
        }

    @cached_property
    def _common_vectors(self) -> np.ndarray:
        return np.nan_to_num(self._model.unit(self._common))

    @cached_property
    def _shards(self) -> list[list[int]]:
        """A word's variants in case share a shard, the commonest first."""
        shards: list[list[int]] = [[] for _ in range(self._shard_count)]
        common, seen = set(self._common), set()
        for row, word in enumerate(self._model.words):
            key = unicodedata.normalize("NFKC", word).lower()
            is_shouted = key in seen and word not in (key, key.capitalize())
            if row in common or (_ORDINARY.fullmatch(word) and not is_shouted):
                shards[zlib.crc32(key.encode()) % len(shards)].append(row)
                seen.add(key)
        return shards

    def _shard(self, number: int) -> dict[str, Any]:
        return self._bundle(self._shards[number])

    def _bundle(self, rows: list[int]) -> dict[str, Any]:
        model, words = self._model, self._words(rows)
        nouns = ((word, noun) for word in words if (noun := noun_beside(word, model)))
        return {
            "words": words,
            "unlisted": [word for word in words if not self._language.has_word(word)],
            "nouns": [(word, noun, is_only_a_noun(word, model)) for word, noun in nouns],
            **_packed(model.vectors_at(rows)),
        }

    def _spellings(self) -> dict[str, Any]:
        words = filter(str.isalpha, self._model.words[:_SUGGESTED_FROM])
        fit = (w for w in words if self._language.has_word(w) and not self._is_offensive(w))
        return {"spellings": " ".join(fit)}

    def _words(self, rows: Sequence[int]) -> list[str]:
        return [self._model.words[row] for row in rows]

    def _is_offensive(self, word: str) -> bool:
        return is_offensive(word, self._model.language)


def _listed(numbers: np.ndarray) -> Any:
    return np.round(numbers, 4).tolist()


def _turned(vectors: np.ndarray) -> np.ndarray:
    """A cosine transform keeps every angle, and evens out the dimensions for rounding."""
    return fft.dct(vectors, norm="ortho")


def _packed(vectors: np.ndarray) -> dict[str, str]:
    """Nine bits a number. With eight, an axis of two near words is off by more than 0.005."""
    turned = _turned(vectors)
    largest = np.abs(turned).max(axis=1, keepdims=True).clip(min=1e-9)
    numbers = np.rint(turned * (255 / largest) + 256).astype(np.uint16)
    parts = {"bytes": (numbers >> 1).astype(np.uint8), "lastBits": np.packbits(numbers & 1 > 0)}
    return {name: base64.b64encode(part.tobytes()).decode() for name, part in parts.items()}
