"""A model's words: finding one as a person types it, and telling which are common."""

import copy
import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from helpers._base.errors import InputError, MissingWordError, listed
from helpers._languages.offensive import is_offensive
from helpers._languages.records import ENGLISH, language_of, stop_words

COMMON_WORDS = 50_000
_SUGGESTIONS_FROM = 150_000
_FAR_COMMONER = 5  # a correction ranks this many times higher than the misspelling
_SHORTEST_MISSPELLING = 5
# Starts with a letter, and has none of the marks of a URL, an address or markup.
_ORDINARY_WORD = re.compile(r"[^\W\d_](?:[^\s/\\:;,@#<>|=*+?!\"()\[\]{}.]| |\.(?!\w\w|\.))*")


def as_words(words: str | Iterable[str]) -> list[str]:
    """One word or several, as a list. A string is one word, not its letters.

    >>> as_words("community"), as_words(("town", "city"))
    (['community'], ['town', 'city'])
    """
    if isinstance(words, str):
        return [words]
    if not isinstance(words, Iterable) or hasattr(words, "columns"):
        raise InputError(
            f"Expected a word or a list of words, not {type(words).__name__}. "
            'Write ["town", "city"], or pick one column of a table.'
        )
    items = list(words)
    for item in items:
        if not isinstance(item, str):
            raise InputError(f'{item!r} is not a word. Put each word in quotes: ["town", "city"].')
    return items


def without_ligatures(word: str) -> str:
    """Unicode takes œ and æ for letters of their own, and keyboards lack them."""
    return word.replace("œ", "oe").replace("Œ", "Oe").replace("æ", "ae").replace("Æ", "Ae")


def _folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    plain = unicodedata.normalize("NFKC", word).lower().replace("’", "'").replace("ʼ", "'")
    return without_ligatures(plain)


def forget_cached(instance: object) -> None:
    """Drop what the cached properties of a copy took over from its original."""
    for name in list(vars(instance)):
        if isinstance(getattr(type(instance), name, None), cached_property):
            del vars(instance)[name]


def _one_edit_from(word: str, letters: str) -> set[str]:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    edits = {start + rest[1:2] + rest[:1] + rest[2:] for start, rest in cuts}
    for start, rest in cuts:
        edits.update(start + new + end for new in ("", *letters) for end in (rest, rest[1:]))
    return edits - {word}


