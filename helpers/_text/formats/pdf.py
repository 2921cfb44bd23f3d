"""PDF with a text layer, a page at a time."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median, mode
from typing import Any

from helpers._base import limits
from helpers._base.errors import InputError, listed, warn
from helpers._base.unpacking import open_file
from helpers._languages.guessing import has_function_words
from helpers._text.formats.pdf_layout import (
    Line,
    paragraphs_of,
    without_line_numbers,
    without_running_heads,
)
from helpers._text.printed import Paragraph

# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_NO_LETTER = re.compile(r"[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LETTER_LOST = re.compile(rf"[^\W\d_]{_NO_LETTER.pattern}[^\W\d_]")
# TeX's oldest fonts print an accent, and then its letter.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303"}
_ACCENTED = re.compile(r"(¨|(?<=\w)`|´(?!s\b|t\b)|ˆ|˜)([aeiıounAEIOU])")
_SCANNED_SHARE = 0.8
_WORDS_TO_JUDGE = 60
_OCR = "Have its text recognised first, as with OCRmyPDF or Acrobat, and load the result."


def read_pdf(path: Path, document: str, group: str | None) -> Iterator[Paragraph]:
    import pypdfium2

    try:
        with open_file(path) as file, closing(pypdfium2.PdfDocument(file)) as pdf:
            for text, pages in paragraphs_of(_text_pages(path, pdf)):
                yield Paragraph(text, document, group, pages=pages)
    except pypdfium2.PdfiumError as error:
        raise InputError(
            f"{path.name} is damaged, locked with a password, or no PDF ({error}). "
            "Download it again, or open it and save a copy without a password."
        ) from None


def _text_pages(path: Path, pdf: Any) -> Iterator[list[Line]]:
    if len(pdf) > limits.MAX_PDF_PAGES:
        raise InputError(
            f"{path.name} has {len(pdf):,} pages, and the limit is {limits.MAX_PDF_PAGES:,}. "
            "Split it into a folder of files."
        )
    pictures, damaged, read, before = [], [], 0, ""
    garbled: dict[int, bool] = {}  # for each page that has words enough to judge
    pages = (without_line_numbers(_lines(path, pdf, at)) for at in range(len(pdf)))
    for at, lines in enumerate(without_running_heads(pages)):
        text = "".join(line.text for line in lines)
        # A library may stamp a line or two on each page of a scan.
        words = re.sub(r"\d", "", text)
        stamp, before = len(lines) < 2 or words == before, words
        if 3 * len(_NO_LETTER.findall(text)) > len(text) or (stamp and _is_scan(pdf, at)):
            pictures.append(at + 1)
            continue
        if _LETTER_LOST.search(text):
            damaged.append(at + 1)
        if len(found := " ".join(line.text for line in lines).lower().split()) >= _WORDS_TO_JUDGE:
            garbled[at + 1] = not has_function_words(found)
        read += bool(lines)
        yield [line._replace(text=_letters(line.text)) for line in lines]
    if not read or len(pictures) > _SCANNED_SHARE * (read + len(pictures)):
        raise InputError(f"{path.name} is a scan, or has no text that can be copied. {_OCR}")
    if pictures:
        warn(f"{path.name}: pages {listed(pictures)} are pictures, and were not read. {_OCR}")
    # A single page without function words is more likely a table or an index.
    if 2 * sum(garbled.values()) > len(garbled):
        warn(
            f"{path.name}: pages {listed([at for at in garbled if garbled[at]])} read as no known "
            f"language. Look at a passage. If it is nonsense, a font names the wrong letters. "
            f"{_OCR}"
        )
    if damaged:
        warn(f"{path.name}: a font on pages {listed(damaged)} does not name some letters. {_OCR}")


def _is_scan(pdf: Any, at: int) -> bool:
    """Whether pictures fill most of the page."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    with closing(pdf[at]) as page:
        boxes = [picture.get_bounds() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
        return bool(area > math.prod(page.get_size()) / 2)


def _letters(text: str) -> str:
    text = _ACCENTED.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", _NO_LETTER.sub("\ufffd", text))


def _lines(path: Path, pdf: Any, at: int) -> list[Line]:
    with closing(pdf[at]) as page, closing(_upright_text(page)) as layer:
        if layer.count_chars() > limits.MAX_PDF_PAGE_CHARACTERS:
            raise InputError(
                f"{path.name}, page {at + 1:,} has more than {limits.MAX_PDF_PAGE_CHARACTERS:,} "
                "characters, which is the limit. Save the text as plain text."
            )
        label = pdf.get_page_label(at).strip() or str(at + 1)
        text = layer.get_text_range(errors="replace")
        # PDFium counts in UTF-16, where an emoji takes two places.
        text = re.sub("[\U00010000-\U0010ffff]", "\\g<0>\uffff", text)
        return [_line(layer.raw, found, label) for found in _LINE.finditer(text)]


def _upright_text(page: Any) -> Any:
    """PDFium puts lines in the order in which they are shown, so a page on its side is turned."""
    from pypdfium2 import raw

    layer, turn = page.get_textpage(), raw.FS_MATRIX(a=1)
    angles = []
    for eighth in range(8):
        raw.FPDFText_GetMatrix(layer, layer.count_chars() * eighth // 8, turn)
        angles.append(round(math.degrees(math.atan2(turn.b, turn.a)) / 90) % 4 * 90)
    if mode(angles) == page.get_rotation():
        return layer
    layer.close()
    page.set_rotation(mode(angles))
    return page.get_textpage()


def _line(layer: Any, found: re.Match[str], page: str) -> Line:
    text = found[0].rstrip()
    # The spaces that PDFium adds have no position or size, so three letters are measured.
    starts = (text[:end].rstrip(" \uffff") for end in (1, len(text) // 2 + 1, len(text)))
    first, middle, last = (_place(layer, found.start() + len(start) - 1) for start in starts)
    # A line may start or end with a note's raised number.
    _, height, size = map(median, zip(first, middle, last, strict=True))
    text = re.sub("[\ufffe\x02]", "-", text.replace("\uffff", ""))
    return Line(text, min(first[0], last[0]), max(first[0], last[0]), height, round(size, 1), page)


def _place(layer: Any, offset: int) -> tuple[float, float, float]:
    """How far along and how high a letter stands, however the page is turned, and its size."""
    from pypdfium2 import raw

    index = raw.FPDFText_GetCharIndexFromTextIndex(layer, offset)
    x, y, turn = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(a=1, d=1)
    raw.FPDFText_GetCharOrigin(layer, index, x, y)
    raw.FPDFText_GetMatrix(layer, index, turn)
    scale = math.hypot(turn.a, turn.b) or 1
    along, up = x.value * turn.a + y.value * turn.b, y.value * turn.a - x.value * turn.b
    size = abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(turn.c, turn.d)
    return along / scale, up / scale, size or 1
