"""Word files, as they read with every tracked change accepted."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from lxml import etree

from helpers._base import limits
from helpers._base.errors import InputError
from helpers._base.unpacking import explaining_damage, open_file, require_modest_size
from helpers._text.printed import Paragraph, one_line

_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
# "Strict Open XML" has the same elements under another name.
_STRICT_NAMESPACE = "http://purl.oclc.org/ooxml/wordprocessingml/main"
_W = f"{{{_NAMESPACE}}}"
# A text box is saved twice, the second time for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOT_TEXT = (f"{_W}del", f"{_W}moveFrom", f"{_W}rt", f"{_W}pPrChange", f"{_W}tabs", _FALLBACK)
_CHARACTERS = {
    f"{_W}{name}": character
    for name, character in {
        "tab": "\t",
        "ptab": " ",
        "br": "\n",
        "cr": "\n",
        "noBreakHyphen": "-",
    }.items()
}
_NOTES = {f"{_W}footnoteReference": "footnote", f"{_W}endnoteReference": "endnote"}
_ADVICE = "Split it, or save it as plain text in UTF-8."

_Styles = dict[str, Any]  # by their ids


def read_word(path: Path, document: str, group: str | None) -> Iterator[Paragraph]:
    """The body with its tables and line breaks. Notes and text boxes follow their paragraph."""
    body, notes, styles = _parts(path)
    chapter = None
    for paragraph in _paragraphs(body, styles):
        style = styles.get(_value(paragraph.find(f"{_W}pPr/{_W}pStyle")))
        # A style's name is English in every language's Word.
        name = "" if style is None else _value(style.find(f"{_W}name")).lower()
        text = _with_breaks(_text(paragraph))
        if not text or re.fullmatch(r"toc (\d|heading)", name):
            continue
        if name in ("heading 1", "heading 2"):
            chapter = one_line(text).rstrip(".")
        yield Paragraph(text, document, group, chapter)
        for mark in paragraph.iter(*_NOTES):
            for note in notes.pop((_NOTES[mark.tag], _value(mark, "id")), []):
                yield Paragraph(note, document, group, chapter)


def _parts(path: Path) -> tuple[Any, dict[tuple[str, str], list[str]], _Styles]:
    """The body, the paragraphs of each note, and the styles."""
    problem = f"{path.name} is damaged, locked with a password, or no Word file"
    remedy = "Open it in Word and save it again as .docx."
    with explaining_damage(problem, remedy, SyntaxError, LookupError), open_file(path) as file:
        _require_modest_text(path, file)
        package = zipfile.ZipFile(file)
        main = _related(package, "")["officeDocument"]
        related = _related(package, main)
        parts = {
            kind: _xml(package, related[f"{kind}s"]).findall(f"{_W}{kind}")
            for kind in ("style", *_NOTES.values())
            if f"{kind}s" in related
        }
        body = _xml(package, main).findall(f"{_W}body")[0]
    styles = {_value(style, "styleId"): style for style in parts.pop("style", [])}
    notes = {
        (kind, _value(note, "id")): [
            text for each in _paragraphs(note, styles) if (text := one_line(_text(each)))
        ]
        for kind, of_kind in parts.items()
        for note in of_kind
    }
    return body, notes, styles


def _related(package: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The paths of the parts that this one refers to, by their kind, such as "styles"."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        posixpath.basename(each.get("Type", "")): posixpath.normpath(
            posixpath.join(folder, each.get("Target", ""))
        ).lstrip("/")
        for each in (_xml(package, listing) if listing in package.namelist() else ())
    }


def _xml(package: zipfile.ZipFile, part: str) -> Any:
    content = package.read(part).replace(_STRICT_NAMESPACE.encode(), _NAMESPACE.encode())
    return etree.fromstring(content, etree.XMLParser(resolve_entities=False))


def _require_modest_text(path: Path, file: IO[bytes]) -> None:
    require_modest_size(path.name, file, limits.MAX_WORD_FILE_BYTES, _ADVICE)
    members = zipfile.ZipFile(file).infolist()
    size = sum(member.file_size for member in members if member.filename.endswith(".xml"))
    if size > limits.MAX_WORD_XML_BYTES:
        raise InputError(
            f"{path.name} has more than {limits.MAX_WORD_XML_BYTES // 10**6} MB of text and "
            f"formatting, which is the limit. {_ADVICE}"
        )


def _paragraphs(container: Any, styles: _Styles) -> Iterator[Any]:
    """The paragraphs as Word shows them, after all that it does not show is taken out."""
    for paragraph in filter(_runs_on, container.findall(f".//{_W}p")):
        if (following := paragraph.getnext()) is not None and following.tag == f"{_W}p":
            following[:0] = [each for each in paragraph if each.tag != f"{_W}pPr"]
    etree.strip_elements(container, *_NOT_TEXT, with_tail=False)
    for box in reversed(list(container.iter(f"{_W}txbxContent"))):
        if (around := next(box.iterancestors(f"{_W}p"), None)) is not None:
            around.addnext(box)
    for prompt in container.findall(f".//{_W}sdtPr/{_W}showingPlcHdr"):
        if _is_on(prompt):  # "Type your answer here", in a form that nobody filled in
            prompt.getparent().getparent().clear()
    hiding = {name for name in styles if _hides(name, styles)}
    if hiding or container.find(f".//{_W}vanish") is not None:
        for run in [run for run in container.iter(f"{_W}r") if _is_hidden(run, hiding)]:
            run.clear()
    return container.iter(f"{_W}p")


def _runs_on(paragraph: Any) -> bool:
    """Whether its end is a tracked deletion, or it is only the next one's large first letter."""
    if (settings := paragraph.find(f"{_W}pPr")) is None:
        return False
    deleted = any(settings.find(f"{_W}rPr/{_W}{how}") is not None for how in ("del", "moveFrom"))
    return deleted or _value(settings.find(f"{_W}framePr"), "dropCap") in ("drop", "margin")


def _hides(name: str, styles: _Styles) -> bool:
    """Whether a style hides its text, itself or through one that it is based on."""
    seen = set()
    while name in styles and name not in seen:
        if (hidden := styles[name].find(f"{_W}rPr/{_W}vanish")) is not None:
            return _is_on(hidden)
        seen.add(name)
        name = _value(styles[name].find(f"{_W}basedOn"))
    return False


def _is_hidden(run: Any, hiding: set[str]) -> bool:
    if (own := run.find(f"{_W}rPr/{_W}vanish")) is not None:
        return _is_on(own)
    around = next(run.iterancestors(f"{_W}p"), run)
    styles = run.find(f"{_W}rPr/{_W}rStyle"), around.find(f"{_W}pPr/{_W}pStyle")
    # It is a toggle property: of two styles that hide, the second shows the text again.
    return sum(_value(style) in hiding for style in styles) == 1


def _text(paragraph: Any) -> str:
    pieces = paragraph.iter(f"{_W}t", *_CHARACTERS)
    return "".join(_CHARACTERS.get(piece.tag) or piece.text or "" for piece in pieces)


def _with_breaks(text: str) -> str:
    """Cleaned. A line break or a tab may set off a speaker's label, so those stay."""
    lines = ("\t".join(map(one_line, line.split("\t"))) for line in text.split("\n"))
    return "\n".join(lines).strip()


def _is_on(setting: Any) -> bool:
    return _value(setting) not in ("0", "false", "off")


def _value(element: Any, attribute: str = "val") -> str:
    return "" if element is None else str(element.get(f"{_W}{attribute}", ""))
