import csv
import random

import openpyxl
import pandas as pd
import pytest

from helpers import InputError, load_pairs, load_table, load_words
from helpers._base.errors import InputWarning
from helpers._base.paths import DATA
from helpers.axes.rated.answers import read_answers

WORDS = ["town", "Großstadt", "null", "new york"]
PAIRS = [("rich", "poor"), ("true", "false"), ("Dorf", "Großstadt")]
RATINGS = [["town", 2.5], ["null", -1.0], ["Großstadt", 0.125]]


def load_ratings(*given, **options):
    return read_answers(*given, **options)[0].drop(columns="rater")


@pytest.fixture
def typed(tmp_path):
    def write(text, name="list.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        "town\nGroßstadt\nnull\nnew york",
        "\ufeffWord\r\n town \r\n\r\nGroßstadt\u200b\r\nnull\r\nnew\u00a0york\r\ntown\r\n",
        "town, Großstadt, null, new york\n",
        "town; Großstadt\nnull; new york;\n",
        "- town\n- Großstadt # a gloss\n# later\n1. null\n2) “new york”\n",
        "town, Großstadt # big, loud\nnull, new york\n",
        "```\n**town**\nGroßstadt\n`null`\nnew york\n```",
    ],
)
def test_words_typed_by_hand(typed, text):
    assert load_words(typed(text, "list.txt")) == WORDS


def test_headers_and_hashtags_further_down_are_words(typed):
    assert load_words(typed("#metoo\nword\n=1+1\n-ism")) == ["#metoo", "word", "=1+1", "-ism"]
    assert load_pairs(typed("up,down\nfirst,second")) == [("up", "down"), ("first", "second")]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_a_list_loses_no_entry_above_what_looks_like_a_header(typed, end):
    for words in (["old town", "terms", "lane"], ["a b", "c d", "word", "e"], ["x y", "Wort"]):
        assert load_words(typed(end.join(words), "list.txt")) == words
    pairs = [("wet", "dry"), ("old", "new"), ("first", "second"), ("up", "down")]
    for between in (" ", " - ", ", "):
        assert load_pairs(typed(end.join(map(between.join, pairs)), "list.txt")) == pairs


@pytest.mark.parametrize("title", ["My list of places\n", "Places:\n", "Some places\n\n"])
def test_a_title_above_a_header_is_named(typed, title):
    with pytest.warns(InputWarning, match=f"{title.strip()}' for a title"):
        assert load_words(typed(title + "\n".join(["word", *WORDS]))) == WORDS
    with pytest.warns(InputWarning, match=f"{title.strip()}' for a title"):
        assert load_pairs(typed(title + "first,second\nrich,poor")) == PAIRS[:1]


def test_a_text_file_read_as_columns_says_so(typed):
    with pytest.warns(InputWarning, match="the column 'terms' alone"):
        assert load_words(typed("town, terms\nlane, mill", "list.txt")) == ["mill"]


@pytest.mark.parametrize("line", ["positive,negative", "Left,Right", "word,antonym"])
def test_a_first_line_that_may_be_a_header_or_a_pair(typed, line):
    with pytest.raises(InputError, match="line 2: .* could be a pair, or the names"):
        load_pairs(typed(f"# Mine\n{line}\nrich,poor"))
    as_advised = load_pairs(typed(f"first,second\n{line}\nrich,poor"))
    assert as_advised == [tuple(line.split(",")), ("rich", "poor")]


def test_apostrophes_are_those_of_a_corpus(typed):
    assert load_words(typed("don’t\n‘o’clock’\ndon't")) == ["don't", "o'clock"]


def test_a_column_of_words(typed):
    path = typed("english,german\ntown,Stadt\n,Dorf\n")
    assert load_words(path, "German") == ["Stadt", "Dorf"]
    assert load_words(path, "english") == ["town"]
    with pytest.raises(InputError, match=r"several columns \(english, german\)"):
        load_words(path)


