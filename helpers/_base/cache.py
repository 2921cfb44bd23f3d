"""Writing to the cache so that neither a killed kernel nor a second one leaves half an entry."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from helpers._base import paths
from helpers._base.errors import InputError
from helpers._base.writing import replacing_path


def key_for(*parts: object) -> str:
    """A short file name that changes when any of the parts does."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def build_once(
    target: Path, write: Callable[[Path], object], is_sound: Callable[[Path], bool] = Path.exists
) -> Path:
    """Have `write` make the file or folder `target`, unless a sound one is there.

    `write` is given another path, which is renamed when it returns. Whoever comes second waits.
    """
    if is_sound(target):
        return target
    from filelock import FileLock  # slow to import, and not needed for a filled cache

    home = paths.cache_folder()
    try:
        (home / "locks").mkdir(parents=True, exist_ok=True)
        with FileLock(home / "locks" / key_for(target.resolve())):
            if not is_sound(target):
                # In one place, so that any later write clears what a killed one left.
                with replacing_path(target, home if target.is_relative_to(home) else None) as new:
                    write(new)
    except OSError as error:
        raise InputError(
            f"Could not write {target}: {error}. Check that the disk has room and that you may "
            "write there. COMMUNITY_AXES_CACHE moves the cache to another folder."
        ) from error
    return target
