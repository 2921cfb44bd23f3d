"""The files that a study reads: where they lie, their checksums, and their place in a report."""

import hashlib
import json
import shutil
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers import catalog
from helpers._base.errors import InputError, InputWarning
from helpers._base.folders import files_in
from helpers._base.paths import DATA
from helpers._text.formats import folders
from helpers._vectors.formats.saved_models import SUFFIX
from helpers.encoders.sources import available, folder_of, source_of

FOLDER = "inputs"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"


def read_manifest(report: Path) -> dict[str, Any]:
    """A report's manifest; empty if the folder has none that can be read."""
    try:
        manifest = json.loads((report / "manifest.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) and "outputs" in manifest else {}


@dataclass
class Inputs:
    """Finds a study's files, and remembers which were asked for."""

    study_file: Path
    manifest: dict[str, Any]  # of the report that the study file lies in, if it does
    own: dict[str, Path] = field(default_factory=dict)  # by the path that the study gives
    sources: dict[tuple[str, str | Path], None] = field(default_factory=dict)
    encoders: dict[str, str] = field(default_factory=dict)  # names on the hub, by their user
    # For a folder of texts, each way in which it is read: for its tables or not, and its metadata.
    readings: dict[Path, set[tuple[bool, Path | None]]] = field(default_factory=dict)
    _checksums: dict[str | Path, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, study_file: Path) -> "Inputs":
        manifest = read_manifest(study_file.parent)
        return cls(study_file, manifest if study_file.name in manifest.get("outputs", ()) else {})

    def find(self, given: str, user: str) -> Path:
        """The user's own file or folder, which may not exist. `user` says what it is for."""
        needed = self.manifest.get("files", {})
        if given in needed and not self._path(given).exists():
            absent = [needed[each]["place"] for each in needed if not self._path(each).exists()]
            raise InputError(
                f"This report does not hold the author's own {', '.join(absent)}. Ask the author, "
                f"and put each there, in {self.study_file.parent}."
            )
        self.own[given] = self._path(given).resolve()
        self.note(user, self.own[given])
        return self.own[given]

    def is_own(self, given: str) -> bool:
        """Whether a name that has no suffix is a folder of the user's."""
        return given in self.manifest.get("files", {}) or self._path(given).is_dir()

    def encoder(self, given: str, user: str) -> str | Path:
        if self.is_own(given):
            return self.find(given, user)
        self.encoders[user] = given
        return given

    def _path(self, given: str) -> Path:
        folder, entry = self.study_file.parent, self.manifest.get("files", {}).get(given)
        if entry and (folder / entry["place"]).exists():
            return folder / entry["place"]
        return folder / Path(given).expanduser()

    def note(self, user: str, source: str | Path) -> None:
        """Have the manifest hold the checksums of this file, folder or name in the catalog."""
        self.sources[user, source] = None

    def checksums(self) -> dict[str, str]:
        return {self.study_file.name: checksum(self.study_file)} | {
            f"{user}: {name}": value
            for user, source in self.sources
            for name, value in self._checksums_of(source).items()
        }

    def state(self, wanted: Callable[[str], bool]) -> list[object]:
        """What changes with the files and the encoders of the `wanted` users."""
        files = {it for user, it in self.sources if wanted(user) and isinstance(it, Path)}
        state: list[object] = [(path, self._checksums_of(path)) for path in sorted(files)]
        # An encoder's folder is named after its revision.
        names = sorted({name for user, name in self.encoders.items() if wanted(user)})
        return state + [folder_of(source_of(name)).name for name in filter(available, names)]

    def places(self) -> dict[str, str]:
        """Where each file belongs in a report. It keeps its name, which a corpus takes over."""
        by_path: dict[Path, str] = {}
        for number, path in enumerate(dict.fromkeys(self.own.values()), 1):
            taken = any(path.name.casefold() == other.name.casefold() for other in by_path)
            by_path[path] = f"{FOLDER}/{f'{number}/' * taken}{path.name}"
        return {given: by_path[path] for given, path in self.own.items()}

    def copy_to(self, report: Path) -> None:
        for given, place in self.places().items():
            for name, path in self._files_of(self.own[given]).items():
                copy = (report / place).parent / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)

    def _checksums_of(self, source: str | Path) -> dict[str, str]:
        if isinstance(source, str):
            listed = {file.path: file.checksum for file in catalog.entry(source).files}
            return listed or self._checksums_of(DATA / "models" / f"{source}{SUFFIX}")
        if source not in self._checksums:
            self._checksums[source] = {n: checksum(it) for n, it in self._files_of(source).items()}
        return self._checksums[source]

    def _files_of(self, source: Path) -> dict[str, Path]:
        """Of a folder of texts, only what is read: the rest may be the author's own affair."""
        if source.is_file():
            return {source.name: source}
        paths = {source / name for name in files_in(source) if "/." not in f"/{name}"}
        if readings := self.readings.get(source):
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                paths = {path for it in readings for path in folders.files_in(source, *it)}
        return {path.relative_to(source.parent).as_posix(): path for path in sorted(paths)}