class Lexicon:
    """One word for each row, as a rule the most frequent first, and other keys for those rows."""

    # Of a subset: the lexicon that it came from, and the new row for each of that one's.
    _source: tuple["Lexicon", dict[int, int]] | None = None

    def __init__(self, words: list[str], aliases: Mapping[str, int], language: str | None) -> None:
        self.words = words
        self.aliases = aliases
        self.language = language

    def subset(self, rows: list[int], words: list[str]) -> Self:
        """The lexicon of these rows, under these names. A new word has the row -1."""
        part = copy.copy(self)
        forget_cached(part)
        part.words, part.aliases = words, {}
        part._source = self, {old: new for new, old in enumerate(rows)}
        kept = [row for row in rows if row >= 0]
        part.by_frequency = self.by_frequency and kept == sorted(kept)
        return part

    @cached_property
    def by_frequency(self) -> bool:
        """False where the rows are plainly in another order: the alphabet's, or none.

        >>> Lexicon([f"word{n:03}" for n in range(100)], {}, None).by_frequency
        False
        """
        # The sample is spread out, since words of equal frequency may be in alphabetical order.
        sample = self.words[:: len(self.words) // 200 + 1]
        for keys in (sample, [word.lower() for word in sample]):
            rises = [one < other for one, other in pairwise(keys)]
            if len(rises) >= 20 and not 0.15 < np.mean(rises) < 0.85:
                return False
        stops, tenth = stop_words(self.language), len(self.words) // 10
        if sum(word in stops for word in self.words[:100]) >= 20:
            return True
        # Most function words stand in the first tenth of a list by frequency.
        places = [row for row, word in enumerate(self.words) if word in stops]
        return len(self.words) < 5000 or len(places) < 60 or places[len(places) // 4] < tenth

    @cached_property
    def _row_of_frequent(self) -> dict[str, int]:
        return dict(zip(self.words, range(COMMON_WORDS), strict=False))

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _rows_of_folded(self) -> dict[str, tuple[int, ...]]:
        """The rows of keys with capitals, ligatures or curly apostrophes, by their plain form."""
        rows: dict[str, tuple[int, ...]] = {}
        for keys in (self._row_of, self.aliases):
            for key, row in keys.items():
                if (folded := _folded(key)) != key:
                    rows[folded] = (*rows.get(folded, ()), row)
        return rows

    @cached_property
    def common_rows(self) -> np.ndarray:
        stops, ordinary = stop_words(self.language), _ORDINARY_WORD.fullmatch
        return np.flatnonzero(
            [
                word.lower() not in stops and (word.isalpha() or ordinary(word) is not None)
                for word in self.words[: COMMON_WORDS if self.by_frequency else None]
            ]
        )

    def exact(self, key: str) -> int | None:
        # Most queries are frequent words, and then the large index need never be built.
        row = self._row_of_frequent.get(key)
        if row is None:
            row = self._row_of.get(key)
        if row is None and self._source:
            whole, new_rows = self._source
            return None if (old := whole.exact(key)) is None else new_rows.get(old)
        return self.aliases.get(key) if row is None else row

    def find(self, word: str) -> int | None:
        """The word's row as typed, or else that of its only variant in case, form or apostrophe."""
        if (row := self.exact(word)) is not None:
            return row
        tidy = unicodedata.normalize("NFC", word.strip())
        if tidy != word and (row := self.exact(tidy)) is not None:
            return row
        variants = self._variants(word)
        return variants[0] if len(variants) == 1 else None

    def _variants(self, word: str) -> list[int]:
        folded = _folded(word.strip())
        rows = {self.exact(folded), *self._rows_of_folded.get(folded, ())}
        return sorted(row for row in rows if row is not None)

    @cached_property
    def _letters(self) -> str:
        return "".join(set("".join(filter(str.isalpha, self.words[:2000])).lower()))

    def corrections(self, word: str) -> list[str]:
        """For a rare spelling that no dictionary has, the far commoner words one edit away."""
        row, is_word = self.exact(word), language_of(self.language or ENGLISH.code).has_word
        if row is None or len(word) < _SHORTEST_MISSPELLING or not word.isalpha():
            return []
        word = word.lower() if self.exact(word.lower()) == row else word
        edits = _one_edit_from(word, self._letters) if self.by_frequency else ()
        rows = sorted(filter(None, map(self._row_of_frequent.get, edits)))
        near = [self.words[other] for other in rows if other * _FAR_COMMONER <= row]
        if not near or is_word(word):
            return []
        near = [meant for meant in near if not is_offensive(meant, self.language)]
        return [meant for meant in near if meant.lower() != word.lower() and is_word(meant)]

    def suggest(self, word: str) -> list[str]:
        """Up to three words that the user may have meant, the likeliest first."""
        if variants := self._variants(word):
            return [self.words[row] for row in variants[:3]]
        typed = _folded(word.strip())
        starts, end = (typed[:1], typed[:1].upper()), typed[-3:]
        # A slip seldom changes both ends, and this cuts difflib's work twentyfold.
        near = [
            known
            for known in self.words[: _SUGGESTIONS_FROM if self.by_frequency else None]
            if (known.startswith(starts) or known.endswith(end))
            and abs(len(known) - len(typed)) < 3
        ]
        close = difflib.get_close_matches(typed, map(str.lower, near), n=12, cutoff=0.75)

        def likelihood(known: str) -> float:
            """Web models hold misspellings too, so a frequent word beats a slightly nearer one."""
            likeness = difflib.SequenceMatcher(None, typed, known.lower()).ratio()
            return likeness - 0.02 * np.log(100 + (self.exact(known) or 0))

        found = [known for known in near if known.lower() in close and known[-1].isalnum()]
        found = [known for known in found if not set(self.corrections(known)) & set(near)]
        # difflib finds two swapped letters less alike than a missing one.
        swaps = (
            typed[:at] + typed[at : at + 2][::-1] + typed[at + 2 :] for at in range(len(typed))
        )
        rows = sorted(filter(None, map(self._row_of_frequent.get, swaps)))
        swapped = [self.words[row] for row in rows if row < COMMON_WORDS // 5]
        ranked = dict.fromkeys([*swapped, *sorted(found, key=likelihood, reverse=True)])
        return [known for known in ranked if not is_offensive(known, self.language)][:3]

    def missing(self, word: str, model: str) -> MissingWordError:
        if suggestions := self.suggest(word):
            advice = f"Did you mean {listed([repr(known) for known in suggestions])}?"
        elif len(word.split()) > 1:
            advice = "The model holds single words: try each one alone."
        else:
            advice = "Check the spelling, or try a more common word or a larger model."
        return MissingWordError(f"{word!r} is not in {model}. {advice}")
