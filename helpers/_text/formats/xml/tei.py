"""TEI: books, letters, plays and debates. The parser calls the reader, and no tree is kept."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from lxml import etree

from helpers._base import limits
from helpers._text.formats.xml import tei_elements as tei
from helpers._text.formats.xml.running_text import RunningText
from helpers._text.formats.xml.tei_header import XML_ID, XML_LANG, Header, Speakers, read_header
from helpers._text.printed import PAGE_TURN, Paragraph, one_line

Attributes = Mapping[str, str]
AtEnd = Callable[[], None] | None

_CHAPTER_LEVELS = 2  # books and their chapters; deeper divisions are sections


class TeiReader:
    """Each `_open…` method starts an element, and returns what is to be done at its end."""

    def __init__(self, document: str, group: str | None, front_matter: bool) -> None:
        self.paragraphs: list[Paragraph] = []  # finished, for the caller to take
        self.language: str | None = None  # as stated for the first of them
        self.header = Header()
        self._file, self._document, self._group = document, document, group
        self._documents: Counter[str] = Counter()
        self._left_out = tei.NOT_TEXT | (set() if front_matter else {"front", "back"})
        self._open: list[tuple[str, AtEnd]] = []
        self._text = RunningText()
        self._notes: list[tuple[str, str | None]] = []
        self._chapter: str | None = None
        self._wants_head = False
        self._level = self._skipping = 0
        self._inside = self._aside = self._transcript = False
        self._who = self._label = ""
        self._speakers = Speakers()
        self._after = ""  # the last token's tag, until any text other than white space comes

    def start(self, tag: str, attributes: Attributes) -> None:
        self._open.append((tag, self._opened(tag, attributes)))

    def end(self) -> None:
        if at_end := self._open.pop()[1]:
            at_end()

    def data(self, text: str) -> None:
        if self._skipping:
            return
        if self._after and not text.isspace():
            if self._after == "start of w" and text.rstrip() in tei.CLITICS:
                self._text.join()
            self._after = ""
        if self._text.size > 2 * limits.MAX_PARAGRAPH_CHARACTERS and " " in text:
            end, _, text = text.partition(" ")
            self._text.add(end)
            self._end_paragraph()
        self._text.add(text)

    def whole(self, element: etree._Element) -> None:
        """Read an element that was gathered whole."""
        if element.tag == "teiHeader":
            self.header = read_header(element, self.header)
        elif element.tag in tei.ALTERNATIVES:
            for reading in tei.chosen(element):
                self.whole(reading)
        else:
            self.start(element.tag, element.attrib)
            self.data(element.text or "")
            for child in element:
                self.whole(child)
                self.data(child.tail or "")
            self.end()

    def _opened(self, tag: str, attributes: Attributes) -> AtEnd:
        if self._skipping:
            if tag == "pb":
                self._text.turn_page(attributes.get("n", "").strip("[]"))
            elif tag == "event" and attributes.get("type") in ("print", "premiere", "written"):
                self.header.date_a_play(attributes)
            return None
        if tag in tei.TOKENS:
            return self._open_token(tag, attributes.get("join"))
        if tag in tei.BREAKS or attributes.get("break") == "no":
            return self._open_break(tag, attributes)
        parent = self._open[-1][0] if self._open else ""
        if tag in self._left_out:
            return self._skip()
        if tag in tei.NOT_SPEECH or (tag == "note" and self._is_stenographers(attributes)):
            self.data(" ")
            return self._skip()
        if tag == "speaker" or (tag == "label" and parent in tei.SPEECHES):
            return self._open_aside(self._name_speaker)
        if tag == "note":
            return self._open_aside(self._notes.append)  # or it would cut a sentence in two
        if tag in tei.DOCUMENTS:
            return self._open_document(attributes, parent)
        if tag in tei.SPEECHES and not self._aside:
            self._transcript |= tag == "u"
            return self._open_speech(attributes.get("who", ""))
        if tag in tei.DIVISIONS and not self._inside:
            return self._open_division(tag, attributes)
        starts_turn = tag == "seg" and not self._text.size and parent in ("u", *tei.DIVISIONS)
        if starts_turn or (tag in tei.PARAGRAPHS and (parent == "u" or not self._inside)):
            return self._open_paragraph(tag == "head" and parent in tei.DIVISIONS)
        if tag in tei.LINES:
            self._text.add("\n")
            return self._end_line
        return None

    def _skip(self) -> AtEnd:
        self._skipping = 1
        return partial(setattr, self, "_skipping", 0)

    def _is_stenographers(self, note: Attributes) -> bool:
        return self._transcript or note.get("type") == "speaker"

    def _open_token(self, tag: str, join: str | None) -> AtEnd:
        if join in ("left", "both"):
            self._text.join()
        elif tag == "w" and not self._text.joining:
            if self._after == "pc":  # the file's line end after a hyphen is not the book's
                self._text.join()
                self._text.joining = False
            self.data(" ")
        self._after = f"start of {tag}"
        return partial(self._end_token, tag, join in ("right", "both"))

    def _end_token(self, tag: str, joined: bool) -> None:
        self._after = tag
        if joined:
            self._text.join()

    def _open_break(self, tag: str, attributes: Attributes) -> AtEnd:
        self._after = ""
        in_word = self._open and self._open[-1][0] == "w" and attributes.get("break") != "yes"
        if attributes.get("break") == "no" or in_word:
            self._text.join(dropping="-¬\u00ad\u2010⸗")
        if tag == "pb":
            self._text.turn_page(attributes.get("n", "").strip("[]"))
        else:
            self._text.add("\n")
        return None

    def _end_line(self) -> None:
        self._text.add("\n")
        if self._text.size > limits.MAX_PARAGRAPH_CHARACTERS:
            self._end_paragraph()

    def _open_aside(self, take: Callable[[tuple[str, str | None]], None]) -> AtEnd:
        outer = self._text, self._inside, self._aside
        place = len(self._notes)
        self._text, self._inside, self._aside = RunningText(self._text.pages[-1]), True, True

        def at_end() -> None:
            inner = self._notes[place:]  # a note on a note follows it
            del self._notes[place:]
            take(self._text.take())
            self._notes += inner
            self._text, self._inside, self._aside = outer

        return at_end

    def _name_speaker(self, label: tuple[str, str | None]) -> None:
        if any(tag in tei.SPEECHES for tag, _ in self._open):
            self._label = self._label or label[0].replace(PAGE_TURN, " ").strip(" .:,")

    def _open_document(self, attributes: Attributes, parent: str) -> AtEnd:
        self._end_paragraph()
        outer = self.header, self._document
        language = attributes.get(XML_LANG) or self.header.language
        self.header = Header(self.header.columns, language, self.header.persons)
        self._text, self._transcript = RunningText(), False
        if parent:
            own = attributes.get(XML_ID) or attributes.get("n") or ""
            self._documents[own] += 1
            number = self._documents[own] if not own or self._documents[own] > 1 else ""
            self._document = " ".join(filter(None, [self._file, own, str(number)]))

        def at_end() -> None:
            self._end_paragraph()
            self.header, self._document = outer

        return at_end

    def _open_speech(self, who: str) -> AtEnd:
        self._end_paragraph()
        outer = self._who, self._label, self._inside
        self._who, self._label, self._inside = who, "", True

        def at_end() -> None:
            self._end_paragraph()
            self._who, self._label, self._inside = outer

        return at_end

    def _open_division(self, tag: str, attributes: Attributes) -> AtEnd:
        self._end_paragraph()
        outer = self._chapter, self._level
        self._level += tag.startswith("div")
        self._wants_head = self._level <= _CHAPTER_LEVELS or attributes.get("type") == "chapter"
        self._transcript |= attributes.get("type") in tei.SITTINGS
        if not self._level and attributes.get(XML_LANG):
            self.header.language = attributes[XML_LANG]

        def at_end() -> None:
            self._end_paragraph()
            (self._chapter, self._level), self._wants_head = outer, False

        return at_end

    def _open_paragraph(self, is_heading: bool) -> AtEnd:
        self._end_paragraph()
        outer, self._inside = self._inside, True

        def at_end() -> None:
            self._end_paragraph(is_heading and self._wants_head)
            self._inside = outer

        return at_end

    def _end_paragraph(self, names_chapter: bool = False) -> None:
        text, pages = self._text.take()
        if self._aside:
            self._notes.append((text, pages))
            return
        if names_chapter:
            self._wants_head = False
            title = one_line(text.replace(PAGE_TURN, " ")).rstrip(".")
            if title.strip("§0123456789 ") or not title.startswith("§"):
                self._chapter = title or self._chapter
        speaker = text and self._speakers.name(self._who, self._label, self.header)
        spoken = {"speaker": speaker} if speaker else {}
        for words, on in [(text, pages), *self._notes]:
            if words:
                self.language = self.language or self.header.language
                columns = self.header.columns | spoken
                place = self._document, self._group, self._chapter, on
                self.paragraphs.append(Paragraph(words, *place, columns=columns))
            spoken = {}
        self._notes.clear()
