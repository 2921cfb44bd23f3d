"""The lessons: finding them, telling what they lack, and copying them out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers._base.errors import MissingDownloadError, unknown_name
from helpers._base.paths import DATA, NOTEBOOKS, ROOT
from helpers.catalog import downloads

_LESSON_FILES = "[0-9][0-9]_*.ipynb"
_LAST_OF_THE_CORE = "09"
IN_A_CHECKOUT = (ROOT / "run.py").is_file()


@dataclass(frozen=True)
class Lesson:
    """A numbered notebook, such as `02_community_society_axis.ipynb`."""

    path: Path

    @property
    def number(self) -> str:
        return self.path.stem[:2]

    @property
    def part(self) -> str:
        """The heading that it stands under in the site's contents."""
        return "The core course" if self.number <= _LAST_OF_THE_CORE else "For your own research"

    def read(self, full: bool = False) -> Any:
        """The notebook. `full` sets `FULL = True` after its parameters, if it has that one."""
        import nbformat  # slow to import, and not needed by `init`

        notebook = nbformat.read(self.path, as_version=4)
        for place, cell in enumerate(notebook.cells):
            if full and "parameters" in cell.metadata.get("tags", []) and "FULL" in cell.source:
                notebook.cells.insert(place + 1, nbformat.v4.new_code_cell("FULL = True"))
                break
        return notebook

    def missing_download(self) -> str | None:
        """Get what the lesson needs, or say which file is missing, its URL and where to put it."""
        try:
            for name in self.read().metadata.get("community_axes", {}).get("needs", []):
                downloads.fetch(name)
        except MissingDownloadError as error:
            return str(error)
        return None


def find_lessons(numbers: Sequence[str] = (), folder: Path = NOTEBOOKS) -> list[Lesson]:
    """The lessons with these numbers, or all, in order. A file's name will do for its number."""
    found = [Lesson(path) for path in sorted(folder.glob(_LESSON_FILES))]
    known = dict.fromkeys(lesson.number for lesson in found)
    wanted = [Path(number).stem.split("_")[0].zfill(2) for number in numbers]
    if unknown := [number for number in wanted if number not in known]:
        raise unknown_name("lesson", unknown[0], known)
    return [lesson for lesson in found if lesson.number in wanted or not wanted]


def lessons_folder() -> Path:
    """The current folder if it holds lessons, as after `init`, or else the project's own."""
    return Path.cwd() if any(Path.cwd().glob(_LESSON_FILES)) else NOTEBOOKS


def copy_lessons(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy the lessons, the studies and the manual. Returns the files written and those kept."""
    written, kept = [], []
    for name, content in _course_files():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(content)
            written.append(target)
        except FileExistsError:
            kept.append(target)
    return written, kept


def _course_files() -> Iterator[tuple[Path, bytes]]:
    """The lessons go to the top of the folder, so their links to and from the manual change."""
    for lesson in find_lessons():
        content = lesson.path.read_bytes()
        yield Path(lesson.path.name), re.sub(rb"]\(\.\./docs/", b"](docs/", content)
    for source in (DATA / "studies", ROOT / "docs"):
        for path in sorted(source.rglob("[!.]*.*")):
            yield (
                path.relative_to(source.parent),
                path.read_bytes().replace(b"../notebooks/", b"../"),
            )
