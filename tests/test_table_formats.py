"""Tables as programs export them: compressed, as JSON of any shape, as Parquet, as TSV."""

import datetime
import gzip
import io
import json
import pickle
import tarfile
import zipfile

import openpyxl
import pandas as pd
import pytest

from helpers import InputError, load_pairs, load_table, load_words
from helpers._base import limits
from helpers._base.unpacking import zstd
from helpers._tables.formats import records
from helpers._tables.tables import MissingColumnError, is_table, stream_rows
from tests.saved_files import PACKERS, long_window, save_posts

ROWS = [
    {"text": 'Dörfer, "Städte"\nand more', "author": "null", "year": "1887"},
    {"text": "NA", "author": "bo", "year": ""},
]
POSTS = pd.DataFrame(ROWS).assign(year=[1887, None])
LINES = "".join(json.dumps(row) + "\n" for row in ROWS).encode()


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, name, names=("text",)):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(stream_rows(tmp_path / name, names))

    return save_and_read


@pytest.mark.parametrize(
    "name",
    [
        *(f"posts.{kind}{packing}" for kind in ("csv", "jsonl") for packing in (*PACKERS, ".zip")),
        *("RC_2019-01", "RC_2019-01.zst", "posts.tsv.gz", "records.json.gz", "posts.parquet"),
        *("records.json", "columns.json", "split.json", "table.json", "index.json", "posts.xlsx"),
    ],
)
def test_every_column_is_kept(tmp_path, name):
    path = save_posts(POSTS, tmp_path / name)
    rows = [
        {key: cell.removesuffix(".0") for key, cell in row.items() if key != "index"}
        for row in stream_rows(path, ["text"])
    ]
    assert is_table(path)
    assert rows == ROWS


def test_the_content_counts_where_the_name_misleads(read, tmp_path):
    assert read(LINES, "unpacked-by-the-browser.jsonl.gz") == read(LINES, "tweets.txt") == ROWS
    assert read(POSTS.to_parquet(compression="gzip"), "posts.parquet.gzip") == ROWS
    for prose in ("{A brace} opens it", "[1] A note", "PAR1 is a gene"):
        (tmp_path / "prose").write_text(prose)
        assert not is_table(tmp_path / "prose")


def test_zstandard_in_several_frames_or_cut_short(read):
    assert read(long_window(LINES) + zstd.compress(LINES), "RC.zst") == ROWS * 2
    with pytest.raises(InputError, match="cut short"):
        read(long_window(LINES) + zstd.compress(LINES)[:-5], "RC.zst")


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS, indent=2),
        "\ufeff\r\n" + json.dumps({"meta": {"count": 2}, "data": ROWS}, indent=1),
        json.dumps({"users": [{"name": "bo"}], "posts": ROWS}),
        json.dumps(pd.DataFrame(ROWS).to_dict("list")),
        json.dumps(ROWS).replace('"year": ""', '"year": NaN'),
        LINES.replace(b"\n", b"\n\0\0"),
    ],
)
def test_json_of_other_shapes(read, content):
    assert read(content, "posts.json") == ROWS


def test_one_record_and_a_list_of_texts(read):
    assert read('{"text": "a", "awards": [{"name": "gold"}]}', "a.jsonl")[0]["text"] == "a"
    assert read('["one", "two"]', "a.json") == [{"text": "one"}, {"text": "two"}]


