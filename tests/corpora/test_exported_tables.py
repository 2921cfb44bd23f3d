"""Tables of survey tools and of programs for statistics, and the numbers of their rows."""

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import rdata
from rdata.conversion.to_r import ConverterFromPythonToR, build_r_list
from rdata.unparser import unparse_file

import helpers
from helpers import InputError
from helpers._base import limits
from helpers._base.errors import InputWarning

QUALTRICS = [
    "StartDate,Status,ResponseId,age,Q2",
    "Start Date,Response Type,Response ID,Your age?,What is home?",
    ",".join(['"{""ImportId"":""x""}"'] * 5),
    "2021-03-01 09:00:00,Survey Preview,R_0,1,asdf",
    "2021-03-02 10:00:00,IP Address,R_1,20,My street.",
    "2021-03-03 10:00:00,IP Address,R_2,27,The world.",
]


@pytest.mark.parametrize("text", ["Q2", "What is home?"])
@pytest.mark.parametrize("headers", [3, 2, 1])
def test_qualtrics_headers_and_previews_are_no_texts(read, headers, text):
    content = "\n".join(QUALTRICS[:headers] + QUALTRICS[3:])
    with pytest.warns(InputWarning, match=f"previews and tests, in rows {headers + 1}"):
        table = read(content, "a.csv", text=text if headers > 1 else "Q2").paragraphs
    assert (table.age.tolist(), table.StartDate.dt.day.tolist()) == ([20, 27], [2, 3])
    assert table.document.tolist() == [f"a row {headers + 2}", f"a row {headers + 3}"]


def test_a_first_row_with_unknown_dates_is_no_header(read):
    content = "StartDate,EndDate,text\nunknown,unknown,A town.\n2021-03-02,2021-03-03,A city."
    assert len(read(content, "a.csv").paragraphs) == 2


def test_a_row_has_the_number_that_a_spreadsheet_shows(read, tmp_path):
    rows = [["Our survey"], [], ["who", "text"], ["a", "One\nline"], ["b", "\n"], [], ["c", "Two"]]
    content = "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    for corpus in (read(content, "a.csv"), helpers.load_corpus(tmp_path / "a.xlsx")):
        assert (corpus.paragraphs.document.tolist(), corpus.passed_over) == (
            ["a row 4", "a row 7"],
            1,
        )
    frame = pd.DataFrame({"who": list("abcd"), "text": ["One", None, "[removed]", "Two"]})
    corpus = helpers.load_corpus(frame)
    assert (corpus.paragraphs.document.tolist(), corpus.passed_over) == (["row 1", "row 4"], 2)


def test_parquet_keeps_a_named_range_index(tmp_path):
    index = pd.RangeIndex(10, 4010, 2, name="case")
    pd.DataFrame({"text": "A town."}, index).to_parquet(tmp_path / "a.parquet")
    assert helpers.load_corpus(tmp_path / "a.parquet").paragraphs.case.tolist() == list(index)


ANSWERS = pd.DataFrame({"text": ["Unser Dorf.", "Die Städte.", "Ein Hof."], "party": [1, 2, 1.0]})


@pytest.mark.parametrize("kind", ["sav", "dta"])
def test_stata_and_spss_give_labels_and_dates(tmp_path, monkeypatch, kind):
    frame = ANSWERS.assign(day=pd.to_datetime(["2020-01-02", None, "1950-03-04"]), side=[1, 2, 3])
    labels = {"party": {1: "Left", 2: "Right"}, "side": {1: "near", 3: "far"}}
    path = tmp_path / f"a.{kind}"
    getattr(pyreadstat, f"write_{kind}")(frame, path, variable_value_labels=labels)
    corpus = helpers.load_corpus(path)
    table = corpus.paragraphs
    assert (table.party.tolist(), table.side.tolist()) == (["Left", "Right", "Left"], [1, 2, 3])
    assert table.day[2] == pd.Timestamp("1950-03-04") and corpus.text(1) == "Die Städte."
    monkeypatch.setattr(limits, "MAX_LABELLED_CELLS", 11)
    with pytest.raises(InputError, match="limit of 11 cells"):
        helpers.load_corpus(path)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        helpers.load_corpus(path)


def r_object(values, **attributes):
    convert = ConverterFromPythonToR().convert_to_r_object
    item = values if hasattr(values, "info") else convert(values)
    if attributes:
        pairs = {name.rstrip("_"): r_object(value) for name, value in attributes.items()}
        item.attributes = build_r_list([(symbol(name), value) for name, value in pairs.items()])
        item.info.attributes = True
    return item


def symbol(name):
    return ConverterFromPythonToR().convert_to_r_sym(name)


def r_frame(**columns):
    frame = r_object([], names=np.array(list(columns)), class_="data.frame")
    frame.value = list(columns.values())
    return frame


def save_r(item, path):
    data = rdata.conversion.convert_python_to_r_data(1)
    data.object = item
    unparse_file(path, data, file_type="rds")
    return path


def test_r_gives_factors_labels_and_dates(tmp_path):
    frame = r_frame(
        text=r_object(np.array(["Unser Dorf.", "Die Städte."])),
        party=r_object(np.array([2, 1], np.int32), levels=np.array(["L", "R"]), class_="factor"),
        day=r_object(np.array([-1.0, np.nan]), class_="Date"),
        sent=r_object(np.array([0.0, 60]), class_="POSIXct", tzone="Europe/Berlin"),
        sex=r_object(
            np.array([1.0, 2]), labels=r_object(np.array([1.0, 2]), names=np.array([*"mf"]))
        ),
    )
    table = helpers.load_corpus(save_r(frame, tmp_path / "a.rds")).paragraphs
    assert (table.party.tolist(), table.sex.tolist()) == (["R", "L"], ["m", "f"])
    assert (str(table.day[0].date()), str(table.sent[1])) == ("1969-12-31", "1970-01-01 01:01:00")


def test_a_corpus_of_quanteda(tmp_path):
    own = {name: r_object(np.array(["a", "b"])) for name in ("docname_", "docid_", "segid_")}
    about = r_frame(**own, year=r_object(np.array([1945.0, 1950])))
    texts = r_object(np.array(["A town.", "A city."]), docvars=about, class_="corpus")
    corpus = helpers.load_corpus(save_r(texts, tmp_path / "a.rds"))
    assert (corpus.text(1), corpus.paragraphs.year.tolist()) == ("A city.", [1945, 1950])


def test_a_workspace_gives_the_one_table_that_fits(tmp_path, monkeypatch):
    path, answers = tmp_path / "a.RData", ANSWERS.astype({"text": object})
    rdata.write_rda(path, {"codes": pd.DataFrame({"n": [1.0]}), "x": {"documents": answers}})
    assert helpers.load_corpus(path).text(1) == "Die Städte."
    rdata.write_rda(path, {"first": answers, "second": answers})
    with pytest.raises(InputError, match=r"several tables \(first, second\)"):
        helpers.load_corpus(path)
    monkeypatch.setattr(limits, "MAX_R_TEXTS", 5)
    with pytest.raises(InputError, match="more than 5 cells of text"):
        helpers.load_corpus(path)
    monkeypatch.setattr(limits, "MAX_R_BYTES", 100)
    with pytest.raises(InputError, match="more than 100 bytes"):
        helpers.load_corpus(path)
