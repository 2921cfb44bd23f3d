"""WhatsApp's exported chats, from Android or an iPhone. Dates are as the phone writes them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain

from helpers._base.errors import warn
from helpers._text.formats.exports.turns import Spoken
from helpers._text.printed import Paragraph

_DATE = r"(?P<a>\d{1,4})[./-] ?(?P<b>\d{1,2})[./-] ?(?P<c>\d{1,4})"
_TIME = (
    r"(?P<before>\D{0,12}?)(?P<hour>\d{1,2})(?:[:.]| h )(?P<minute>\d\d)(?:[:.]\d\d)?"
    r"(?P<after>[^\d\]]{0,16}?)"
)
_STAMPS = [
    re.compile(rf"\u200e?\[{_DATE}{_TIME}\]\s"),  # iPhone
    re.compile(rf"{_DATE}{_TIME}(?:\s[-–]|:)\s"),  # Android, and the iPhone's old form
    re.compile(rf"\[{_TIME}, {_DATE}\]\s"),  # copied from WhatsApp Web
]
# A colon within quotation marks is in a notice, about a group's new name.
_SENDER = re.compile(r'(?:~\s)?((?:[^:"“„«]|["“„«][^:"“”»]{0,40}["“”»]){1,60}?)\s?:(?:\s|$)')
_DIRECTION_MARKS = re.compile("[\u200f\u202a-\u202e\u2066-\u2069]")
_IPHONES_MARK = "\u200e"  # stands before all that the app itself writes
# What Android writes in a member's name, in the commonest languages.
_NOTICE = re.compile(
    r"<[^<>\d][^<>]{0,80}>$|^(?:POLL:|OPTION:)"
    r"|^.{1,120}\.(?:jpe?g|png|webp|gif|opus|m4a|mp[34]|vcf|pdf|docx?|xlsx?|pptx?|zip) \(.{5,30}\)$"
    r"|^(?:null|location: http\S*|This message was deleted|You deleted this message"
    r"|Missed (?:voice|video) call|Waiting for this message|live location shared"
    r"|Messages and calls are end-to-end encrypted.*"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Verpasster \w+anruf"
    r"|Ce message a été supprimé|Vous avez supprimé ce message"
    r"|Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Dit bericht is verwijderd|(?:U|Je) hebt dit bericht verwijderd"
    r"|Mensagem apagada|Essa mensagem foi apagada|Você apagou esta mensagem)\.?$"
)
_AFTERNOON = re.compile(
    r"(?i)p\.?\s?m|nachm|abends|mittags|tarde|noche|noite|下午|晚上|午後|오후|م"
)
_MORNING = re.compile(r"(?i)a\.?\s?m|vorm|nachts|madrugada|上午|凌晨|午前|오전|ص")
_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = "cba", "cab", "abc"  # which group is year, month and day

_Line = tuple[Paragraph, re.Match[str] | None]


def recognise(opening: list[str]) -> Spoken | None:
    filled = [_DIRECTION_MARKS.sub("", line) for line in opening if line]
    stamps = list(map(_stamp, filled))
    signed = [each for each in stamps if each and _SENDER.match(each.string, each.end())]
    return _spoken if any(stamps[:5]) and 2 * len(signed) >= sum(map(bool, stamps)) else None


def _stamp(line: str) -> re.Match[str] | None:
    return next(filter(None, (stamp.match(line) for stamp in _STAMPS)), None)


def _spoken(lines: Iterator[Paragraph]) -> Iterator[Paragraph]:
    cleaned = (line._replace(text=_DIRECTION_MARKS.sub("", line.text).strip()) for line in lines)
    stamped = ((line, _stamp(line.text)) for line in cleaned)
    opening, order = _until_order_shows(stamped)
    columns: dict[str, str] | None = {}
    for line, stamp in chain(opening, stamped):
        text = line.text
        if stamp:
            sender = _SENDER.match(text, stamp.end())
            text = text[sender.end() :] if sender else ""
            if line.text.startswith(_IPHONES_MARK):  # an attachment, perhaps with a caption
                text = re.sub(r".*\.\w{2,4} (?:• )?$", "", text.partition(_IPHONES_MARK)[0])
            if not sender or text.startswith(_IPHONES_MARK):
                columns = None
                continue
            date = _date(stamp, order) if order else None
            name = sender[1].strip(f"{_IPHONES_MARK} ")
            columns = {"speaker": name, "date": date.isoformat(" ") if date else ""}
            yield line._replace(text="")
        if columns is not None:
            text = _NOTICE.sub("", text.replace(_IPHONES_MARK, ""))
            yield line._replace(text=text, columns=columns)


def _until_order_shows(lines: Iterator[_Line]) -> tuple[list[_Line], str | None]:
    """Read on until a day above 12 tells day from month. Failing that, time runs forward."""
    opening = []
    for line, stamp in lines:
        opening.append((line, stamp))
        if stamp and (len(stamp["a"]) == 4 or max(int(stamp["a"]), int(stamp["b"])) > 12):
            later = _DAY_FIRST if int(stamp["a"]) > 12 else _MONTH_FIRST
            return opening, _YEAR_FIRST if len(stamp["a"]) == 4 else later
    stamps = [stamp for _, stamp in opening if stamp]
    if "." in stamps[0].string[stamps[0].end("a")]:
        return opening, _DAY_FIRST
    readings = {
        tuple((_date(stamp, order) or datetime.min).date() for stamp in stamps): order
        for order in (_DAY_FIRST, _MONTH_FIRST)
    }
    forward = [order for days, order in readings.items() if list(days) == sorted(days)]
    if len(forward) != 1:
        warn(
            f"The messages of {opening[0][0].document} get no date: in {stamps[0][0].strip(' -')!r}"
            " and all the others, the day or the month could come first. Export a longer stretch."
        )
    return opening, forward[0] if len(forward) == 1 else None


def _date(stamp: re.Match[str], order: str) -> datetime | None:
    year, month, day = (int(stamp[part]) for part in order)
    hour, half = int(stamp["hour"]), stamp["before"] + stamp["after"]
    if _MORNING.search(half) or _AFTERNOON.search(half):
        hour = hour % 12 + 12 * (not _MORNING.search(half))
    with suppress(ValueError):
        return datetime(year + 2000 * (year < 100), month, day, hour, int(stamp["minute"]))
    return None
