"""`explore.html`, the explorer that needs no Python and no network."""

from collections.abc import Iterable
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from helpers import catalog
from helpers._apps.site.pages import render
from helpers._base.errors import MissingDownloadError

if TYPE_CHECKING:
    from helpers._apps.site.explorer_words import WordFiles

PAGE, FOLDER = "explore.html", "explore"
MODELS = {"en": "glove-common-crawl", "de": "de-core-news-lg"}
_IN_THE_MENU = {"en": "English", "de": "Deutsch"}


def write_explorer(site: Path, stop: Event | None = None) -> None:
    """The page, and in a folder beside it the words of each language whose model can be had."""
    written = []
    for language in MODELS:
        try:
            files = word_files(language)
        except MissingDownloadError as error:
            print(f"{PAGE}: skipped {_IN_THE_MENU[language]}. {error}", flush=True)
            continue
        (folder := site / FOLDER / language).mkdir(parents=True)
        for name in files.names:
            if stop and stop.is_set():  # Ctrl-C reaches only the main thread
                return
            (folder / f"{name}.js").write_text(files.script(name), encoding="ascii")
        written.append(language)
    (site / PAGE).write_text(explorer_page(written), encoding="utf-8")


def word_files(language: str) -> "WordFiles":
    # Slow to import, and of no use to the processes that run the lessons.
    from helpers._apps.site.explorer_words import WordFiles
    from helpers._vectors.loading import load_vectors

    return WordFiles(load_vectors(MODELS[language]))


def languages_at_hand() -> list[str]:
    return [language for language, model in MODELS.items() if catalog.available(model)]


def explorer_page(languages: Iterable[str], in_site: bool = True) -> str:
    """`in_site` is false where the site's other pages are not there to link to."""
    return render(PAGE, languages={code: _IN_THE_MENU[code] for code in languages}, in_site=in_site)
