"""A file's bytes, plain or compressed, as a stream. For vectors, tables and texts alike."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from helpers._base import limits
from helpers._base.errors import InputError, listed

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# zipfile raises the last two for passwords, unknown methods and damaged names.
DAMAGE = (
    *(EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile),
    *(RuntimeError, ValueError),
)
_PACKED_SUFFIXES = (".gz", ".gzip", ".bz2", ".xz", ".zst", ".zstd", ".zip")
_NO_DATA = ("readme", "licen", "meta.json", ".", "thumbs.db")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # pzstd starts with the second
# As Reddit's dumps have.
_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}


class Unpacking(io.RawIOBase):
    """Refuses what swells beyond anything real, and turns damage into advice."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name, self.file, self.unpacked = name, file, 0
        self.stream: Any = file
        with self._explaining_damage():
            self.stream = self._decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self._explaining_damage():
            size = self.stream.readinto(buffer)
        self.unpacked += size
        if self.unpacked > most_unpacked(self.file.tell()):
            raise InputError(
                f"{self.name} unpacks to more than {limits.MAX_COMPRESSION_RATIO} times its size, "
                "which is the limit. If it is the right file, unpack it yourself and load that."
            )
        return int(size)

    def close(self) -> None:
        self.stream.close()
        super().close()

    def _decompressor(self) -> Any:
        """Chosen by content: browsers unpack some downloads and leave `.gz` in the name."""
        start = self.file.read(10)
        self.file.seek(0)
        if start.startswith(b"\x1f\x8b"):
            return gzip.open(self.file)
        if start.startswith(b"BZh") and start.endswith(b"1AY&SY"):
            return bz2.open(self.file)
        if start.startswith(b"\xfd7zXZ"):
            return lzma.open(self.file)
        if _ZSTD.match(start):
            return zstd.open(self.file, options=_LONG_WINDOW)
        if start.startswith(_ZIP):
            archive = zipfile.ZipFile(self.file)
            return archive.open(_only_member(self.name, archive.namelist()))
        return self.file

    def _explaining_damage(self) -> AbstractContextManager[None]:
        problem = f"{self.name} is cut short or damaged, and cannot be unpacked"
        return explaining_damage(problem, "Download or copy it again.")


@contextmanager
def explaining_damage(problem: str, advice: str, *also: type[Exception]) -> Iterator[None]:
    """`also` is what a library raises for a damaged file, where it has no class for that."""
    damage: tuple[type[Exception], ...] = (*DAMAGE, *also)
    try:
        yield
    except InputError:
        raise
    except damage as error:
        raise InputError(f"{problem} ({error}). {advice}") from None


def most_unpacked(packed: int) -> int:
    return max(limits.ALWAYS_UNPACKED_BYTES, packed * limits.MAX_COMPRESSION_RATIO)


def _only_member(name: str, members: list[str]) -> str:
    if "[Content_Types].xml" in members or "mimetype" in members:
        raise InputError(
            f"{name} is an office document under another ending. Open it, and save a table as "
            ".xlsx and a text as .docx."
        )
    files = [
        member
        for member in members
        if not member.endswith("/") and not PurePosixPath(member).name.lower().startswith(_NO_DATA)
    ]
    if len(files) != 1:
        raise InputError(
            f"{name} is an archive of {len(files)} files ({listed(files)}). "
            "Unzip it, and load the file that you want, or the folder if they are texts."
        )
    return files[0]


@contextmanager
def open_bytes(path: Path) -> Iterator["io.BufferedReader[Unpacking]"]:
    """Open for reading, unpacked. Whatever goes wrong becomes an `InputError` that names it."""
    with open_file(path) as file, Unpacking(path.name, file) as trial:
        # A file that swells is refused here, before slower readers have worked through its start.
        enough = limits.ALWAYS_UNPACKED_BYTES // limits.MAX_COMPRESSION_RATIO
        while trial.stream is not file and file.tell() <= enough and trial.read(2**20):
            pass
    with open_file(path) as file, io.BufferedReader(Unpacking(path.name, file), 2**16) as stream:
        yield stream


def open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Check the path, and close the file in any "
            "other program."
        ) from None


def first_bytes(path: Path) -> bytes:
    """How a file begins once it is unpacked, or nothing if it cannot be."""
    try:
        with open_file(path) as file, io.BufferedReader(Unpacking(path.name, file)) as stream:
            return stream.read(4096)
    except InputError:
        return b""


def require_unpacked(path: Path) -> None:
    """For a format whose library takes a path, and so cannot be given a stream."""
    if (suffix := inner_suffix(path)) != path.suffix.lower():
        raise InputError(f"{path.name} holds a packed {suffix} file. Unpack it first.")


def inner_suffix(path: Path) -> str:
    """The ending of what a file holds, in lower case.

    >>> inner_suffix(Path("posts.CSV.gz")), inner_suffix(Path("RC_2019-01.zst"))
    ('.csv', '')
    """
    if path.suffix.lower() == ".zip":
        try:
            with zipfile.ZipFile(path) as archive:
                return PurePosixPath(_only_member(path.name, archive.namelist())).suffix.lower()
        except DAMAGE:
            return ".zip"
    return (
        path.with_suffix("") if path.suffix.lower() in _PACKED_SUFFIXES else path
    ).suffix.lower()


def require_modest_size(name: str, file: IO[bytes], most: int, advice: str) -> None:
    """For the zip archives of Excel and Word. zipfile reads no more than an archive states."""
    members = zipfile.ZipFile(file).infolist()
    most = min(most, most_unpacked(sum(member.compress_size for member in members)))
    if (size := sum(member.file_size for member in members)) > most:
        raise InputError(
            f"{name} unpacks to {size:,} bytes, and the limit is {most:,} for a file of its size. "
            + advice
        )
