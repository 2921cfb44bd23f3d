"""Reports that several tests read. Each is written once."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers._apps.report import write_report

PAIRS = [("town", "world"), ("village", "planet"), ("street", "globe")]
WORDS = ["bread", "milk", "church", "market", "=1+1", "</script><i>x"]
STUDY = """
title = '<i>50%</i> *&* $x$ \\b'
seed = 7
models.mine.vectors = "my vectors.txt"
axes.near.pairs = "pairs.csv"
words.things.list = "lists/things.txt"
comparisons = [{ kind = "scores" }]
"""


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    """A folder with a study of the user's own files, and its report in reports/mine."""
    folder = tmp_path_factory.mktemp("study")
    words = [word for pair in PAIRS for word in pair] + WORDS
    rows = np.random.default_rng(1).normal(size=(len(words), 8)).round(4)
    lines = (f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, rows, strict=True))
    (folder / "my vectors.txt").write_text("".join(lines))
    (folder / "pairs.csv").write_text("\n".join(map(",".join, PAIRS)))
    (folder / "lists").mkdir()
    (folder / "lists/things.txt").write_text("\n".join([*WORDS, "braed"]))
    (folder / "mine.toml").write_text(STUDY)
    write_report(folder / "mine.toml", folder / "reports/mine")
    return folder


@pytest.fixture
def report(written, tmp_path):
    """A copy of that in the test's folder. Returns the report's."""
    shutil.copytree(written, tmp_path, dirs_exist_ok=True)
    return tmp_path / "reports/mine"


@pytest.fixture(scope="session")
def table():
    """`table(report, "scores")` reads the first table whose file has this in its name."""
    return lambda report, name: pd.read_csv(
        min(report.glob(f"tables/*{name}*.csv")), keep_default_na=False
    )


@pytest.fixture(scope="session")
def manifest():
    return lambda report: json.loads((report / "manifest.json").read_bytes())


@pytest.fixture(scope="session")
def talks():
    """Real paragraphs with their speakers, and columns whose names are also ours."""
    speeches = helpers.load_corpus("state-of-the-union")
    rows = speeches.paragraphs.query("year >= 1901")[::25]
    texts = [speeches.text(at) for at in rows.index]
    talks = rows[["year", "party"]].assign(speaker=rows.president.astype(str), text=texts)
    talks.iloc[::9, 2] = "Interviewer"
    # Any numbers will do for ratings, so these are the texts' lengths.
    return talks.assign(score=talks.text.str.len(), page=np.where(talks.year % 2, "odd", "even"))


@pytest.fixture
def study(talks, tmp_path):
    """`study(comparisons)` writes the report of a study of those talks, and returns its folder."""
    talks.to_csv(tmp_path / "talks.csv", index=False)

    def write(comparisons, model="", words='["people"]', title="Talks"):
        (tmp_path / "s.toml").write_text(f"""
            title = "{title}"
            axes.near.pairs = [["home", "abroad"], ["local", "international"], ["family", "world"]]
            words.mine.list = {words}
            comparisons = [{comparisons}]
            [models.talks]
            corpus = "talks.csv"
            text = "text"
            language = "en"
            base = "wikipedia-small"
            {model}
        """)
        return write_report(tmp_path / "s.toml", tmp_path / "out").parent

    return write
