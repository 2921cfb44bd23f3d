"""The named models, corpora and tables of data/catalog.toml, and where their files may lie."""

import functools
import importlib.util
import os
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers._base import paths
from helpers._base.errors import unknown_name

__all__ = ["available"]


@dataclass(frozen=True)
class File:
    path: str  # within the cache's downloads, and within a mirror
    size: int  # bytes; 0 where the publisher does not say
    checksum: str  # "algorithm:digest"; "" where only the archive that holds it has one
    url: str = ""


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str  # "model", "corpus" or "table"
    language: str
    description: str
    licence: str
    files: tuple[File, ...] = ()  # none for a model that ships with the project
    large: bool = False  # fetched only when asked for by name
    package: str | None = None  # the Python package that holds the files
    archive: File | None = None  # the download that holds them, if that is not installed

    @property
    def only_installed(self) -> bool:
        """Whether its package is one of our dependencies, and is never downloaded."""
        return self.package is not None and self.archive is None


@functools.cache
def entries() -> dict[str, Entry]:
    text = (paths.DATA / "catalog.toml").read_text(encoding="utf-8")
    return {name: _entry_from(name, **fields) for name, fields in tomllib.loads(text).items()}


def names(kind: str | None = None) -> list[str]:
    """The catalog's names, or those of one kind.

    >>> names("table")
    ['kozlowski-survey', 'warriner-norms', 'concreteness-norms']
    """
    return [name for name, found in entries().items() if kind in (None, found.kind)]


def entry(name: str, kind: str | None = None) -> Entry:
    """The entry of this name, or an error that lists the names."""
    if name not in names(kind):
        raise unknown_name(kind or "catalog entry", name, names(kind))
    return entries()[name]


def available(name: str) -> bool:
    """Whether this entry can be had without a request. Checksums are left to `downloads.fetch`."""
    found = entry(name)
    if found.archive and local_copies(found, found.archive):
        return True
    return all(local_copies(found, file) for file in found.files)


def downloads_folder() -> Path:
    return paths.cache_folder() / "downloads"


def mirror_folder() -> Path | None:
    chosen = os.environ.get("COMMUNITY_AXES_MIRROR")
    return Path(chosen).expanduser() if chosen else None


def local_copies(owner: Entry, file: File) -> list[Path]:
    """The files on this computer that claim to be this one: cached, installed, mirrored."""
    mirror = mirror_folder()
    places: list[Path | None] = [downloads_folder() / file.path]
    if file.checksum:  # or else only what we took out of the checked archive is known to be right
        places += [installed_place(owner, file), mirror / file.path if mirror else None]
    # pathlib's is_file raises where a mirror's folder may not be entered.
    return [place for place in places if place and os.path.isfile(place)]  # noqa: PTH113


def installed_place(owner: Entry, file: File) -> Path | None:
    """Where the installed package keeps this file. Importing it might import spaCy."""
    spec = importlib.util.find_spec(owner.package) if owner.package else None
    if spec is None or spec.origin is None:
        return None
    return Path(spec.origin).parent / file.path.removeprefix("spacy/")


def _entry_from(name: str, url: str = "", **fields: Any) -> Entry:
    def file(path: str, size: int, checksum: str, address: str = "") -> File:
        return File(path, size, checksum, address and url + address)

    fields["files"] = tuple(file(*row) for row in fields.get("files", ()))
    if "archive" in fields:
        fields["archive"] = file(*fields["archive"])
    return Entry(name, **fields)
