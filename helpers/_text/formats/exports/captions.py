"""WebVTT, SubRip and YouTube's SBV: each cue is a line of times, and then its text."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from helpers._text.formats.exports.interviews import is_name, without_remarks
from helpers._text.formats.exports.turns import Spoken
from helpers._text.printed import Paragraph, one_line
from helpers._text.tokens import ends_sentence

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2}(?:[.,]\d{1,3})?)"
_TIMES = re.compile(rf"{_TIME}(?:\s*-{{1,2}}>\s*|,(?=\d+:)){_TIME}")
_IDENTIFIER = re.compile(r"\d+|[\da-f-]{36}\S*")
_COMMENT = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_LABEL = re.compile(r"([^:<>]{1,80}):(?:\s+|$)")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>")
# Tags, a reading aid's text, SubStation's codes, a sound's name, and marks of a new speaker.
_MARKUP = re.compile(
    r"<rt>[^<]*|</?[\w.:]+(?:\s[^<>]*)?>|\{\\[^{}]*\}|\([A-Z ]+\)|♪|^(?:>>+|&gt;&gt;|-)\s*"
)
_WORDS_TIME = re.compile(r"<\d+:\d\d")
_PAUSE_SECONDS = 2
_FLASH_SECONDS = 0.1
_USUAL_CHARACTERS, _MOST_CHARACTERS = 500, 1000  # of a paragraph, which captions do not mark


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]
    place: Paragraph


def recognise(opening: list[str]) -> Spoken | None:
    filled = [line for line in opening if line]
    if not filled or not (filled[0].startswith("WEBVTT") or any(map(_TIMES.match, filled[:5]))):
        return None
    cues = [cue.lines for cue in _cues(Paragraph(line, "") for line in opening) if cue.lines]
    # Zoom writes "Name: " before nearly every cue, whatever the name looks like.
    labelled = sum(bool(_LABEL.match(lines[0])) for lines in cues) > len(cues) / 2
    # Teams' older Word files give the name a line of its own.
    firsts = [lines[0] for lines in cues[:-1] if len(lines) > 1 and is_name(lines[0])]
    headed = len(firsts) == len(cues) - 1 > len(set(firsts)) and "<" not in "".join(firsts)
    return partial(_spoken, labelled, headed)


def _cues(lines: Iterator[Paragraph]) -> Iterator[_Cue]:
    """The libraries for captions drop a cue that lacks its number, or read identifiers as text."""
    cue, in_comment, recent = None, False, ["", ""]
    for line in lines:
        text = line.text.strip()
        if times := _TIMES.match(text):
            if cue:
                named = cue.lines[1:] and recent[1] == cue.lines[-1] and not recent[0]
                if named or (cue.lines and _IDENTIFIER.fullmatch(cue.lines[-1])):
                    cue.lines.pop()
                yield cue
            parts = [float(part.replace(",", ".")) for part in times.groups("0")]
            start, end = (3600 * h + 60 * m + s for h, m, s in (parts[:3], parts[3:]))
            cue, in_comment = _Cue(start, end, [], line), False
        elif not recent[1] and _COMMENT.match(text):
            in_comment = True
        elif cue and text and not in_comment:
            cue.lines.append(text)
        recent = [recent[1], text]
    if cue:
        yield cue


def _spoken(labelled: bool, headed: bool, lines: Iterator[Paragraph]) -> Iterator[Paragraph]:
    speaker, length, last_word, end = "", 0, "", 0.0
    shown: list[tuple[str, str]] = []
    word_by_word = False
    for cue in _cues(lines):
        said = list(_said(cue.lines, speaker, labelled, headed))
        pause = cue.start - end
        rolling = word_by_word or cue.end - cue.start < _FLASH_SECONDS
        new = said[_rolled_up(shown, said, rolling) if pause < _FLASH_SECONDS else 0 :]
        word_by_word = any(map(_WORDS_TIME.search, cue.lines))
        shown, end = said, cue.end
        for name, text in new:
            full = length > _USUAL_CHARACTERS or pause > _PAUSE_SECONDS
            if name != speaker or length > _MOST_CHARACTERS or (full and ends_sentence(last_word)):
                yield cue.place._replace(text="")
                length = 0
            speaker, length, last_word, pause = name, length + len(text), text.split()[-1], 0
            yield cue.place._replace(text=text, columns={"speaker": name} if name else {})


def _said(
    lines: list[str], speaker: str, labelled: bool, headed: bool
) -> Iterator[tuple[str, str]]:
    """A cue's lines with their speakers. A speaker goes on until another is named."""
    if headed and lines[1:]:
        speaker, *lines = lines
    for at, line in enumerate(lines):
        before, *voices = _VOICE.split(line)
        for voice, part in chain([("", before)], zip(voices[::2], voices[1::2], strict=True)):
            text = _MARKUP.sub("", part).strip()
            name, label = voice, None if voice else _LABEL.match(text)
            if label and ((labelled and not at) or (label[1].isupper() and is_name(label[1]))):
                name, text = label[1], text[label.end() :]
            speaker = one_line(name) or speaker
            if text := without_remarks(text).strip():
                yield speaker, text


def _rolled_up(shown: list[tuple[str, str]], said: list[tuple[str, str]], rolling: bool) -> int:
    """How many of a cue's lines were on the screen already, as in YouTube's rolling captions."""
    # A cue that only repeats the last one was said again, unless the captions plainly roll.
    most = len(said) - (not rolling)
    return next((count for count in range(most, 0, -1) if shown[-count:] == said[:count]), 0)
