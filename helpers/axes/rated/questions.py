"""The questions of a form, and the word that each of their columns asks about."""

import re
from collections import Counter, defaultdict

from helpers._base.errors import InputError, listed
from helpers._tables.rows import column_key
from helpers._tables.word_lists import clean_word

_NUMBERING = re.compile(r"^(?:G\d+Q|Q|F|Question |Frage )?\d+(?:\[\w+\])?[.):]\s*")
# How forms set a word off from its question: in brackets, in quotes, or after a dash or a stop.
_IN_BRACKETS = re.compile(r"(.*\[)([^\]]+)(\]\W*)")
_IN_QUOTES = re.compile(r'(.*?["“„«])([^"“”»]+)(["“”»].*)')
_AT_THE_END = re.compile(r"(.* [-–] |.*[?:]\.? ?|.* .*\. ?)([^?]*[^?.])()")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_TERM = re.compile(r"(?!(S?Q|G\d+Q)\d|.*_\d+$)[^\s?]+( [^\s?]+){0,2}")  # and no code such as Q1_2
_ALONE = "words with no question"


def words_asked(headers: dict[int, str], rating: str | None, file: str) -> dict[int, str]:
    """The word of each column of the form's one question, or of the one that `rating` names.

    >>> words_asked({1: "How warm? [town]", 2: "How warm? [new york]", 3: "Your age"}, None, "")
    {1: 'town', 2: 'new york'}
    """
    questions = _by_question(headers)
    if not questions:
        raise InputError(
            f"{file}: found no words in the header. Head each column with its word, alone or as "
            "in: How communal? [village]. Export a form with its questions, and not their codes."
        )
    most = max(map(len, questions.values()))
    grids = [name for name, words in questions.items() if len(words) >= min(most, 3)]
    grids = [name for name in grids if name != _ALONE or len(questions[name]) == most]
    if rating:
        chosen = [name for name in questions if column_key(name) == column_key(rating)]
        chosen = chosen or [name for name in grids if column_key(rating) in column_key(name)]
    else:  # "Part 1" and "Part 2" are one question
        chosen = grids if len({re.sub(r"\d", "", name) for name in grids}) == 1 else []
    asked = {at: word for name in chosen for at, word in questions[name].items()}
    if asked and len(set(asked.values())) > len(asked) / 2 * min(len(chosen), 1.9):
        return asked
    if len(grids) == 1 and asked:
        raise InputError(
            f"{file} asks about the same words twice, under the same headers. Delete one set of "
            "columns, or head them as in: How communal? [village]"
        )
    raise InputError(
        f"{file} asks {listed(list(map(repr, grids)))}. Name one of them, or a part of it, with "
        'rating="…", or keep only its columns in the file.'
    )


def _by_question(headers: dict[int, str]) -> dict[str, dict[int, str]]:
    texts = {at: _NUMBERING.sub("", " ".join(header.split())) for at, header in headers.items()}
    shared = _shared_wordings(list(texts.values()))
    questions: dict[str, dict[int, str]] = defaultdict(dict)
    for at, text in texts.items():
        for wording in (_IN_BRACKETS, *shared, _IN_QUOTES, _AT_THE_END):
            if (match := wording.fullmatch(text)) and _TERM.fullmatch(match[2]):
                before, word, after = match.groups()
                name = f"{before}…{after}" if _WORD.search(after) else before.rstrip(' ["“„«-–')
                questions[name or _ALONE][at] = clean_word(word)
                break
        else:
            if _TERM.fullmatch(text):
                questions[_ALONE][at] = clean_word(text)
    return questions


def _shared_wordings(texts: list[str]) -> list[re.Pattern[str]]:
    """Where nothing sets the word off, it is the gap in a wording. The commonest come first."""
    gaps = Counter((it[: at.start()], it[at.end() :]) for it in texts for at in _WORD.finditer(it))
    counts = {}
    for (before, after), _ in gaps.most_common(200):
        wording = re.compile(f"({re.escape(before)})(.+)({re.escape(after)})")
        count = sum(map(bool, map(wording.fullmatch, texts)))
        # "Working class" and "middle class" share a word, and no question.
        asks = "?" in before + after or len(before.split()) > 2
        if before + after and count > (1 if asks else len(texts) * 0.8 + 1):
            counts[wording] = count
    return sorted(counts, key=lambda wording: -counts[wording])
