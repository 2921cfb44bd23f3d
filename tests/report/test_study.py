"""A mistake in a study file gets a message that names its key, and nothing is run."""

import re

import pytest

from helpers import InputError
from helpers._apps.report import write_report, writing
from helpers._apps.report.kinds import comparisons_of
from helpers._apps.report.study import read_study

MODEL = 'models.m.vectors = "wikipedia-small"\n'
AXIS = 'axes.a.pairs = "gender"\n'
BOOK = f'{AXIS}[models.m]\ncorpus = "toennies-1887"\n'
ASK = f"{MODEL}{AXIS}[[comparisons]]\n"
WORDS = 'words.w.list = ["Volk"]\n'
TEXT = f"{WORDS}{BOOK}[[comparisons]]\n"


@pytest.mark.parametrize(
    ("study", "key", "advice"),
    [
        ("", "models", "missing"),
        (f'titel = "x"\n{MODEL}', "titel", "Did you mean 'title'"),
        (f'seed = "1"\n{MODEL}', "seed", "whole number"),
        (f"seed = -1\n{MODEL}", "seed", "0 or more"),
        (f"tolerance = nan\n{MODEL}", "tolerance", "0 or more"),
        ('models = ["wikipedia-small"]', "models", "a table"),
        ('models.m = "wikipedia-small"', "models.m", "[models.name]"),
        ('models."../m".vectors = "wikipedia-small"', "models.../m", "letters"),
        ('models.m.vectors = "wikipedia-smal"', "models.m.vectors", "mean 'wikipedia-small'"),
        ('models.m.corpus = "absent.csv"', "models.m.corpus", "study file's folder"),
        (f'{AXIS}models.m.corpus = "."', "models.m.corpus", "part of this corpus"),
        (f"{MODEL}models.m.window = 5", "models.m.window", "for training"),
        (f'{MODEL}models.m.language = "de"', "models.m.language", "one language"),
        (f'{BOOK}method = "word2vek"', "models.m.method", "mean 'word2vec'"),
        (f"{BOOK}dimensions = 50", "models.m.dimensions", "alc has no dimensions"),
        (f"{BOOK}replicates = 1", "models.m.replicates", "or more"),
        (MODEL, "axes", "[axes.name]"),
        (f'{MODEL}axes.a.pairs = "gendre"', "axes.a.pairs", "mean 'gender'"),
        (f'{MODEL}axes.a.pairs = [["a", "b"], ["c"]]', "axes.a.pairs", "not a pair"),
        (f'{MODEL}axes.a.pairs = "absent.csv"', "axes.a.pairs", "no file"),
        (f'{MODEL}axes.a.pairs.de = "gender"', "axes.a.pairs.en", "missing"),
        (f'{MODEL}{AXIS}axes.a.method = "pac"', "axes.a.method", "mean 'pca'"),
        (f"{MODEL}{AXIS}words.w.list = [1984]", "words.w.list", "in quotes"),
        (f"{MODEL}{AXIS}words.w.list = []", "words.w.list", "empty"),
        (f'{MODEL}{AXIS}[comparisons]\nkind = "poles"', "comparisons", "[[comparisons]]"),
        (f'{ASK}knid = "poles"', "comparisons[1].knid", "mean 'kind'"),
        (f'{ASK}kind = "pole"', "comparisons[1].kind", "mean 'poles'"),
        (f'{ASK}kind = "poles"\nn = 0', "comparisons[1].n", "1 or more"),
        (f'{ASK}kind = "poles"\naxes = ["b"]', "comparisons[1].axes", "Choose from: a"),
        (f'{ASK}kind = "scores"', "comparisons[1].words", "[words.name]"),
        (f'{ASK}kind = "passages"', "comparisons[1].models", "corpus"),
        (f'{WORDS}{ASK}kind = "two-models"', "comparisons[1].models", "two models"),
        (f'{ASK}kind = "ratings"', "comparisons[1].ratings", "in each of its axes"),
        (f'{MODEL}{AXIS}axes.a.ratings = "absent.csv"', "axes.a.ratings", "no file"),
        (f"{MODEL}{AXIS}words.w.sets.a = [1]", "words.w.sets.a", "in quotes"),
        (f'{BOOK}metadata = "absent.csv"', "models.m.metadata", "no file"),
        (f"{BOOK}only.year.since = 1800", "models.m.only.year", "from = 1800"),
        (f"{BOOK}only.year.not.since = 1800", "models.m.only.year", "not = "),
        (f'{TEXT}kind = "trend"\nmeasure = "text"', "comparisons[1].measure", "mean 'texts'"),
        (f'{TEXT}kind = "poles"\nformula = "year"', "comparisons[1].formula", 'kind = "poles"'),
        (f'{TEXT}kind = "trend"\nmeasure = "texts"\nwindow = 5', "comparisons[1].window", "texts"),
        (f'{BOOK}[[comparisons]]\nkind = "trend"', "comparisons[1].words", 'measure = "texts"'),
        (f'{TEXT}kind = "trend"\nweights = true', "comparisons[1].weights", "text in quotes"),
        (f'{TEXT}kind = "trend"\nsample = 200', "comparisons[1].sample", "a column"),
        (f'{TEXT}kind = "scan"', "comparisons[1].by", "over ="),
        (f'{TEXT}kind = "sheet"\nsave = "../a.csv"', "comparisons[1].save", "no folder"),
        (f'{TEXT}kind = "regress"', "comparisons[1].formula", "missing"),
        (f'{TEXT}kind = "trend"\nbetween = [1800]', "comparisons[1].between", "start and an end"),
        (f'{TEXT}kind = "groups"\nby = ["a", "b"]', "comparisons[1].by", "text in quotes"),
    ],
)
def test_a_mistake_is_named_before_any_work(tmp_path, monkeypatch, study, key, advice):
    monkeypatch.delattr(writing, "run_study")
    (tmp_path / "s.toml").write_text(study)
    with pytest.raises(InputError, match=f"^s.toml, key {re.escape(key)}: .*{re.escape(advice)}"):
        write_report(tmp_path / "s.toml", tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["s.toml"]


def test_curly_quotes_get_their_line(tmp_path):
    (tmp_path / "s.toml").write_text(f"{MODEL}title = “x”", encoding="utf-8")
    with pytest.raises(InputError, match="line 2.*straight quotes"):
        read_study(tmp_path / "s.toml")


def test_a_file_from_notepad_gives_the_usual_comparisons(tmp_path):
    (tmp_path / "s.toml").write_text(BOOK, encoding="utf-8-sig", newline="\r\n")
    comparisons = comparisons_of(read_study(tmp_path / "s.toml"))
    assert [comparison.kind for comparison in comparisons] == ["checks", "poles", "passages"]
