import importlib

import numpy as np
import pytest

import helpers
from helpers._base.paths import ROOT


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests/benchmarks")
    return importlib.import_module


def test_shares_and_changes_keep_their_levels(benchmark, english):
    levels, random = benchmark("levels_senses"), np.random.default_rng(0)
    speeches = helpers.load_corpus("state-of-the-union")
    shares = list(levels.share_intervals(speeches, english, 15, random))
    assert min(row["level"] for row in shares) > 0.85 and shares[-2]["power"] > 0.9
    changes = list(levels.change_intervals(speeches, english, 120, random))
    changes += levels.real_change_intervals(speeches, english, 15, random)
    assert all(0.9 < row["level"] < 0.995 for row in changes) and changes[2]["power"] > 0.8


def test_change_is_ranked_much_as_people_rank_it(shared, benchmark, english):
    assert benchmark("known_senses").ranking(base=english) > 0.55


@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_the_gain_of_the_consensus_keeps_its_level(shared, benchmark, english):
    (row,) = benchmark("levels_senses").gain_intervals(english, 100, np.random.default_rng(0))
    assert row["level"] > 0.9
