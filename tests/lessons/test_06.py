import numpy as np
import pytest

import helpers
from helpers import compare
from helpers.reliability import split_half, train_halves
from helpers.validation import rank_agreement


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("06")


def test_the_book_and_its_cleaning(run):
    assert (round(len(run.book.tokens), -3), len(run.book.paragraphs)) == (83_000, 165)
    assert (run.book.counts >= 5).sum() / (run.book.counts > 0).sum() == pytest.approx(
        0.25, abs=0.01
    )
    assert "als reales und organisches Leben begriffen" in run.book.text(3)


def test_seeds_agree_and_halves_do_not(run):
    assert rank_agreement(*run.seeds).rho[0] > 0.9
    assert rank_agreement(*run.halves).rho[0] == pytest.approx(0.6, abs=0.1)
    assert run.neighbours.overlap.max() <= 0.4
    poles = helpers.axis(run.first_run, run.PAIRS).poles(n=25).set_index("word").pole
    assert (
        list(poles[["Blut", "Geist", "Staat", "Profit"]])
        == ["Gemeinschaft"] * 2 + ["Gesellschaft"] * 2
    )


def test_alc_is_more_reliable_and_finds_nothing_in_shuffled_text(run):
    word2vec, alc = run.reliability.r
    assert word2vec == pytest.approx(0.35, abs=0.04)
    assert round(alc, 2) == 0.55
    assert abs(run.shuffled.r[0]) < 0.02


def test_nine_words_hold_their_sides(run):
    scores = run.scores.set_index("word")
    communal = scores.loc[["Haus", "Familie", "Kunst", "Dorf", "Stadt"]]
    societal = scores.loc[["Kontrakt", "Ware", "Geld", "Handel"]]
    assert communal.low.min() > 0 > societal.high.max()
    assert scores.low["Haus"] < scores.high["Dorf"]
    assert scores.low["Geld"] < scores.high["Kontrakt"]


def test_only_one_of_the_two_wills_takes_a_side(run):
    scores = run.scores.set_index("word")
    assert scores.low["Wesenwille"] < -0.2 and scores.high["Wesenwille"] > 0.2
    assert scores.high["Willkür"] < -0.1


def test_words_from_few_places_have_the_widest_intervals(run):
    scores = run.scores.set_index("word")
    assert list((scores.high - scores.low).nlargest(2).index) == ["Großstadt", "Staat"]
    assert list(scores.loc["Großstadt", ["low", "high"]]) == [-1, 1]
    for word, together, count in [("Großstadt", 10, 16), ("Staat", 22, 59)]:
        places = np.flatnonzero(run.book.tokens == run.book.id_of(word))
        assert (np.bincount(run.book.paragraph_of(places)).max(), len(places)) == (together, count)


def test_the_clear_words_keep_their_sides_in_each_half(run):
    halves = run.in_halves.pivot(index="word", columns="half", values="score")
    whole = run.scores.set_index("word").score[halves.index]
    assert len(halves) == 12 and (halves.mul(whole, axis=0) > 0).all(axis=None)
    assert halves.std(axis=1).idxmax() == "Staat"
    bars = run.in_halves.groupby("word")
    apart = bars.low.max() > bars.high.min()
    assert apart[["Staat", "Familie", "Geld"]].all()


def test_the_axis_finds_the_two_theory_chapters_and_the_passages(run):
    by_chapter = run.chapters.set_index("chapter").score
    assert by_chapter.idxmax().endswith("THEORIE DER GEMEINSCHAFT")
    assert by_chapter.idxmin().endswith("THEORIE DER GESELLSCHAFT")
    communal, societal = helpers.passages.at_ends(run.book, run.axis, n=1, length=40).text
    assert "Gewohnheit" in communal and "Heimath" in communal
    assert "Profit der handelnden Classe" in societal


def test_the_answers(run):
    near = run.model.neighbors("Gemeinschaft")
    assert near.word[0] == "Familie"
    assert near.low.max() < near.high.min()
    assert (near["count"] < 20).sum() >= 3
    assert split_half(run.book, "ppmi-svd").r[0] == pytest.approx(0.25, abs=0.02)
    with pytest.raises(helpers.InputError, match="4 times"):
        helpers.axis(run.model, [("Heimat", "Fremde")])
    assert compare.moved(*train_halves(run.book, replicates=20)).empty
    with_term = helpers.train(run.book, terms=["Kapital*"], replicates=20)
    assert helpers.axis(with_term, run.PAIRS).project("Kapital*").high[0] < 0
    assert {"Kapital", "Kapitalist"} < set(with_term.provenance["settings"]["terms"]["Kapital*"])
    assert with_term.find("Kapitalist") is None


def test_it_runs_on_an_english_file_without_chapters(lesson, shared, tmp_path):
    novels = helpers.load_corpus("novels")
    rows = np.flatnonzero(novels.paragraphs.document == "austen_emma")[:900]
    (path := tmp_path / "emma.txt").write_text("\n\n".join(map(novels.text, rows)), "utf-8")
    other = lesson(
        "06",
        CORPUS=str(path),
        LANGUAGE="en",
        PAIRS=[("woman", "man"), ("mrs", "mr")],
        WORDS=["harriet", "elton", "letter", "father"],
        SPELLINGS=["letter"],
        PARTS="paragraph",
        EPOCHS=1,
        REPLICATES=5,
    )
    assert other.scores.attrs["ends"] == ("woman", "man")
    assert list(other.neighbours.word) == ["woman", "man"]
