"""The `lab` command, a lesson and the explorer in a real JupyterLab."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from helpers._apps.course.lessons import copy_lessons, find_lessons
from helpers._apps.display.vega import VEGA_LITE_MIME
from helpers.axes import library

EXPLORER = 'import helpers\nhelpers.explore(helpers.load_vectors("glove-common-crawl"))'
END = "print('the end')"  # not reached after an error
WAITING = """import itertools, os, time
from helpers._base.progress import progress
for _ in progress(itertools.count(), "Waiting", disable=False):
    time.sleep(0.1)
    if os.path.exists("seen"):
        break"""
CHART = ".jp-RenderedVegaCommon5 canvas"


def write_notebook(path, cells):
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return f"lab/tree/{path.name}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    copy_lessons(folder := tmp_path_factory.mktemp("course"))
    return folder


@pytest.fixture(scope="module")
def lab(browser, course, tmp_path_factory):
    """Gives the address of a place in a JupyterLab that runs on copies of the lessons."""
    home = tmp_path_factory.mktemp("jupyter")
    command = [sys.executable, "-m", "helpers", "lab", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    folders = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    with subprocess.Popen(command, cwd=course, env=os.environ | folders) as server:
        try:
            while not any(home.glob("RUNTIME/jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            info = json.loads(next(home.glob("RUNTIME/jpserver-*.json")).read_text())
            yield lambda place: f"{info['url']}{place}?token={info['token']}&reset"
        finally:
            server.terminate()


def charts_in(cells):
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return [output for output in outputs if VEGA_LITE_MIME in output.get("data", {})]


def run_all_cells(page, address):
    page.goto(address)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def test_it_opens_on_lesson_01(lab, page):
    page.goto(lab(""))
    expect(page.locator(".jp-Notebook h1")).to_contain_text("01 · ")


def test_lesson_02_runs_and_its_charts_are_drawn(lab, course, page):
    cells = find_lessons(["02"])[0].read().cells
    charts = len(charts_in(cells))
    emptied = [new_code_cell(c.source) if c.cell_type == "code" else c for c in cells]
    run_all_cells(page, lab(write_notebook(course / "02.ipynb", [*emptied, new_code_cell(END)])))
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("the end")
    expect(page.locator(CHART)).to_have_count(charts)
    colours = page.locator(CHART).first.evaluate(
        "c => new Set(new Uint32Array("
        "c.getContext('2d').getImageData(0, 0, c.width, c.height).data.buffer)).size"
    )
    assert colours > 20


def test_its_own_vega_lite_draws_the_charts_of_every_lesson(lab, course, page):
    cells = [
        new_code_cell(outputs=charts_in(lesson.read().cells), execution_count=1)
        for lesson in find_lessons()
    ]
    page.goto(lab(write_notebook(course / "charts.ipynb", cells)))
    expect(page.locator(CHART)).to_have_count(len(charts_in(cells)))


def test_the_explorer_answers_a_pair_and_leaves_advice_when_it_is_reopened(lab, course, page):
    page.set_viewport_size({"width": 1100, "height": 700})
    run_all_cells(page, lab(write_notebook(course / "explorer.ipynb", [new_code_cell(EXPLORER)])))
    explorer = page.locator(".explorer")
    chart = explorer.locator(".vega-embed [role=graphics-document]")
    expect(explorer).to_contain_text("Toward community:")
    expect(chart).to_have_attribute("aria-label", re.compile("← society · community →"))

    pairs = explorer.locator("textarea").first
    pairs.fill("")
    pairs.press_sequentially("rich / poor")
    expect(explorer).to_contain_text('pairs = [("rich", "poor")]')
    expect(chart).to_have_attribute("aria-label", re.compile("← poor · rich →"))
    expect(chart.locator("svg.marks")).to_be_in_viewport()
    assert chart.bounding_box()["y"] < pairs.bounding_box()["y"]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    explorer.get_by_role("button", name="Copy").click()
    expect(explorer.locator(".copy")).to_have_text("Copied")
    assert '("rich", "poor")' in page.evaluate("navigator.clipboard.readText()")

    explorer.locator("textarea").last.fill("yacht, vilagge")
    expect(explorer.locator(".note")).to_contain_text("Did you mean 'village'")

    explorer.locator("select").last.press("m")
    expect(chart).to_have_attribute("aria-label", re.compile("morality axis"))
    expect(page.locator(".jp-MarkdownCell")).to_have_count(0)
    explorer.locator("select").last.select_option(label="Your own pairs")
    expect(pairs).to_have_value("rich / poor")

    with page.expect_response(lambda it: it.request.method == "PUT" and "contents" in it.url):
        page.locator('.jp-Toolbar [data-command="docmanager:save"]').first.click()
    shutil.copy(course / "explorer.ipynb", course / "reopened.ipynb")
    page.goto(lab("lab/tree/reopened.ipynb"))
    error = page.get_by_text("model not found")
    expect(error).to_have_css("font-size", "0px")
    assert "Run this cell" in error.evaluate("it => getComputedStyle(it, '::before').content")


def test_a_link_to_the_explorer_opens_it_with_no_site_built(lab, course, page):
    link = "[Try it](/explorer/explore.html#language=en&axis=local-global&words=anomie)"
    page.goto(lab(write_notebook(course / "link.ipynb", [new_markdown_cell(link)])))
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Try it").click()
    expect(opened.value.locator("#lines th")).to_have_text("anomie")
    expect(opened.value.locator("#title")).to_contain_text("local-global")


def test_a_finished_progress_bar_leaves_nothing_behind(lab, course, page):
    cells = [new_code_cell(WAITING), new_code_cell(END)]
    run_all_cells(page, lab(write_notebook(course / "bar.ipynb", cells)))
    output = page.locator(".jp-OutputArea").first
    expect(output).to_contain_text("Waiting")
    (course / "seen").touch()
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("the end")
    expect(output).to_have_text("")
    assert not page.locator('[data-mime-type$="stderr"]').count()


def test_a_file_of_pairs_opens_in_an_editor(lab, course, page):
    shutil.copy(library.FOLDER / "en/toennies.csv", course)
    page.goto(lab("lab/tree/toennies.csv"))
    expect(page.locator(".jp-FileEditor [contenteditable=true]")).to_contain_text(
        "kinship,contract"
    )
