import pytest

import helpers
from helpers import checks, compare, validation
from helpers.encoders import sources


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("08")


def test_many_pairs_beat_the_first_and_gender_beats_race(run):
    assert list(run.fits.r.round(2)) == [0.86, 0.79, 0.53, 0.28, 0.31, 0.24]
    assert (round(run.alone.r.min(), 2), round(run.alone.r.max(), 2)) == (-0.44, 0.64)


def test_the_words_that_the_prose_names_and_their_bars(run):
    gender = validation.beside_ratings(run.gender, "kozlowski-survey", "gender_mean")
    outward = (gender.high + gender.low - 2 * gender.score) * gender.score
    assert (outward > 0).all()
    race = validation.beside_ratings(run.race, "kozlowski-survey", "race_mean").set_index("word")
    assert set(race.score.nsmallest(2).index) == {"wine", "pastry"}
    assert (race.score[["jazz", "rap", "Molly", "Amy"]] > race.score["Jamal"] - 0.01).all()


def test_methods_agree_where_pairs_do(run):
    assert checks.methods(run.gender).min(axis=None) > 0.96
    after_toennies = checks.methods(run.toennies)
    assert after_toennies.pca.drop("pca").max() < 0.9 < 0.99 < after_toennies.paired.kozlowski


def test_the_verdict(run):
    axes = run.gender, run.lexical, run.toennies, run.race
    assert [round(checks.pairs(a).agreement.mean(), 2) for a in axes] == [0.52, 0.39, 0.07, 0.29]
    assert checks.against_random(run.toennies).p[0] == 0.001
    assert checks.pairs(run.lexical).without.min() < 0.95 < checks.pairs(run.toennies).without.min()


def test_the_answers(run):
    no_colours = helpers.axis(run.english, run.race.pairs[2:5])
    assert (
        round(validation.correlation(no_colours, "kozlowski-survey", "race_mean").r[0], 2) == 0.32
    )
    nonsense = [("spoon", "cloud"), ("tiger", "invoice"), ("purple", "ladder")]
    assert checks.against_random(helpers.axis(run.english, nonsense)).p[0] > 0.05
    on_toennies = compare.consensus(run.toennies, run.WORDS).set_index("word")
    assert not on_toennies.apart.any() and on_toennies.score["market"] < -2
    assert (on_toennies["range"] < 0.75 * run.verdicts["range"].to_numpy()).sum() > 4
    assert set(on_toennies.index[on_toennies.in_pairs]) == {"market", "law", "family", "village"}


def test_the_consensus_beats_every_witness(run):
    r = run.witnesses.r.to_numpy().reshape(3, 4)
    assert r[:, 3].round(2).tolist() == [0.91, 0.64, 0.45]
    assert (r.argmax(axis=1) == 3).all() and (r[0, 1:3] < r[0, 0]).all()
    assert list(run.witnesses.gain_low[3::4] > 0) == [False, False, True]


def test_where_the_witnesses_agree(run):
    table = run.verdicts.set_index("word")
    each = table[table.attrs["method"]["models"]]
    assert each.loc[["neighborhood", "village"]].min(axis=None) > 2 and each.loc["law"].max() < -0.9
    assert each.loc["market"].abs().max() < 0.5
    assert list(table.index[table.apart != ""]) == ["law", "civil society"]
    assert each.loc["civil society"].dropna().round().tolist() == [-4, 0]


@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_it_runs_with_other_settings_and_without_the_extra(lesson, monkeypatch):
    monkeypatch.setattr(sources, "installed", lambda: False)
    pairs = [("village", "city"), ("family", "market"), ("church", "state")]
    run = lesson(
        "08", MODEL="wikipedia-small", FIRST_AXIS=pairs, SECOND_AXIS="morality", WORDS=["law"]
    )
    assert run.verdicts.attrs["ends"] == ("village", "city") and "wikipedia-small" in run.verdicts
    assert run.toennies.name == "morality"
