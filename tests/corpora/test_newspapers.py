"""Downloads from Nexis, in both of its forms. The articles are invented."""

import pandas as pd
import pytest

import helpers
from helpers._base.errors import InputError, InputWarning
from helpers._text.formats.exports import nexis
from tests.corpora.test_transcripts import word_xml
from tests.saved_files import save_word

ARTICLES = [
    ("The Husum Post", "June 7, 2011 Tuesday", "2011-06-07"),
    ("Deichbote", "Montag 3. März 2003", "2003-03-03"),
    ("Le Moulin", "1 août 2015 samedi 9:00 AM GMT", "2015-08-01"),
]
TEXT = ["The mill is open again.", "MAYOR: We are glad."]


def todays(source, date):
    head = ["May 2020 plans", source, date, "Edition 1", "Copyright 2011 Mills All Rights Reserved"]
    fields = ["Section:\xa0NEWS", "Length:\xa09 words", "Byline:\xa0Jo Ames", "Highlight: Mills"]
    foot = [
        "Graphic",
        "A mill.",
        "Classification",
        "Language:\xa0ENGLISH",
        "Load-Date:\xa0May 1, 2020",
    ]
    return [*head, *fields, "Body", "", *TEXT, *foot, "End of Document"]


def older(number, source, date):
    return (
        f"    {number} of 3 DOCUMENTS\n\n    {source}\n\n    {date}\n    Edition 1\n\n"
        "May 2020\nplans\n\nBYLINE: Jo Ames\n\nSECTION: NEWS\n\nLENGTH: 9 words\n\n"
        "DATELINE: Husum\n\nThe mill is\nopen again.\n\nMAYOR: We are glad.\n\n"
        "LOAD-DATE: May 1, 2020\n\n"
        "LANGUAGE: ENGLISH\n\n    Copyright 2011 Mills\n    All Rights Reserved\n\n"
    )


@pytest.mark.parametrize("form", ["Word", "Word saved as text", "older"])
def test_each_article_is_a_document_with_only_its_text(read, tmp_path, form):
    if form == "older":
        cover = "Download Request: All Documents\n\nTerms: mill\n\n"
        corpus = read(cover + "".join(older(n, *each[:2]) for n, each in enumerate(ARTICLES, 1)))
    else:
        cover = ["Job Number: 1", *["1. Plans", "Client/Matter: -None-", "May 1, 2020"] * 500]
        lines = cover + [line for each in ARTICLES for line in todays(*each[:2])]
        path = save_word(tmp_path / "a.DOCX", word_xml(*lines))
        corpus = helpers.load_corpus(path) if form == "Word" else read("\r\n".join(lines))
    assert [corpus.text(at) for at in corpus.paragraphs.index] == TEXT * 3
    articles = corpus.paragraphs.drop_duplicates("document")
    assert list(articles.source) == [source for source, *_ in ARTICLES]
    assert list(articles.date) == [pd.Timestamp(day) for *_, day in ARTICLES]
    assert list(articles.year) == [2011, 2003, 2015]
    described = articles[["title", "byline", "section"]].drop_duplicates().to_numpy().tolist()
    assert described == [["May 2020 plans", "Jo Ames", "NEWS"]]


def test_an_article_without_a_date_is_named(read):
    download = older(1, *ARTICLES[0][:2]) + older(2, "Post", "Undated").replace("May 2020", "Our")
    with pytest.warns(InputWarning, match="no date was found for the articles 2"):
        assert read(download).paragraphs.document.nunique() == 2


def test_an_article_without_end_is_refused(read, monkeypatch):
    monkeypatch.setattr(nexis, "MAX_ARTICLE_CHARACTERS", 100)
    with pytest.raises(InputError, match="over 100 characters"):
        read(older(1, *ARTICLES[0][:2]))


def test_of_articles_saved_one_by_one_the_list_is_left_out(tmp_path):
    save_word(tmp_path / "plans.docx", word_xml(*todays(*ARTICLES[0][:2])))
    save_word(tmp_path / "a_doclist.docx", word_xml("1. Plans", "Client/Matter: -None-"))
    with pytest.warns(InputWarning, match="a_doclist only lists articles"):
        assert list(helpers.load_corpus(tmp_path).paragraphs.source) == ["The Husum Post"] * 2


def test_prose_that_numbers_its_documents_stays_prose(read):
    assert len(read("Our mill.\n\nDokument 1 von 2\n\nBody\n\nLength: long").paragraphs) == 4
