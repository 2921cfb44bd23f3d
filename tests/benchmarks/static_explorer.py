"""The words that site/explore.html has, what a link loads, and how long a key takes.

Run `python run.py build` first. A key's time is the page's CPU time, drawing included.
Another site's folder may be given.
"""

import shutil
import sys
from pathlib import Path
from statistics import median

from measuring import print_table
from playwright.sync_api import sync_playwright

import helpers
from helpers._apps.site.static_explorer import MODELS
from helpers._base.paths import ROOT

TYPED = {
    "en": ("affluence", "\nsplendid / shabby\ngold / tin", ", yacht, vilagge, tennis, slum"),
    "de": ("affluence", "\nDorf / Stadt\nSitte / Vertrag", ", Familie, Geldd, Kunst"),
}
DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def key_times(page, field, text):
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        page.evaluate(DRAWN)
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(it["value"] for it in metrics if it["name"] == "TaskDuration") * 1000

    page.locator(field).press("Control+End")
    for key in text:
        before = busy()
        page.keyboard.type(key)
        yield busy() - before


def settled(page):
    page.wait_for_function("document.body.ariaBusy === 'false'")


def key_figures(page, address, language, axis):
    _, pairs, words = TYPED[language]
    page.goto("about:blank")
    page.goto(f"{address}#language={language}&axis={axis}")
    settled(page)
    count = page.evaluate("view.pairs.length")
    page.locator("#pairs").press("Control+End")
    page.keyboard.type(" ")  # the words of the poles load once
    settled(page)
    times = [*key_times(page, "#pairs", pairs), *key_times(page, "#words", words)]
    return [language, str(count), f"{median(times):.0f} ms", f"{max(times):.0f} ms"]


def glossary(language):
    text = Path(__file__).with_name(f"glossary-{language}.txt").read_text(encoding="utf-8")
    return text.partition("\n")[2].split()


def glossary_figures(page, address, language):
    words = glossary(language)
    known, scored = helpers.load_vectors(MODELS[language]).known(words), 0
    for part in (known[:150], known[150:]):
        page.goto("about:blank")
        page.goto(f"{address}#language={language}&words={','.join(part)}")
        settled(page)
        scored += page.locator("#lines .dot").count()
    return [language, str(len(words)), str(len(known)), str(scored)]


def link_figures(page, address, site, language):
    """The largest named axis, with ten words of the glossary."""
    paths = []
    page.goto("about:blank")
    page.on(
        "request", note := lambda request: paths.append(request.url.removeprefix(site.as_uri()))
    )
    words = ",".join(glossary(language)[::20][:10])
    page.goto(f"{address}#language={language}&axis=affluence&words={words}")
    settled(page)
    page.remove_listener("request", note)
    # Spellings load after the chart is drawn.
    files = [site / path[1:].partition("#")[0] for path in paths if "spellings" not in path]
    whole = (site / "explore" / language).iterdir()
    return [f"{sum(it.stat().st_size for it in some) / 1e6:.2f} MB" for some in (files, whole)]


if __name__ == "__main__":
    site = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "site"
    address = (site / "explore.html").as_uri()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        rows = [
            glossary_figures(page, address, language) + link_figures(page, address, site, language)
            for language in MODELS
        ]
        print_table(["Language", "Glossary", "In the model", "On the page", "A link", "All"], rows)
        rows = [
            key_figures(page, address, language, axis)
            for language, (longest, *_) in TYPED.items()
            for axis in ("community-society", longest)
        ]
        print_table(["Language", "Pairs", "Median key", "Slowest key"], rows)
