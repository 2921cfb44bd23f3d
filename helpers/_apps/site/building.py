"""Running the lessons, and writing them and the manual as one folder of pages."""

import base64
import mimetypes
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import joblib
from nbformat.v4 import new_code_cell

from helpers._apps.course.execution import execute
from helpers._apps.course.lessons import IN_A_CHECKOUT, Lesson, find_lessons, lessons_folder
from helpers._apps.display.vega import NO_PICTURES
from helpers._apps.site.pages import Article, anchor, chart_script, markdown, render
from helpers._apps.site.static_explorer import PAGE, write_explorer
from helpers._base.errors import MissingDownloadError
from helpers._base.folders import replacing
from helpers._base.paths import DATA, NOTEBOOKS, ROOT

_MOST_AT_ONCE = 4  # a lesson may take 2 GB
_NOT_RUN = "This lesson was not run for this site. It shows the outputs saved in its notebook."


@dataclass
class Page:
    source: Path
    file: str
    article: Article
    notice: str = ""
    part: str = ""


def build_site(numbers: Sequence[str] = (), full: bool = False, to: Path | None = None) -> Path:
    """Run these lessons, or all, and return the first page. The others keep their saved outputs."""
    folder = lessons_folder()
    home = ROOT if folder == NOTEBOOKS and IN_A_CHECKOUT else Path.cwd()
    target = to or home / "site"
    chosen = find_lessons(numbers, folder)
    with replacing(target) as site, ThreadPoolExecutor(1) as meanwhile:
        explorer = meanwhile.submit(write_explorer, site, stop := Event())
        try:
            executed = _run_all(chosen, full)
            explorer.result()
        finally:
            stop.set()
        lessons = [
            _lesson_page(lesson, executed.get(lesson)) for lesson in find_lessons(folder=folder)
        ]
        _write(lessons, _manual_pages(ROOT if folder == NOTEBOOKS else folder), site)
    return target.resolve() / "index.html"


def _run_all(lessons: list[Lesson], full: bool) -> dict[Lesson, Any]:
    cores = max(1, min(joblib.cpu_count(), len(lessons), 1 if full else _MOST_AT_ONCE))
    print(f"Running {len(lessons)} of the lessons, {cores} at a time.", flush=True)
    parallel = joblib.Parallel(cores, batch_size=1, return_as="generator_unordered")
    executed = {}
    # The later lessons train models. Starting with them keeps every core busy to the end.
    for lesson, notebook, news in parallel(joblib.delayed(_run)(x, full) for x in lessons[::-1]):
        print(f"{lesson.path.stem}: {news}", flush=True)
        executed[lesson] = notebook
    return executed


def _run(lesson: Lesson, full: bool) -> tuple[Lesson, Any, str]:
    started = time.monotonic()
    if missing := lesson.missing_download():
        return lesson, None, f"skipped. {missing}"
    notebook = lesson.read(full)
    notebook.cells.insert(0, new_code_cell(f"%env {NO_PICTURES}=1"))
    try:
        execute(notebook, lesson.path.parent, lesson.path.name)
    except MissingDownloadError as error:  # as with --full, whose downloads are not listed
        return lesson, None, f"skipped. {error}"
    del notebook.cells[0]
    return lesson, notebook, f"done in {time.monotonic() - started:.0f} s"


def _lesson_page(lesson: Lesson, executed: Any) -> Page:
    article = Article.of_notebook(executed or lesson.read())
    notice = "" if executed else _NOT_RUN
    return Page(lesson.path, f"{lesson.path.stem}.html", article, notice, lesson.part)


def _manual_pages(root: Path) -> list[Page]:
    files = {
        path: "-".join(path.relative_to(root).with_suffix(".html").parts)
        for path in sorted(root.glob("docs/**/*.md"))
        if ".ipynb_checkpoints" not in path.parts
    }
    files[DATA / "README.md"] = "sources.html"
    return [
        Page(path, file, Article(markdown(path.read_text(encoding="utf-8"))))
        for path, file in files.items()
    ]


def _write(lessons: list[Page], manual: list[Page], site: Path) -> None:
    files = {page.source.resolve(): page.file for page in lessons + manual}
    files[ROOT / "README.md"] = "index.html"
    written = {"index.html": render("contents.html", lessons=lessons, manual=manual)}
    for series in (lessons, manual):
        for before, page, after in zip([None, *series], series, [*series[1:], None], strict=False):
            _point_links_at_pages(page, files)
            written[page.file] = render("page.html", page=page, before=before, after=after)
    for name, text in {**written, "charts.js": chart_script()}.items():
        (site / name).write_text(text, encoding="utf-8")


def _point_links_at_pages(page: Page, files: dict[Path, str]) -> None:
    """Pictures move into the page. A link to a file that the site lacks becomes plain text."""
    for element, attribute, link, _ in list(page.article.tree.iterlinks()):
        address = urlsplit(link)
        if address.scheme or address.netloc or element.tag not in ("a", "img"):
            continue
        path = (page.source.parent / unquote(address.path or page.source.name)).resolve()
        kind = mimetypes.guess_type(path)[0] or ""
        if path.name == PAGE:  # the rest of its address is the view, and no heading
            element.set(attribute, PAGE + (address.fragment and f"#{address.fragment}"))
        elif path in files:
            section = anchor(unquote(address.fragment))
            element.set(attribute, quote(files[path]) + (section and f"#{section}"))
        elif element.tag == "img" and kind.startswith("image/") and path.is_file():
            element.set("src", f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}")
        else:
            element.drop_tag()
