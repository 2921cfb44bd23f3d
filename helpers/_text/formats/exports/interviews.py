"""Transcripts whose turns start with a label: typed by hand, or by Teams, Zoom, Otter or Word."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice, pairwise

from helpers._languages.records import ENGLISH, GERMAN
from helpers._text.formats.exports.turns import ROLE, Spoken
from helpers._text.printed import Paragraph

_TIME = r"[\[(#]?\d{1,2}:\d\d(?::\d\d)?(?:[.,-]\d{1,3})?(?: ?[AP]M)?[\])#]?"
_NAME = r"(?P<name>[^\W\d_][\w.,'’()#&/ -]{0,48}?)"
_NUMBER = r"(?:\d{1,4}[.)]?\s+)?"  # of the line or the turn
_LABELS = [
    re.compile(pattern)
    for pattern in (
        rf"\[?{_NAME}\]?\s+{_TIME}:?$",  # Anna Lind   0:03
        rf"{_TIME}\s+{_NAME}$",  # 00:00:03 Speaker 1
        rf"{_NUMBER}(?:{_TIME}[\s–-]*)?[*\[]*{_NAME}[*\]]*\s*(?:{_TIME})?\s?:(?!\d\d|//)\**\s*",
        rf"{_NUMBER}(?P<name>{ROLE}(?: ?\d+)?|[IRB]\d*|P\d+)(?:\t\s*|$)",  # or a table's cell
        rf"{_NUMBER}(?P<name>[QA])\.\s+",
        rf"\[?(?P<name>{ROLE}(?: ?\d+)?)(?:\]| [-–—])\s+",
        rf"(?P<name>{ROLE}(?: ?\d+)?|[A-Z]\w+,? [A-Z]\w+)\s+{_TIME}\s+",
    )
]
_PARTICLES = {"von", "van", "de", "der", "den", "da", "di", "del", "la", "le", "al", "bin", "and"}
# What heads a transcript, a letter or a remark, and is nobody.
_FIELD = re.compile(
    r"(?i:date|time|place|location|duration|length|title|subject|topic|project|file|from|to|cc|sent"
    r"|re|notes?|nb|p\.?s\.?|example|source|warning|tip|author|keywords|abstract|summary|age|gender"
    r"|datum|zeit|ort|dauer|titel|thema|betreff|von|an|anmerkung|beispiel|quelle|hinweis|alter"
    r"|.*\b\d{4},.*|(?:chapter|part|step|figure|table|kapitel)\b.*)"
)
_ROLE_LABEL = re.compile(rf"{ROLE}(?![a-z]).*|I|Q|INT")
_SOUNDS = (
    "laugh|chuckl|sigh|cough|pause|long pause|silence|inaudible|unintelligible|unclear|crosstalk"
    "|applause|music|lach|seufz|räusper|husten|unv|rire|risas"
)
# The transcriber's words: [laughs], ((nods)), (unv., Handy), #00:01:15-3#.
_NOT_SPOKEN = re.compile(
    rf"\s?(?:\[[^\[\]\f]{{0,100}}\]|\(\([^()\f]{{0,100}}\)\)|\((?i:{_SOUNDS})[^()\f]{{0,40}}\)"
    r"|#\d[\d:-]+#)"
)
_NOTICE = re.compile(
    r".{1,60} (?:(?:started|stopped) transcription|Transkription \w+t)|Transcribed by https:\S+"
)
_UTTERANCES_ID = re.compile(r"ParlaMint-\S+\t")
_SPEECH = re.compile(r"[.?!…](?:\s|$)|(?:\s[a-z]+){3}")
_LEAST_SHARE_OF_PARAGRAPHS = 0.25
_MOST_WORDS_OF_A_HEAD = 100


def without_remarks(text: str) -> str:
    """
    >>> without_remarks("Well [laughs], we (all of us) met. #00:01:15-3#")
    'Well, we (all of us) met.'
    """
    return _NOT_SPOKEN.sub("", text)


def split_label(line: str) -> tuple[str, str]:
    """What might be a speaker's label, or "", and the rest of the line.

    >>> split_label("[00:12] Dr. Lind: At 9:30."), split_label("At 9:30, yes.")
    (('Dr. Lind', 'At 9:30.'), ('', 'At 9:30, yes.'))
    """
    for pattern in _LABELS:
        if (label := pattern.match(line)) and not _FIELD.fullmatch(name := label["name"].strip()):
            return " ".join(name.split()), line[label.end() :]
    return "", line


def is_name(label: str) -> bool:
    """
    >>> is_name("Lind, Anna (Guest)"), is_name("Frau von Stein"), is_name("She said")
    (True, True, False)
    """
    words = [word for word in label.partition("(")[0].split() if word not in _PARTICLES]
    capitals = 0 < len(words) <= 4 and not any(word[0].islower() for word in words)
    return capitals or bool(_ROLE_LABEL.fullmatch(label) and len(words) <= 2)


def recognise(opening: list[str]) -> Spoken | None:
    """A transcript has speakers who take turns, and who start a good part of its paragraphs."""
    if _UTTERANCES_ID.match(opening[0]):
        return _utterances
    split = list(map(split_label, opening))
    labels = [label for label, _ in split]
    counts = Counter(filter(None, labels))
    # Meeting programs print a name as its owner typed it, and a time beside it.
    timed = {
        label for label, line in zip(labels, opening, strict=True) if _LABELS[0].match(line)
    } & {label for label in counts if counts[label] > 2}
    names = {label for label in counts if is_name(label)} | timed
    if {"Q", "A"} & names == {"A"} and "A:" not in "".join(opening):
        names.remove("A")  # of a list: A., B., C.
    recurring = {name for name in names if counts[name] > 1}
    turns = len(list(groupby(label for label in labels if label in recurring)))
    # A line that follows an unfinished sentence is wrapped, and could start no turn.
    starts = sum(
        bool(line) and (label in names or not above or above[-1] in ".?!")
        for label, (above, line) in zip(labels, pairwise(["", *opening]), strict=True)
    )
    if len(names) > 1 and any(map(_ROLE_LABEL.fullmatch, names)):
        enough = turns > 3 or sum(map(counts.__getitem__, names)) >= starts / 3
    else:
        share = sum(map(counts.__getitem__, recurring)) / max(starts, 1)
        enough = (turns > 2 or bool(timed)) and share >= _LEAST_SHARE_OF_PARAGRAPHS
        # The fields of records recur too, but hold no sentences: "Publisher: Fues".
        said = [bool(_SPEECH.search(text)) for label, text in split if text and label in recurring]
        enough &= 2 * sum(said) >= len(said)
    if not enough:
        return None
    sure = recurring | {name for name in names if name.isupper() or _ROLE_LABEL.fullmatch(name)}
    return partial(_spoken, sure, _head_lines(opening, names, recurring))


def _head_lines(opening: list[str], names: set[str], recurring: set[str]) -> int:
    """How many lines give a title, a date and who took part. A longer introduction is text."""
    for at, (label, text) in enumerate(map(split_label, opening)):
        speaks = label in recurring or len(recurring) < 2 or _SPEECH.search(text)
        if label in names and speaks:
            return at if len(" ".join(opening[:at]).split()) <= _MOST_WORDS_OF_A_HEAD else 0
    return 0


def _utterances(lines: Iterator[Paragraph]) -> Iterator[Paragraph]:
    """ParlaMint's plain text has an id before each. Only its TEI names the speakers."""
    for line in lines:
        yield line._replace(text=without_remarks(_UTTERANCES_ID.sub("", line.text)))
        yield line._replace(text="")


def _spoken(names: set[str], head: int, lines: Iterator[Paragraph]) -> Iterator[Paragraph]:
    known = {name.casefold(): name for name in sorted(names, reverse=True)}
    function_words = ENGLISH.stop_words | GERMAN.stop_words
    columns: dict[str, str] = {}
    above, chapter = "", None
    for line in islice(lines, head, None):
        label, text = split_label(printed := line.text.strip())
        # Someone may join in later. "Well:" does not, nor a word in a wrapped sentence.
        joins = label.lower() not in function_words and not above[-1:].isalpha()
        if label.casefold() in known or (is_name(label) and (joins or label[1:].isupper())):
            columns = {"speaker": known.setdefault(label.casefold(), label)}
            yield line._replace(text="", columns=columns)
        else:
            # Nobody says a heading, which names the chapter, or a program's notice.
            text = "" if line.chapter != chapter or _NOTICE.fullmatch(printed) else printed
        chapter, above = line.chapter, printed
        yield line._replace(text=without_remarks(text), columns=columns)
