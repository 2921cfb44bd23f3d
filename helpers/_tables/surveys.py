"""What survey tools add to their exports: further header rows, previews, columns of their own."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import pandas as pd

from helpers._base.errors import listed, warn
from helpers._tables.rows import Row, column_key, column_keys

# These codes are the same in every language.
_QUALTRICS = {
    *("startdate", "enddate", "status", "ipaddress", "progress", "duration(inseconds)", "finished"),
    *("recordeddate", "responseid", "externalreference", "locationlatitude", "locationlongitude"),
    *("locationaccuracy", "distributionchannel", "userlanguage", "qrecaptchascore", "sc0"),
}
_SOSCI = {
    *("case", "serial", "questnnr", "started", "timesum", "lastdata", "status", "finished"),
    *("qviewer", "lastpage", "maxpage", "missing", "missrel", "timersi", "degtime"),
}
_DATED = ("startdate", "enddate", "recordeddate", "started", "responseid")
# Qualtrics' Status of a preview or a generated test, as a number or as its label.
_PREVIEW = re.compile(r"(1|2|9|17)$|.*(preview|test|vorschau)", re.IGNORECASE)
# The bookkeeping and timers of LimeSurvey, Microsoft Forms, Qualtrics and SoSci Survey.
_BOOKKEEPING = re.compile(
    r"(last ?page|letzte seite|total (time|points)|gesamt(zeit|punktzahl)|interviewtime|time\d+)$"
    r"|(group|question) ?time|(gruppen|fragen)zeit|(timing|points|punkte) [-–] "
    r"|.*(first click|last click|page submit|click count|display order)",
    re.IGNORECASE,
)


def survey_header(head: list[Row], names: Sequence[str]) -> tuple[list[str], list[str], int] | None:
    """For a header of several rows: its names, its questions, and where the answers start."""
    for at, ((_, first), (_, second)) in enumerate(zip(head[:5], head[1:], strict=False)):
        pairs = [(a.strip(), b.strip()) for a, b in zip_longest(first, second, fillvalue="")]
        if {"respondentid", "collectorid"} <= column_keys(first) and not second[0].strip():
            questions = _survey_monkey(pairs)
            return questions, questions, at + 2
        if _is_import_row(second):
            return [a for a, _ in pairs], [a for a, _ in pairs], at + 2
        has_third = at + 2 < len(head) and _is_import_row(head[at + 2][1])
        legacy = pairs[0] == ("V1", "ResponseID")
        # Under a date or an id stands a label, where an answer would have digits.
        dated = [b for a, b in pairs if b and column_key(a) in _DATED]
        labels = {b for b in dated if re.fullmatch(r"\D{6,}", b)}
        labelled = len(labels) == len(dated) > ("questnnr" not in column_keys(first))
        if has_third or legacy or (labelled and _own_codes(first)):
            asked = column_keys(names) - column_keys(first)
            header = [
                b if column_key(b) in asked or (legacy and re.fullmatch(r"V\d+", a)) else a
                for a, b in pairs
            ]
            return header, [b or a for a, b in pairs], at + 2 + has_third
    return None


def _is_import_row(cells: list[str]) -> bool:
    return any(cell.startswith(('{"ImportId', "{'ImportId")) for cell in cells[:3])


def _survey_monkey(pairs: list[tuple[str, str]]) -> list[str]:
    """A question stands above the first of its columns, and the second row has their items."""
    names, question = [], ""
    for above, item in pairs:
        question = above or question
        alone = item in ("", "Response", "Open-Ended Response")
        names.append(question if alone else f"{question} - {item}")
    return names


def _own_codes(header: Sequence[str]) -> set[str]:
    """Those of the tool that wrote this header. In other tables, "progress" is a word."""
    keys = column_keys(header)
    if keys & {"responseid", "recordeddate", "startdate"} and len(keys & _QUALTRICS) > 1:
        return _QUALTRICS
    return _SOSCI if "questnnr" in keys else set()


def without_previews(header: list[str], rows: Iterator[Row], file: str) -> Iterator[Row]:
    """Qualtrics exports the author's own trials among the answers."""
    keys = list(map(column_key, header))
    if not {"status", "responseid"} <= {*keys} or len(_QUALTRICS.intersection(keys)) < 3:
        return rows

    def answers(status: int) -> Iterator[Row]:
        previews = []
        for line, cells in rows:
            if _PREVIEW.match(cells[status].strip()):
                previews.append(getattr(line, "row", line))
            else:
                yield line, cells
        if previews:
            warn(f"{file}: left out the survey's previews and tests, in rows {listed(previews)}.")

    return answers(keys.index("status"))


def own_columns(table: pd.DataFrame, questions: list[str]) -> set[int]:
    """Where the columns stand that the tool filled in, and no respondent."""
    codes = _own_codes(list(table))
    own = {
        at
        for at, (name, question) in enumerate(zip(table, questions, strict=True))
        if column_key(name) in codes or _BOOKKEEPING.match(name) or _BOOKKEEPING.match(question)
    }
    # In any language, LimeSurvey starts with an id, a date, the last page and the language.
    if table.shape[1] > 4 and table.iloc[:, 3].str.fullmatch(r"[a-z]{2}(-[A-Za-z-]+)?").all():
        own |= {0, 1, 2, 3} if table.iloc[:, 1].str.contains(r"\d:\d").any() else set()
    return own
