"""A Jupyter server extension that serves `explore.html`, so the lessons' links need no build.

JupyterLab opens a relative link as a document, with its scripts off. It leaves a link that starts
with a slash to the browser, so the lessons link to `/explorer/explore.html`.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_path_join
from tornado import ioloop, web

# One thread, so that a model is opened once, and notebooks are not kept waiting for it.
_WORKER = ThreadPoolExecutor(1)


@cache
def _word_files(language: str) -> Any:
    from helpers._apps.site.static_explorer import word_files

    return word_files(language)


def _content(language: str | None, name: str | None) -> str:
    from helpers._apps.site.static_explorer import explorer_page, languages_at_hand

    if language is None:
        return explorer_page(languages_at_hand(), in_site=False)
    if language not in languages_at_hand() or name not in _word_files(language).names:
        raise web.HTTPError(404)
    return _word_files(language).script(name)


class _Handler(JupyterHandler):
    @web.authenticated
    async def get(self, language: str | None = None, name: str | None = None) -> None:
        content = await ioloop.IOLoop.current().run_in_executor(_WORKER, _content, language, name)
        self.set_header("Content-Type", f"text/{'javascript' if name else 'html'}; charset=utf-8")
        await self.finish(content)


def _load_jupyter_server_extension(server: Any) -> None:
    paths = (r"explore\.html", r"explore/(\w+)/([^/]+)\.js")
    routes = [(url_path_join(server.base_url, "explorer", path), _Handler) for path in paths]
    server.web_app.add_handlers(".*$", routes)
