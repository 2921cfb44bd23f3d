import json

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import Corpus, InputError, Vectors, charts, groups, passages
from helpers._apps.display import rendering
from helpers._base.errors import InputWarning
from helpers._text.terms import find_term
from helpers._text.units import copies
from helpers.results import caption_of


def caption(table):
    return " ".join(caption_of(table))


@pytest.fixture(scope="module")
def usage(two_groups, base):
    return groups.usage(two_groups, ["share", "thingaa"], base=base)


def test_a_planted_difference_is_found_and_explained(usage, axis):
    share, other = usage.test().itertuples()
    assert (share.p, share.controls, share.controls_above, share.count) == (0.001, 30, 0, 80)
    assert other.p > 0.05
    controls = usage.against_controls("share")
    assert (controls.role[0], controls.word[0], len(controls)) == ("tested", "share", 31)
    neighbors = usage.neighbors("share", 5)
    assert (neighbors.word.str[:4] == neighbors.group).all()

    scores, gap = usage.scores(axis), usage.gaps(axis).iloc[0]
    assert scores.low[0] > 0 > scores.high[1]
    assert gap.gap == pytest.approx(scores.score[0] - scores.score[1])
    assert min(gap.low, gap.net_low) > 5 * abs(gap.control_gap)
    assert gap.net == pytest.approx(gap.gap - gap.control_gap)
    for chart in (charts.against_controls(controls), charts.set_apart(neighbors)):
        assert rendering.png(chart).startswith(b"\x89PNG")


def test_there_are_words_and_passages_to_read(usage):
    nearest = usage.nearest("share", 5)
    assert (nearest.word.str[:4] == nearest.group).all()
    similar = usage.similarity(nearest.word[0])
    assert similar.similarity[0] == pytest.approx(nearest.similarity[0])
    assert similar.low[0] > similar.high[1]
    assert usage.ratios("share", 3).word.str[:4].tolist() == ["farm"] * 3 + ["bank"] * 3
    chosen = usage.ratios("share", to=nearest.word[0]).iloc[0]
    assert chosen.gap == pytest.approx(similar.similarity[0] - similar.similarity[1])
    assert chosen.low > 0 and chosen.p < 0.001
    for distinctive in (False, True):
        typical = usage.typical("share", 3, width=20, distinctive=distinctive)
        assert typical.document.nunique() == 6
        assert (typical.before.str[:4] == typical.group).all()


def test_a_table_says_what_ran(usage, axis):
    for table in (
        usage.test(draws=99),
        usage.gaps(axis),
        usage.regress("group"),
        usage.nearest("share"),
    ):
        method = json.loads(json.dumps(table.attrs))["method"]
        assert method["groups"] == {"farm": 10, "bank": 10}
        assert (method["unit"], method["base"], method["window"]) == ("document", "toy", 128)
        assert method["uses"]["share"] == 80
    assert usage.test(draws=99).attrs["method"]["draws"] == 99


def test_one_long_book_counts_once_and_is_named(write, base, axis):
    rows = [{"group": "ab"[at % 2], "farm": 0} for at in range(20)]
    rows[0] |= {"farm": 1, "uses": 200}
    usage = groups.usage(write(rows), "share", base=base, controls=0)
    assert usage.scores(axis).score.max() < 0
    assert "text 0 has 200 of the 276 uses of share" in caption(usage.test())
    first = usage.influence(axis).iloc[0]
    assert (first.document, first["count"]) == ("text 0", 200)
    assert abs(first.without) < first.estimate / 3


