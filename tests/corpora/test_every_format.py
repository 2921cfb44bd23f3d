"""The same posts give the same corpus in every format."""

import random

import pandas as pd
import pytest

import helpers
from tests.saved_files import save_posts

TABLES = (
    *("a.csv", "a.tsv", "a.xlsx", "a.jsonl", "a.parquet", "records.json", "columns.json"),
    *("split.json", "RC_2019-01", "RC_2019-02.zst", "b.csv.gz", "b.jsonl.bz2", "b.tsv.xz"),
    "c.csv.zip",
)
PROSE = ("a.txt", "b.txt.gz", "a.xml", "tagged.xml", "b.xml.gz", "a.docx", "a.pdf")
WORDS = [
    "town",
    "of the",
    "and",
    "Café",
    "null",
    "NA",
    "true",
    "don't",
    '"so',
    'far"',
    "a,b;c",
    "x|y",
    "1,5",
    "<",
    "&",
]


def random_posts(seed, gaps):
    rng = random.Random(seed)

    def text():
        pieces = (rng.choice(gaps) + rng.choice(WORDS) for _ in range(rng.randrange(40)))
        return rng.choice(["We", '"We', "null"]) + "".join(pieces) + " end."

    rows = [(text(), rng.choice(["ann", "cy", "bo"]), rng.randrange(1800, 2000)) for _ in range(60)]
    return pd.DataFrame(rows, columns=["text", "author", "year"])


def assert_same_text(corpus, expected):
    numbers = range(len(expected.paragraphs))
    assert [corpus.text(at) for at in numbers] == [expected.text(at) for at in numbers]
    assert list(corpus.sentences) == list(expected.sentences)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", TABLES)
def test_tables(tmp_path, name, seed):
    posts = random_posts(seed, [" "] * 9 + ["\t", "\n", "\r\n", "\n\n"])
    expected = helpers.load_corpus(posts, language="en")
    corpus = helpers.load_corpus(save_posts(posts, tmp_path / name), language="en")
    assert_same_text(corpus, expected)
    assert corpus.paragraphs[["author", "year"]].equals(expected.paragraphs[["author", "year"]])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", PROSE)
def test_prose(tmp_path, name, seed):
    posts = random_posts(seed, [" "])
    corpus = helpers.load_corpus(save_posts(posts, tmp_path / name), language="en")
    assert_same_text(corpus, helpers.load_corpus(posts, language="en"))
    if ".xml" in name:
        assert corpus.paragraphs.speaker.tolist() == posts.author.tolist()
