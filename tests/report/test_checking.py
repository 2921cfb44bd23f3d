"""`--check`, as the author runs it and as a reviewer does who has only the report's folder."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from helpers import InputError
from helpers._apps.report import check_report, write_report
from helpers._apps.report.checking import differences


def test_check_names_a_number_beyond_the_tolerance_alone(report, command):
    (path,) = report.glob("tables/*.csv")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    rows[1][1], rows[2][1] = float(rows[1][1]) + 0.0005, float(rows[2][1]) + 0.002
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    edited = path.read_bytes()
    result = command("report", "mine.toml", "--check")
    assert result.returncode == 1 and path.read_bytes() == edited
    assert "row 2 (milk), score: was" in result.stdout and "1 difference beyond" in result.stdout


@pytest.mark.parametrize("pattern", ["appendix.*l", "*.ipynb", "tables/*.tex", "figures/*.svg"])
def test_an_edited_number_in_any_other_file_fails(report, tmp_path, capsys, pattern):
    (path,) = report.glob(pattern)
    path.write_bytes(path.read_bytes().replace(b"0.", b"1.", 1))
    assert not check_report(tmp_path / "mine.toml", report)
    assert f"{path.name}: the file was changed" in capsys.readouterr().out


def test_a_lost_file_fails_and_the_line_ends_of_windows_do_not(report, tmp_path, capsys):
    page = report / "appendix.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    assert check_report(tmp_path / "mine.toml", report)
    page.unlink()
    assert not check_report(tmp_path / "mine.toml", report)
    assert "appendix.html: the file is gone" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "line"), [("pairs.csv", "bread,milk"), ("lists/things.txt", "town")]
)
def test_an_edited_file_of_pairs_or_words_is_named(report, tmp_path, capsys, name, line):
    (tmp_path / name).write_text(f"{(tmp_path / name).read_text()}\n{line}")
    assert not check_report(tmp_path / "mine.toml", report)
    assert f"{Path(name).name} has changed since" in capsys.readouterr().out


def test_a_reviewer_is_told_which_files_to_ask_for(report, tmp_path):
    needed = {"inputs/my vectors.txt": "", "inputs/pairs.csv": "", "inputs/things.txt": "lists"}
    assert not (report / "inputs").exists()
    assert all(name in (report / "HOW-TO-RERUN.txt").read_text("utf-8") for name in needed)
    with pytest.raises(InputError, match=f"does not hold .*{', '.join(needed)}"):
        check_report(report / "mine.toml")
    (report / "inputs").mkdir()
    for place, folder in needed.items():
        shutil.move(tmp_path / folder / Path(place).name, report / place)
    assert check_report(report / "mine.toml")


def test_a_folder_with_its_inputs_reruns_alone(written, tmp_path, monkeypatch):
    author = shutil.copytree(written, tmp_path / "author")
    study = (author / "mine.toml").read_text().replace("lists/things.txt", "lists/pairs.csv")
    (author / "lists/pairs.csv").write_text("bread\nmilk")  # two inputs of one name
    (author / "mine.toml").write_text(f"include_inputs = true{study}")
    write_report(author / "mine.toml", tmp_path / "sent")
    shutil.rmtree(author)
    monkeypatch.chdir(tmp_path / "sent")
    assert check_report("mine.toml")
    assert "'my vectors.txt': 'inputs/my vectors.txt'" in Path("appendix.ipynb").read_text("utf-8")
    with pytest.raises(InputError, match="reads its inputs from"):
        write_report("mine.toml", Path())


def test_of_a_folder_only_the_texts_that_were_read_are_held(tmp_path, table):
    (tmp_path / "letters").mkdir()
    files = {"a.txt": "Our town. " * 3, "b.txt": "Their town.", "accounts.xlsx": ""}
    for name, text in (files | {"list.csv": "file,year\na.txt,1801\nb.txt,1902"}).items():
        (tmp_path / "letters" / name).write_text(text)
    (tmp_path / "s.toml").write_text("""
        include_inputs = true
        models.letters = { corpus = "letters", metadata = "letters/list.csv", language = "en" }
        words.one.list = ["town"]
        comparisons = [{ kind = "contexts", where = { year = { from = 1900 } } }]
    """)
    report = write_report(tmp_path / "s.toml", tmp_path / "out").parent
    assert list(table(report, "contexts").before) == ["Their"]
    held = sorted(path.name for path in report.glob("inputs/**/*.*"))
    assert held == ["a.txt", "b.txt", "list.csv"]
    shutil.rmtree(tmp_path / "letters")
    assert check_report(report / "s.toml")


def test_a_report_of_the_first_release_is_checked_with_a_word_on_why_it_differs(tmp_path, capsys):
    old = shutil.copytree(Path(__file__).with_name("first-release"), tmp_path / "old")
    # The page and the figures are too large to keep here.
    manifest = json.loads((old / "manifest.json").read_bytes())
    manifest["outputs"] = {k: v for k, v in manifest["outputs"].items() if (old / k).exists()}
    (old / "manifest.json").write_text(json.dumps(manifest))
    assert not check_report(old / "first.toml")
    said = capsys.readouterr().out
    assert "row 1 (community), low: was -0.422745, now" in said and "new estimators" in said
    assert ", score: " not in said and "02-poles" not in said
    assert "was changed" not in said and "has changed" not in said and "table." not in said


def test_a_report_of_the_second_release_is_checked_table_by_table(tmp_path, capsys):
    old = shutil.copytree(Path(__file__).with_name("second-release"), tmp_path / "old")
    assert not check_report(old / "second.toml")
    said = capsys.readouterr().out
    assert "row 1 (peace, Republican), low: was" in said and "new estimators" in said
    assert "-contexts-" not in said and ", count: " not in said
    assert "was changed" not in said and "table." not in said and "its columns" not in said


def test_differences_in_words_rows_columns_and_tables_are_named():
    tables = {"old/a": "w,x\na,1\nb,\nc,3", "new/a": "w,x\nz,1\nb,2", "old/b": "w", "new/c": "w"}
    tables |= {"old/d": "", "new/d": "w", "old/e": "x,y\n1,'-2", "new/e": "y,z,x\n-2,0,5"}
    old, new = ({f"{k[4:]}.csv": v for k, v in tables.items() if k[0] == it} for it in "on")
    assert list(differences(old, new, 0.1)) == [
        "a.csv, row 1 (a), w: was a, now z.",
        "a.csv, row 2 (b), x: was empty, now 2.",
        "a.csv, row 3 (c): gone.",
        "b.csv: the study no longer gives this table.",
        "c.csv: the report lacks this table.",
        "d.csv, its columns are now w.",
        "e.csv, its columns are now y, z, x.",
        "e.csv, row 1, x: was 1, now 5.",
    ]


def test_check_without_a_report_says_so(written, tmp_path):
    with pytest.raises(InputError, match="Write one first"):
        check_report(written / "mine.toml", tmp_path)
