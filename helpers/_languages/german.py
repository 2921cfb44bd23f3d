"""One entry for all the forms and old spellings of a German word.

data/german-mending.csv has the first and the last say. Between them, rules try today's spellings
in simplemma's dictionary, and look up a compound that it lacks by its last noun.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial

from helpers._base.paths import DATA
from helpers._tables.tables import stream_rows

MENDING_TABLE = DATA / "german-mending.csv"
# Tried first, since the dictionary lists many old spellings as words of their own.
_OUTDATED = [
    (r"([Tt])h(?=ei[ld]|[uü]m|[aä]t|un\b|ier)", r"\1"),  # Thätigkeit
    (r"([Ww]ert|[Nn][oö]t|[Mm][uü]t|[Rr]at)h(?!e[iks])", r"\1"),  # Werth
    (r"ni(ss|ß)(?!e)(?<=....)", "nis"),  # Verhältniß
    (r"([Ff]lu|[Ss]chlu|[Gg]enu|[Pp]ro[cz]e|[Bb]ewu|[Gg]ewi)ß", r"\1ss"),
    (r"([Gg]r[oö]|[Bb]lo|[Mm]ä|[Hh]ei|[ln]ie|[AaÄä]u(?=sse[rn]))ss(?![ct])", r"\1ß"),
    (r"([Mm])aa(s(?=st)|ss|ß)", r"\1aß"),
    (r"([Ww])aar", r"\1ar"),
    (r"([Ss][aä])mmt", r"\1mt"),
    (r"giebt$", "gibt"),
]
# Tried in every combination, and kept only if the dictionary knows the result.
_PERHAPS_OUTDATED = [
    (r"^Ae", "Ä"),
    (r"^Oe", "Ö"),
    (r"^Ue", "Ü"),
    (r"([Tt])h(?!eit|aft)", r"\1"),
    (r"(?<=..)ir(?=t|en|un|e$|ba)", "ier"),  # existiren
    (r"c(?=[eiäy])", "z"),  # social
    (r"^C(?=[eiäy])", "Z"),
    (r"c(?![hkeiäy])", "k"),  # Object
    (r"^C(?![heiäy])", "K"),
    (r"ey", "ei"),
    (r"aa", "a"),
    (r"dt", "t"),
    (r"kk", "ck"),  # Zwek-ke, once broken at a line's end
    (r"ß", "ss"),
    (r"ss", "ß"),
]
_OUTDATED_RULES, _PERHAPS_RULES = (
    [(re.compile(old), new) for old, new in rules] for rules in (_OUTDATED, _PERHAPS_OUTDATED)
)
# Most words have none of the letters that the rules need, and one search tells so.
_MAY_BE_OUTDATED = re.compile("[Tt]h|ß|ss|aa|mmt|giebt").search
_MAY_HAVE_OTHER_SPELLINGS = re.compile("[Tt]h|ß|ss|aa|[AOU]e|ir|c[^hk]|c$|C|ey|dt|kk").search
_REMEMBERED = 2**17  # words, and parts of compounds
_INFLECTED_ADJECTIVE = re.compile(r"([a-zäöü].{2,}(?:lich|isch|ig|al))e[mnrs]?")
_ROMAN_NUMBER = re.compile(r"[IVXLC]+")
_SHORTEST_NOUN = 4
_LONGEST_WORD = 60


@cache
def _dictionary() -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("de")


def mender() -> Callable[[str], str]:
    """The function that gives a word's lemma in today's spelling.

    >>> list(map(mender(), ["Wesenwillens", "Waaren", "Contracte", "Thätigkeiten", "Glieder"]))
    ['Wesenwille', 'Ware', 'Kontrakt', 'Tätigkeit', 'Glied']
    """
    return _mender(MENDING_TABLE.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _mender(edited: int) -> Callable[[str], str]:
    """It remembers words, since a large folder is read in batches that share most of them."""
    return lru_cache(_REMEMBERED)(partial(_mend, _read_table(edited)))


def mending_table() -> dict[str, str]:
    """The table as it is now: an edit counts without a restart."""
    return _read_table(MENDING_TABLE.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _read_table(edited: int) -> dict[str, str]:
    rows = stream_rows(MENDING_TABLE, ["printed", "counted"])
    return {row["printed"].strip(): lemma for row in rows if (lemma := row["counted"].strip())}


def _mend(table: Mapping[str, str], word: str) -> str:
    if not 1 < len(word) <= _LONGEST_WORD or _ROMAN_NUMBER.fullmatch(word):
        return word
    if word.isupper() and word not in _dictionary():
        word = word.capitalize()
    # The dictionary often stops halfway: Willens, Willen, Wille.
    for _ in range(3):
        if word in table:
            break
        lemma = _lemma(word) or _compound(table, word) or _unlisted(word)
        is_infinitive = lemma.islower() and lemma.endswith("n") and lemma == _modern(lemma)
        word, unchanged = lemma, lemma == word
        if unchanged or is_infinitive:
            break
    return table.get(word, word)


def _modern(word: str) -> str:
    for old, new in _OUTDATED_RULES if _MAY_BE_OUTDATED(word) else ():
        if old.search(word):
            word = old.sub(new, word)
    return word


def _spellings(word: str) -> list[str]:
    """The likeliest first."""
    tried = [word] if (modern := _modern(word)) == word else [modern, word]
    for old, new in _PERHAPS_RULES if _MAY_HAVE_OTHER_SPELLINGS(word) else ():
        for spelling in tried[:32] if old.search(word) else ():
            if (modern := old.sub(new, spelling)) not in tried:
                tried.append(modern)
    return tried


def _first_lemma(spellings: Iterable[str]) -> str | None:
    return next(filter(None, map(_dictionary().get, spellings)), None)


@lru_cache(_REMEMBERED)
def _listed(word: str) -> str | None:
    return _first_lemma(_spellings(word))


@lru_cache(_REMEMBERED)
def _lemma(word: str) -> str | None:
    # Most words are listed, and need no other spelling tried.
    if not (lemma := _dictionary().get(_modern(word))):
        spellings = _spellings(word)
        # A capital may be due to the start of a sentence.
        lemma = _first_lemma(spellings[1:]) or _first_lemma(map(str.lower, spellings))
    if lemma is None:
        return None
    return modern if (modern := _modern(lemma)) == lemma or modern in _dictionary() else lemma


def _compound(table: Mapping[str, str], word: str) -> str | None:
    if not word[0].isupper():
        return None
    for cut in range(3, len(word) - _SHORTEST_NOUN + 1):
        start, noun = word[:cut], word[cut:].capitalize()
        lemma = table.get(noun) or _listed(noun)
        if lemma and lemma[0].isupper() and (_lemma(start) or _lemma(start[:-1])):
            return _modern(start + _mend(table, noun).lower())
    return None


def _unlisted(word: str) -> str:
    adjective = _INFLECTED_ADJECTIVE.fullmatch(word)
    return _modern(adjective[1] if adjective else word)
