import pytest

import helpers
from helpers import checks, validation
from helpers.glosses import _glossary


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("05")


def test_the_charted_words_carry_glosses_and_show_parish_and_firm(run):
    near = run.lemmas.neighbors(["Gemeinschaft", "Gesellschaft"])
    shown = {*near.word, *run.axis_de.poles(model=run.lemmas).word}
    assert near.word[0] == "Religionsgemeinschaft"
    assert (
        {"Pfarrheim", "Kapelle", "Muttergesellschaft", "Kapitalismus"} < shown <= set(_glossary())
    )


def test_german_pairs_agree_more(run):
    agreements = [checks.pairs(axis).agreement.mean() for axis in (run.axis_de, run.axis_en)]
    assert agreements == pytest.approx([0.63, 0.39], abs=0.005)


def test_german_is_as_local_and_no_more_religious(run):
    angles = run.angles.set_index("other")
    assert list(angles.cosine["local-global"].round(2)) == [0.42, 0.42]
    assert list(angles.cosine["sacred-profane"]) == pytest.approx([0.25, 0.25], abs=0.01)
    assert set(angles.index[angles.low > 0]) == {"local-global", "valence", "sacred-profane"}
    assert list(angles.low["sacred-profane"].round(1)) == [0.1, 0.1]
    assert (angles.high["sacred-profane"] > 0.6).all()


def test_the_rankings_agree_and_capital_differs_most(run):
    assert round(validation.rank_agreement(run.in_english, run.in_german).rho[0], 2) == 0.79
    moved = (run.ranks[0]["rank"] - run.ranks[1]["rank"]).abs()
    assert list(run.concepts.english[moved.nlargest(2).index]) == ["capital", "art"]
    english, german = (table.set_index("word") for table in (run.in_english, run.in_german))
    overlap = english.high.clip(upper=german.high) - english.low.clip(lower=german.low)
    assert (overlap[["art", "kinship"]] > 0.05).all() and abs(overlap.capital) < 0.01
    assert all(table.low.kinship < 0 < table.high.kinship for table in (english, german))


def test_the_answers(run):
    english = helpers.axis(run.english, "toennies").project(run.concepts.english)
    german = helpers.axis(run.german, "toennies").project(run.concepts.german)
    assert round(english.score.corr(german.score, method="spearman"), 2) == 0.88
    assert {"Pfarrgarten", "Turbokapitalismus"} < set(run.axis_de.poles(10, "all").word)
    with pytest.warns(UserWarning, match="look English"):
        helpers.axis(run.german, [("community", "society")])


@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_another_axis_in_small_models(lesson):
    models = {"GERMAN_MODEL": "toennies-small", "ENGLISH_MODEL": "wikipedia-small"}
    other = lesson("05", AXIS="gender", OTHER_AXES=["toennies"], **models)
    assert other.first == "Mann" and list(other.angles.other) == ["toennies"] * 2
    assert other.title.startswith(f"{len(other.in_german)} concepts") and len(other.in_german) < 80
