"""A lesson goes on after a cell that the reader's setting left with nothing to show."""

import nbformat
import pytest

from helpers._apps.course.execution import execute
from helpers.lesson import _Guide

CELLS = {
    "settings": 'WORD, SIZE, PARTS = "village", 3, "chapter"',
    "start": "from helpers import lesson\nlesson.keep_going()",
    "first run": "found = WORD.upper()",
    "change": 'WORD = "vilage"',
    "stops": "n = SIZE\nlesson.require(n > len(WORD), f'No use of {WORD!r}.')\nfound = WORD",
    "needs it": "length = len(found)",
    "needs that": "length",
    "goes on": "n",
    "fault": "[][0]",
    "slip": "fonud",
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS.values()]
    for cell in cells[-2:]:
        cell.metadata.tags = ["raises-exception"]
    notebook = nbformat.v4.new_notebook(cells=cells)
    execute(notebook, tmp_path_factory.mktemp("lesson"), "the lesson")
    return {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}


def test_a_cell_says_why_and_names_the_setting(shown):
    assert [output.text for output in shown["stops"]] == [
        "Nothing to show here. No use of 'vilage'.\nChange WORD in the first cell, and run again.\n"
    ]


def test_later_cells_show_no_result_of_an_earlier_run_and_the_rest_go_on(shown):
    for name in ("needs it", "needs that"):
        assert "an earlier cell could not give.\nChange WORD in" in shown[name][0].text
    assert shown["goes on"][0].data["text/plain"] == "3"


def test_other_errors_are_not_hidden(shown):
    assert [shown[name][0].ename for name in ("fault", "slip")] == ["IndexError", "NameError"]


def test_advice_names_only_settings_of_the_first_cell():
    guide = _Guide({"PARTS": "chapter", "ENCODING": None})
    guide.before("documents.scores(book, axis, by=PARTS)")
    said = 'No chapters. Try by="paragraph". Or give unit="page". Pass encoding= if you know it.'
    assert guide.reworded(said) == (
        'No chapters. Try PARTS = "paragraph". Pass ENCODING if you know it.'
    )