def test_a_long_array_streams(read, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_JSON_ARRAY_CHARACTERS", 20)
    content = json.dumps([*ROWS, {"text": "x", "id": 2**70, "score": 1.5}] * 1000)
    assert read(content, "a.json")[:3] == [*ROWS, {"text": "x", "id": str(2**70), "score": "1.5"}]
    (tmp_path / "cut.json").write_text(content[:-9])
    assert next(rows := stream_rows(tmp_path / "cut.json", ["text"])) == ROWS[0]
    with pytest.raises(InputError, match="cut short"):
        list(rows)


def test_keys_that_come_late_differ_or_nest(read):
    content = (
        '{"text": ["One.", "Two."], "id": 1, "_id": 2, "user": {"name": "ann"}}\n'
        '{"Text": "b", "flair": "new", "user": null}'
    )
    assert read(content, "a.jsonl", ["text", "user.name"]) == [
        {"text": "One.\nTwo.", "id": "1", "_id": "2", "user.name": "ann"},
        {"text": "b", "flair": "new", "user": "", "user.name": ""},
    ]
    with pytest.raises(InputError, match="such as 'user.name'"):
        read(content, "a.jsonl", ["text", "user"])


def test_a_dump_is_not_read_to_its_end_for_a_missing_column(read, monkeypatch):
    monkeypatch.setattr(records, "_RECORDS_TO_SHOW_A_COLUMN", 3)
    with pytest.raises(MissingColumnError, match="Choose from: body") as caught:
        read('{"body": "a"}\n' * 3 + "never reached", "RC_2019-01")
    assert caught.value.name == "text"


def test_dates_read_alike_from_every_source(tmp_path):
    days = [datetime.datetime(2019, 1, 2), datetime.datetime(2019, 1, 2, 10, 30), None]
    posts = pd.DataFrame({"text": list("abc"), "day": days}, index=[7, 3, 5])
    files = [save_posts(posts, tmp_path / name) for name in ("a.xlsx", "a.parquet")]
    for source in (posts, posts.set_index("day"), *files):
        rows = list(stream_rows(source, ["text"]))
        assert [row.pop("day") for row in rows] == ["2019-01-02", "2019-01-02 10:30:00", ""]
        assert rows == [{"text": text} for text in "abc"]


@pytest.mark.parametrize("saved", ["_x000D_\n", "_x000D_", "_x000d__x000a_", "_x000B_"])
def test_excels_escaped_line_break(tmp_path, saved):
    path = save_posts(pd.DataFrame({"text": [f"one line{saved}a_x1234_b"]}), tmp_path / "a.xlsx")
    assert list(stream_rows(path, ["text"])) == [{"text": "one line\na_x1234_b"}]


def test_a_hidden_sheet_is_not_preferred(tmp_path):
    book = openpyxl.Workbook()
    for sheet, word in [(book.active, "draft"), (book.create_sheet("final"), "town")]:
        sheet.append([word])
    book.active = 1
    book.worksheets[0].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(UserWarning, match="read the sheet 'final'"):
        assert load_words(tmp_path / "a.xlsx") == ["town"]


@pytest.mark.parametrize(
    "texts",
    [
        ['"It was far, he wrote', "A mill", "A lane", 'The pipe is 12"', "A town"],
        ['"Never closed', "A mill"],
        ['"Yes," she said', '"No"', 'A "quoted" word'],
        ['"Open', 'and 5"'],
    ],
)
@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
def test_tsv_has_no_quoting(read, texts, name):
    for line in ("{}\tg\n", "g\t{}\n"):
        rows = read("".join(map(line.format, ["text", *texts])), name)
        assert [row["text"] for row in rows] == texts


def test_tsv_whose_quoted_cells_are_well_formed(read):
    texts = ['"Yes," she said', "a\ttab", "One.\n\tIndented.\n\tAgain."]
    content = pd.DataFrame({"group": "a", "text": texts}).to_csv(sep="\t", index=False)
    assert [row["text"] for row in read(content, "a.tsv")] == texts
    with pytest.raises(InputError, match="line 7: a quotation mark"):
        read(content + 'b\t"cut sho', "a.tsv")


def test_a_tsv_with_one_column_or_with_commas(read):
    assert read("text\nOne, two\nnul\0", "a.tsv") == [{"text": "One, two"}, {"text": "nul\0"}]
    assert read("id,text\n1,One", "a.tsv") == [{"id": "1", "text": "One"}]


def test_a_header_that_lacks_a_name_is_not_taken_for_a_title(tmp_path):
    (tmp_path / "a.tsv").write_text("size\tage\ntown\t1\t2\ncity\t3\t4\n")
    with pytest.raises(InputError, match="line 2 has 3 cells, but the header names 2"):
        load_table(tmp_path / "a.tsv")


def test_lists_in_the_formats_of_tables(tmp_path):
    (tmp_path / "a.json").write_text('["town", "word", "city"]')
    assert load_words(tmp_path / "a.json") == ["town", "word", "city"]
    pairs = pd.DataFrame({"high": ["rich"], "low": ["poor"]})
    for name in ("a.parquet", "columns.json"):
        assert load_words(save_posts(pairs[["low"]], tmp_path / name)) == ["poor"]
        assert load_pairs(save_posts(pairs, tmp_path / name)) == [("rich", "poor")]


def archive(*names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        for name in names:
            packed.writestr(name, "text\na")
    return file.getvalue()


def tar():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as packed:
        packed.addfile(tarfile.TarInfo("a.csv"))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.parquet", lambda: POSTS.to_parquet()[:-20], "cut short or damaged"),
        ("a.parquet", lambda: b"<html>", "no Parquet file"),
        ("a.csv.gz", lambda: gzip.compress(b"text\n" + b"a\n" * 99)[:-9], "cut short"),
        ("a.zip", lambda: archive("a.csv", "b.csv"), r"2 files \(a.csv, b.csv\). Unzip"),
        ("a.csv", lambda: archive("[Content_Types].xml", "xl/workbook.xml"), "as .xlsx"),
        ("a.tar.gz", tar, "Unpack it"),
        ("a.pkl", lambda: pickle.dumps(ROWS), "save it as .csv"),
        ("a.rds", lambda: gzip.compress(b"X\n\0\0\0\3\0\4"), "a.rds is damaged"),
        ("a.csv", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old or locked Word or Excel"),
        ("a.json", lambda: b'[["a", 1]]', "names no columns"),
        ("a.json", lambda: b'[{"text": "a"},\n{"text": "cu', "line 2"),
        ("a.json", lambda: b'{"a": [{"text": "x"}], "b": [{"text": "y"}]}', "several tables"),
    ],
)
def test_advice_fits_the_file(read, name, content, advice):
    with pytest.raises(InputError, match=advice) as caught:
        read(content(), name)
    assert "cp1252" not in str(caught.value)
