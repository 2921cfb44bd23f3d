from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, stats

from helpers.groups.cells import Cells
from helpers.groups.permutation import p_value
from helpers.groups.regression import Fit


def p_of(points, labels, units=None, draws=999):
    size = len(points)
    units = np.arange(size) if units is None else units
    cells = Cells(np.arange(size), np.ones(size), np.asarray(points, float), units, np.ones(size))
    return p_value(cells, np.eye(max(labels) + 1)[labels][:, 1:], np.ones((size, 1)), draws, 1)


def test_two_groups_get_welchs_error():
    values = np.random.default_rng(0).normal(size=12)
    fit, gap = Fit(np.eye(2)[[0] * 3 + [1] * 9], np.ones(12), np.arange(12)), np.array([[1, -1]])
    t = fit.weights(gap) @ values / np.linalg.norm(fit.errors(gap, values))
    assert t == pytest.approx(stats.ttest_ind(values[:3], values[3:], equal_var=False).statistic)
    assert fit.degrees_of_freedom(gap) == pytest.approx(
        (1 / 3 + 1 / 9) ** 2 / (1 / 9 / 2 + 1 / 81 / 8)
    )


def test_clusters_agree_with_the_textbook_and_with_refitting():
    random = np.random.default_rng(1)
    units, weights = random.integers(9, size=40), random.uniform(0.2, 1, 40)
    x, y = np.c_[np.ones(40), random.normal(size=(40, 2))], random.normal(size=40)
    fit, effect = Fit(x, weights, units), np.eye(3)[[1]]
    x, scaled = x * np.sqrt(weights)[:, None], y * np.sqrt(weights)
    rest = np.eye(40) - x @ np.linalg.pinv(x)
    maps, without = [], []
    for own in units == np.unique(units)[:, None]:
        inflation = np.linalg.inv(linalg.sqrtm(rest[own][:, own]))
        maps.append(np.linalg.pinv(x)[1, own] @ inflation @ rest[own])
        without.append(np.linalg.lstsq(x[~own], scaled[~own])[0][1])
    spectrum = np.linalg.eigvalsh(np.array(maps) @ np.array(maps).T)
    assert fit.errors(effect, y)[:, 0] == pytest.approx(maps @ scaled)
    assert fit.degrees_of_freedom(effect) == pytest.approx(
        spectrum.sum() ** 2 / np.sum(spectrum**2)
    )
    assert fit.weights(effect) @ y - fit.shifts(effect, y)[:, 0] == pytest.approx(without)


def test_the_difference_averages_zero_over_all_labellings_of_unequal_units():
    points = np.random.default_rng(2).normal(size=(7, 50)) * np.arange(1, 8)[:, None]
    labellings = (np.isin(range(7), three).astype(int) for three in combinations(range(7), 3))
    fits = [Fit(np.eye(2)[labels], np.ones(7), np.arange(7)) for labels in labellings]
    differences = [fit.difference(np.array([[1, -1]]), points) for fit in fits]
    assert np.mean(differences) == pytest.approx(0, abs=1e-9 * np.std(differences))


def test_few_units_are_dealt_out_in_every_way():
    assert p_of([[1, 0], [3, 0], [0, 1], [0, 3]], [0, 0, 1, 1]) == pytest.approx((1 / 3, 1 / 3))
    three = np.repeat([[0, 0], [3, 0], [0, 4]], 2, axis=0)
    assert p_of(three, [0, 0, 1, 1, 2, 2]) == pytest.approx((6 / 90, 6 / 90))
    points = np.random.default_rng(3).normal(size=(7, 20))
    every = [p_of(points, np.isin(range(7), own) * 1)[0] for own in combinations(range(7), 3)]
    assert sorted(every) == pytest.approx(np.arange(1, 36) / 35)


def test_a_writer_in_both_groups_is_compared_with_herself():
    random, writers, labels = np.random.default_rng(4), np.repeat(range(12), 2), [0, 1] * 12
    points = 10 * random.normal(size=(12, 5))[writers] + random.normal(size=(24, 5))
    points[1::2] += 2
    assert p_of(points, labels, writers)[0] < 0.01
    assert p_of(points, labels)[0] > 0.5


@pytest.mark.parametrize(
    ("unit", "squares", "differences", "tolerance"),
    [
        ("use", [10.140, 6.909], [8.668, 5.155], 0.01),
        ("speech", [13.149, 5.042], [9.810, 1.574], 0.001),
    ],
)
def test_the_figures_of_context(shared, unit, squares, differences, tolerance):
    """conText 3.0.1 on its own vectors. By use, its noise is HC1 where ours is HC2."""
    uses = pd.read_csv(shared / "reference/context/immigration-uses.csv.gz")
    uses = uses.copy().assign(speech=uses.index if unit == "use" else uses.speech)
    means = uses.groupby(["speech", "party", "gender"]).mean().copy().reset_index()
    matrix = np.c_[np.ones(len(means)), means.party == "R", means.gender == "M"]
    fit, effects = Fit(matrix, np.ones(len(means)), means.speech.to_numpy()), np.eye(3)[1:]
    values = means.iloc[:, 3:].to_numpy()
    assert np.sum((fit.weights(effects) @ values) ** 2, axis=1) == pytest.approx(squares, abs=0.001)
    assert fit.difference(effects, values) == pytest.approx(differences, abs=tolerance)


@pytest.mark.parametrize("shift", [0, 0.06, 0.5])
def test_sums_by_unit_give_the_p_of_the_rows(shift, monkeypatch):
    random = np.random.default_rng(3)
    units = np.sort(random.integers(800, size=2400))
    party, year = units % 2, random.random(800)[units] + random.random(2400)
    values = random.normal(size=(800, 5))[units] + random.normal(size=(2400, 5))
    cells = Cells(units, units, values + shift * year[:, None], units, random.uniform(0.5, 1, 2400))
    asked = cells, year[:, None], np.c_[np.ones(2400), party], 1999, 1
    by_row = p_value(*asked)[0]
    monkeypatch.setattr("helpers.groups.permutation._VERY_MANY_UNITS", 500)
    assert p_value(*asked)[0] == pytest.approx(
        by_row, abs=3 * np.sqrt(by_row * (1 - by_row) / 1000)
    )


def test_the_noise_is_each_units_error_with_a_random_sign():
    random = np.random.default_rng(3)
    matrix = np.c_[np.ones(5000), random.normal(size=5000)]  # more rows than are summed at once
    fit = Fit(matrix, random.uniform(0.5, 2, 5000), random.integers(40, size=5000))
    values, contrast = 5 + random.normal(size=(5000, 3)), np.array([[1.0, -2]])
    errors = np.hstack([fit.errors(contrast, column) for column in values.T])
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (32, 40))
    np.testing.assert_allclose(fit.noise(contrast, values)[0], signs @ errors, atol=1e-12)
