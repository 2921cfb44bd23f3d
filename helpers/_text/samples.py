"""Random samples of texts or uses, with ids that come from their wording.

An id such as t1-09f3c27a5e gives the kind of item, the seed, and a hash of the text. So it stays
valid when rows are sorted, texts are added, or a part of the corpus is chosen. A sample is the
items whose hashes, mixed with the seed, are smallest (bottom-k sampling). So the answers alone tell
which items were drawn, and a longer sheet begins with the shorter one.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from helpers._text.corpus import Corpus
from helpers._text.terms import Uses
from helpers._text.units import copies, units_of

KINDS = {"t": "document", "p": "paragraph", "u": "use"}
# It starts with a letter, so no spreadsheet takes it for a number, a date or a formula.
ID = re.compile(r"([tpu])(\d{1,9})-([0-9a-f]{10})", re.IGNORECASE)
LONGEST_CELL = 32_000  # characters; Excel's limit is 32,767
_WORDS_AROUND = 40


@dataclass(frozen=True, eq=False)
class Population:
    """All that could be drawn: the texts, or a term's uses, without copies of earlier texts."""

    corpus: Corpus
    kind: str  # a value of KINDS
    paragraphs: np.ndarray  # where each item begins
    item_of: np.ndarray | None = None  # of texts: each paragraph's item, or -1
    uses: Uses | None = None

    @classmethod
    def of_texts(cls, corpus: Corpus, kind: str) -> "Population":
        kept = np.flatnonzero(~copies(corpus))
        item_of = np.full(len(corpus.paragraphs), -1)
        item_of[kept] = pd.factorize(units_of(corpus, kind)[kept])[0]
        return cls(corpus, kind, kept[np.unique(item_of[kept], return_index=True)[1]], item_of)

    @classmethod
    def of_uses(cls, uses: Uses) -> "Population":
        corpus = uses.corpus
        uses = uses.only(~copies(corpus)[corpus.paragraph_of(uses.starts)])
        return cls(corpus, "use", corpus.paragraph_of(uses.starts), uses=uses)

    def __len__(self) -> int:
        return len(self.paragraphs)

    @property
    def plural(self) -> str:
        if self.uses is not None:
            return f"uses of {self.uses.name}"
        return "texts" if self.kind == "document" else "paragraphs"

    @cached_property
    def lengths(self) -> np.ndarray:
        """The words of each text, or of each use's paragraph."""
        words = np.diff(self.corpus.paragraph_starts)
        if self.item_of is None:
            return words[self.paragraphs]
        return np.bincount(self.item_of + 1, words)[1:]

    @cached_property
    def codes(self) -> np.ndarray:
        """Forty bits for each item. Items with the same wording are told apart by their order."""
        if self.uses is not None:
            paragraphs, offsets, _ = self.corpus.spans(self.uses.starts)
            codes = _hashes(self.corpus, paragraphs) + _mixed(offsets)
        else:
            assert self.item_of is not None
            paragraphs = np.flatnonzero(self.item_of >= 0)
            codes = np.zeros(len(self), np.uint64)
            np.add.at(codes, self.item_of[paragraphs], _hashes(self.corpus, paragraphs))
        repeats = pd.Series(codes).groupby(codes).cumcount().to_numpy()
        return _mixed(codes + _mixed(repeats)) >> np.uint64(24)

    def keys(self, seed: int) -> np.ndarray:
        """Each item's place in the random order of this seed."""
        return _mixed(self.codes ^ _mixed(np.array([seed])))

    def ids(self, items: np.ndarray, seed: int) -> list[str]:
        (letter,) = (letter for letter, kind in KINDS.items() if kind == self.kind)
        return [f"{letter}{seed}-{code:010x}" for code in self.codes[items].tolist()]

    def texts(self, items: np.ndarray, words: int = _WORDS_AROUND) -> list[str]:
        """Whole texts, or each use in [[brackets]] with so many words on each side."""
        corpus = self.corpus
        if self.uses is None:
            chosen = np.flatnonzero(np.isin(np.asarray(self.item_of), items))
            parts = pd.Series(
                map(corpus.text, chosen.tolist()), np.asarray(self.item_of)[chosen], object
            )
            whole = parts.groupby(level=0).agg("\n".join)[items]
            return [text[:LONGEST_CELL] + " …" * (len(text) > LONGEST_CELL) for text in whole]
        uses = self.uses.only(items)
        firsts, lasts = uses.starts, uses.starts + uses.lengths - 1
        paragraphs, starts, ends = uses.spans()
        lows, highs = corpus.paragraph_starts[paragraphs], corpus.paragraph_starts[paragraphs + 1]
        # Past its paragraph's first or last word, a passage keeps the punctuation too.
        left = np.where(firsts - words > lows, corpus.spans(np.maximum(firsts - words, lows))[1], 0)
        right = corpus.spans(np.minimum(lasts + words, highs - 1))[2]
        cut = lasts + words < highs - 1
        return [
            f"{'… ' * bool(a)}{text[a:b]}[[{text[b:c]}]]{text[c:d] + ' …' if short else text[c:]}"
            for text, a, b, c, d, short in zip(
                map(corpus.text, paragraphs),
                *(left, starts, ends, right, cut),
                strict=True,
            )
        ]


def is_id(cell: str) -> bool:
    return bool(ID.fullmatch(cell))


def _hashes(corpus: Corpus, paragraphs: np.ndarray) -> np.ndarray:
    """Of the text as printed, which neither lemmas nor another tokeniser would change."""
    distinct, places = np.unique(paragraphs, return_inverse=True)
    printed = np.asarray(corpus.printed).data
    digests = b"".join(
        hashlib.blake2b(printed[start:end], digest_size=8).digest()
        for start, end in corpus.in_print[distinct, :2].tolist()
    )
    return np.frombuffer(digests, "<u8")[places]


def _mixed(numbers: np.ndarray) -> np.ndarray:
    """SplitMix64's output function. Sheets outlive libraries, so it must never change."""
    x = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> np.uint64(31)