@pytest.mark.parametrize(
    "between", [",", " , ", ";", "\t", "|", " ", " - ", "–", "/", "-", " vs. "]
)
@pytest.mark.parametrize("header", [[], [("first", "second")], [("Word1", "Word2")]])
def test_pairs_with_any_separator(typed, between, header):
    assert load_pairs(typed("\n".join(between.join(pair) for pair in header + PAIRS))) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        ";;\nPole A;Pole B;\nrich;poor;\ntrue;false;\n;;\nDorf;Großstadt;\n",
        "note,second,first\nx; y,poor,rich\n,false,true\n,Großstadt,Dorf\n",
        ",rich,poor\n,true,false\n,Dorf,Großstadt\n",
    ],
)
def test_pairs_from_a_spreadsheet(typed, text):
    assert load_pairs(typed(text)) == PAIRS


@pytest.mark.parametrize("title", ["Pairs:\n", "Pairs for class\n"])
def test_a_title_with_no_header_is_skipped_with_a_warning(typed, title):
    with pytest.warns(InputWarning, match="line 1.*for a title"):
        assert load_pairs(typed(title + "\n".join(map(",".join, PAIRS)))) == PAIRS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rich,poor\n\nwealthy,\n", "line 3: 'wealthy' is not a pair"),
        ("wealthy\nrich,poor\n", "line 1: 'wealthy' is not a pair"),
        ("first,second\n,poor\n", "line 2: 'poor' is not a pair"),
        ("rich - poor\nwell-off\n", "line 2: 'well-off' is not a pair"),
        ("1,rich,poor\n", "line 1 has more than two cells"),
        ("first,second\n", "no pairs"),
        ("# nothing yet\n", "is empty"),
    ],
)
def test_faulty_pairs(typed, text, message):
    with pytest.raises(InputError, match=message):
        load_pairs(typed(text))


@pytest.mark.parametrize(("text", "encoding"), [("Großstadt", "cp1252"), ("town\nx", "utf-16-le")])
def test_other_encodings_must_be_named(typed, text, encoding):
    with pytest.raises(InputError, match="encoding="):
        load_words(typed(text, encoding=encoding))
    assert load_words(typed(text, encoding=encoding), encoding=encoding) == text.split()


@pytest.mark.parametrize(
    "text",
    [
        "word,rating\ntown,2.5\nnull,-1\nGroßstadt,0.125\n",
        "Survey, 2024\n\nWort;Note\n town ;2,5\nnull;−1\n;\nGroßstadt;,125\n",
        ',mean\ntown,"2,5"\nnull,-1\nGroßstadt,"1,25e-1"\n',
        ",Rating,n,word\n1,2.5,9,town\n2,-1,9,null\n3,0.125,9,Großstadt\n",
    ],
)
def test_ratings(typed, text):
    assert load_ratings(typed(text)).to_numpy().tolist() == RATINGS


def test_ratings_from_a_dataframe():
    frame = pd.DataFrame(RATINGS, columns=["item", "size"])
    assert load_ratings(frame).to_numpy().tolist() == RATINGS
    assert load_ratings(frame.set_index("item")).to_numpy().tolist() == RATINGS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word;r\na;12\nb;1,234\n", "line 3.*'1,234' could have a decimal mark or a thousands"),
        ("word;r\na;850\nb;1.234\n", "line 3.*'1.234' could have"),
        ("word;r\na;0,5\nb;1.234\n", "line 3.*decimal mark is ','"),
        ("word,r\na,1\nb,about 2\n", "line 3.*'about 2' is not a number"),
        ("word,r\na,1\nb,inf\n", "line 3.*not a number"),
        ("word,r\na,0,5\nb,1\nc,2\n", "line 2 has 3 cells"),
        ("word,x,y\na,1.23,2\n", "several kinds.*word, x, y"),
        ("a,1\nb,2\n", "not with a header"),
        ("word,r\n,1\n,2\n", "no line with both"),
    ],
)
def test_faulty_ratings(typed, text, message):
    with pytest.raises(InputError, match=message):
        load_ratings(typed(text))


def test_the_decimal_mark_can_be_named(typed):
    assert list(load_ratings(typed("word;r\na;12\nb;1,234\n"), decimal=",").rating) == [12, 1.234]


def test_missing_ratings_are_left_out_with_a_warning(typed):
    with pytest.warns(InputWarning, match="rating: 3, 4"):
        assert list(load_ratings(typed("word,r\nNA,1\nb,NA\nc,\n")).word) == ["NA"]


