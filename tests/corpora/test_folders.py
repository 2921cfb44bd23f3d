"""Folders: their metadata, their mixed files, and reading them on several cores."""

import gzip
import json
import lzma

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import InputError
from helpers._base.errors import InputWarning
from helpers._text import building


@pytest.fixture
def folder(tmp_path):
    def fill(files):
        for name, content in files.items():
            (path := tmp_path / "letters" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "letters"

    return fill


@pytest.fixture
def letters(folder):
    return folder({"old/Mu\u0308ller.txt": "The mill.\n\nThe farm.", "new/b.txt": "The bank."})


@pytest.mark.parametrize(
    "table",
    [
        "file,year,party\nMüller,1887,Whig\nb,1912,Tory\n",
        "year,party,Datei\n1912,Tory,B.TXT\n1887,Whig, müller.txt\n",
        "Letters\n\npath;year;party\nold/Müller;1887;Whig\nC:\\letters\\new\\b.txt;1912;Tory\n",
    ],
)
def test_metadata_finds_its_files_however_they_are_written(letters, table):
    (letters / "about.csv").write_text(table, encoding="utf-8")
    for metadata in (letters / "about.csv", "about.csv"):
        labels = helpers.load_corpus(letters, metadata=metadata).paragraphs
        assert labels.year.tolist() == [1912, 1887, 1887]
        assert labels.group.tolist() == ["new", "old", "old"]
    grouped = helpers.load_corpus(letters, metadata="about.csv", group="Party").paragraphs
    assert grouped.group.tolist() == ["Tory", "Whig", "Whig"]


def test_files_without_a_row_and_rows_without_a_file_are_named(letters):
    table = pd.DataFrame({"file": ["b.txt", "c.txt"], "year": [1912, 1935]})
    with pytest.warns(InputWarning) as notes:
        labels = helpers.load_corpus(letters, metadata=table).paragraphs
    unlisted, absent = (str(note.message) for note in notes)
    assert ("no row for old/" in unlisted, "c.txt" in absent) == (True, True)
    assert labels.year.fillna(0).tolist() == [1912, 0, 0]


def test_metadata_fills_in_and_overrules_a_files_own_columns(folder):
    tei = (
        "<TEI><teiHeader><fileDesc><titleStmt><title>Own</title><author>Ann</author></titleStmt>"
        "</fileDesc></teiHeader><text><body><p>The mill.</p></body></text></TEI>"
    )
    table = pd.DataFrame({"file": ["a", "b"], "Author": ["", "Bo"]})
    labels = helpers.load_corpus(folder({"a.xml": tei, "b.xml": tei}), metadata=table).paragraphs
    assert (labels.Author.tolist(), set(labels.title)) == (["Ann", "Bo"], {"Own"})


@pytest.mark.parametrize(
    "metadata, message",
    [
        (pd.DataFrame({"file": ["x", "y"]}), "No column.*new/1.txt"),
        (pd.DataFrame({"file": ["1.txt"]}), "could be new/1.txt, old/1.txt"),
        (pd.DataFrame({"file": ["2", "2.txt"], "year": [1887, 1912]}), "two different rows"),
        (pd.DataFrame({"row": [2, 3], "letter": [3, 2]}), "both 'row' and 'letter'"),
        ("nowhere.csv", "no file 'nowhere.csv'"),
        (["a"], "a path or a DataFrame"),
    ],
)
def test_metadata_that_does_not_fit_says_why(folder, metadata, message):
    files = dict.fromkeys(["old/1.txt", "new/1.txt", "old/2.txt", "old/3.txt"], "The mill.")
    with pytest.raises(InputError, match=message):
        helpers.load_corpus(folder(files), metadata=metadata)


def test_a_table_among_texts_suggests_metadata(letters):
    (letters / "about.csv").write_text("file\nb\n")
    with pytest.warns(InputWarning, match="about.csv.*metadata="):
        helpers.load_corpus(letters)


def test_one_file_in_another_encoding_is_to_be_saved_again(folder):
    path = folder({"a.txt": "A naïve café.", "b.txt": "A naïve café.".encode("cp1252")})
    with pytest.raises(InputError, match=r"b\.txt.*that one file.*UTF-8") as error:
        helpers.load_corpus(path)
    assert "cp1252" not in str(error.value)
    folder({"b.txt": "A naïve café."})
    assert helpers.load_corpus(path).vocabulary == ["a", "naïve", "café"]


def test_compressed_texts_are_texts(folder):
    path = folder({"a.txt.gz": gzip.compress(b"The mill."), "b.xz": lzma.compress(b"The bank.")})
    corpus = helpers.load_corpus(path)
    assert corpus.paragraphs.document.tolist() == ["a", "b"]
    assert corpus.vocabulary == ["the", "mill", "bank"]


@pytest.mark.parametrize("name", ["RS_2020-05", "posts.txt", "RS_2020-05.gz"])
def test_json_is_never_read_as_prose(folder, name):
    lines = "".join(json.dumps({"body": text}) + "\n" for text in ("The mill", "The bank")).encode()
    path = folder({name: gzip.compress(lines) if name.endswith("gz") else lines})
    for source in (path, path / name):
        with pytest.raises(InputError, match=r"body.*text="):
            helpers.load_corpus(source)
        assert helpers.load_corpus(source, text="body").vocabulary == ["the", "mill", "bank"]


def test_a_pdf_beside_its_text_is_not_read_again(folder):
    path = folder({"a.txt": "The mill.", "a.pdf": "%PDF-1.4", "a.docx": ""})
    with pytest.warns(InputWarning, match="a.docx, a.pdf"):
        assert helpers.load_corpus(path).paragraphs.document.tolist() == ["a"]


def test_a_subfolder_of_empty_files_is_named(folder):
    with pytest.warns(InputWarning, match="no words.*: lost"), pytest.warns(match="b.txt is empty"):
        helpers.load_corpus(folder({"kept/a.txt": "The mill.", "lost/b.txt": ""}))


def test_several_cores_give_the_corpus_the_notes_and_the_errors_of_one(folder, monkeypatch):
    files = {f"{n % 2}/{n}.txt": f"[{n}/0001] The mill{n}.\n\nThe bank{n % 3}." for n in range(6)}
    path = folder(files | {"1/z.xml": '<listPerson xmlns="http://www.tei-c.org/ns/1.0"/>'})
    with pytest.warns(InputWarning, match="z.xml"):
        one = helpers.load_corpus(path)
    monkeypatch.setattr(building, "_BYTES_FOR_SEVERAL_CORES", 0)
    monkeypatch.setattr(building, "_cores", lambda: 2)
    monkeypatch.setattr(building, "_OPENING_PARAGRAPHS", 1)
    monkeypatch.setattr(building, "build", None)
    with pytest.warns(InputWarning, match="z.xml") as notes:
        several = helpers.load_corpus(path)
    assert (several.checksum, [note.category for note in notes].count(InputWarning)) == (
        one.checksum,
        1,
    )
    pd.testing.assert_frame_equal(several.paragraphs, one.paragraphs)
    places = np.arange(len(one.tokens))
    assert list(map(several.locate, places)) == list(map(one.locate, places))
    assert several.text(11) == one.text(11)
    with pytest.raises(InputError, match=r"y\.txt"):
        helpers.load_corpus(folder({"1/y.txt": b"caf\xe9"}))


def test_a_sitting_or_a_recording_in_several_formats_counts_once(folder):
    sitting = "<TEI><text><body><u who='#A'>Our town.</u></body></text></TEI>"
    cue = "00:00:01,000 --> 00:00:02,000\nOur mill."
    names = ["TEI/ParlaMint-GB_1.xml", "ana/ParlaMint-GB_1.ana.xml", "ana/ParlaMint-GB_2.ana.xml"]
    others = {"txt/ParlaMint-GB_1.txt": "u1\tOur town.", "talk.vtt": cue, "talk.srt": cue}
    with pytest.warns(InputWarning, match="GB_1.ana.xml.*several formats counts once"):
        corpus = helpers.load_corpus(folder(dict.fromkeys(names, sitting) | others))
    assert [corpus.counts[corpus.id_of(word)] for word in ("town", "mill")] == [2, 1]
