"""Quick, seeded versions of tests/benchmarks/levels_groups.py, on speeches of the US Congress."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import helpers

LEVELS = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "levels_groups.py"))


@pytest.fixture(scope="module")
def sample(shared):
    corpus = helpers.load_corpus(shared / "reference/context/congress-speeches.csv.gz")
    return LEVELS["Sample"](corpus, ["people", "president", "states"], controls=10)


@pytest.mark.parametrize(
    ("trial", "size", "options"),
    [
        ("in_groups", 12, [False]),
        ("in_groups", 200, [True, 3]),
        ("in_groups", 45, [False, 9, True]),
        ("score", 7, []),
        ("party_and_year", 45, [False]),
        ("party_and_year", 45, [True]),
        ("party_and_year", 45, [True, True]),
        ("in_time", 45, ["band"]),
        ("in_time", 45, ["net"]),
    ],
)
def test_it_keeps_its_level_and_finds_what_is_planted(sample, trial, size, options):
    sample.random = np.random.default_rng(1)
    row = LEVELS["row"]("", "", "an effect", 150, LEVELS[trial], sample, size, *options)
    assert row["level"] >= 0.91 and row["power"] >= 0.2
