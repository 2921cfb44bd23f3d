"""The one way to open a user's text file, plain or compressed."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from helpers._base import limits
from helpers._base.errors import InputError
from helpers._base.unpacking import open_bytes

# How other files begin. No encoding would make text of them.
_NOT_TEXT = {
    rb"%PDF-\d": "is a PDF. As a corpus it is read unpacked, and with the ending .pdf.",
    rb"PAR1\x15": "is a packed Parquet file. Unpack it first.",
    rb"\{\\rtf1": "is Rich Text. Save it as .docx, or as plain text in UTF-8.",
    rb"\xd0\xcf\x11\xe0": "is an old or locked Word or Excel file. Save it as .docx or .xlsx.",
    rb"(?s).{257}ustar[\0 ][0 ]|\x1f\x8b|PK\x03\x04|7z\xbc\xaf|Rar!\x1a": (
        "is an archive that we do not unpack. Unpack it, and load what it holds."
    ),
    rb"\x80[\x02-\x05]|ARROW1\0|SQLite format 3\0": (
        "is in the own format of Python or a database. Open it there, and save it as .csv."
    ),
    rb"(RD[XA]\d\n)?X\n\0|\$FL[23]@|<stata_dta>": (
        "is a file of R, Stata or SPSS. Give it its own ending: .rds, .rda, .dta or .sav."
    ),
}


class EncodingError(InputError):
    """A file is not text in the encoding that was asked for."""


@contextmanager
def open_text(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Open for reading, without a BOM and with every line end as `\\n`.

    Whatever goes wrong while the file is read becomes an `InputError` that names it.
    """
    try:
        with open_bytes(path) as stream:
            start = stream.peek(512)
            for signature, advice in _NOT_TEXT.items():
                if re.match(signature, start):
                    raise InputError(f"{path.name} {advice}")
            with io.TextIOWrapper(stream, _codec(encoding)) as text:
                yield text
    except UnicodeError:
        raise EncodingError(
            f"{path.name} is not {encoding} text. Open it, and save it again as UTF-8: Excel "
            'calls that "CSV UTF-8". Or add its encoding where the file is loaded, in the call or '
            'the study file: encoding="cp1252" suits most files from Windows, and '
            'encoding="utf-16" what Excel calls Unicode text.'
        ) from None


def table_lines(stream: TextIO, path: Path) -> Iterator[str]:
    longest = limits.MAX_TABLE_LINE_CHARACTERS
    while line := stream.readline(longest + 1):
        if len(line) > longest:
            raise InputError(
                f"{path.name} has a line of more than {longest:,} characters, which no table has. "
                "If it is plain text, give it the ending .txt."
            )
        yield line


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, TypeError):
        raise InputError(
            f'There is no encoding {encoding!r}. Try "utf-8", "cp1252" or "utf-16".'
        ) from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
