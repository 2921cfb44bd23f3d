"""One made-up set of answers, saved in the ways that spreadsheets and forms save them."""

import numpy as np
import pandas as pd
import pytest

from helpers import InputError, ratings
from helpers._base.errors import InputWarning
from helpers.axes.rated.answers import read_answers

WORDS = ["village", "new york", "name", "null", "average"]
# Raters × words. Each rater is a constant above or below the others, so the means are exact.
GRID = [[6, 1, 4, 2, 3], [7, 2, "", 3, 4], [8, "", 6, 4, 5]]
MEANS = [7, 2, 5, 3, 4]


def lines(*rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\r\n" for row in rows)


def in_columns(*header):
    return lines(header, *zip(WORDS, *GRID, strict=True))


def form(header, question, first, cell=str):
    body = ([*first(at), *map(cell, row)] for at, row in enumerate(GRID, 1))
    return lines([*header, *map(question, WORDS)], *body)


def long_form():
    cells = ([who, *each] for who, row in enumerate(GRID) for each in zip(WORDS, row, strict=True))
    return lines(["Rater", "Word", "Rating"], *cells)


LAYOUTS = {
    "columns": in_columns("Word", "Ann", "Ben", "Cy"),
    "no corner": in_columns("", "rater 1", "rater 2", "rater 3"),
    "semicolons and a title": "Our class\r\n\r\n"
    + in_columns("Wort", "A", "B", "C").replace(",", ";"),
    "a teacher's sums": lines(
        ["No.", "word", "A", "B", "C", "Mean", "frequency"],
        *zip(range(5), WORDS, *GRID, [7, 1.5, 5, 3, 4], [900, 80, 700, 5, 300], strict=True),
        ["", "Total", 16, 16, 23, "", ""],
    ),
    "rows": form(["Student"], str, lambda at: ["ABCD"[at]]) + "Mean,7,1.5,5,3,4\r\n",
    "numbered rows": form(["id"], str, lambda at: [at]),
    "only words": form([], str, lambda at: []),
    "a grid question": form(
        ["Timestamp", "Email Address", "How old are you?", "Year"],
        "How communal is it? [{}]".format,
        lambda at: [f"3/{at}/2024 10:00:00", f"s{at}@example.org", 20 + at, at],
        lambda cell: {1: "1 - society", 8: "8 (community)"}.get(cell, cell),
    ),
    "a question for each word": form(
        ["ID", "Start time", "Name"],
        lambda word: f'"{WORDS.index(word) + 1}. How communal is ""{word}""?"',
        lambda at: [at, "2024-03-01 10:00", ""],
    ),
    "three header lines": lines(["StartDate", "Progress", *(f"Q1_{at}" for at in range(5))])
    + form(["Start Date", "Progress"], "How communal? - {}".format, lambda at: ["x", 100]).replace(
        "\r\n", "\r\n" + lines(['"{""ImportId"":""x""}"'] * 7), 1
    ),
    "a line for each answer": long_form(),
    "a word within each question": form(["Name"], "How communal is {}?".format, lambda at: [""]),
    "raters called Max and Min": in_columns("word", "Max", "Ann", "Min"),
    "the same in rows": form(["Name"], str, lambda at: [["", "Max", "Ann", "Min"][at]]),
    "Qualtrics in German, with bare words and a preview": lines(
        ["StartDate", "Status", "Finished", "ResponseId", *(f"Q1_{at}" for at in range(5))]
    )
    + form(
        ["Startdatum", "Antworttyp", "Beendet", "Antwort-ID"],
        str,
        lambda at: ["2024-03-01 10:00:00", 0, 1, f"R_{at}"],
    )
    + "2024-03-01 09:00:00,1,1,R_0,1,1,1,1,1\r\n",
    "LimeSurvey in French": form(
        ["ID de la réponse", "Date de soumission", "Dernière page", "Langue", "Tête de série"],
        str,
        lambda at: [at, "2024-03-01 10:00:00", 2, "fr", 90210 * at],
    ),
    "LimeSurvey with codes and timers": form(
        ["Antwort ID", "Letzte Seite", "Gesamtzeit"],
        "G01Q01[SQ001]. Wie nah? [{}]".format,
        lambda at: [at, 2, 3.25 * at],
    ),
    "SurveyMonkey": lines(["Respondent ID", "Collector ID", "How communal?", "", "", "", ""])
    + form(["", ""], str, lambda at: [1180 + at, 40]),
    "SoSci Survey": lines(["CASE", "QUESTNNR", "STARTED", "FINISHED", *"ABCDE"])
    + form(
        ["Interview-Nummer", "Fragebogen", "Zeitpunkt", "Abgeschlossen"],
        "Nähe: {}".format,
        lambda at: [at, "base", "2024-03-01 10:00:00", 1],
    ),
    "Microsoft Forms": form(
        ["ID", "Start time", "Email", "Total points"],
        "How communal?.{}".format,
        lambda at: [at, "3/1/24 10:00:00", "anonymous", 0],
    ),
}


def read(tmp_path, text, **options):
    (path := tmp_path / "answers.csv").write_text(text, encoding="utf-8-sig", newline="")
    return ratings.read(path, **options)


@pytest.mark.filterwarnings("ignore:.*previews")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_means(tmp_path, layout):
    table = read(tmp_path, LAYOUTS[layout])
    assert list(table.word) == WORDS and list(table.raters) == [3, 2, 2, 3, 3]
    np.testing.assert_allclose(table.rating, MEANS)
    assert table.attrs["raters"]["count"] == 3 and "example.org" not in repr(table)


def test_frames_workbooks_and_a_folder_of_sheets_read_alike(tmp_path):
    frame = pd.DataFrame(GRID, columns=WORDS).apply(pd.to_numeric, errors="coerce")
    by_word = frame.T.rename_axis("word")
    by_word.to_excel(tmp_path / "class.xlsx")
    (tmp_path / "sheets").mkdir()
    for who, row in enumerate(GRID):
        text = lines(["word", "rater 1", "rater 2"], *zip(WORDS, row, [""] * 5, strict=True))
        (tmp_path / "sheets" / f"{who}.csv").write_text(text, newline="")
    for source in (frame, by_word, tmp_path / "class.xlsx", tmp_path / "sheets"):
        np.testing.assert_allclose(ratings.read(source).rating, MEANS)


def test_what_is_not_a_rating_is_named(tmp_path):
    assert "Not taken for ratings: How old are you?" in repr(
        read(tmp_path, LAYOUTS["a grid question"])
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LAYOUTS["columns"].replace("7", "77"), "column 'Ben': 'village' has the rating 77"),
        (LAYOUTS["columns"].replace("7", "-99"), "has the rating -99"),
        (LAYOUTS["rows"].replace("8", "88"), "line 4, column 'village': .* rating 88"),
        (LAYOUTS["columns"].replace("7", "4-Mar"), "line 2, column 'Ben': '4-Mar' is not a"),
        (in_columns("", "Ann", "Ben", "Cy"), 'Write "word" or "rater" above it'),
        ("word,valence,arousal\ntown,5.61,3.81\ncity,6.12,5.08\n", "several kinds of rating"),
        ("word,rater 1\n", "a header and no rows"),
        ("word,rater 1,rater 2\n,1,2\n", "no line with both"),
        ("word,rater 1,rater 2\ntown,,\ncity,,\n", "no ratings yet"),
    ],
)
def test_an_unclear_file_names_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_the_ceiling_is_the_root_of_cronbachs_alpha():
    random = np.random.default_rng(0)
    answers = np.round(4 + random.normal(size=(30, 1)) + random.normal(size=(30, 6)))
    frame = pd.DataFrame(answers).assign(word=[f"w{at}" for at in range(30)])
    alpha = 6 / 5 * (1 - answers.var(axis=0).sum() / answers.sum(axis=1).var())
    found = ratings.read(frame).attrs["raters"]
    assert found["low"] < found["ceiling"] == pytest.approx(np.sqrt(alpha))
    assert found["between"] == pytest.approx(alpha / (6 - 5 * alpha))


