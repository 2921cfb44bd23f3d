"""Ratings of texts and uses. People see a party's stance, which is not in the words."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

from helpers import Corpus, InputError, groups, ratings
from helpers._base.errors import InputWarning
from helpers.groups import rated

SIZE = 1200


@pytest.fixture(scope="module")
def corpus(base):
    """`truth` is 2 for a text on farming, and 1 more in party b. Party c has six texts."""
    random, number = np.random.default_rng(0), np.arange(SIZE)
    party = np.where(number % 200 == 0, "c", np.array(["a", "b"])[number % 2])
    farm = random.random(SIZE) < 0.5
    words = np.array(base.words)
    texts = [
        [
            [
                *random.choice(words[:20] if own else words[20:40], 5),
                "share",
                *random.choice(words[40:100], 5),
            ]
        ]
        for own in farm
    ]
    columns = {
        "party": party,
        "year": 1900 + number // 12,
        "subject": np.where(farm, "farm", "bank"),
    }
    columns["truth"] = 2 * farm + (party == "b") + random.normal(0, 0.3, SIZE).round(1)
    return Corpus.from_sentences(texts, columns=columns, name="toy")


def answers(corpus, n=100, column="truth", **options):
    sheet = ratings.sheet(corpus, n, show=column, **options)
    return pd.DataFrame({"id": sheet.id, "rating": sheet[column]})


def texts(corpus, base, given, **options):
    return groups.texts(corpus, base=base, ratings=given, **{"by": "party"} | options)


def a_and_b(table):
    return table[table["first"].isin(["a", "b"]) & table.second.isin(["a", "b"])].iloc[0]


def test_a_gap_that_the_axis_misses_is_found_with_its_interval(corpus, base, axis):
    means = corpus.paragraphs.groupby("party", observed=True).truth.mean()
    truth = means["b"] - means["a"]
    assert a_and_b(texts(corpus, base, "truth").gaps()).gap == pytest.approx(truth)
    found = pd.DataFrame(
        a_and_b(texts(corpus, base, answers(corpus, seed=seed)).gaps(axis)) for seed in range(12)
    )
    assert found.gap.mean() == pytest.approx(truth, abs=0.07)
    assert ((found.low < truth) & (truth < found.high)).sum() >= 11
    # A hundred ratings alone would have a standard error of 0.21.
    assert found.se.max() < 0.14
    assert (found.gap / found.in_sds).mean() == pytest.approx(
        corpus.paragraphs.truth.std(), rel=0.1
    )


def test_agreement_and_what_the_model_saved(corpus, base, axis):
    table = texts(corpus, base, answers(corpus)).agreement(axis)
    assert list(table.measure) == ["axis alone", "taught by the ratings"] and table.r.min() > 0.75
    assert table.attrs["method"]["ratings"]["worth"] > 400 and "less sampling error" in str(table)
    noise = answers(corpus).assign(rating=np.random.default_rng(1).normal(size=100))
    table = texts(corpus, base, noise).agreement()
    assert table.low[0] < 0 and 90 < table.attrs["method"]["ratings"]["worth"] < 110
    with pytest.raises(InputError, match="no ratings"):
        groups.texts(corpus, base=base).agreement()


def test_no_rating_goes_into_its_own_prediction(monkeypatch):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(16, 30)), random.normal(size=(16, 1))
    monkeypatch.setattr(rated, "_PENALTIES", np.array([4 * 3 / np.sum(x**2)]))
    refitted = Ridge(3, fit_intercept=False).fit(x[1:], y[1:]).predict(x[:1])
    assert rated._ridge(x, y)[1][0] == pytest.approx(refitted.ravel())


def test_a_group_with_no_rating_gets_a_wide_interval_and_a_note(corpus, base):
    seed = next(s for s in range(9) if "c" not in set(answers(corpus, 100, "party", seed=s).rating))
    table = texts(corpus, base, answers(corpus, seed=seed)).scores().set_index("group")
    truth = corpus.paragraphs.truth[corpus.paragraphs.party == "c"].mean()
    assert table.low["c"] < truth < table.high["c"] and "c (0)" in str(table)
    assert table.high["c"] - table.low["c"] > 5 * (table.high["a"] - table.low["a"])


def test_every_question_is_answered_on_people_s_scale(corpus, base, axis):
    found = texts(corpus, base, answers(corpus))
    effects = found.regress("party + year", axis).set_index("effect")
    assert effects.p.filter(like="year").item() > 0.01
    assert found.trend().rating.between(1, 2).all() and found.test().p[0] < 0.01
    assert len(found.robustness()) > 3 and len(found.influence()) and len(found.typical(n=1)) == 3


def test_names_of_uses_from_two_raters_give_shares(corpus, base):
    given = answers(corpus, 80, "subject", term="share")
    given = given.assign(second=["Farm"] * 8 + list(given.rating[8:]))
    given.columns = ["id", "rater 1", "rater 2"]
    usage = groups.usage(corpus, "share", by="party", base=base, ratings=ratings.read(given))
    shares = usage.scores().query("group != 'c'")
    assert set(shares.sense.str.lower()) == {"farm", "bank"} and set(shares.word) == {"share"}
    assert shares.groupby("group").share.sum().to_numpy() == pytest.approx(1)
    assert ((shares.low < 0.5) & (shares.high > 0.45)).all()
    assert usage.agreement().attrs["method"]["ratings"]["right"] > 0.85
    assert "raters agree on 9" in str(usage.agreement()) and len(usage.nearest(n=1))


def test_a_sheet_survives_a_spreadsheet_and_is_never_written_over(corpus, base, tmp_path):
    path = tmp_path / "sheet.csv"
    sheet = ratings.sheet(corpus, 60, show=["truth", "party"], save=path)
    filled = pd.read_csv(path, comment="#", encoding="utf-8-sig")
    assert list(filled) == ["id", "text", "notes", "rater 1", "rater 2"]
    filled = filled.assign(id=filled.id.str.upper(), **{"rater 1": sheet.truth}).sort_values("text")
    filled.to_excel(tmp_path / "back.xlsx", index=False)
    filled.assign(id=filled.id.str.lower()).to_csv(path, sep=";", decimal=",", index=False)
    before = path.read_bytes()
    ratings.sheet(corpus, 60, save=path)
    with pytest.raises(InputError, match="may hold answers"):
        ratings.sheet(corpus, 60, seed=2, save=path)
    assert path.read_bytes() == before
    form = pd.DataFrame([list(sheet.truth)], columns=sheet.id + ": " + sheet.text)
    form.insert(0, "Timestamp", "2026-01-05")
    clean = texts(corpus, base, answers(corpus, 60)).scores().rating
    for source in (path, tmp_path / "back.xlsx", form, ratings.read(path)):
        assert np.allclose(texts(corpus, base, source).scores().rating, clean)


def test_ids_keep_their_value_and_texts_stay_text(tmp_path):
    small = Corpus.from_sentences([[["=1+1", "town"]], [["a", "town", "and", "a", "town"]]])
    sheet = ratings.sheet(small, save=tmp_path / "s.csv")
    assert dict(zip(sheet.text, sheet.id, strict=True))["=1+1 town"] == "t1-cd10618466"
    assert ",'=1+1 town," in (tmp_path / "s.csv").read_text(encoding="utf-8-sig")
    assert "a town and a [[town]]" in set(ratings.sheet(small, term="town").text)


def test_ids_hold_in_a_reordered_or_smaller_corpus_and_a_longer_sheet(corpus, base):
    given = answers(corpus)
    assert list(ratings.sheet(corpus, 150).id[:100]) == list(given.id)
    turned = corpus.select(np.arange(SIZE)[::-1])
    assert list(ratings.sheet(turned, 100).id) == list(given.id)
    table = texts(corpus.where(year=slice(1900, 1959)), base, given).gaps()
    assert "not among these texts" in str(table) and "not rated" not in str(table)


def test_ids_of_another_corpus_term_or_kind_are_refused(corpus, base, two_groups):
    with pytest.raises(InputError, match="another corpus"):
        groups.texts(two_groups, base=base, ratings=answers(corpus))
    of_uses = answers(corpus, term="share")
    with pytest.raises(InputError, match="another corpus or term"):
        groups.usage(corpus, "farma", base=base, ratings=of_uses)
    with pytest.raises(InputError, match="are of uses"):
        texts(corpus, base, of_uses)
    with pytest.raises(InputError, match="one term"):
        groups.usage(corpus, ["share", "farma"], base=base, ratings=of_uses)
    with pytest.raises(InputError, match="not ids of ratings.sheet.*t1-12"):
        texts(corpus, base, answers(corpus).replace({answers(corpus).id[3]: "t1-12"}))
    with pytest.raises(InputError, match="20 or more ratings"):
        texts(corpus, base, answers(corpus, 19))


def test_a_cell_that_is_no_rating_is_named(corpus):
    given = answers(corpus).astype(str)
    given.loc[4, "rating"] = "about 5"
    with pytest.raises(InputError, match="about 5"):
        ratings.read(given)


def test_unanswered_rows_are_counted(corpus, base):
    given = answers(corpus)
    given.loc[[3, 7, 98, 99], "rating"] = np.nan  # to stop early skips nothing
    assert "Drawn but not rated: 2." in str(texts(corpus, base, given).gaps())
    with pytest.warns(InputWarning, match="have no rating"):
        texts(corpus, base, given[::2]).gaps()


@pytest.mark.filterwarnings("ignore:.*have no rating")
def test_a_sample_that_is_plainly_not_random_is_refused(corpus, base):
    with pytest.raises(InputError, match="in their year"):
        texts(corpus, base, answers(corpus.where(year=slice(1900, 1930))))
    with pytest.raises(InputError, match="None of the texts of b is rated"):
        texts(corpus, base, answers(corpus.where(party="a")))
    bare = replace(corpus, paragraphs=corpus.paragraphs.drop(columns=["truth", "subject"]))
    with pytest.raises(InputError, match="in their words"):
        texts(bare, base, answers(corpus.where(subject="farm"))).gaps()


@pytest.mark.filterwarnings("ignore:.*have no rating")
def test_groups_may_be_sampled_at_different_rates(corpus, base):
    given = pd.concat([answers(corpus.where(party="a"), 30), answers(corpus.where(party="b"), 200)])
    assert a_and_b(texts(corpus, base, given).gaps()).gap == pytest.approx(1, abs=0.25)


def test_long_documents_are_rated_by_the_paragraph(corpus, base):
    book = pd.Categorical((np.arange(SIZE) // 60).astype(str))
    books = replace(corpus, paragraphs=corpus.paragraphs.assign(document=book))
    given = answers(books)
    assert given.id.str.startswith("p").all() and len(texts(books, base, given).gaps()) == 3
    with pytest.raises(InputError, match="divides some of them"):
        texts(books, base, answers(books, by="document")).gaps()
