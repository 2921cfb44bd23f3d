"""Lessons run to their end on a student's own words and files. None ends in a traceback."""

import random
import re

import pandas as pd
import pytest

import helpers

SMALL = {"MODEL": "wikipedia-small"}
WORDS = ["village", "Market", "money ", "peace", "freedom", "labor"]
AWKWARD = ["xqzzy", "working class", "Gemeinschaft", "immigra*", "", "rich-poor", "1984", "the"]
AXES = ["gender", "no such axis", [("rich", "poor")], ("good", "bad"), [("xqzzy", "poor")], []]
CLOSING = re.compile(r"\nChange ([A-Z0-9_]+( or [A-Z0-9_]+)*) in the first cell, and run again\.$")


def draws(seed):
    """For each lesson that takes words, one way to fill in its first cell."""
    pick = random.Random(seed).choice

    def word():
        return pick(pick([WORDS, AWKWARD]))

    def words():
        return pick([[word(), word(), word()], [pick(AWKWARD), *WORDS], word(), []])

    return {
        "01": {**SMALL, "WORDS": words(), "SHORT": word(), "LONG": word()},
        "02": {**SMALL, "WORDS": words(), "PAIRS": pick(AXES), "OTHER_OPPOSITES": words()},
        "03": {**SMALL, "WORDS": words(), "COMPARED_WITH": pick(AXES), "PADDING": pick(AXES)},
        "04": {"WORDS": words(), "AXIS": pick(AXES)},
        "07": {"WORDS": words(), "STRIKING": words(), "NAMED": words(), "CONCEPTS": words()},
    }


def assert_helpful(run):
    """Each cell with nothing to show names a setting, and no advice is about Python's arguments."""
    for said in run.said:
        assert set(CLOSING.search(said)[1].split(" or ")) <= run.variables.keys()
    assert not [text for text in run.said + run.notes if re.search(r"\b[a-z_]+=", text)]


@pytest.mark.parametrize(
    ("number", "settings"),
    [drawn for seed in range(3) for drawn in draws(seed).items() if drawn[0] != "07" or not seed]
    + [
        ("03", {**SMALL, "AXIS": "local-global", "OTHER_AXES": "gender"}),
        ("05", {"CLOSE_UP": "xqzzy", "OTHER_AXES": "gender"}),
        ("08", {**SMALL, "FIRST_AXIS": [("rich", "poor")], "SECOND_AXIS": "x", "WORDS": "law"}),
    ],
)
def test_words(student, number, settings):
    assert_helpful(student(number, until="compare.with_ratings", **settings))


def test_lesson_02_goes_on_without_an_unknown_first_word(student):
    run = student("02", WORDS=["xqzzy", "town"], **SMALL)
    assert not run.said and list(run.variables["chosen"].word) == ["town"]


def test_lesson_09_names_the_setting_and_goes_on(student):
    run = student("09", until='"tsne"', WORD="xqzzy", **SMALL)
    assert all("Change WORD in" in said for said in run.said) and run.said
    assert "mds" in run.variables


@pytest.fixture(scope="module")
def speeches():
    """Paragraphs of the speeches since 1965, as a student's table."""
    corpus = helpers.load_corpus("state-of-the-union").where(year=slice(1965, None))
    chosen = corpus.paragraphs.sample(600, random_state=1)
    return chosen[["president", "party"]].assign(body=list(map(corpus.text, chosen.index)))


@pytest.fixture
def files(speeches, tmp_path):
    speeches.to_csv(tmp_path / "talks.csv", index=False)
    (tmp_path / "old.txt").write_bytes("Die schöne Straße.\n\nDas Haus.".encode("cp1252"))
    (tmp_path / "tiny.txt").write_text("The village is near the town.\n\nThe city is far.")
    (tmp_path / "empty.txt").write_text("")


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("number", ["06", "10", "11"])
@pytest.mark.parametrize(
    ("corpus", "setting"),
    [
        ("talks.csv", "TEXT"),
        ("old.txt", "ENCODING"),
        ("empty.txt", "CORPUS|TEXT"),
        ("absent.txt", "CORPUS"),
        ("tiny.txt", "WORDS|PAIRS|TERMS"),
    ],
)
def test_files(student, number, corpus, setting):
    run = student(number, until="novels = ", CORPUS=corpus)
    assert_helpful(run)
    assert re.search(setting, CLOSING.search(run.said[0])[1])


@pytest.mark.usefixtures("files")
def test_lesson_10_goes_on_when_the_first_word_is_rare_in_one_group(student, speeches):
    own = speeches.party == "Republican"
    speeches.assign(body=speeches.body.mask(own, speeches.body + " Banana.")).to_csv("talks.csv")
    settings = {"CORPUS": "talks.csv", "TEXT": "body", "WORDS": ["banana", "people"], **SMALL}
    run = student("10", until="novels = ", GROUP="party", **settings)
    assert not run.said and run.variables["compared"] == "people"
    assert any("banana" in note for note in run.notes)
    run = student("10", until="novels = ", **settings)
    assert_helpful(run)
    assert all("GROUP" in said for said in run.said) and "books" in run.variables


@pytest.mark.parametrize("term", ["terrorism", "middle class"])
def test_the_years_of_lesson_12_follow_the_word(student, term):
    run = student("12", until="two_parties", TERM=term)
    assert not run.said and len(run.variables["uses"])


def test_lesson_13_reads_the_answers_in_its_own_sheet(student, tmp_path):
    settings = {"SAVE_SHEET_AS": "sheet.csv", "OUR_ANSWERS": "sheet.csv", "SHEET_SIZE": 12, **SMALL}
    settings["skip"] = ["published", "warriner", "plain", "corrected.", "(corrected"]
    (said,) = student("13", **settings).said
    assert "no ratings yet" in said and "Change OUR_ANSWERS in" in said
    sheet = pd.read_csv("sheet.csv", comment="#")
    sheet.assign(**{"rater 1": sheet.index % 7 + 1, "rater 2": sheet.index % 6 + 1}).to_csv(
        "sheet.csv", index=False
    )
    answers = (tmp_path / "sheet.csv").read_bytes()
    run = student("13", **settings)
    assert not run.said and len(run.variables["by_the_class"].ratings) == 12
    assert (tmp_path / "sheet.csv").read_bytes() == answers
