import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import charts, encoders, groups, passages, ratings, senses
from helpers._text.terms import find_term
from helpers.encoders.encoding import Encoder
from helpers.groups.cells import Cells
from helpers.senses import clustering, readers
from helpers.senses.relative_difference import relative_difference

# Two unrelated words as one term: the word that is printed tells each use's true sense.
BOTH = {"both": ["schools", "vessels"]}
# Model-written.
EXAMPLES = {
    "teaching": [
        "Our schools need good teachers, and every child must learn to read.",
        "Students and their parents want better schools and colleges.",
    ],
    "shipping": [
        "British vessels entered our ports with their cargoes.",
        "The Navy has sent vessels of war to the coast.",
    ],
}
MONEY = ["lent him money", "raised its interest rate", "refused the loan", "cashed her cheque"]
WATER = ["of the river", "of the stream", "of the muddy creek", "of the wide canal"]
PEOPLE = ["farmer", "teacher", "sailor"]


@pytest.fixture(scope="module")
def speeches():
    return helpers.load_corpus("state-of-the-union")


@pytest.fixture(scope="module")
def find(speeches, english):
    return lambda *given, **named: senses.find(speeches, *given, base=english, **named)


@pytest.fixture(scope="module")
def two(find):
    return find(BOTH, by="delivery")


@pytest.fixture(scope="module")
def banks():
    texts = [f"The {who} said that the bank {what}." for who in PEOPLE for what in MONEY]
    texts += [f"The {who} sat on the grassy bank {what}." for who in PEOPLE for what in WATER]
    table = pd.DataFrame({"text": texts, "topic": np.repeat(["money", "water"], 12)})
    return helpers.load_corpus(table, text="text", group="topic", language="en")


def is_school(uses):
    return uses.corpus.tokens[uses.starts] == uses.corpus.id_of("schools")


def test_two_words_under_one_name_are_told_apart_unasked(two):
    assert len(two) == 2 and "Found 2 senses" in repr(two)
    assert np.mean((two.labels == 2) == is_school(two.uses)) > 0.9
    summary = two.summary()
    assert summary.stability.min() > 0.9 and summary.apart.min() > 1
    assert summary["count"].sum() == len(two.uses) == len(two.vectors)
    assert two.of("schools").iloc[0, 2] > 5 * two.of("schools").iloc[0, 1]
    assert two.counts("party").iloc[:, 1:].sum().tolist() == summary["count"].tolist()
    assert two.passages(3).groupby("sense").document.nunique().tolist() == [3, 3]


def test_one_sense_is_said_to_be_one(find):
    found = find("tariff")
    assert "only one sense" in repr(found) and "only one sense" in repr(found.summary())
    for ask in (found.trend, found.test, lambda: found.without(1)):
        with pytest.raises(helpers.InputError, match="one sense|no use"):
            ask()


def test_senses_answer_every_question(two):
    gap = two.gaps().gap
    assert gap.sum() == pytest.approx(0) and gap.abs().min() > 0.3
    assert two.scores().equals(two.shares("delivery"))
    slope = two.regress("delivery + year").query("effect.str.startswith('year')")
    assert slope.high.iloc[0] < 0 < slope.low.iloc[1]
    assert two.change("year", holding="delivery").low[1] > 0
    assert set(two.trend("year", by="delivery").group) == {"spoken", "written"}
    assert two.test(draws=99).p[0] < 0.05
    assert len(two.typical(n=2)) == 4 and "president" in two.influence()
    assert two.robustness(formula="year").holds.all()
    assert "“both” over time" in charts.sense_trend(two.trend()).to_dict()["description"]


def test_shares_take_other_groups_and_units(two):
    table = two.shares("year", period=20, unit="document")
    assert table.groupby("group").share.sum().to_numpy() == pytest.approx(1)
    assert (table.low >= 0).all() and (table.high <= 1).all()
    assert (table[table.share < 1e-9].high > 0.02).all() and (table.share < 1e-9).any()
    assert charts.sense_shares(table).to_dict()["description"]
    assert two.trend("year", unit="document", bends=0).attrs["method"]["unit"] == "document"
    assert two.shares(unit="document").attrs["method"]["by"] == "delivery"


def test_a_sense_can_be_taken_out_or_followed_alone(speeches, two):
    assert len(two.only(2)) + len(two.without(2)) == len(two.uses)
    assert len(passages.in_context(speeches, two.only(2), n=None)) == np.sum(two.labels == 2)
    assert groups.usage(speeches, two.without(2), controls=0).words == ["both without sense 2"]
    with pytest.raises(helpers.InputError, match="numbers, from: 1: "):
        two.only(0)


