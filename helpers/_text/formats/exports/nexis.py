"""Newspaper articles as Nexis delivers them.

Today's form has the title, source and date, then `Body`, and last `End of Document`. The older
one starts with `1 of 10 DOCUMENTS`, the source, date and title, and has its fields in capitals.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from helpers._base.errors import InputError, listed, warn
from helpers._base.limits import MAX_ARTICLE_CHARACTERS
from helpers._text.dates import english_names
from helpers._text.formats.plain_text import split_paragraphs
from helpers._text.printed import PAGE_TURN, Paragraph

_START = re.compile(
    r"(?:FOCUS - )?\d+ (?:of|von|de|van) \d+ DO[CK]UMENT(?:S|EN?)?|Do[ck]ument \d+ (?:von|de) \d+"
)
_END = {"End of Document", "Ende des Dokuments", "Fin du document", "Einde van document"}
_BODY = {"Body", "BODY:", "Textkörper", "Corps"}
_LISTED = "Client/Matter:"
_LENGTH = re.compile(r"(?i:length|länge|longueur)\s?:\s*[\d,.]+\s\w+$")
_SIGN = re.compile(f"{_LENGTH.pattern}|Load-Date:|LOAD-DATE:|End of Document$|{_LISTED}\\s-None-")
_COLUMNS = {"byline": "byline|autor|auteur", "section": "section|rubrik|rubrique"}
_HEAD_FIELD = re.compile(
    rf"(?i:({'|'.join(_COLUMNS.values())}|length|länge|longueur|dateline|highlight|headline"
    r"|überschrift|encart|origine-depeche|source|series|name|distribution))\s?:\s*(.*)"
)
_FOOT = re.compile(
    r"(?:Classification|Klassifizierung|Graphic|Grafik|Link zum PDF-Dokument)$|(?:Load-Date"
    r"|LOAD-DATE|UPDATE(?=: \d)|DATE-CHARGEMENT|LANGUAGE|SPRACHE|LANGUE|GRAPHIC|GRAFIK|GRAPHIQUE"
    r"|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|SUBJECT|URL|CORRECTION(?:-DATE)?)\s?:"
    r"|Copyright \d{4} .*(?:All Rights Reserved|Alle Rechte vorbehalten)$"
)
_DATE = re.compile(
    r"(?:[^\W\d]+,? )??(?:(?P<day>\d\d?)(?:\.|er)? (?:de )?)?(?P<month>[^\W\d]+)\.? "
    r"(?:(?P<late_day>\d\d?),? )?(?:de )?(?P<year>(?:19|20)\d\d)\b"
)
_SEASONS = {"spring", "summer", "fall", "autumn", "winter"}

_Block = list[str]  # lines that no empty line divides


def is_download(opening: list[str]) -> bool:
    """Of articles downloaded one by one, the list is a file of its own."""
    short = [line.strip() for line in opening if len(line) < 80]
    if not any(map(_SIGN.match, short)):
        return False
    return any(
        line in _BODY or line.startswith(_LISTED) or _START.fullmatch(line) for line in short
    )


def read_articles(lines: Iterator[Paragraph]) -> Iterator[Paragraph]:
    """Each article is a document. Its title, fields and the list of articles are not its text."""
    first, undated, number = next(lines), [], 0
    texts = (line.text for run in ([first], lines) for line in run)
    for number, (blocks, older) in enumerate(_articles(texts, first.document), 1):
        columns, body = _older_head(blocks) if older else _head(blocks)
        if "year" not in columns:
            undated.append(number)
        kept = takewhile(lambda block: not _FOOT.match(" ".join(block)), body)
        spaced = (f"{line}\n" for block in kept for line in [*block, ""])
        document = f"{first.document} article {number}"
        for text, _ in split_paragraphs(spaced, first.document):
            yield Paragraph(text, document, first.group, columns=columns)
    if not number:
        warn(f"{first.document} only lists articles of Nexis, and is left out.")
    if undated:
        warn(f"{first.document}: no date was found for the articles {listed(undated)}.")


def _articles(lines: Iterator[str], source: str) -> Iterator[tuple[list[_Block], bool]]:
    """Each article's blocks, and whether it is in the older form."""
    blocks: list[_Block] = [[]]
    older, size = False, 0
    for printed in lines:
        line = " ".join(printed.replace(PAGE_TURN, " ").split())
        if (starts := bool(_START.fullmatch(line))) or line in _END:
            if older or not starts:
                yield list(filter(None, blocks)), older
            blocks, older, size = [[]], starts, 0
        elif line in _BODY or (line and not older):  # today's form does not wrap its lines
            blocks += [[line], []]
        elif line:
            blocks[-1].append(line)
        elif blocks[-1]:
            blocks.append([])
        if (size := size + len(line)) > MAX_ARTICLE_CHARACTERS:
            raise InputError(
                f"An article of {source} has over {MAX_ARTICLE_CHARACTERS:,} characters, which is "
                "the limit. Download the articles again, and leave the file as Nexis wrote it."
            )
    if older or any(block[0] in _BODY for block in blocks if block):
        yield list(filter(None, blocks)), older


