"""A source's other columns, their types, and the units that they make."""

import json

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import Corpus, InputError, groups
from helpers._base.errors import InputWarning
from helpers._text import labels
from helpers._text.units import copies, default_unit, plural, unit_names, units_of

LETTERS = pd.DataFrame(
    {
        "text": ["Our mill.\n\nOur farm.", "The bank.", "[removed]", "The port.", "A fair."],
        "Author": ["Ann", "[deleted]", "Cy", "ann ", None],
        "year": [1887, 1912, 1900, 1935, 1935],
        "sent": ["1887-07-01", "1912-01-31T10:00:00Z", "", "1935-03-02", "1935-12-31 18:00"],
        "party": ["Whig", "Tory", "Whig", "whig", ""],
    }
)


def load(table, **options):
    return helpers.load_corpus(pd.DataFrame(table), language="en", **options)


@pytest.fixture
def letters():
    return load(LETTERS)


def test_columns_follow_their_paragraphs(letters):
    table = letters.paragraphs
    assert list(table)[4:] == ["Author", "year", "sent", "party"]
    assert (table.year.tolist(), table.year.dtype) == ([1887, 1887, 1912, 1935, 1935], np.int64)
    assert table.sent.dt.month.tolist() == [7, 7, 1, 3, 12]
    assert list(table.party.cat.categories) == ["Whig", "Tory"]


def day(text):
    return pd.Timestamp(text)


@pytest.mark.parametrize(
    "cells, values",
    [
        (["0,5", "-2", "NA"], [0.5, -2, None]),
        (["1887", ""], [1887, None]),
        (["01234", "20095"], ["01234", "20095"]),
        (["1100000000000000001", "2"], ["1100000000000000001", "2"]),
        (["1,234", "2,345,678"], [1234, 2345678]),
        (["1887", "c. 1890"], ["1887", "c. 1890"]),
        (["1601-02-03", "1887-05"], [day("1601-02-03"), day("1887-05-01")]),
        (["3.4.1887", "n.d."], [day("1887-04-03"), None]),
        (["03/04/1887", "03/14/1887"], [day("1887-03-04"), day("1887-03-14")]),
        (["03/04/1887", "14/03/1887"], [day("1887-04-03"), day("1887-03-14")]),
        (["Whig", "ｗｈｉｇ."], ["Whig", "Whig"]),
        (["8 May 1790", "9 June 1790"], [day("1790-05-08"), day("1790-06-09")]),
        (["Wed Oct 10 20:19:24 +0000 2018", ""], [day("2018-10-10 20:19:24"), None]),
        (["NA", "null"], [None, "null"]),
        (["now", "today"], ["now", "today"]),
        (["", ""], [None, None]),
    ],
)
def test_a_column_has_the_type_of_all_its_cells(cells, values):
    column = load({"text": ["a", "b", "c"][: len(cells)], "x": cells}).paragraphs.x
    assert [None if pd.isna(value) else value for value in column] == values


def test_dates_that_could_be_read_in_two_ways_stay_text_and_say_so():
    with pytest.warns(InputWarning, match="'sent' stays text.*03/04/1887"):
        sent = load({"text": ["a", "b"], "sent": ["03/04/1887", "05/06/1887"]}).paragraphs.sent
    assert sent.tolist() == ["03/04/1887", "05/06/1887"]


def test_reddits_seconds_are_dates():
    column = load({"text": ["a"], "created_utc": [1546300800]}).paragraphs.created_utc
    assert column[0] == day("2019-01-01")


def test_a_column_with_a_labels_name_gives_that_label_unless_another_is_named():
    table = {"text": ["a", "b"], "Group": ["x", "y"], "page": [7, 8], "party": ["p", "q"]}
    assert load(table).paragraphs.group.tolist() == ["x", "y"]
    assert load(table).locate(1)[3] == "8"
    assert load(table, document="group").paragraphs.document.tolist() == ["x", "y"]
    named = load(table, group="party").paragraphs
    assert (named.group.tolist(), named.source_Group.tolist()) == (["p", "q"], ["x", "y"])


def test_columns_survive_selecting_halving_and_combining(letters):
    letters.paragraphs["decade"] = letters.paragraphs.year // 10 * 10
    assert letters.select([4, 2]).paragraphs.decade.tolist() == [1930, 1910]
    assert letters.halves()[1].paragraphs.year.tolist() == [1887, 1935]
    other = Corpus.from_sentences([[["inn"]]], columns={"year": [1500], "town": ["Husum"]})
    both = groups.combine({"late": letters.select([3]), "early": other})
    assert both.paragraphs.year.tolist() == [1935, 1500]
    assert both.paragraphs.sent.isna().tolist() == both.paragraphs.town.notna().tolist()
    assert [both.text(p)[a:b] for p, a, b in zip(*both.spans(np.arange(3)), strict=True)] == [
        "The",
        "port",
        "inn",
    ]


@pytest.mark.parametrize(
    "wanted, years",
    [
        ({"party": "tory"}, [1912]),
        ({"year": [1912, 1935], "Party": ["Whig"]}, [1935]),
        ({"year": slice(None, 1912)}, [1887, 1887, 1912]),
        ({"sent": slice("1912-01", 1935)}, [1912, 1935, 1935]),
    ],
)
def test_where(letters, wanted, years):
    assert letters.where(**wanted).paragraphs.year.tolist() == years