def test_no_rare_word_and_no_one_writer_names_a_sense(find):
    found = find("society", 4)
    words = found.words(50)
    assert words["count"].min() >= 3 and words.presidents.min() >= 3
    # Johnson alone has it dozens of times.
    assert "great" not in {word for name in found.names for word in name[3:].split(", ")}


def test_examples_name_the_senses_from_a_dictionary_or_a_file(find, tmp_path):
    found = find(BOTH, examples=EXAMPLES)
    assert found.names == ["teaching", "shipping"]
    assert np.mean((found.labels == 1) == is_school(found.uses)) > 0.9
    assert is_school(found.only("teaching")).mean() > 0.8
    rows = [f"{name};{text}" for name, texts in EXAMPLES.items() for text in texts]
    rows[1] = rows[1].replace("teaching", " Teaching. ")
    (path := tmp_path / "examples.csv").write_text("\r\n".join(["Sense;Text", *rows, ";"]))
    assert np.array_equal(find(BOTH, examples=path).labels, found.labels)


def test_ratings_teach_the_senses_and_correct_what_the_model_cannot_see(speeches, find):
    sheet = ratings.sheet(speeches, 150, term=BOTH)
    answers = sheet[["id"]].assign(sense=np.where(sheet.text.str.contains("chools]]"), "a", "b"))
    found = find(BOTH, by="delivery", ratings=answers)
    assert found.names == ["b", "a"] and found.agreement().r.min() > 0.7
    assert np.mean((found.labels == 2) == is_school(found.uses)) > 0.9
    assert "corrected" in found.trend("year").attrs["model"] and len(found.typical(n=1)) == 2
    # A name that follows nothing in the text: the model can only guess the commoner one.
    blind = find(
        BOTH, by="delivery", ratings=answers.assign(sense=["x", "x", "x", "y"] * 37 + ["x"] * 2)
    )
    rare = blind.scores().query("sense == 'y'")
    assert blind.summary().share[1] < 0.1 and (rare.low < 0.25).all() and (rare.high > 0.25).all()


def test_only_some_uses_of_each_writer_are_read_until_more_are_asked_for(find, two, monkeypatch):
    read, vectors = [], readers.ALaCarte.vectors
    monkeypatch.setattr(readers.ALaCarte, "most", 300)
    monkeypatch.setattr(
        readers.ALaCarte,
        "vectors",
        lambda self, uses: read.append(len(uses)) or vectors(self, uses),
    )
    found = find(BOTH, 2)
    assert "300 of the" in " ".join(found.trend().attrs["notes"])
    shares = found.summary().share.sort_values().to_numpy()
    assert shares == pytest.approx(two.summary().share.sort_values().to_numpy(), abs=0.05)
    assert read == [300]
    assert len(found.labels) == len(two.uses) == read[1]


def test_changed_words_rank_first_and_an_absent_word_is_named(speeches, english):
    periods = speeches.where(year=slice(1800, 1999))
    words = ["peace", "zebra", "energy"]
    with pytest.warns(UserWarning, match="Left out.*zebra"):
        table = senses.change(periods, words, by="year", period=100, base=english)
    assert list(table.word) == ["energy", "peace"] and table.net[0] > table.net[1] > 0
    # The two centuries differ in the company of every word.
    assert table.net_high[1] < table.change[1]
    assert "Highest: energy" in charts.sense_change(table).to_dict()["description"]


def test_the_relative_difference_is_the_cosine_distance_without_noise():
    random, groups_of = np.random.default_rng(0), np.repeat([0, 1], 300)
    means = np.pad([[1, 0], [0.6, 0.8]], [(0, 0), (0, 48)])
    values, each = means[groups_of] + random.normal(0, 0.3, (600, 50)), np.arange(600)
    cells = Cells(each, np.ones(600), values, each, np.ones(600))
    found = relative_difference(cells, groups_of)
    assert found.low < 0.4 < found.high < found.low + 0.15
    # The same two senses in the same shares are no change.
    mixed = relative_difference(cells, each % 2)
    assert mixed.low < 0 < mixed.high < 0.02