def _head(blocks: list[_Block]) -> tuple[dict[str, str], list[_Block]]:
    """Read upward from `Body`, since the list of all articles may stand above the first title."""
    body = next((at for at, block in enumerate(blocks) if block[0] in _BODY), len(blocks))
    lines = [line for block in blocks[:body] for line in block][-30:]
    dated = [at for at, line in enumerate(lines) if at and _date(line)]
    if not dated:
        return _fields(lines), blocks[body + 1 :]
    # A highlight may start with a date too, but it stands below the length.
    lengths = [at for at, line in enumerate(lines) if _LENGTH.match(line)]
    at = max([each for each in dated if each < max(lengths, default=len(lines))] or dated)
    columns = {"source": lines[at - 1], "title": lines[at - 2] if at > 1 else ""}
    return columns | _date(lines[at]) | _fields(lines[at:]), blocks[body + 1 :]


def _older_head(blocks: list[_Block]) -> tuple[dict[str, str], list[_Block]]:
    texts = [" ".join(block) for block in blocks]
    fields = [at for at, text in enumerate(texts[:12]) if _is_field(text)]
    # The head ends with the fields around the length. A later one is the article's own line.
    body = min([at for at in fields if _LENGTH.match(texts[at])] or fields or [min(2, len(texts))])
    while body in fields:
        body += 1
    lines = [line for block in blocks[:body] for line in block]
    at = next((at for at, line in enumerate(lines) if at and _date(line)), None)
    columns = {"source": lines[at - 1]} | _date(lines[at]) if at else {}
    dated = next((place for place in range(body) if at and lines[at] in blocks[place]), 0)
    titles = texts[dated + 1 : fields[0]] if fields else []
    return columns | {"title": " ".join(titles)} | _fields(texts[:body]), blocks[body:]


def _is_field(text: str) -> bool:
    return text in _BODY or bool((field := _HEAD_FIELD.match(text)) and field[1].isupper())


def _fields(lines: list[str]) -> dict[str, str]:
    return {
        column: field[2]
        for field in filter(None, map(_HEAD_FIELD.match, lines))
        for column, names in _COLUMNS.items()
        if field[1].lower() in names.split("|")
    }


def _date(line: str) -> dict[str, str]:
    """A magazine may name no day.

    >>> _date("Montag 3. März 2003"), _date("May 2001"), _date("Copyright 2001")
    ({'year': '2003', 'date': '3 Mar 2003'}, {'year': '2001'}, {})
    """
    if not (found := _DATE.match(line)):
        return {}
    name, day, year = found["month"].lower(), found["day"] or found["late_day"], found["year"]
    if (month := english_names().get(name)) and day:
        return {"year": year, "date": f"{day} {month} {year}"}
    return {"year": year} if month or name in _SEASONS else {}
