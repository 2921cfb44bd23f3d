"""What a study keeps between its runs. Outside `keeping_in`, nothing is kept or looked up.

It is made from the user's texts, so it lies in a folder of the study's and never in the cache.
Each entry is sealed (HMAC) with a secret that stays in the user's account. An entry that is damaged
or comes from someone else is therefore never read, and its work is done again.
"""

import hashlib
import hmac
import json
import os
import re
import secrets
import shutil
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import platformdirs

from helpers._base.cache import key_for
from helpers._base.errors import InputWarning, warn
from helpers._base.writing import replacing_path

MOST_BYTES = 2 * 10**9
_ENTRY = re.compile(r"[0-9a-f]{20}-[0-9a-f]{20}")
_SEAL, _NOTES = "seal", "notes"
_Value = TypeVar("_Value")


@dataclass
class _Store:
    folder: Path
    conditions: str
    secret: bytes
    rows: dict[str, dict[int, np.ndarray]] = field(default_factory=dict)

    def entry(self, key: object) -> Path:
        return self.folder / f"{self.conditions}-{key_for(key)}"

    def seal(self, files: Path, entry: Path) -> bytes:
        digest = hmac.new(self.secret, entry.name.encode(), "sha256")
        for path in sorted(files.iterdir()):
            if path.name != _SEAL:
                with path.open("rb") as file:
                    digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
        return digest.digest()

    def holds(self, entry: Path) -> bool:
        with suppress(OSError):
            if all(path.is_file() for path in entry.iterdir()):
                os.utime(entry)  # the entries that were used longest ago go first
                return hmac.compare_digest((entry / _SEAL).read_bytes(), self.seal(entry, entry))
        return False

    def add(self, entry: Path, write: Callable[[Path], object], notes: Sequence[str] = ()) -> None:
        """A full disk costs time on the next run, and does not stop this one."""
        with suppress(OSError), replacing_path(entry) as new:
            new.mkdir()
            write(new)
            (new / _NOTES).write_text(json.dumps(notes), encoding="utf-8")
            (new / _SEAL).write_bytes(self.seal(new, entry))
        self.prune()

    def prune(self) -> None:
        """Delete what was made under other conditions, and what does not fit."""
        room = MOST_BYTES
        with suppress(OSError):
            entries = [path for path in self.folder.iterdir() if _ENTRY.fullmatch(path.name)]
            for entry in sorted(entries, key=lambda path: -path.stat().st_mtime_ns):
                size = sum(path.stat().st_size for path in entry.glob("*"))
                if entry.name.startswith(self.conditions) and size <= room:
                    room -= size
                else:
                    shutil.rmtree(entry, ignore_errors=True)


_current: ContextVar[_Store | None] = ContextVar("store", default=None)


@contextmanager
def keeping_in(folder: Path, conditions: object) -> Iterator[None]:
    """`conditions` are all that any entry may depend on beside its key: code, versions, texts."""
    store = None
    with suppress(OSError):  # a folder that cannot be written to keeps nothing
        # A folder of this name that is the user's own stays as it is.
        if not folder.exists():
            folder.mkdir()
            (folder / ".gitignore").write_text("*\n", encoding="utf-8")
        if not folder.is_symlink() and (folder / ".gitignore").is_file():
            store = _Store(folder, key_for(conditions), _secret())
            store.prune()
    token = _current.set(store)
    try:
        yield
    finally:
        _current.reset(token)


def _secret() -> bytes:
    path = platformdirs.user_state_path("community-axes") / "seal"
    if not path.is_file():
        with replacing_path(path) as new:
            new.touch(0o600)
            new.write_bytes(secrets.token_bytes(32))
    return path.read_bytes()


def is_keeping() -> bool:
    return _current.get() is not None


def kept(
    key: object,
    compute: Callable[[], _Value],
    write: Callable[[_Value, Path], object],
    read: Callable[[Path], _Value],
) -> _Value:
    """What `compute` gives, with its warnings. `write` and `read` are given a folder.

    The `repr` of `key` must hold all that the value depends on.
    """
    if (store := _current.get()) is None:
        return compute()
    if store.holds(entry := store.entry(key)):
        for note in json.loads((entry / _NOTES).read_bytes()):
            warn(note)
        return read(entry)
    with listening() as notes:
        value = compute()
    store.add(entry, lambda folder: write(value, folder), notes)
    return value


def kept_json(key: object, compute: Callable[[], Any]) -> Any:
    """`kept` for lists, dicts, text and numbers."""
    return kept(
        key,
        lambda: json.loads(json.dumps(compute())),  # the same types, whether kept or new
        lambda value, folder: (folder / "value").write_text(json.dumps(value), encoding="utf-8"),
        lambda folder: json.loads((folder / "value").read_bytes()),
    )


def kept_rows(
    key: object, ids: Sequence[int], compute: Callable[[list[int]], np.ndarray]
) -> np.ndarray:
    """A row for each id, from 0 to 2**64. `compute` is asked only for those that are not kept."""
    if (store := _current.get()) is None or not len(ids):
        return compute(list(ids))
    known = store.rows.setdefault(key_for(key), {})
    # New rows make a further entry, named after those before it, which are not written again.
    while store.holds(entry := store.entry((key, len(known), sum(known)))):
        with np.load(entry / "rows.npz") as part:
            known.update(zip(part["ids"].tolist(), part["rows"], strict=True))
    if new := [each for each in dict.fromkeys(map(int, ids)) if each not in known]:
        rows = compute(new)
        known.update(zip(new, rows, strict=True))
        numbers = np.array(new, np.uint64)
        store.add(entry, lambda folder: np.savez(folder / "rows.npz", ids=numbers, rows=rows))
    return np.array([known[each] for each in ids])


@contextmanager
def listening() -> Iterator[list[str]]:
    """Gather our warnings, which are shown as they would be otherwise."""
    heard: list[str] = []
    show = warnings.showwarning

    def note(message: Warning | str, category: type[Warning], *rest: Any, **named: Any) -> None:
        if issubclass(category, InputWarning):
            heard.append(str(message))
        show(message, category, *rest, **named)

    warnings.showwarning = note
    try:
        yield heard
    finally:
        warnings.showwarning = show
