"""Interviews, chats and captions are all turns: words with a speaker, and perhaps a date."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from helpers._text.formats.plain_text import split_paragraphs
from helpers._text.printed import PAGE_TURN, Paragraph, one_line

# From a file's lines to those that are spoken, without their labels and with their columns.
Spoken = Callable[[Iterator[Paragraph]], Iterator[Paragraph]]

ROLE = (
    r"(?i:interviewe[re](?:in)?|intervieweur|enquêteur|entrevistad(?:or|o|a)|moderator(?:in)?"
    r"|facilitator|researcher|respondent|participante?|informant|narrator|befragte[r]?"
    r"|teilnehmer(?:in)?|speaker|sprecher(?:in)?|locuteur|hablante|unknown speaker)"
)
# Such a label is given anew in each transcript: R, P2, Speaker A. A name is not.
_LOCAL_LABEL = re.compile(
    rf"(?:{ROLE}|(?i:answer|antwort|question|frage|person|student|teacher|man|woman|male|female))"
    r"(?:[ _#-]*(?:\d+|[A-Z]))?|(?:[A-Z]{1,4}|\w\w?)[ _#-]*\d*"
)


def read_turns(lines: Iterator[Paragraph], in_folder: bool) -> Iterator[Paragraph]:
    """The paragraphs of each turn. In a folder, `speaker_id` keeps each file's "R" apart."""
    for _, turn in groupby(lines, lambda line: (line.columns, line.chapter, line.pages)):
        first = next(turn)
        columns = dict(first.columns)
        if in_folder and (speaker := columns.get("speaker")):
            local = _LOCAL_LABEL.fullmatch(speaker)
            columns["speaker_id"] = f"{speaker} ({first.document})" if local else speaker
        texts = (f"{line.text}\n" for run in ([first], turn) for line in run)
        if first.pages:  # a PDF's paragraphs are whole, and keep their page turns
            paragraphs = (PAGE_TURN.join(map(one_line, text.split(PAGE_TURN))) for text in texts)
        else:
            # In speech, a hyphen at a line's end marks a word that was broken off.
            dashed = (text.replace("-\n", "–\n") for text in texts)
            paragraphs = (text for text, _ in split_paragraphs(dashed, first.document))
        for text in filter(None, paragraphs):
            yield first._replace(text=text, columns=columns)
