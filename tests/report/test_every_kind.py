"""One study with every kind of comparison, on a table of real speeches."""

import contextlib
import html
import re

import nbformat
import numpy as np
import pandas as pd
import pytest

import helpers
from helpers._apps.display.vega import VEGA_LITE_MIME
from helpers._apps.report import kinds, write_report
from helpers._apps.report.comparison import Comparison
from helpers._apps.report.kinds import keys_of
from helpers._tables.exports import csv_text

READ = 'corpus = "speeches.csv", language = "en", text = "body", document = "speech"'
TRAIN = 'base = "wikipedia-small", replicates = 5'
STUDY = f"""
include_inputs = true
models.all = {{ {READ}, {TRAIN} }}
models.early = {{ {READ}, {TRAIN}, only = {{ year = {{ to = 1980 }} }} }}
models.all-years = {{ corpus = "state-of-the-union", vectors = "wikipedia-small" }}
words.community.list = ["community", "zeppelin"]
axes.near.pairs = [["home", "abroad"], ["local", "international"], ["family", "world"]]
axes.age = {{ pairs = [["old", "new"]], method = "paired" }}
axes.rated = {{ pairs = [["peace", "war"], ["strong", "small"]], ratings = "ratings.csv" }}
words.some = {{ list = ["peace", "work", "zeppelin", "tax*"], sets.nation = ["nation", "country"] }}
words.two.list = ["peace", "zeppelin"]
"""
KINDS = [kind for kind in kinds.KINDS if kind != "sheet"]  # which gives no table
USAGE = 'words = "two"\nunit = "president"\n'
SENSES = 'models = "all-years"\nwords = "community"\nby = "delivery"\n'
FURTHER = {
    "angles": 'axes = ["near", "age"]',
    "gaps": 'pairs = [["peace", "war"], ["zeppelin", "ship"]]',
    "ratings": 'axes = "rated"',
    "two-models": 'models = ["early", "all"]',
    "fixed-axis": 'models = ["early", "all"]\nbuilt_in = "all"',
    "contexts": 'by = "party"\nwhere = { year = { from = 1990 } }\nn = 1',
    "documents": 'by = "president"',
    "groups": f'{USAGE}by = "party"\npermutations = 99\ncontrols = 5',
    "regress": f'{USAGE}formula = "party + year"\ncontrols = 5',
    "trend": f"{USAGE}between = [1950, 2000]\ncontrols = 5",
    "influence": f'{USAGE}by = "party"',
    "typical": f'{USAGE}by = "year"\nperiod = 40',
    "consensus": 'beside = ["early", "all-years"]\nratings = "ratings.csv"',
    "senses": f'{SENSES}over = "year"\nsenses = 2',
    "sense-change": SENSES,
    "scan": 'by = "party"',
}


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    folder = tmp_path_factory.mktemp("every-kind")
    speeches = helpers.load_corpus("state-of-the-union")
    rows = speeches.paragraphs.query("year >= 1946")[::6]
    rows = rows.assign(speech=rows.document, body=[speeches.text(at) for at in rows.index])
    rows[["speech", "year", "party", "president", "body"]].to_csv(
        folder / "speeches.csv", index=False
    )
    # Any numbers will do for ratings, so these are the words' lengths.
    rated = "people world government year program freedom child economy law budget security job"
    lines = [f"{word},{len(word)}" for word in rated.split()]
    (folder / "ratings.csv").write_text("\n".join(["word,rating", *lines]))
    study = STUDY
    for name in KINDS:
        given = FURTHER.get(name, "")
        usual = {"models": "all", "axes": "near", "words": "some"}
        for key in usual.keys() & set(keys_of(Comparison(kind=name))):
            given += f'\n{key} = "{usual[key]}"' * (f"{key} =" not in given)
        study += f'[[comparisons]]\nkind = "{name}"\n{given}\n'
    (folder / "all.toml").write_text(study)
    return write_report(folder / "all.toml", folder / "out").parent


@pytest.fixture(scope="module")
def results(everything):
    """For each table's file: its heading, its cell, the definitions below it, and the table."""
    cells, found = nbformat.read(everything / "appendix.ipynb", 4).cells, {}
    for heading, cell, legend in zip(cells, cells[1:], cells[2:], strict=False):
        if heading.source.startswith("### "):
            number = re.sub(r"^(?=\d(?!\d))", "0", heading.source.split()[2][:-1])
            (path,) = everything.glob(f"tables/{number}-*.csv")
            found[path.stem] = heading.source, cell, legend.source, pd.read_csv(path)
    assert len(found) == len(list(everything.glob("tables/*.csv")))
    return found


def test_each_kind_gives_rows_under_a_title_that_names_its_model(results):
    for kind in KINDS:
        assert any(name.partition("-")[2].startswith(kind) for name in results), kind
    for heading, _, _, table in results.values():
        assert len(table) and re.search("“all|“early|wikipedia-small", heading)
    assert any("Democratic and Republican" in heading for heading, *_ in results.values())


