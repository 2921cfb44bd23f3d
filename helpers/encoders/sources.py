"""From an encoder's name or folder to its files on this computer."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from helpers._base.errors import InputError, MissingDownloadError, unknown_name
from helpers._base.writing import replacing_path
from helpers.catalog import mirror_folder
from helpers.catalog.downloads import offline

# No pickle and no Python: neither is ever downloaded.
_FILES = [
    *("config.json", "model.safetensors*", "model-*.safetensors", "1_Pooling/config.json"),
    *("tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt", "*piece*.model"),
]
# How a sentence encoder makes one vector. For those that we know, the pooling says all.
_MODULES = [
    *("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json"),
    *("*_Pooling/config.json", "*_Dense/config.json", "*_Dense/model.safetensors"),
]


@dataclass(frozen=True)
class Source:
    """A model on the Hugging Face hub, or with no revision, a folder."""

    name: str
    place: str
    revision: str | None = None
    language: str | None = None  # None where it has many, or we do not know
    layer: int | None = None  # for uses; None for two thirds of the way up
    most_tokens: int | None = None  # of a text at once, as its sentence_bert_config.json says


def _known(row: tuple[Any, ...]) -> tuple[str, Source]:
    place, *facts = row
    name = place.partition("/")[2]
    return name, Source(name, place, *facts)


_ST = "sentence-transformers"
KNOWN = dict(
    _known(row)
    for row in [
        ("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594", "en", 8),
        ("deepset/gbert-base", "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a", "de", 8),
        ("FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", None, 8),
        (f"{_ST}/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130", "en", 8, 384),
        (f"{_ST}/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "en", 4, 256),
        (
            f"{_ST}/paraphrase-multilingual-MiniLM-L12-v2",
            *("e8f8c211226b894fcb81acc59f3b34ba3efd5f42", None, 8, 128),
        ),
    ]
)
DEFAULTS = ["bert-base-uncased", "all-mpnet-base-v2", "paraphrase-multilingual-MiniLM-L12-v2"]


def source_of(encoder: object) -> Source:
    """A known name, a folder, or "owner/name" on the hub, with "@revision" to pin it.

    >>> source_of("google-bert/bert-base-uncased") == KNOWN["bert-base-uncased"]
    True
    """
    if not isinstance(encoder, str | os.PathLike):
        raise InputError(
            f'Name an encoder, such as "bert-base-uncased", or give its folder, not {encoder!r}.'
        )
    typed = os.fspath(encoder)
    for source in KNOWN.values():
        if isinstance(encoder, str) and typed in (source.name, source.place):
            return source
    if typed and os.path.isdir(folder := os.path.expanduser(typed)):  # noqa: PTH111, PTH112
        return Source(Path(folder).resolve().name, str(Path(folder).resolve()))
    on_hub = re.fullmatch(r"(\w[\w.-]*/(\w[\w.-]*))(?:@([\w.-]+))?", typed)
    if on_hub and isinstance(encoder, str) and not Path(typed).parent.is_dir():
        return Source(on_hub[2], on_hub[1], on_hub[3] or "main")
    if not isinstance(encoder, str) or re.search(r"[/\\]", typed):
        raise InputError(f"There is no folder {Path(typed).absolute()}. Check its name.")
    choices = unknown_name("encoder", typed, KNOWN)
    raise InputError(f'{choices} Or give a folder, or "owner/name" from the Hugging Face hub.')


def installed() -> bool:
    """Whether the optional extra is installed."""
    return all(find_spec(package) for package in ("torch", "transformers"))


def available(encoder: str | os.PathLike[str]) -> bool:
    """Whether this encoder can run without a download."""
    source = source_of(encoder)
    return installed() and (source.revision is None or _downloaded(source) is not None)


def is_named(name: str) -> bool:
    """Whether `fetch` is asked for encoders, and not for an entry of the catalog."""
    return name == "encoders" or name in KNOWN or "/" in name


def fetch(names: str | Iterable[str] = (), to: str | os.PathLike[str] | None = None) -> None:
    """Download these encoders, or those of the lessons, into Hugging Face's cache.

    `to` is a folder that also gets them, to serve as a mirror.
    """
    asked = ([names] if isinstance(names, str) else list(names)) or ["encoders"]
    for name in (one for each in asked for one in (DEFAULTS if each == "encoders" else [each])):
        source = source_of(name)
        folder = folder_of(source)
        if to is not None and source.revision is not None:
            with replacing_path(_in_mirror(Path(to).expanduser(), source) / folder.name) as new:
                shutil.copytree(folder, new)
        print(f"{name}: ready")


def _in_mirror(mirror: Path, source: Source) -> Path:
    """Holds a folder for each revision."""
    return mirror / "encoders" / source.place.replace("/", "--")


def folder_of(source: Source) -> Path:
    """The folder with the encoder's files. They are downloaded if need be."""
    if not installed():
        raise MissingDownloadError(
            f"{source.name} must run for this, and needs torch and transformers, which are "
            "optional. Install them with `python run.py --encoders` (or "
            '`pip install ".[encoders]"`), and restart the kernel.'
        )
    folder = Path(source.place) if source.revision is None else _downloaded(source)
    folder = folder or _download(source)
    if not _has_model(folder):
        raise InputError(
            f"{source.place} does not hold config.json and model.safetensors. Weights in other "
            "formats can run code, and are not opened. Choose a model that has safetensors."
        )
    return folder


def _has_model(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(folder.glob("model*.safetensors"))


def _snapshot(source: Source, local: bool) -> Path:
    from huggingface_hub import snapshot_download

    files = _FILES if source in KNOWN.values() else _FILES + _MODULES
    return Path(
        snapshot_download(
            source.place, revision=source.revision, allow_patterns=files, local_files_only=local
        )
    )


def _downloaded(source: Source) -> Path | None:
    """In Hugging Face's cache, or else in the mirror."""
    folders = []
    with suppress(OSError, ValueError):
        folders.append(_snapshot(source, local=True))
    if mirror := mirror_folder():
        revision = "*" if source.revision == "main" else f"{source.revision}*"
        folders += sorted(_in_mirror(mirror, source).glob(revision))
    for folder in filter(_has_model, folders):
        # A download that left out the modules would be pooled wrongly.
        whole = (folder / "modules.json").is_file() or not (folder / "1_Pooling").is_dir()
        if whole or source in KNOWN.values():
            return folder
    return None


@contextmanager
def _trusting_the_system() -> Iterator[None]:
    """A school's own certificates are in the system's store, which httpx does not read."""
    import truststore
    from huggingface_hub import close_session

    close_session()  # the next client is made with the new context
    truststore.inject_into_ssl()
    try:
        yield
    finally:
        close_session()
        truststore.extract_from_ssl()


def _download(source: Source) -> Path:
    name = source.name if source in KNOWN.values() else source.place
    advice = f"Run `python run.py fetch {name}` when you are online, or give a folder that has it."
    if offline():
        raise MissingDownloadError(
            f"The encoder {name} is not on this computer, and downloads are off "
            f"(COMMUNITY_AXES_OFFLINE is set). {advice}"
        )
    import httpx

    print(f"Downloading {name} from Hugging Face. This happens once.")
    try:
        with _trusting_the_system():
            return _snapshot(source, local=False)
    except (OSError, ValueError, httpx.HTTPError) as error:
        raise MissingDownloadError(
            f"The encoder {name} could not be downloaded from Hugging Face "
            f"({type(error).__name__}). Check its name and your connection. {advice}"
        ) from error
