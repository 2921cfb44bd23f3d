"""TEI and TCF files, parsed without fetching or expanding anything."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lxml import etree

from helpers._base import limits
from helpers._base.errors import InputError, warn
from helpers._base.unpacking import open_bytes
from helpers._text.formats.xml import tcf, tei_elements
from helpers._text.formats.xml.tei import TeiReader
from helpers._text.printed import Paragraph

_SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "collect_ids": False}
_TEI = "{http://www.tei-c.org/ns/1.0}"
_INCLUDE = "{http://www.w3.org/2001/XInclude}include"
_TOKEN = re.compile(rb"<(?:w|pc)\b")
_GATHERED = {"teiHeader", *tei_elements.ALTERNATIVES}


def read_xml_text(
    path: Path,
    document: str,
    group: str | None,
    front_matter: bool,
    lemmatize: bool | None,
    in_folder: bool = False,
) -> tuple[Iterator[Paragraph], str | None, bool]:
    """The paragraphs, the language that the file states, and whether they come with lemmas."""
    tag = _root_tag(path)
    name = tag.rpartition("}")[2]
    if name == "D-Spin":
        root = _tcf_tree(path)
        lemmatize = lemmatize is not False and tcf.has_lemmas(root)
        return tcf.read_tcf(root, document, group, lemmatize), tcf.tcf_language(root), lemmatize
    if name in tei_elements.ROOTS:
        reader = TeiReader(document, group, front_matter)
        paragraphs = _tei_paragraphs(path, reader, in_folder)
        first = list(islice(paragraphs, 1))
        return chain(first, paragraphs), reader.language, False
    if in_folder and tag.startswith(_TEI):
        warn(f"{path.name} was not read, since it holds a <{name}> and no text.")
        return iter(()), None, False
    raise InputError(
        f"{path.name} is neither TEI nor TCF: its outermost element is <{name}>. "
        "Download the text in one of these formats, or save it as plain text."
    )


def _chunks(path: Path) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        # An editor may leave a blank line above the declaration.
        yield stream.read(2**12).removeprefix(b"\xef\xbb\xbf").lstrip(b" \t\r\n")
        yield from iter(lambda: stream.read(2**16), b"")


class _NoOtherFile(etree.Resolver):
    """Told not to collect ids, libxml2 before 2.15 would open the DTD that a file names."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def _parser(kind: type, **options: Any) -> Any:
    parser = kind(**options, **_SAFE)
    parser.resolvers.add(_NoOtherFile())
    return parser


@contextmanager
def _explaining(path: Path, parser: etree.XMLParser) -> Iterator[None]:
    try:
        yield
        faults = [each.message for each in parser.feed_error_log.filter_from_errors()]
    except etree.XMLSyntaxError as error:
        faults = [error.msg]
    if any("ENTITY" in each.type_name for each in parser.feed_error_log):
        raise _own_entities(path)
    if faults:
        raise InputError(
            f"{path.name} cannot be read as XML: {faults[0]}. It must be complete, in the "
            "encoding that its first line declares (encoding= does not apply), and at most "
            f"{limits.MAX_XML_DEPTH} elements deep. Mend that place, or download the file again."
        )


def _own_entities(path: Path) -> InputError:
    return InputError(
        f"{path.name} uses XML entities of its own, such as &nbsp;, which are never expanded "
        "because they can name other files. Replace them with their text, and remove the DOCTYPE."
    )


def _root_tag(path: Path) -> str:
    parser = _parser(etree.XMLPullParser, events=["start"])
    with _explaining(path, parser):
        # Tag by tag, so that nothing below the root is parsed.
        for chunk in (tag for each in _chunks(path) for tag in re.split(b"(?<=>)", each)):
            if chunk.lower().startswith((b"<!doctype html", b"<html")):
                raise InputError(
                    f"{path.name} is a web page, perhaps one that a site sent in place of the "
                    "text. Download the file in a browser, or save the page as plain text."
                )
            parser.feed(chunk)
            for _, root in parser.read_events():
                declared = root.getroottree().docinfo.internalDTD
                if declared is not None and declared.entities():
                    raise _own_entities(path)
                return str(root.tag)
        parser.close()
    return ""


