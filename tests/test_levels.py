"""Quick, seeded versions of `benchmarks/levels_axes.py` and `levels_ratings.py`."""

import importlib
from pathlib import Path

import pytest

pytestmark = pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent / "benchmarks")
    return importlib.import_module


@pytest.mark.parametrize("pairs", [2, 3, 5, 10])
def test_few_pairs_cover_the_score_of_their_long_list(benchmark, pairs):
    axes = benchmark("levels_axes")
    anywhere, far, came_out = axes.word_scores(pairs, 6, axes.HELD_OUT[3:8])
    assert 0.93 <= anywhere["level"] <= 0.99 and far["level"] >= 0.9 and came_out["level"] >= 0.85
    assert far["power"] >= 0.3


def test_the_cosine_of_two_axes_is_covered(benchmark):
    assert benchmark("levels_axes").cosines(3, 4)["level"] >= 0.92


def test_random_pairs_seldom_pass_for_an_axis(benchmark):
    for row in benchmark("levels_axes").against_random(40):
        assert row["level"] >= 0.875 and row["power"] >= 0.25


def test_a_corrected_axis_keeps_its_levels(benchmark, shared):
    for row in benchmark("levels_ratings").corrected_axes(40, 5):
        assert row["level"] >= 0.9 and row["power"] > 0.05


def test_the_table_marks_what_is_off_its_level(benchmark):
    verdict = benchmark("levels").verdict
    cases = [(0.88, 1000), (0.88, 20), (0.95, 1000), (0.99, 1000), (float("nan"), 100)]
    found = [verdict({"level": level, "trials": trials}) for level, trials in cases]
    assert found == ["too low", "", "", "cautious", "too low"]
