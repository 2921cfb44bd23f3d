"""Spellings of a term that its uses miss: Geſelſchaft beside Gesellschaft, labour beside labor."""

import re
import unicodedata
from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from helpers._base.errors import listed
from helpers._languages.records import Language, language_of
from helpers._text.corpus import Corpus
from helpers._text.lexicon import without_ligatures
from helpers._text.terms import Uses, positions_of

# Letters that printers took for one another. Words that are then alike have one skeleton.
_ALIKE = [
    (re.compile(pattern), letters)
    for pattern, letters in {
        r"(?<=[aou])(?<!oo)\u0308": "e",  # ä, but not coöperate
        r"[\u0300-\u036f]": "",
        r"(?<=...)our": "or",
        r"(?<=[tb])re(?=s?$)": "er",
        r"ph": "f",
        r"th|dt": "t",
        r"tz|c(?=[eiy])|z": "s",
        r"c(?!h)": "k",
        r"ie|y|j": "i",
        r"v": "u",
        r"(\w)\1+": r"\1",
    }.items()
]
# Dictionaries list both of these spellings, and they are one word all the same.
_NATIONAL = [
    (re.compile(pattern), letters)
    for pattern, letters in {
        r"(?<=...)our": "or",
        r"(?<=..[tb])re(?=s?$)": "er",
        r"(?<=...[iy])s(?=e|ing|ation)": "z",
        r"(?<=..en)c(?=es?$)": "s",
    }.items()
]
_ENDINGS = ("", "e", "n", "s", "en", "es", "er", "ern")  # a misspelt word gets no lemma
_SHORTEST, _SHORTEST_STEM = 4, 7  # shorter words are alike by chance
_MOST_FORMS, _MOST_NAMED = 30, 5
_skeletons: WeakKeyDictionary[Corpus, dict[str, dict[str, list[int]]]] = WeakKeyDictionary()


def missed_spellings(uses: Uses) -> list[str]:
    """A note that names them with their counts and years, or none. Other real words are not named.

    >>> from helpers._text.terms import find_term
    >>> corpus = Corpus.from_sentences([[["labor", "labour", "later"]]], columns={"year": [1790]})
    >>> missed_spellings(find_term(corpus, "labor"))[0][:67]
    'labor does not count these other spellings: labour (1 use, 1790). I'
    """
    corpus = uses.corpus
    if not (ids := missed_ids(uses)):
        return []
    commonest = corpus.vocabulary[np.bincount(corpus.tokens[uses.covered]).argmax()]
    named = [f"{corpus.vocabulary[at]} ({_extent(corpus, at)})" for at in ids[:_MOST_NAMED]]
    more = f", and {len(ids) - _MOST_NAMED} more" * (len(ids) > _MOST_NAMED)
    example = ", ".join(f'"{word}"' for word in (commonest, corpus.vocabulary[ids[0]]))
    return [
        f"{uses.name} does not count these other spellings: {listed(named)}{more}. "
        f"If they are the same word, give them as one set: [{example}]."
    ]


def missed_ids(uses: Uses) -> list[int]:
    """The term's other spellings in the vocabulary, the commonest first."""
    corpus = uses.corpus
    counted, counts = np.unique(corpus.tokens[uses.covered], return_counts=True)
    forms = [corpus.vocabulary[at] for at in counted[np.argsort(-counts)[:_MOST_FORMS]]]
    missed = {at for form in forms for at in _other_spellings(corpus, form)} - set(counted.tolist())
    # Of a phrase only the whole would be a missed use.
    if not missed or uses.lengths.max() > 1:
        return []
    ids = sorted(missed, key=lambda at: (-corpus.counts[at], at))
    # One slip of the pen among more than a hundred uses changes no result.
    if corpus.counts[ids].sum() == 1 and len(uses.lengths) > 100:
        return []
    return ids


def _other_spellings(corpus: Corpus, form: str) -> Iterator[int]:
    if len(form) < _SHORTEST:
        return
    language, skeleton = language_of(corpus.language), _skeleton(form)
    alike = _by_skeleton(corpus, skeleton[:1])
    for ending in _ENDINGS if corpus.lemmatized and len(form) >= _SHORTEST_STEM else [""]:
        for at in alike.get(_skeleton(form + ending), []):
            word = corpus.vocabulary[at]
            if word != form + ending and _is_no_other_word(word, form, language):
                yield at


def _is_no_other_word(word: str, form: str, language: Language) -> bool:
    if _national(word) == _national(form):
        return True
    if language.capital_nouns and word[0].isupper() != form[0].isupper():
        return False
    if language.mender:  # its dictionary lists old spellings, too
        return not language.has_word(word) or language.mender()(word) == form
    # The dictionary's names have capitals, and a corpus' words have none.
    return not (language.has_word(word) or language.has_word(word.capitalize()))


def _national(word: str) -> str:
    for pattern, letters in _NATIONAL:
        word = pattern.sub(letters, word)
    return word


def _skeleton(word: str) -> str:
    """
    >>> [_skeleton(word) for word in ("Thätigkeit", "Taetigkeit", "publick", "public")]
    ['taetigkeit', 'taetigkeit', 'publik', 'publik']
    """
    word = unicodedata.normalize("NFD", without_ligatures(word).casefold())
    for pattern, letters in _ALIKE:
        word = pattern.sub(letters, word)
    return word


def _by_skeleton(corpus: Corpus, initial: str) -> dict[str, list[int]]:
    """The ids of the words whose skeleton starts with this letter. Each letter is done once."""
    known = _skeletons.setdefault(corpus, {})
    if initial not in known:
        starts = {word[:2] for word in corpus.vocabulary}
        fitting = {start for start in starts if _skeleton(start)[:1] == initial}
        known[initial] = {}
        for at, word in enumerate(corpus.vocabulary):
            if word[:2] in fitting and corpus.counts[at]:
                known[initial].setdefault(_skeleton(word), []).append(at)
    return known[initial]


def _extent(corpus: Corpus, word: int) -> str:
    """How often a word is used and, if the corpus has years or dates, when."""
    count = corpus.counts[word]
    told = f"{count:,} use{'s' * int(count != 1)}"
    for name, cells in corpus.paragraphs.items():
        is_year = str(name).lower() in ("year", "jahr") and cells.dtype.kind in "if"
        if is_year or cells.dtype.kind == "M":
            times = cells.take(corpus.paragraph_of(positions_of(corpus, [word]))).dropna()
            years: pd.Series = times if is_year else times.dt.year
            if len(years):
                span = dict.fromkeys(f"{year:.0f}" for year in (years.min(), years.max()))
                return f"{told}, {'–'.join(span)}"
    return told