def test_no_column_is_undefined(results):
    undefined = [
        (name, column)
        for name, (_, _, legend, table) in results.items()
        for column in table
        if not re.search(rf"\*\*{re.escape(column)}\*\*: \w", html.unescape(legend))
    ]
    assert not undefined


def rows_with_intervals(part):
    if isinstance(part, dict) and isinstance(part.get("low"), float):
        yield part["low"], part["high"]
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from rows_with_intervals(inner)


def test_each_figure_has_the_title_and_the_intervals_of_its_table(results):
    compared = 0
    for name, (heading, cell, _, table) in results.items():
        outputs, title = cell.get("outputs", []), html.unescape(heading.split(". ", 1)[1])
        assert "There is no figure" not in str(outputs)
        for spec in filter(None, (it.get("data", {}).get(VEGA_LITE_MIME) for it in outputs)):
            assert " ".join(np.atleast_1d(spec["title"]["text"])) == title
            if "low" in table and table.low.notna().any():  # an axis of one pair has none
                ends = (
                    ["net_low", "net_high"]
                    if "net_p" in table or "control_score" in table
                    else ["low", "high"]
                )
                assert any(rows_with_intervals(spec)), name
                drawn, wanted = list(rows_with_intervals(spec)), table[ends].dropna()
                apart = np.abs(np.array(drawn)[:, None] - wanted.to_numpy()).max(axis=2)
                assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 0.001, name
                compared += 1
    assert compared >= 10


def test_the_notebooks_code_is_calls_alone_and_gives_the_same_tables(everything):
    variables = {"display": lambda figure: None}
    with contextlib.chdir(everything), pytest.warns(UserWarning, match="zeppelin"):
        for cell in nbformat.read(everything / "appendix.ipynb", 4).cells:
            if cell.cell_type == "code":
                assert not re.search(r"\b(lambda|for \w+ in|if)\b|\._", cell.source)
                exec(cell.source, variables)
    for path in everything.glob("tables/[0-9]*.csv"):
        assert csv_text(variables["tables"][path.stem]) == path.read_text("utf-8-sig")


def test_a_source_is_read_once_and_a_model_trained_once(everything):
    code = (everything / "appendix.ipynb").read_text("utf-8")
    assert code.count("helpers.load_corpus(files") == 1 and code.count("helpers.train(") == 2


def test_terms_and_sets_get_vectors_and_an_absent_word_is_named(results):
    assert list(results["05-scores-all-near-some"][3].word) == ["peace", "work", "tax*", "nation"]
    for kind in (
        kind for kind in KINDS if {"words", "pairs"} & set(keys_of(Comparison(kind=kind)))
    ):
        cells = [it[1] for name, it in results.items() if name[3:].startswith(kind)]
        assert any("zeppelin" in str(cell.outputs) for cell in cells), kind


def test_the_methods_name_groups_unit_counts_statistic_and_permutations(everything, results):
    methods = (everything / "methods.txt").read_text("utf-8")
    (test,) = (it[3] for name, it in results.items() if name.endswith("groups-all-two"))
    assert re.search(r"by “party”, with their presidents, are Democratic \(\d\) and Rep", methods)
    assert f"{test['count'][0]} uses of “peace”" in methods and "are the presidents" in methods
    assert "99 or 999 permutations" in methods and "the formula is “party + year”" in methods
    assert "a variant of the à la carte method" in methods and "This variant differs" in methods
    assert "“Net” is the term's estimate less theirs" in methods and "counts are nearest" in methods
    assert "anysign{" not in (everything / "methods.tex").read_text("utf-8").split("References")[0]
    sentences = [
        it
        for it in re.split(r"(?<=[a-z)”]{3}\.)\s", methods.split("References")[0])
        if len(it) > 30
    ]
    sentences = [it for it in sentences if not it.startswith("It ")]  # one for each model
    assert len(sentences) == len(set(sentences))
    assert all(f"\n{author}, " in methods for author in ("Green", "Erk", "Rodriguez", "Khodak"))


def test_groups_are_read_with_the_studys_window_and_nothing_is_trained(everything, tmp_path, table):
    path = (everything / "inputs/speeches.csv").as_posix()
    (tmp_path / "six.toml").write_text(f"""
        models.all = {{ {READ.replace("speeches.csv", path)}, {TRAIN}, window = 6 }}
        models.idle.vectors = "twitter-small"
        words.one.list = ["peace"]
        comparisons = [{{ kind = "groups", by = "party" }}]
    """)
    report = write_report(tmp_path / "six.toml", tmp_path / "out").parent
    corpus = helpers.load_corpus(path, text="body", document="speech")
    narrow, wide = (
        helpers.groups.usage(corpus, "peace", by="party", base="wikipedia-small", window=window)
        for window in (6, 128)
    )
    found = table(report, "groups").difference[0]
    assert found == pytest.approx(narrow.test().difference[0], abs=1e-6)
    assert found != pytest.approx(wide.test().difference[0], abs=1e-6)
    methods = (report / "methods.txt").read_text("utf-8")
    assert "up to 6 words on each side" in methods and "twitter" not in methods
    assert "It was trained" not in methods
    assert "helpers.train" not in (report / "appendix.ipynb").read_text("utf-8")