def test_spss_keeps_the_questions_in_its_variable_labels(tmp_path):
    import pyreadstat

    frame = pd.DataFrame(GRID).apply(pd.to_numeric, errors="coerce").add_prefix("Q1_")
    ends = dict.fromkeys(frame, {1: "society", 8: "community"})
    questions = [f"How communal? - {word}" for word in WORDS]
    pyreadstat.write_sav(frame, tmp_path / "a.sav", "", questions, variable_value_labels=ends)
    np.testing.assert_allclose(ratings.read(tmp_path / "a.sav").rating, MEANS)


@pytest.mark.parametrize("wording", ["How {}? [{}]", "How {}? - {}", "How {} is “{}”?"])
def test_of_two_questions_one_must_be_named(tmp_path, wording):
    header = [wording.format(scale, word) for scale in ("close", "large") for word in WORDS]
    text = lines(["Timestamp", *header], *(["9:00", *row, *[1] * 5] for row in GRID))
    with pytest.raises(InputError, match="asks 'How close.*', 'How large.*rating="):
        read(tmp_path, text)
    with pytest.raises(InputError, match="asks 'How close"):
        read(tmp_path, text, rating="How")
    np.testing.assert_allclose(read(tmp_path, text, rating="close").rating, MEANS)


@pytest.mark.parametrize(
    ("header", "message"),
    [([*WORDS, *WORDS], "same words twice"), ([f"Q1_{at}" for at in range(10)], "not their codes")],
)
def test_headers_that_do_not_tell_the_words_are_refused(tmp_path, header, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, lines(["Name", *header], ["Ann", *range(10)], ["Ben", *range(10)]))