@pytest.mark.parametrize(
    "wanted, message",
    [
        ({"party": "Wig"}, "Did you mean 'Whig'"),
        ({"prty": "Whig"}, "Did you mean 'party'"),
        ({"party": slice(1, 2)}, "numbers or dates"),
        ({"year": slice(1, 2)}, "No paragraph"),
    ],
)
def test_where_names_what_it_cannot_find(letters, wanted, message):
    with pytest.raises(InputError, match=message):
        letters.where(**wanted)


@pytest.mark.parametrize(
    "by, units",
    [
        ("paragraphs", [0, 1, 2, 3, 4]),
        ("documents", [0, 0, 1, 2, 3]),
        ("PARTIES", [0, 0, 1, 0, -1]),
        ("year", [0, 0, 1, 2, 2]),
        ("author", [0, 0, 1, 0, 2]),
    ],
)
def test_any_column_makes_units_and_unknown_writers_are_not_one(letters, by, units):
    assert units_of(letters, by).tolist() == units


def test_units_have_names(letters):
    assert unit_names(letters, "authors") == ["Ann", "row 2", "row 5"]
    assert unit_names(letters, "year") == ["1887", "1912", "1935"]
    assert plural("screen_name") == "screen names"
    with pytest.raises(InputError, match="Did you mean 'party'"):
        units_of(letters, "partty")


@pytest.mark.parametrize(
    "columns, by, unit",
    [
        ({"Screen Name": "aabc"}, None, "Screen Name"),
        ({"author": "aaaa", "speaker": "abab"}, None, "speaker"),
        ({"author": "aabb", "side": "xxyy"}, "side", "document"),
        ({"author": "abcc", "side": "xxyy"}, "side", "author"),
        ({"author": ["[deleted]", "", "Anonymous", "a"]}, None, "document"),
        ({"president": "aabb", "author_flair": "abab"}, None, "document"),
    ],
)
def test_a_column_that_plainly_names_the_writer_is_the_default_unit(columns, by, unit):
    corpus = load({"text": list("wxyz")} | {name: list(cells) for name, cells in columns.items()})
    assert default_unit(corpus, by and units_of(corpus, by)) == unit


def test_copies_are_whole_texts_that_came_before():
    texts = [
        "Our good old town.\n\nCome!",
        "RT @a: Our good old town. Come! https://t.co/x",
        "Town our good old come",
        "Come!",
    ]
    corpus = load({"text": [*texts, texts[0]], "by": list("abbba")}, document="by")
    assert copies(corpus).tolist() == [False, False, True, False, False, True, True]
    assert not copies(corpus.select([2, 3, 4])).any()


@pytest.mark.parametrize("text", ["[removed]", ""])
def test_a_group_with_no_words_is_named(text):
    with pytest.warns(InputWarning, match="no words.*: banned"):
        corpus = load({"text": ["a", text], "forum": ["open", "banned"]}, group="forum")
    assert list(corpus.paragraphs.group.cat.categories) == ["open"]


def test_the_state_of_the_union():
    speeches = helpers.load_corpus("state-of-the-union")
    table = speeches.paragraphs
    assert (table.document.nunique(), table.president.nunique()) == (237, 43)
    assert (table.year.min(), table.year.max(), table.date.is_monotonic_increasing) == (
        1790,
        2026,
        True,
    )
    assert set(table.delivery) == {"spoken", "written"}
    assert default_unit(speeches, units_of(speeches, "party")) == "president"
    assert [speeches.counts[speeches.id_of(word)] for word in ("community", "society")] == [
        552,
        241,
    ]
    printed = speeches.printed.tobytes()
    assert b"[Applause]" not in printed
    assert b"Audience members." not in printed


def test_ids_are_plain_text_and_a_column_may_start_late(tmp_path, monkeypatch):
    monkeypatch.setattr(labels, "_ROWS_AT_ONCE", 1200)
    rows = [{"text": "a", "id": f"t{n}", "author": f"u{n // 2}"} for n in range(2500)]
    rows[-1]["score"] = 7
    (path := tmp_path / "posts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    corpus = helpers.load_corpus(path)
    table = corpus.paragraphs
    assert (table.id.dtype, table.id.tolist()) == ("str", [row["id"] for row in rows])
    assert table.score.dropna().to_dict() == {2499: 7}
    assert units_of(corpus, default_unit(corpus)).tolist() == [n // 2 for n in range(2500)]
    assert unit_names(corpus, "author")[-1] == "u1249"


def test_numbers_with_thousands_marks_are_numbers_or_get_a_note(read):
    corpus = read('text,pay\ntown,"1,300.75"\ncity,20.5\nmill,"1,200"\n', "posts.csv")
    assert corpus.paragraphs.pay.tolist() == [1300.75, 20.5, 1200]
    with pytest.warns(InputWarning, match="'pay' stays text"):
        unclear = read('text,pay\ntown,"1,200"\ncity,950\n', "unclear.csv")
    assert unclear.paragraphs.pay.tolist() == ["1,200", "950"]
