"""What uses, whole texts and senses share: units, weights, and every question."""

import re

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import InputError, documents, groups
from helpers._text.quoting import quoted
from helpers._text.terms import find_term
from helpers.groups.cells import Cells, Means, precision_weights, variance_ratio
from helpers.groups.layout import Layout
from helpers.groups.measure import Given, Subject
from helpers.groups.reading import Reading
from helpers.groups.scales import ShareScale
from helpers.results import caption_of


def posts(base, rows, seed=1):
    """A text for each row, in which `farm` is the chance of a word from that topic."""
    random, (farm, bank, others) = np.random.default_rng(seed), np.split(base.words, [20, 40])
    table = pd.DataFrame(rows)
    table["text"] = [
        " ".join(
            random.choice(random.choice([0, 1], p=[p, 1 - p]) and bank.tolist() or farm)
            + f" {random.choice(others)}"
            for _ in range(row.get("length", 12))
        )
        for p, row in zip(table.pop("farm"), rows, strict=True)
    ]
    return helpers.load_corpus(table, language="en")


@pytest.fixture(scope="module")
def talks(base):
    """Whigs move toward the farm, Tories stay, and letters lean further than speeches."""
    rows = [
        {"party": party, "year": 1900 + at, "genre": genre, "author": f"{party}{at // 2}"}
        | {"farm": 0.3 + 0.005 * at * (party == "Whig") + 0.3 * (genre == "letter")}
        for party in ("Tory", "Whig")
        for at in range(60)
        for genre in ["speech", "letter" if at % 10 < at // 7 else "speech"]
    ]
    return posts(base, rows)


def test_each_text_a_unit_is_the_regression_that_one_would_do_by_hand(talks, axis):
    table = groups.texts(talks, unit="document", weights="equal").regress("party + year", axis)
    scored = documents.scores(talks, axis)
    columns = np.c_[scored.party == "Whig", scored.year / 100, np.ones(len(scored))]
    by_hand = np.linalg.lstsq(columns, scored.cosine)[0][:2]
    assert table.estimate.tolist() == pytest.approx(by_hand, rel=1e-4)
    assert table.in_sds.tolist() == pytest.approx(by_hand / scored.cosine.std(), rel=1e-4)
    assert (table.estimate / table.se > 2).all() and (table.p < 0.05).all()
    assert not {"word", "net"} & set(table)


def test_each_group_gets_its_curve_with_other_columns_held_fixed(talks, axis):
    texts = groups.texts(talks)
    plain, held = (texts.change(axis, by="party", holding=held) for held in (None, "genre"))
    assert plain.group.tolist() == ["Tory", "Whig"] and (plain.low > 0).all()
    assert held.low[0] < 0 < held.high[0] and held.low[1] > 0
    trend = texts.trend(axis, by="party", holding="genre")
    whig = trend[trend.group == "Whig"].set_index("year").score
    assert whig[held.end[1]] - whig[held.start[1]] == pytest.approx(held.change[1])
    assert trend["count"].sum() == 240 and "Held fixed: genre." in caption_of(trend)
    with pytest.raises(InputError, match="only one of"):
        texts.trend(axis, holding="year")


def test_a_curve_bends_only_where_the_data_do(base, axis):
    def bulge(farm):
        """How far the curve leaves the line between its ends, in widths of its band."""
        corpus = posts(base, [{"year": 1900 + at, "farm": farm(at)} for at in range(70)])
        trend = groups.texts(corpus).trend(axis)
        line = np.interp(trend.year, [1900, 1969], trend.score.iloc[[0, -1]])
        return np.abs(trend.score - line).max() / (trend.high - trend.low).mean()

    assert bulge(lambda at: at / 70) < 0.5 < 2 < bulge(lambda at: abs(at - 35) / 35)


def shares(corpus, **design):
    uses = find_term(corpus, "share")
    paragraphs = corpus.paragraph_of(uses.starts)
    farm = np.array(["farm" in corpus.text(at) for at in paragraphs])
    measure = Given(
        corpus,
        "toy",
        Subject("share", paragraphs),
        np.c_[farm, ~farm].astype(float),
        lambda at, width: quoted(uses.only(at), width),
        ShareScale(["farm", "bank"]),
    )
    return groups.Measurements(Reading(Layout.of(corpus, unit=None, **design), measure))


@pytest.mark.parametrize("kind", ["uses", "texts", "senses"])
def test_every_measurement_answers_every_question(kind, write, talks, base, axis):
    rows = [
        {"party": party, "year": 1900 + at, "farm": 0.1 + 0.5 * (party == "Whig") + at / 80}
        for party in ("Tory", "Whig")
        for at in range(24)
    ]
    measured, on = {
        "uses": lambda: (groups.usage(write(rows), "share", by="party", base=base), axis),
        "texts": lambda: (groups.texts(talks, by="party", base=base), axis),
        "senses": lambda: (shares(write(rows), by="party"), None),
    }[kind]()
    scores, gap = measured.scores(on), measured.gaps(on).iloc[0]
    level = scores["share" if kind == "senses" else "score"]
    assert gap.gap == pytest.approx(level[0] - level[1], abs=1e-6) and gap.high < 0
    assert measured.regress("party", on).estimate[0] == pytest.approx(-gap.gap, abs=1e-6)
    assert measured.influence(on).estimate[0] == pytest.approx(gap.gap)
    assert measured.change(on).change[0] > 0 and len(measured.trend(on)) >= 24
    assert measured.test(draws=99).p[0] == 0.01
    assert measured.typical(n=2).group.tolist() == ["Tory", "Tory", "Whig", "Whig"]
    assert measured.robustness(on).query("choice != 'Window'").holds.all()


def test_the_shares_of_senses_add_up_and_a_share_of_nothing_has_an_interval(write):
    rows = [{"group": "ab"[at % 2], "farm": at % 2 * 0.5, "uses": 1 + at} for at in range(12)]
    table = shares(write(rows), by=None).scores()
    assert table.groupby("group").share.sum().tolist() == pytest.approx([1, 1])
    assert table.share[0] == pytest.approx(0) and table.high[0] > 0.05


def test_the_variance_ratio_is_found_without_labels():
    random = np.random.default_rng(0)
    counts = random.integers(1, 30, 400)
    values = random.normal(size=(400, 50)) * np.sqrt(1 + 8 / counts)[:, None]
    assert variance_ratio(Means(counts, counts, values)) == pytest.approx(8, rel=0.1)


def test_precise_units_weigh_more_and_none_decides_alone():
    counts, group = np.array([1, 10, 10, 10, 1, 1, 1000]), np.repeat([0, 1], [4, 3])
    weights = precision_weights(Means(counts, counts, counts), np.arange(7), group, 10)
    assert weights == pytest.approx([1 / 11, 0.5, 0.5, 0.5, 1 / 11, 1 / 11, 2 / 11])


def test_the_unit_is_chosen_after_the_groups_are_formed(base, axis):
    rows = [{"year": 1900 + at, "author": f"w{at // 5}", "farm": 0.5} for at in range(60)]
    corpus = posts(base, [row | {"party": "ab"[row["year"] // 5 % 2]} for row in rows])

    def unit(table):
        return table.attrs["method"]["unit"]

    assert unit(groups.texts(corpus, by="year", period=20).gaps(axis)) == "author"
    by_writer = groups.texts(corpus, by="author")
    assert unit(by_writer.scores(axis)) == unit(by_writer.regress("author", axis)) == "document"
    assert unit(by_writer.trend(axis)) == unit(by_writer.regress("party", axis)) == "author"


def test_presidents_are_the_units_of_half_centuries(english):
    speeches = helpers.load_corpus("state-of-the-union").where(year=slice(1850, 1949))
    table = groups.usage(speeches, "community", by="year", period=50, controls=0).test()
    assert table.presidents[0] < 25 and table.p[0] > 0.01


def test_groups_and_their_zero_have_one_weighting(base, axis):
    """One prolific writer in each region pulled the zero away from all three."""
    rows = [{"region": at % 3, "author": at, "farm": 0.8} for at in range(30)]
    rows += [{"region": at % 3, "author": 30 + at % 3, "farm": 0.1} for at in range(150)]
    corpus = posts(base, rows)
    for table in (
        documents.scores(corpus, axis, "region"),
        groups.texts(corpus, by="region").scores(axis),
    ):
        assert table.score.min() < 0 < table.score.max()
        assert ((table.low < 0) & (table.high > 0)).all()


def test_net_has_its_own_test(two_groups, base, axis):
    table = groups.usage(two_groups, ["share", "thingaa", "thingab"], base=base).gaps(axis)
    assert ((table.net_p < 0.05) == (table.net_low * table.net_high > 0)).all()
    assert table.net_p[0] < 0.001 < table.net_p[1:].min()


def test_other_choices_show_a_finding_that_rests_on_one_of_them(write, base, axis):
    """Two of the six writers have most of the texts, and only they differ."""
    rows = [{"group": "ab"[at % 2], "author": at, "farm": 0.5, "uses": 20} for at in range(8)]
    rows += [{"group": "ab"[at % 2], "author": at % 2, "farm": 1 - at % 2} for at in range(60)]
    usage = groups.usage(write(rows), "share", base=base, unit="document", controls=5)
    table = usage.robustness(axis).set_index("choice")
    assert table.estimate["As reported"] == usage.gaps(axis).net[0]
    assert table.estimate["Raw"] == usage.gaps(axis).gap[0]
    assert table.holds["As reported"] and not table.holds["Unit"]
    assert table.detail["Window"].tolist() == ["8 words", "32 words"]
    alone = [usage.gaps(shorter).net_high[0] for shorter in axis.without_each_pair().values()]
    assert table.high["Without one pair"].tolist() == alone and len(alone) == 20
    assert table.detail["Without the largest unit"].startswith("text ")
    assert re.search(r"The verdict differs with: [^.]*\bunit\b", repr(table))
    others = table.iloc[1:]
    assert f"of {len(others)} other choices, and is clear of zero in {others.holds.sum()}" in repr(
        table
    )


def test_a_unit_that_carries_a_result_is_left_out_too_though_it_is_not_the_largest(
    write, base, axis
):
    farm = [1, 0.45, 0.45, *[0.4] * 9, *[0.3] * 12]
    rows = [{"group": "ab"[at // 12], "farm": p, "uses": 150 + at} for at, p in enumerate(farm)]
    table = groups.usage(write(rows), "share", base=base, controls=0).robustness(axis)
    table = table.set_index("choice")
    assert table.detail["Without the largest unit"] == "text 23"
    assert table.detail["Without a decisive unit"] == "text 0"
    assert table.estimate["Without a decisive unit"] < 0.75 * table.estimate["As reported"]


def test_a_table_of_texts_carries_the_corpus_columns_and_keeps_ours(base, axis):
    corpus = posts(base, [{"score": 7 - at, "party": "ab"[at % 2], "farm": 0.5} for at in range(6)])
    table = documents.scores(corpus, axis)
    assert table.source_score.tolist() == [7, 6, 5, 4, 3, 2]
    assert table.party.tolist() == list("ababab") and table.score.mean() == pytest.approx(0)


@pytest.mark.parametrize("formula", [None, "group"])
def test_the_settings_of_a_curve_need_a_time(two_groups, base, axis, formula):
    with pytest.raises(InputError, match=r'bends= describes a curve\. Add over="year"'):
        groups.texts(two_groups, base=base).robustness(axis, formula, bends=2)


def test_the_sd_of_cells_is_that_of_their_own_weighted_scores():
    at = np.arange(3)
    cells = Cells(at, np.ones(3), np.array([[1.0, 5], [3, 5], [90, 5]]), at, np.array([2.0, 2, 0]))
    assert [cells.sd(direction) for direction in np.eye(2)] == pytest.approx([2**0.5, 0])
