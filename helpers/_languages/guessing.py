"""The language of a text that does not state it, and whether its words can be told apart."""

from collections import Counter

from helpers._base.errors import InputError
from helpers._languages.records import (
    AZERBAIJANI,
    ENGLISH,
    GERMAN,
    RECORDS,
    TURKISH,
    UNKNOWN,
    Language,
    spacy_stop_lists,
    stop_words,
)

# Function words make up a quarter to a half of a text, and under a fifth of a stranger's.
_SURE_SHARE, _LEAST_SHARE = 0.25, 0.18
_LEAD_OVER_A_NEIGHBOR = 1.15
_SURE_HITS = 30
_KNOWN_SHARE = 0.75
_WORDS_TO_LOOK_UP = 300
_FEWEST_FOR_GERMAN = 20  # its dictionary takes most of a second to load
# Scripts without spaces, and the mean length that their words stay under once they are spaced.
_UNSPACED = {
    r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+": 3.5,
    r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+": 10,
}


def guess_language(words: list[str]) -> str | None:
    """By function words, or else by dictionary. None where two languages fit equally well.

    >>> guess_language("no me gusta la ciudad y ella tiene una casa muy cerca".split())
    'es'
    """
    if not words:
        return None
    counts = Counter(map(UNKNOWN.plain_form, words))
    # The lists have the l' of l'état as a word.
    counts.update([word[: word.index("'") + 1] for word in counts.elements() if "'" in word])
    if sum("ı" in word for word in words) > len(words) / 20:
        return (
            AZERBAIJANI if sum("ə" in word for word in words) > len(words) / 20 else TURKISH
        ).code
    hits = Counter({code: _hits(counts, code) for code in (*RECORDS, *spacy_stop_lists())})
    (best, most), (_, next_most) = hits.most_common(2)
    # Short English words such as "a", "me" and "no" are function words in many languages.
    sure = most >= _SURE_HITS or best in (ENGLISH.code, GERMAN.code)
    clear = most >= _LEAD_OVER_A_NEIGHBOR * next_most
    if sure and clear and most >= _SURE_SHARE * len(words):
        return best
    if _in_dictionary(words, ENGLISH):
        return ENGLISH.code
    if clear and most >= _LEAST_SHARE * len(words):
        return best
    suspected = best == GERMAN.code or len(words) >= _FEWEST_FOR_GERMAN
    return GERMAN.code if suspected and _in_dictionary(words, GERMAN) else None


def has_function_words(words: list[str]) -> bool:
    """Whether these lower-case words hold several function words of some language.

    Nonsense hits a list's single letters, and one or two of its words again and again.
    """
    distinct = {word for word in words if len(word) > 1}
    codes = (*RECORDS, *spacy_stop_lists())
    enough = min(3 + len(distinct) // 25, 8)
    return any(len(distinct & stop_words(code)) >= enough for code in codes)


def _hits(counts: Counter[str], code: str) -> int:
    return sum(counts[word] for word in counts.keys() & stop_words(code))


def _in_dictionary(words: list[str], language: Language) -> bool:
    sample = words[:: len(words) // _WORDS_TO_LOOK_UP + 1]
    known = sum(language.has_word(language.plain_form(word)) for word in sample)
    return known >= _KNOWN_SHARE * len(sample)


def require_spaces(text: str, source: str) -> None:
    """Refuse Chinese, Japanese, Thai and their like, in which a clause would count as one word."""
    if max(text, default="") < "\u0e00":
        return
    import regex

    for script, longest in _UNSPACED.items():
        runs = regex.findall(script, text)
        letters = sum(map(len, runs))
        if letters > sum(map(str.isalpha, text)) / 4 and letters > longest * len(runs):
            raise InputError(
                f"{source} is in a script that does not divide its words, as in "
                f"{max(runs, key=len)[:20]}. Put spaces between the words first, with a word "
                "segmenter such as jieba (Chinese), fugashi (Japanese) or PyThaiNLP (Thai)."
            )