def test_the_caption_names_a_unit_that_carries_a_result(write, base, axis):
    farm = [1, 0.45, 0.45, 0.4, 0.4, 0.4, 0.4, 0.4, 0.4, 0.4, 0.4, 0.4] + [0.3] * 12
    rows = [
        {"group": "ab"[at // 12], "farm": chance, "uses": 150} for at, chance in enumerate(farm)
    ]
    gaps = groups.usage(write(rows), "share", base=base, controls=0).gaps(axis)
    assert "text 0 carries much of the result for share (group: a against b)" in caption(gaps)


def test_no_unit_carries_a_clear_result(usage, axis):
    assert "carries" not in caption(usage.gaps(axis))


def test_scores_do_not_shrink_with_fewer_uses(write, base, axis):
    corpus = write(
        [{"half": at // 20, "part": at // 2, "farm": 0.8, "uses": 1} for at in range(40)]
    )
    halves, parts = (
        groups.usage(corpus, "share", base=base, by=by).scores(axis) for by in ("half", "part")
    )
    assert parts.score.mean() == pytest.approx(halves.score.mean())


def test_copies_count_once(two_groups, base):
    texts = [" ".join(words) for words in two_groups.sentences]
    table = two_groups.paragraphs[["group"]].assign(text=texts)
    first = int(np.argmax(passages.containing(two_groups, "share")))
    copied = table.iloc[[*range(len(table)), *[first] * 20]]
    plain, padded = (
        groups.usage(helpers.load_corpus(rows, language="en"), "share", base=base).test()
        for rows in (table, copied)
    )
    assert padded["count"][0] == plain["count"][0] == 80
    assert "Copies of an earlier text are left out: 20." in caption(padded)


def test_the_same_short_answer_from_many_people_is_no_copy():
    long = "the rents are far too high here"
    answers = ["too expensive", "Too expensive!", "RT @ann: too expensive", long, long]
    corpus = helpers.load_corpus(pd.DataFrame({"text": answers}), language="en")
    assert copies(corpus).tolist() == [False, False, True, False, True]


def test_the_writers_column_is_the_unit(write, base):
    rows = [{"group": "ab"[at // 12], "author": f"w{at // 4}", "farm": at < 12} for at in range(24)]
    table = groups.usage(write(rows), "share", base=base).test()
    assert (table.authors[0], table.p[0]) == (6, 0.1)
    assert "each author is a unit" in caption(table)
    assert groups.usage(write(rows), "share", base=base, unit="documents").test().p[0] == 0.001


def test_terms_and_some_of_their_uses(write, base, axis):
    forms = ["share", "shares", "fair share"]
    rows = [{"group": "ab"[at % 2], "farm": at % 3 == 2, "word": forms[at % 3]} for at in range(24)]
    corpus = write(rows)
    some = find_term(corpus, "share*").only(np.arange(16), "first uses")
    scores = groups.usage(corpus, ["share*", "fair share", some], base=base).scores(axis)
    assert scores.groupby("word", sort=False)["count"].sum().tolist() == [96, 32, 16]
    assert scores.score[2] > 0 > scores.score[0]
    assert "share*: share (64), shares (32)." in caption(scores)


def test_absent_and_rare_words_are_left_out_all_at_once(write, base):
    rows = [{"group": "ab"[at // 6], "farm": 1} for at in range(12)]
    rows += [{"group": "a", "farm": 1, "word": word} for word in ["rare", *["onesided"] * 4]]
    with pytest.warns(InputWarning, match="Left out: shar, rare.*Did you mean 'share'"):
        usage = groups.usage(write(rows), ["shar", "share", "rare", "onesided"], base=base)
    assert (usage.words, list(usage.left_out)) == (["share", "onesided"], ["shar", "rare"])
    with pytest.warns(InputWarning, match="onesided.*a: 4, b: 0"):
        table = usage.test()
    assert table.word.tolist() == ["share"]
    assert "Left out: onesided" in caption(table) and "Left out: shar, rare" in caption(table)
    with pytest.raises(InputError, match="None of the 2 words.*'shar'.*'rare'"):
        groups.usage(write(rows), ["shar", "rare"], base=base)


def test_a_group_without_the_word_is_left_out_with_a_note(write, base):
    rows = [{"group": name, "farm": 1, "word": "share" * (name != "c")} for name in "abc" * 3]
    table = groups.usage(write(rows), "share", base=base).neighbors()
    assert set(table.group) == {"a", "b"}
    assert "fewer than 2 documents have share: c." in caption(table)


def test_one_book_to_a_group_needs_a_smaller_unit(write, base):
    books = write([{"group": name, "farm": name == "a", "uses": 40} for name in "ab"])
    with pytest.raises(InputError, match='unit="paragraph"'):
        groups.usage(books, "share", base=base)
    table = groups.usage(books, "share", base=base, unit="paragraph").test()
    assert table.paragraphs[0] == 80 and "these very texts" in caption(table)


def test_bad_requests_say_what_to_do(usage, two_groups, write, base):
    elsewhere = Vectors.from_matrix(base.words, base.matrix + 1, name="other")
    for call, message in [
        (lambda: groups.usage(write([{"farm": 1}] * 6), "share", base=base).test(), "by="),
        (lambda: groups.usage(Corpus.from_sentences([[["a"]]]), []), "empty"),
        (lambda: groups.usage(two_groups, "shar", base=base), "Did you mean 'share'"),
        (lambda: groups.usage(two_groups, "share", base=base, unit="page"), "Choose from"),
        (lambda: groups.usage(write([{"farm": 1}]), "share", period=10), 'by="year"'),
        (lambda: groups.usage(two_groups, "share", by="group", period=10), "numbers or dates"),
        (usage.neighbors, "Name one"),
        (lambda: usage.scores(helpers.axis(elsewhere, [("farma", "banka")])), "in toy"),
        (lambda: usage.regress("group", "gender"), "Expected an axis"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