def test_outliers_are_not_a_sense_and_a_common_sense_is_not_halved():
    random = np.random.default_rng(0)
    truth = np.repeat([0, 1, 2], [150, 20, 2])
    vectors = np.eye(30)[truth] + random.normal(0, 0.1, (172, 30))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    labels = clustering.nearest(vectors, clustering.centres_of(vectors, np.arange(172), 2))
    assert np.array_equal(labels[:170], truth[:170])


def test_a_group_from_one_document_is_less_stable_than_a_spread_one():
    labels, units = np.repeat([0, 1, 2], 20), np.r_[np.arange(40) % 10, np.zeros(20, int)]
    stability = clustering.stability(np.eye(3)[labels], labels, units, 1)
    assert stability[2] < min(0.95, stability[1])


def test_an_encoder_finds_senses_and_changes_in_a_small_text(banks):
    if not encoders.available("bert-base-uncased"):
        pytest.skip("needs `python run.py --encoders` and `python run.py fetch encoders`")
    found = senses.find(banks, "bank", encoder="bert-base-uncased")
    assert pd.crosstab(found.labels, banks.paragraphs.group).max().tolist() == [12, 12]
    assert len(found) == 2 and any("grassy" in name for name in found.names)
    examples = {"river": "We fished from the bank.", "money": "I have an account at the bank."}
    named = senses.find(banks, "bank", examples=examples, encoder="bert-base-uncased")
    assert named.labels.tolist() == [2] * 12 + [1] * 12
    table = senses.change(banks, ["farmer", "bank"], encoder="bert-base-uncased")
    assert list(table.word) == ["bank", "farmer"] and table.low[0] > 0


def test_no_encoder_runs_unless_it_is_named(speeches, monkeypatch):
    monkeypatch.delattr(Encoder, "encode")
    assert "alc on glove-common-crawl" in senses.find(speeches, "tariff", 2).words().attrs["model"]


def test_a_phrase_is_encoded_whole(speeches):
    items = readers.items_of(find_term(speeches, "world community"))
    assert {item.text[slice(*item.span)].lower() for item in items} == {"world community"}


def test_bad_input(speeches, banks, find):
    repeated = helpers.load_corpus(
        pd.DataFrame({"text": ["We love our town."] * 30}), text="text", language="en"
    )
    for ask, message in [
        (lambda: find("comunity"), "Did you mean 'community'"),
        (lambda: find("community", 60), "at most"),
        (lambda: find("community", encoder="bert-base-uncased"), "not both"),
        (lambda: find("community", examples=EXAMPLES), "must have 'community'"),
        (lambda: find(BOTH, examples={"one": EXAMPLES["teaching"]}), "two senses"),
        (lambda: find(BOTH, examples=EXAMPLES | {"none": []}), "'none' stands alone"),
        (lambda: find(BOTH, examples=["schools"]), "for each sense"),
        (lambda: find(BOTH, 3, examples=EXAMPLES), "2 senses are named"),
        (lambda: senses.find(speeches, "community", encoder="gbert-base"), "reads German"),
        (lambda: senses.find(repeated, "town", 2), "10 different uses"),
        (lambda: senses.find(banks, "bank"), "stands near 'bank'"),
        (lambda: senses.change(banks, "bank"), "stands near it"),
        (lambda: senses.change(speeches, "community"), "no groups"),
        (lambda: senses.change(speeches, "zebra", by="party"), "no two groups"),
        (lambda: senses.find("speeches", "town"), "Expected a corpus"),
    ]:
        with pytest.raises(helpers.InputError, match=message):
            ask()


def test_copies_of_a_text_add_nothing_to_a_share(speeches, english):
    table = speeches.paragraphs[["document"]].assign(
        text=[*map(speeches.text, range(len(speeches.paragraphs)))]
    )
    table = table[speeches.paragraphs.year % 4 == 0].astype(str)
    one = table[table.text.str.contains(" schools ")].tail(1)
    sizes = []
    for copies in (0, 60):
        texts = pd.concat([table, *[one] * copies])
        corpus = helpers.load_corpus(texts, text="text", document="document", language="en")
        found = senses.find(corpus, BOTH, 2, base=english)
        summary = found.summary()
        assert summary.share.tolist() == pytest.approx(summary["count"] / summary["count"].sum())
        sizes.append((summary["count"].sum(), len(found.labels)))
    assert sizes[1][0] == sizes[0][0] and sizes[1][1] >= sizes[0][1] + 60


def test_a_limit_on_most_is_said(speeches, english):
    with pytest.warns(UserWarning, match="at most 5,000 uses"):
        senses.change(speeches, "tariff", by="delivery", most=4000, base=english)
