"""What a report's folder holds."""

import hashlib

import lxml.etree
import lxml.html
import nbformat
import numpy as np
import pandas as pd
import pytest

import helpers
from helpers._apps.course.execution import execute
from helpers._apps.report import write_report


def page_of(report):
    return lxml.html.fromstring((report / "appendix.html").read_text(encoding="utf-8"))


def test_its_numbers_are_those_of_the_lessons_functions(report, tmp_path, table):
    axis = helpers.axis(helpers.load_vectors(tmp_path / "my vectors.txt"), tmp_path / "pairs.csv")
    expected = axis.project(helpers.load_words(tmp_path / "lists/things.txt")[:-1])
    columns = ["score", "low", "high"]
    assert np.allclose(table(report, "scores")[columns], expected[columns], atol=1e-6)


def test_users_text_stays_text_and_a_lost_word_is_named(report, table):
    page = page_of(report)
    assert page.xpath("string(//h1)") == "<i>50%</i> *&* $x$ \\b" and not page.xpath("//i")
    assert "braed" in page.xpath("string(//article)") and "Did you mean" not in page.text_content()
    assert "'=1+1" in list(table(report, "scores").word)
    (svg,), (pdf,) = report.glob("figures/*.svg"), report.glob("figures/*.pdf")
    assert "</script><i>x" in list(lxml.etree.parse(svg).getroot().itertext())
    assert pdf.read_bytes().startswith(b"%PDF")


def test_the_manifest_has_checksums_the_seed_and_versions(report, written, manifest):
    found = manifest(report)
    digest = hashlib.sha256((written / "my vectors.txt").read_bytes()).hexdigest()
    assert found["inputs"]["mine: my vectors.txt"] == f"sha256:{digest}"
    assert found["seed"] == 7 and found["versions"]["numpy"] == np.__version__
    assert found["axes"][0]["pairs"][0] == ["town", "world"]
    for name, checksum in found["outputs"].items():
        content = (report / name).read_bytes()
        assert checksum.endswith(hashlib.sha256(content).hexdigest())
        assert written.name.encode() not in content


def test_the_methods_cite_what_was_run_and_nothing_else(report):
    methods, references = (report / "methods.txt").read_text("utf-8").split("References")
    assert "3 pairs" in methods and "jackknife" in methods and "seed 7" in methods
    assert r"\gdef\citedtablenumbers" in (report / "methods.tex").read_text("utf-8")
    (latex,) = (path.read_text("utf-8") for path in report.glob("tables/*.tex"))
    assert r"\ifdefined\citedtablenumbers\def\thetable{1}" in latex
    authors = [line.split(",")[0] for line in references.split("\n") if line]
    assert authors == ["Kozlowski", "Satterthwaite", "Smyth", "Spearman"]


def test_the_notebook_runs_where_it_lies(report):
    saved, again = (nbformat.read(report / "appendix.ipynb", 4) for _ in range(2))
    execute(again, report, "the appendix")
    assert [cell.get("outputs") for cell in again.cells] == [c.get("outputs") for c in saved.cells]


def test_a_failure_names_its_key_and_leaves_the_earlier_report(report, tmp_path):
    before = {path: path.read_bytes() for path in report.parent.rglob("*") if path.is_file()}
    (tmp_path / "pairs.csv").write_text("villag,planet")
    with pytest.raises(helpers.InputError, match="key axes.near.pairs: 'villag'.*'village'"):
        write_report(tmp_path / "mine.toml", report)
    assert before == {p: p.read_bytes() for p in report.parent.rglob("*") if p.is_file()}


def test_two_models_are_compared_on_the_pairs_that_both_have(tmp_path, table):
    report = write_report("small-models", tmp_path / "out").parent
    models = [helpers.load_vectors(name) for name in ("wikipedia-small", "twitter-small")]
    many, few = (set(helpers.axis(model, "local-global").pairs) for model in models)
    assert many != few
    axes = [helpers.axis(model, sorted(many & few)) for model in models]
    found = table(report, "04-two-models")
    expected = pd.concat(helpers.compare.scores(*axes, found.word.unique()))
    assert np.allclose(found.score, expected.score, atol=1e-6)


def test_thousands_of_short_posts_get_passages_a_figure_and_an_honest_table(tmp_path, table):
    words = helpers.load_vectors("wikipedia-small").words[200:3000]
    random = np.random.default_rng(1)
    posts = [" ".join(random.choice(words, size)) for size in [60, 60, *[12] * 3998]]
    pd.DataFrame({"text": posts}).to_csv(tmp_path / "posts.csv", index=False)
    (tmp_path / "posts.toml").write_text("""
        models.posts = { corpus = "posts.csv", text = "text", vectors = "wikipedia-small" }
        axes.near.pairs = "local-global"
        comparisons = [{ kind = "passages" }, { kind = "documents" }, { kind = "passages", n = 1 }]
    """)
    report = write_report(tmp_path / "posts.toml", tmp_path / "out").parent
    assert (table(report, "passages").paragraph > 1).sum() == 6
    assert len(table(report, "documents")) == 4000 and any(report.glob("figures/02-*.svg"))
    page = page_of(report)
    assert "first 30 rows, out of 4,000" in page.xpath("string(//article)")
    links = page.xpath("//nav//a[.='Passages at the poles']/@href")
    assert len(set(links)) == 2 and all(page.xpath("//h2[@id=$id]", id=it[1:]) for it in links)