def test_a_spreadsheets_total_is_no_word(typed):
    answers, notes = read_answers(typed("word,r\na,1\nb,2\nTotal,3\n"))
    assert (list(answers.word), notes) == (["a", "b"], ["Not taken for ratings: Total."])
    assert len(load_ratings(typed("word,r\na,1\nb,2\nmean,3\n"))) == 3


def test_ratings_behind_a_sheet_of_notes(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"Notes": ["From class"]}).to_excel(book, sheet_name="notes", index=False)
        pd.DataFrame(RATINGS, columns=["item", "size"]).to_excel(book, index=False)
    assert load_ratings(tmp_path / "a.xlsx").to_numpy().tolist() == RATINGS


def test_a_table_has_numbers_and_text(typed):
    table = load_table(typed("word;count;score;note\n1984;3;0,5;true\n007;4;;null\n"))
    assert table.drop(columns="score").to_dict("list") == {
        "word": ["1984", "007"],
        "count": [3, 4],
        "note": ["true", "null"],
    }
    assert table.score.fillna(-1).tolist() == [0.5, -1]


def test_the_survey(shared):
    survey = load_table("kozlowski-survey")
    assert list(survey) == ["word", "gender_mean", "class_mean", "race_mean"]
    assert len(load_ratings("kozlowski-survey", "Class Mean")) == len(survey) == 59


def test_unknown_names_and_paths():
    with pytest.raises(InputError, match="Did you mean 'concepts'"):
        load_table("concept")
    with pytest.raises(InputError, match="no file absent.csv"):
        load_words("absent.csv")
    with pytest.raises(InputError, match="not list"):
        load_words(["town"])


@pytest.mark.parametrize("separator", [",", ";", "xlsx"])
@pytest.mark.parametrize(
    ("file", "load"),
    [
        ("concepts.csv", lambda path: load_table(path).to_dict()),
        ("words/weat-math.csv", load_words),
        ("axes/de/toennies.csv", load_pairs),
        ("words/toennies-oppositions.csv", load_pairs),
    ],
)
def test_our_files_survive_excel(tmp_path, separator, file, load):
    """Excel cuts the source lines into cells too, and pads every row to one width."""
    rows = list(csv.reader((DATA / file).read_text(encoding="utf-8-sig").splitlines()))
    rows = [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]
    path = tmp_path / ("edited.xlsx" if separator == "xlsx" else "edited.csv")
    if separator == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as stream:
            csv.writer(stream, delimiter=separator).writerows(rows)
    assert load(path) == load(DATA / file)


def test_random_pairs_and_ratings_are_read_back(typed):
    rng = random.Random(1)
    words = ["null", "NA", "true", "Größe", "new york", "o'clock", "<b>", "=1+1", "well-off", "#1"]
    for _ in range(100):
        separator, end = rng.choice([",", ";", "\t", " ; "]), rng.choice(["\n", "\r\n", "\n\n"])
        pairs = [tuple(rng.sample(words, 2)) for _ in range(rng.randrange(1, 50))]
        assert load_pairs(typed(end.join(map(separator.join, pairs)))) == pairs
        ratings = [[word, rng.randrange(-(10**5), 10**5) / 100] for word, _ in pairs]
        lines = [f"word{separator}rating", *(f"{word}{separator}{r}" for word, r in ratings)]
        text = end.join(lines).replace(".", "." if separator == "," else ",")
        assert load_ratings(typed(text)).to_numpy().tolist() == ratings


@pytest.mark.parametrize(
    "cells",
    [
        ["1,300.75", "1,200", "20.5"],
        ["1.300,75", "1.200", "20,5"],
        ["1\xa0300,75", "1 200", "20,5"],
        ["1'300.75", "1’200", "20.5"],
    ],
)
def test_thousands_marks_are_read_where_a_cell_shows_which_they_are(typed, cells):
    rows = "".join(f"{word};{cell}\n" for word, cell in zip("abc", cells, strict=True))
    assert load_table(typed(f"word;income\n{rows}")).income.tolist() == [1300.75, 1200, 20.5]
