import numpy as np
import pytest

import helpers
from helpers import passages


@pytest.fixture(scope="module")
def shown(lesson):
    return lesson("07")


def stated(shown, gaps):
    return gaps.merge(shown.listed).query("kind == 'stated'").set_index("first")


def test_his_oppositions_hold_in_his_book(shown):
    assert len(shown.book) == pytest.approx(1600, abs=50) and len(shown.his_axis.pairs) == 2
    assert len(shown.gaps) == len(shown.listed)
    gaps = stated(shown, shown.gaps)
    assert len(gaps) == 21 and (gaps.gap > 0).all()
    assert gaps[gaps.low <= 0].first_count.to_dict() == {"Status": 11}
    assert gaps.low[gaps.low > 0].idxmin() == "Stadt" and gaps.low["Stadt"] < 0.2
    assert round(gaps.gap["Wesenwille"], 1) == 1.3 < gaps.gap.quantile(0.25)
    assert gaps.low["Gewohnheit"] < gaps.high["Boden"]


def test_the_two_pairs_that_readers_expect(shown):
    custom, village = shown.gaps.tail(2).itertuples()
    assert custom.low > shown.gaps.low.quantile(0.75)
    assert village.low < 0 < village.high
    assert (shown.gaps.high - shown.gaps.low).idxmin() == village.Index
    places = shown.places.set_index("word")
    assert (places.low[["Dorf", "Stadt"]] > 0).all()
    assert (places.high[["Markt", "Staat"]] < 0).all()
    assert -1 < places.low["Großstadt"] < places.score["Markt"]
    assert places.score["Dorf"] < places.high["Großstadt"] < 1


def test_fewer_hold_today(shown):
    then, now = stated(shown, shown.then), stated(shown, shown.now)
    assert shown.now.attrs["missing"] == ["Wesenwille/Willkür"]
    assert shown.today.find("Wesenwille") is None
    assert (shown.then.gap > 0).all() and (then.low > 0).sum() == 13
    assert (len(now), (now.gap > 0).sum(), (now.low > 0).sum()) == (20, 12, 9)
    assert set(now.gap.nlargest(4).index) == {"Ackerbau", "Besitz", "Gemeinwesen", "Sitte"}
    reversed_today = list(now.index[now.high < 0])
    assert reversed_today == ["Gesinnung", "Gefallen", "Gewohnheit"]
    assert list(then.low[reversed_today] > 0) == [True, False, False]


def test_concepts_agree_better_than_all_words(shown):
    assert round(shown.all_words.rho[0], 2) == 0.10
    assert round(shown.rank_agreement(shown.in_book, shown.in_today).rho[0], 2) == 0.58
    book, today = (table.set_index("word") for table in (shown.in_book, shown.in_today))
    for table in (book, today):
        assert (table.percentile[["Familie", "Dorf", "Nachbarschaft"]] > 80).all()
        assert (table.percentile[["Politik", "Kapital"]] < 10).all()
    assert (book.percentile[["Kunst", "Religion"]] > 80).all()
    assert (today.percentile[["Kunst", "Religion"]] < 10).all()
    assert len(book) == 45 and today.high[shown.STRIKING].max() < 0 < book.low[shown.STRIKING].min()
    assert list(shown.striking.high[2:]) == pytest.approx(list(today.high[shown.STRIKING]))


def test_the_contemporaries(shown):
    counts = shown.counts.set_index("author")[["Gemeinschaft", "Gesellschaft"]]
    assert list(counts.index[counts.min(axis=1) > 100]) == ["Tönnies"]
    assert counts.Gesellschaft["Natorp"] == 3
    assert list(shown.tests.p) == [0.001, 0.001]
    assert (list(shown.tests.controls_above), set(shown.tests.controls)) == ([6, 3], {30})
    apart = shown.apart.groupby("group").word.agg(set)
    assert apart["Gemeinschaft in Tönnies"] >= {"Haus", "Dorf", "Stamm", "verwandt"}
    assert apart["Gemeinschaft in Natorp"] >= {"Erziehung", "Disziplin", "Zielsetzung"}
    assert apart["Gesellschaft in Tönnies"] >= {"verkaufen", "bezahlen"}
    assert apart["Gesellschaft in Dilthey"] >= {"Biologie", "Psychologie", "Soziologie"}
    assert all("(" in label for label in shown.glossed(shown.apart).label)
    further = shown.further
    assert further.gap[0] > 0 > further.gap[1] and (further.low * further.high < 0).all()
    assert further.net_high[1] < 0 and 0 < further.net_low[0] < 0.02


def test_the_answers(shown):
    missed = shown.his_axis.gaps([("Weib", "Mann"), ("Jugend", "Alter")])
    assert (missed.low * missed.high < 0).all()
    nouns, size = (
        stated(shown, helpers.axis(shown.book, [pair]).gaps(shown.oppositions))
        for pair in [("Gemeinschaft", "Gesellschaft"), ("groß", "klein")]
    )
    assert (nouns.gap > 0).all() and (size.low * size.high < 0).all()
    poles = shown.his_axis.poles(n=10)
    assert {"Verwandtschaft", "Nähe", "wohnen", "Tausch"} <= set(poles.word)
    assert (poles.word[10], poles["count"][10]) == ("Papiergeld", 5)


def test_status_stands_in_four_paragraphs(shared):
    book = helpers.load_corpus("toennies-1887")
    assert len(set(book.paragraph_of(np.flatnonzero(book.tokens == book.id_of("Status"))))) == 4


def test_it_runs_with_an_english_model_and_other_oppositions(lesson, tmp_path):
    (path := tmp_path / "mine.csv").write_text("first,second\nvillage,city\nfarm,factory\n")
    other = lesson(
        "07",
        MODEL="wikipedia-small",
        TODAY="glove-common-crawl",
        AXIS=[("rural", "urban"), ("local", "global")],
        OPPOSITIONS=str(path),
        WORDS=["village", "market"],
        CONCEPTS="concepts",
        COLUMN="english",
        NAMED="village market",
        STRIKING=["art"],
    )
    assert list(other.both["first"]) == ["village", "farm"] * 2
    assert other.gaps.attrs["ends"] == ("rural", "urban")


@pytest.mark.parametrize(
    ("word", "page", "quotation"),
    [
        ("Tabelle", "212", "Tabelle zusammengehöriger und entgegengesetzter Begriffe"),
        ("Merkmal", "282", "Aber beide behalten viele Merkmale der Familie, das Dorf mehrere"),
        ("Großstadt", "282", "Erst wenn die Stadt sich zur Grosstadt entwickelt, verliert sie"),
        ("Religion", "289", "Städtisches Leben"),
        ("Kunst", "42", "ist alles städtische Handwerk wahre Kunst"),
    ],
)
def test_quotations_stand_on_their_pages(shared, word, page, quotation):
    uses = passages.in_context(helpers.load_corpus("toennies-1887"), word, n=None, width=20)
    lines = [f"{use.before} {use.word} {use.after}" for use in uses[uses.page == page].itertuples()]
    assert any(quotation in line for line in lines)
