"""Encoders and senses in a study file."""

import numpy as np
import pytest

import helpers
from helpers._apps.report import write_report


def test_one_sense_is_followed_alone_or_taken_out(tmp_path, table):
    asked = 'kind = "groups", by = "delivery", senses = 2, controls = 0, permutations = 19'
    (tmp_path / "s.toml").write_text(f"""
        models.speeches = {{ corpus = "state-of-the-union", vectors = "wikipedia-small" }}
        words.one.list = ["community"]
        comparisons = [{{ {asked}, sense = 1 }}, {{ {asked}, without_sense = 1 }}]
    """)
    report = write_report(tmp_path / "s.toml", tmp_path / "out").parent
    speeches = helpers.load_corpus("state-of-the-union")
    found = helpers.senses.find(speeches, "community", n=2, base="wikipedia-small")
    counts = [table(report, f"{number}-groups")["count"][0] for number in ("01", "03")]
    assert counts == list(found.summary()["count"])
    assert "clustered" in (report / "methods.txt").read_text("utf-8")


def test_an_encoder_is_a_model_that_knows_the_studys_words_and_pairs(tmp_path, table):
    if not helpers.encoders.available(name := "paraphrase-multilingual-MiniLM-L12-v2"):
        pytest.skip("needs `python run.py --encoders` and `python run.py fetch encoders`")
    pairs, words = [["hamlet", "megacity"], ["parish", "empire"]], ["civil society", "barn"]
    (tmp_path / "s.toml").write_text(f"""
        models.small = {{ encoder = "{name}", language = "en" }}
        axes.size.pairs = {pairs}
        words.two.list = {words}
        comparisons = [{{ kind = "scores" }}]
    """)
    report = write_report(tmp_path / "s.toml", tmp_path / "out").parent
    expected = helpers.axis(
        helpers.encoders.vectors(name, [*pairs, *words], language="en"), pairs
    ).project(words)
    assert np.allclose(table(report, "scores").score, expected.score, atol=1e-5)
    assert f"{name}@" in (report / "methods.txt").read_text("utf-8")


def test_texts_are_read_by_an_encoder_whose_axis_is_the_one_checked(study, table, talks, tmp_path):
    if not helpers.encoders.available(name := "paraphrase-multilingual-MiniLM-L12-v2"):
        pytest.skip("needs `python run.py --encoders` and `python run.py fetch encoders`")
    few = talks[talks.text.str.len() < 200].groupby("party").head(15)
    few.to_csv(tmp_path / "talks.csv", index=False)
    report = study(f"""{{ kind = "checks" }},
        {{ kind = "groups", measure = "texts", by = "party", encoder = "{name}" }}""")
    pairs = [("home", "abroad"), ("local", "international"), ("family", "world")]
    axis = helpers.axis(helpers.encoders.vectors(name, pairs, language="en"), pairs)
    texts = helpers.groups.texts(helpers.load_corpus(few, text="text"), by="party", encoder=name)
    assert np.allclose(table(report, "04-groups").gap, texts.gaps(axis).gap, atol=1e-5)
    assert list(table(report, "checks").result) == list(helpers.checks.summary(axis, 1).result)
    methods = (report / "methods.txt").read_text("utf-8")
    assert "sentence encoder" in methods and "revision" in methods and "wikipedia" not in methods