def test_the_highest_and_lowest_answers_are_no_raters(tmp_path):
    rows = [["town", 1, 3, 1, 3], ["city", 5, 4, 4, 5], ["farm", 6, 7, 6, 7]]
    table = read(tmp_path, lines(["word", "Ann", "Ben", "Min", "Max"], *rows))
    assert list(table.rating) == [2, 4.5, 6.5] and "Not taken for ratings: Min, Max" in repr(table)


def class_of_six():
    truth = np.tile(np.arange(1, 7), 2)
    answers = truth + np.random.default_rng(0).integers(2, size=(6, 12))
    frame = pd.DataFrame(answers, columns=[f"word{letter}" for letter in "abcdefghijkl"])
    return frame.assign(Name=["Ann", "Ben", "Cy", "Di", "Ed", "Flo"])


def test_an_11_on_a_scale_to_7_is_an_error_and_a_9_is_named():
    answers = class_of_six()
    answers.loc[2, "wordb"] = 11
    with pytest.raises(InputError, match="line 3, column 'wordb': 'wordb' has the rating 11"):
        ratings.read(answers)
    with pytest.warns(InputWarning, match="has the rating 9"):
        ratings.read(answers.replace(11, 9))


def test_a_reversed_scale_and_a_second_answer_are_named():
    answers = class_of_six()
    assert "against" not in repr(ratings.read(answers))
    answers.iloc[3, :12] = 8 - answers.iloc[3, :12]
    with pytest.warns(InputWarning):
        table = ratings.read(answers.replace("Flo", "ben "))
    notes = " ".join(table.attrs["notes"])
    assert "twice, and count as one rater: Ben." in notes and "were kept: Di (r = -0.9" in notes
    assert table.attrs["raters"]["count"] == 5


@pytest.mark.parametrize("given", [[3, 5, 4], ["club", "Society", "club"]])
@pytest.mark.parametrize("layout", ["sheet", "columns", "rows", "lines"])
def test_texts_are_rated_by_their_ids_with_numbers_or_names(layout, given):
    ids = ["t1", "t2", "t3"]
    sheet = pd.DataFrame({"id": ids, "text": ["One.", "Two.", "Three."]})
    table = {
        "sheet": sheet.assign(rating=given),
        "columns": sheet.assign(**{"rater 1": given, "rater 2": "", "Ann": given}),
        "rows": pd.DataFrame(
            [[at, "9:00", *given] for at in (1, 2)],
            columns=["ID", "Timestamp", *(f"[{each}] Our town." for each in ids)],
        ),
        "lines": pd.concat(sheet.assign(rater=who, rating=given) for who in ("Ann", "Ben")),
    }[layout]
    answers, _ = read_answers(table, is_id=set(ids).__contains__)
    assert answers.rater.nunique() == (1 if layout == "sheet" else 2)
    assert set(zip(answers.word, answers.rating, strict=True)) == set(zip(ids, given, strict=True))


@pytest.mark.parametrize("separator", ",;")
def test_answers_typed_into_the_sheet_itself(tmp_path, separator):
    rows = [["word", "rater 1", "rater 2"], ["town", "", 5], ["city", "", ""], ["farm", "", " 7"]]
    text = lines(['"# Rate each word from 1 (a), to 7 (b)."', "", ""], *rows, separator=separator)
    assert read(tmp_path, text).to_numpy().tolist() == [["town", 5], ["farm", 7]]


@pytest.mark.parametrize("wording", ["{}", "How close? [{}]", "Rate the word {}"])
def test_phrases_that_share_a_word_stay_whole(tmp_path, wording):
    words = ["working class", "middle class", "upper class", "St. Louis", "town"]
    text = lines(["Timestamp", *map(wording.format, words)], *(["9:00", *row] for row in GRID))
    assert list(read(tmp_path, text).word) == words


def test_a_named_column_of_words_is_not_taken_for_ids(tmp_path):
    table = read(tmp_path, in_columns("Stimulus", "Ann", "Ben", "Cy"), word="Stimulus")
    np.testing.assert_allclose(table.rating, MEANS)
