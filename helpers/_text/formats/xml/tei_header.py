"""What a TEI header says of its text: author, title, date, genre, language and speakers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lxml import etree

from helpers._text.printed import one_line

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# When the work was written, spoken or first printed comes before the edition that was copied.
_DATES = (
    "profileDesc/creation//date",
    "profileDesc/correspDesc/correspAction[@type='sent']/date",
    "profileDesc/settingDesc//date",
    "fileDesc/sourceDesc//origDate",
    "fileDesc/sourceDesc//*[@type='firstEdition' or @type='originalSource']//date",
    "fileDesc/sourceDesc//date[not(ancestor::author or ancestor::person)]",
)
# Deutsches Textarchiv's: Belletristik, Gebrauchsliteratur, Wissenschaft or Zeitung.
_GENRE = "profileDesc/textClass/classCode[contains(@scheme, 'dwds1main')]"
_FIRST_ELECTRONIC_EDITION = 1971
_NOT_A_NAME = "ancestor::idno or ancestor::note or ancestor::date or ancestor::affiliation"


@dataclass
class Header:
    columns: dict[str, str] = field(default_factory=dict)
    language: str | None = None
    persons: dict[str, str] = field(default_factory=dict)  # names by their xml:id

    def date_a_play(self, event: Mapping[str, str]) -> None:
        """DraCor dates a play beside the header, which dates the edition. The earliest counts."""
        year = _date_columns(event).get("year")
        if year and int(year) < int(self.columns.get("year", 9999)):
            kept = {name: cell for name, cell in self.columns.items() if name != "date"}
            self.columns = kept | {"year": year}


class Speakers:
    """One name for each `who`, however its label is shortened from speech to speech."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._owners: dict[str, str] = {}

    def name(self, who: str, label: str, header: Header) -> str:
        ids = [pointer.rpartition("#")[2] for pointer in who.split()]
        if not ids:
            return label
        key = ", ".join(ids)
        listed = [header.persons.get(each, "") for each in ids]
        name = ", ".join(listed) if all(listed) else self._names.setdefault(key, label or key)
        # Two servants may have one label.
        return name if self._owners.setdefault(name, key) == key else f"{name} ({key})"


def read_header(header: etree._Element, outer: Header) -> Header:
    """`outer` is the header of the corpus around the text, or what the root's attributes say."""
    authors = header.xpath("fileDesc/titleStmt/author") or header.xpath(".//sourceDesc//author")[:1]
    titles = header.xpath("fileDesc/titleStmt/title[@type='main']") or header.xpath(".//title")
    columns = {
        "author": "; ".join(filter(None, map(_name, authors))) or outer.columns.get("author", ""),
        "title": _text(titles[0]) if titles else "",
        **_date(header),
        "genre": one_line(header.xpath(f"string({_GENRE})")),
    }
    persons = {person.get(XML_ID): _name(person) for person in header.xpath(".//person[persName]")}
    return Header(
        {name: cell for name, cell in columns.items() if cell},
        _main_language(header) or outer.language,
        outer.persons | persons,
    )


def _text(element: etree._Element) -> str:
    return one_line("".join(element.xpath(f".//text()[not({_NOT_A_NAME})]")))


def _name(person: etree._Element) -> str:
    name = next(person.iter("persName", "name"), person)
    parts = [_text(part) for tag in ("forename", "nameLink", "surname") for part in name.iter(tag)]
    return " ".join(parts) if name.find(".//surname") is not None else _text(name)


def _date(header: etree._Element) -> dict[str, str]:
    for path in _DATES:
        for date in header.xpath(path):
            if columns := _date_columns(date.attrib, "".join(date.itertext())):
                return columns
    # publicationStmt should date the electronic file. An earlier year must be the book's.
    for date in header.xpath("fileDesc/publicationStmt/date"):
        columns = _date_columns(date.attrib, "".join(date.itertext()))
        if columns and int(columns["year"]) < _FIRST_ELECTRONIC_EDITION:
            return columns
    return {}


def _date_columns(attributes: Mapping[str, str], text: str = "") -> dict[str, str]:
    """The year, and the day where one is given.

    >>> _date_columns({"when": "2022-05-19"}), _date_columns({}, "Leipzig, 1887.")
    ({'year': '2022', 'date': '2022-05-19'}, {'year': '1887'})
    """
    names = ("when", "when-iso", "from", "notBefore", "to", "notAfter")
    stated = next(filter(None, map(attributes.get, names)), "").strip()
    if early := re.match(r"-\d+|\d{1,3}$", stated):
        return {"year": str(int(early[0]))}
    if not stated and (early := re.search(r"(\d{1,4}) ?(?:B\.? ?C\b|BCE|v\. ?Chr)", text)):
        return {"year": f"-{int(early[1])}"}
    found = re.search(r"(?<![\d-])(\d{4})(-\d\d-\d\d)?(?!\d)", stated or text)
    if not found:
        return {}
    return {"year": str(int(found[1]))} | ({"date": found[0]} if found[2] else {})


def _main_language(header: etree._Element) -> str | None:
    """The one with most of the text. Those that state no share have the rest between them."""
    shares = {
        language.get("ident"): language.get("usage", "").strip(" %").partition(".")[0]
        for language in header.xpath(".//langUsage/language[@ident]")
    }
    stated = {language: int(share) for language, share in shares.items() if share.isdecimal()}
    others = [language for language in shares if language not in stated]
    rest = 100 - sum(stated.values())
    if max(stated.values(), default=0) >= rest or (len(stated) > 1 and not others):
        return max(stated, key=stated.__getitem__)
    return others[0] if len(others) == 1 else None