def _tcf_tree(path: Path) -> etree._Element:
    """TCF's layers point at each other, so it is held whole."""
    size = 0
    for chunk in _chunks(path):
        if (size := size + len(chunk)) > limits.MAX_TCF_BYTES:
            raise InputError(
                f"{path.name} is over {limits.MAX_TCF_BYTES // 10**6} MB, the limit for one TCF "
                "file. Split it into a folder of files."
            )
    parser = _parser(etree.XMLParser, remove_comments=True, remove_pis=True)
    with _explaining(path, parser):
        for chunk in _chunks(path):
            parser.feed(chunk)
        root = parser.close()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _tei_paragraphs(path: Path, reader: TeiReader, in_folder: bool) -> Iterator[Paragraph]:
    events = _Events(path, reader, in_folder)
    parser = _parser(etree.XMLParser, target=events)
    for chunk in chain(_without_line_breaks(_chunks(path)), [None]):
        with _explaining(path, parser):
            parser.close() if chunk is None else parser.feed(chunk)
        events.pass_text_on()
        yield from reader.paragraphs
        reader.paragraphs.clear()


def _without_line_breaks(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """For speed: four fifths of a book's elements are an <lb/> before the file's own line end.

    In a text whose words are tagged, <lb/> may stand inside a word, and is left to the reader.
    """
    for chunk in chunks:
        if _TOKEN.search(chunk):
            yield from chain([chunk], chunks)
        else:
            yield chunk.replace(b"<lb/>\n", b"\n").replace(b"<lb/>\r", b"\r")


class _Events:
    """Hands the parser's events to the reader, and gathers the elements that it needs whole."""

    def __init__(self, path: Path, reader: TeiReader, in_folder: bool) -> None:
        self.path, self.reader, self.in_folder = path, reader, in_folder
        self.depth = self.gathered = self.gathered_at = 0
        self.tree: etree.TreeBuilder | None = None
        self.includes = False
        # The parser gives text in many small pieces, and a list takes them fastest.
        self.pieces: list[str] = []
        self.data = self.pieces.append

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.pass_text_on()
        self.depth += 1
        if self.depth > limits.MAX_XML_DEPTH or self.gathered > limits.MAX_TEI_HEADER_ELEMENTS:
            raise InputError(
                f"{self.path.name} is past the limits for XML: {limits.MAX_XML_DEPTH} elements "
                f"deep, and {limits.MAX_TEI_HEADER_ELEMENTS:,} elements in a header or a choice. "
                "Shorten that part, or save the text as plain text."
            )
        name = tag.rpartition("}")[2]
        if self.tree is None and name in _GATHERED:
            self.tree, self.gathered_at = etree.TreeBuilder(), self.depth
        if self.tree is not None:
            self.gathered += 1
            self.tree.start(name, attributes)
        else:
            if tag == _INCLUDE:
                self._include(attributes.get("href", ""))
            self.reader.start(name, attributes)

    def end(self, tag: str) -> None:
        self.pass_text_on()
        if self.tree is None:
            self.reader.end()
        else:
            self.tree.end(tag.rpartition("}")[2])
            if self.depth == self.gathered_at:
                element, self.tree, self.gathered = self.tree.close(), None, 0
                self.reader.whole(element)
        self.depth -= 1

    def pass_text_on(self) -> None:
        if self.pieces:
            (self.reader if self.tree is None else self.tree).data("".join(self.pieces))
            self.pieces.clear()

    def close(self) -> None:
        pass

    def _include(self, other: str) -> None:
        problem = f"{self.path.name} points to other files with XInclude, such as {other[:80]!r}"
        if not self.in_folder:
            raise InputError(
                f"{problem}, and nothing is fetched. Load the folder that holds those files."
            )
        if not self.includes:
            warn(f"{problem}. Only those in the folder are read, each as a document of its own.")
        self.includes = True
