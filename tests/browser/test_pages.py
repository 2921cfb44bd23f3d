"""The site and a report, opened from disk: on a desk, on a phone, on paper and in the dark."""

import io
import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers._apps.course.lessons import find_lessons
from helpers._apps.report import write_report

DOTS = "figure.chart .role-mark [aria-roledescription=circle]"
MARKS = f"{DOTS}, figure.chart .role-mark [aria-roledescription=bar]"
TOOLTIP = "#vg-tooltip-element.visible"
LESSONS = [f"{lesson.path.stem}.html" for lesson in find_lessons()]
OFF_THE_SCREEN = """() => [...document.querySelectorAll("figure, .output, table, pre, body")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1 && it.clientWidth)
    .map((it) => it.innerText.slice(0, 80))"""
SMALLEST_TYPE = """(charts) => charts.map((chart) => [
    chart.closest("figure").querySelector("strong").textContent,
    Math.min(...[...chart.querySelectorAll("text")]
        .map((it) => parseFloat(it.getAttribute("font-size"))))
        * chart.clientWidth / chart.getAttribute("width")])"""


def open_drawn(page, path):
    page.goto(path.as_uri())
    expect(page.locator("figure.chart:not([data-drawn])")).to_have_count(0)


def scrolled_to(mark):
    """Scrolling hides a tooltip, and its event comes a frame late."""
    mark.scroll_into_view_if_needed()
    mark.page.evaluate(
        "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"
    )
    return mark


def expect_a_tooltip(page):
    scrolled_to(page.locator(MARKS).first).hover()
    expect(page.locator(TOOLTIP)).to_contain_text(re.compile("score|similarity"))


def test_a_reader_goes_from_the_contents_to_a_tooltip_and_on(page, site):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="02 · ").click()
    expect(page.locator("figure.chart[data-drawn=wide]").first).to_be_visible()
    expect_a_tooltip(page)
    code = page.locator("details.code pre").first
    expect(code).to_be_hidden()
    page.get_by_label("Show all code").check()
    expect(code).to_be_visible()
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("03 · ")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_whole_and_legible_on_a_phone(phone, site, name):
    open_drawn(phone, site / name)
    phone.get_by_label("Show all code").check()
    assert phone.evaluate(OFF_THE_SCREEN) == []
    charts = phone.locator('.vega-embed[aria-label]:not([aria-label^="Vega"]) svg.marks')
    assert charts.count() == phone.locator("figure.chart").count()
    assert [title for title, size in charts.evaluate_all(SMALLEST_TYPE) if size < 10] == []
    stills = phone.locator("figure:not(.chart) img")
    assert all(
        share > 0.9 for share in stills.evaluate_all("a => a.map(i => i.width / i.naturalWidth)")
    )


def test_the_manual_fits_a_phone(phone, site):
    for path in site.glob("*.html"):
        if path.name not in (*LESSONS, "explore.html"):
            phone.goto(path.as_uri())
            assert phone.evaluate(OFF_THE_SCREEN) == [], path.name


def test_a_tap_near_a_dot_shows_its_tooltip(phone, site):
    open_drawn(phone, site / LESSONS[1])
    dot = scrolled_to(phone.locator(DOTS).first)
    box, word = dot.bounding_box(), dot.evaluate("it => it.__data__.datum.label")
    phone.touchscreen.tap(box["x"] + box["width"] + 6, box["y"] + box["height"] / 2)
    expect(phone.locator(TOOLTIP)).to_contain_text(word)
    # The middle of the screen is the hard case: a tooltip fits on neither side of the finger.
    for dot in phone.locator(DOTS).all()[:8]:
        box = scrolled_to(dot).bounding_box()
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        shown = phone.locator(TOOLTIP).bounding_box()
        assert 0 <= shown["x"] <= 390 - shown["width"] and 0 <= shown["y"] <= 844 - shown["height"]


def test_the_wheel_over_a_scatter_plot_moves_the_page(page, site):
    open_drawn(page, site / LESSONS[2])
    page.locator('[aria-label^="Scatter plot"]').first.hover()
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, 200)
    page.wait_for_function("before => scrollY > before", arg=before, timeout=10_000)


@pytest.mark.parametrize("name", [LESSONS[6], LESSONS[9]])
def test_a4_holds_every_cell_and_every_line_of_code(page, site, name):
    open_drawn(page, site / name)
    page.get_by_label("Show all code").check()
    pages = pypdfium2.PdfDocument(page.pdf(format="A4"))
    margin = 15 / 25.4 * 72
    inside = (it.get_textpage().get_text_bounded(right=it.get_width() - margin) for it in pages)
    printed = re.sub(r"[\W_\x02]", "", "".join(inside))
    texts = page.locator("td, th, details.code pre").all_text_contents()
    words = {word for text in texts for word in re.findall(r"[^\W_]+", text)}
    assert len(words) > 100 and not {word for word in words if word not in printed}
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 672, "height": 1000})  # A4 less its margins
    assert page.evaluate(OFF_THE_SCREEN) == []


@pytest.mark.parametrize("preferred", ["light", "dark"])
def test_a_chart_stays_dark_on_white_when_the_browser_darkens_the_page(page, site, preferred):
    def brightness(selector):
        return np.array(
            Image.open(io.BytesIO(page.locator(selector).first.screenshot())).convert("L")
        )

    page.emulate_media(color_scheme=preferred)
    dark = {"enabled": True}
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", dark)
    open_drawn(page, site / LESSONS[1])
    assert np.median(brightness("h1")) < 60
    labels = brightness("figure.chart .role-axis-title text")
    assert np.median(labels) > 200 and labels.min() < 60


def test_an_appendix_needs_no_other_file(page, tmp_path):
    appendix = write_report("small-models", tmp_path / "report")
    open_drawn(page, appendix.rename(tmp_path / "alone.html"))
    expect_a_tooltip(page)
