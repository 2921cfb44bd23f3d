"""What a chart draws agrees with its table. These tests read the picture that Vega makes."""

import re

import numpy as np
import pandas as pd
import pytest
import vl_convert

from helpers import charts
from helpers._apps.display.rendering import spec_of
from helpers._apps.display.vega import VEGA_LITE_VERSION
from helpers.charts import ordering, stills, style
from helpers.results import result_table, stack

FACTS = {"axis": "age", "ends": ("old", "young"), "over": ["3 pairs"]}


def table(value="score", rows=6, facts=None, **columns):
    """Estimates with lopsided intervals that reach far past the largest of them."""
    random = np.random.default_rng(rows)
    values = np.sort(random.uniform(0.1, 0.5, rows))[::-1]
    low, high = values - random.uniform(0.1, 0.6, rows), values + random.uniform(0.2, 0.5, rows)
    numbers = {value: values, "low": low, "high": high}
    columns = {"word": [f"w{at}" for at in range(rows)], **columns}
    columns = {name: cells for name, cells in columns.items() if cells is not None}
    return result_table(columns | numbers, "planted", **FACTS | (facts or {}))


def scene(chart):
    return vl_convert.vegalite_to_scenegraph(spec_of(chart), VEGA_LITE_VERSION)["scenegraph"]


def marks(mark, group=None):
    """Each mark, with the panel that holds it."""
    yield mark, group
    if mark["marktype"] == "group":
        for item in mark["items"]:
            inside = item.get("items", ())
            panel = item if any(inner["role"] == "axis" for inner in inside) else group
            for inner in inside:
                yield from marks(inner, panel)


def told(item, name):
    """A line of a mark's tooltip."""
    return dict(line.split(": ") for line in item["description"].split("; "))[name]


def texts(chart, role):
    items = (
        item for mark, _ in marks(scene(chart)) if mark["role"] == role for item in mark["items"]
    )
    return [item["text"] for item in sorted(items, key=lambda item: item.get("y", 0))]


def intervals_drawn(chart, way):
    """The ends of each rule or band along x or y, read off the ticks of its axis."""
    found = []
    for mark, group in marks(scene(chart)):
        if mark["role"] != "mark" or mark["marktype"] not in ("rule", "area"):
            continue
        ticks = [
            (label[way], float(label["text"].replace("−", "-").replace("%", "e-2")))
            for axis in group["items"]
            for labels, _ in marks(axis)
            if labels["role"] == "axis-label" and len({i[way] for i in labels["items"]}) > 1
            for label in labels["items"]
        ]
        read = np.poly1d(np.polyfit(*zip(*ticks, strict=True), 1))
        for item in mark["items"]:
            if "interval from" in (said := item.get("description", "")) or "low" in said:
                ends = [item[way], item.get(f"{way}2", item[way])]
                assert (
                    -1 <= min(ends) <= max(ends) <= group["width" if way == "x" else "height"] + 1
                )
                found += [sorted(read(ends))] if ends[0] != ends[1] else []
    return np.array(found)


TWO = ["a"] * 3 + ["b"] * 3
SWEEP = {"varied": "window", "size": 1, "window": [1, 2, 4] * 2, "method": TWO, "measure": "m"}
SHARES = table("share", sense="s", year=range(1900, 1906))
CHOICES = table(
    "estimate",
    word="w",
    effect="party: a against b",
    choice=["As reported", "Window"] + ["Without one pair"] * 4,
    detail=["", "3 words", *"abcd"],
)
WITH_INTERVALS = {
    "robustness": (charts.robustness, CHOICES, "x"),
    "trend of texts": (charts.trend, table(word=None, group=TWO, year=[1900, 1901, 1902] * 2), "y"),
    "effects on texts": (charts.effects, table("estimate", word=None, effect=list("uvwxyz")), "x"),
    "along": (charts.along, table(), "x"),
    "along, two columns": (charts.along, table(rows=50), "x"),
    "along, by colour": (lambda t: charts.along(t, color="group"), table(group=TWO), "x"),
    "gaps": (charts.gaps, table("gap", first="a", second="b"), "x"),
    "cosines": (charts.cosines, table("cosine", axis="a", other=list("uvwxyz")), "x"),
    "neighbors": (charts.neighbors, table("similarity", query=TWO), "x"),
    "poles": (charts.poles, table(pole=TWO), "x"),
    "set_apart": (charts.set_apart, table("lead", group=TWO), "x"),
    "against_controls": (charts.against_controls, table("difference", role="tested"), "x"),
    "through_book": (charts.through_book, table(document="d", chapter="c"), "x"),
    "through_book, long": (charts.through_book, table(rows=30, document="d", chapter="c"), "y"),
    "two_axes, across": (lambda t: charts.two_axes(t, table(rows=7)), table(), "x"),
    "two_models, up": (lambda t: charts.two_models(table(rows=7), t), table(), "y"),
    "trend": (charts.trend, table(word="w", year=range(1900, 1906)), "y"),
    "effects": (charts.effects, table("estimate", word="w", effect=list("uvwxyz")), "x"),
    "consensus": (charts.consensus, table(range=0.1), "x"),
    "sense_change": (charts.sense_change, table("change"), "x"),
    "sense_shares": (charts.sense_shares, table("share", sense=TWO, group=list("xyz") * 2), "x"),
    "sense_trend": (charts.sense_trend, SHARES.assign(low=SHARES.share / 2, high=0.9), "y"),
    "curves": (lambda t: charts.curves(t, "window"), table("value", n=9, **SWEEP), "y"),
}


@pytest.mark.parametrize(("draw", "given", "way"), WITH_INTERVALS.values(), ids=WITH_INTERVALS)
def test_each_interval_is_drawn_whole_and_where_its_table_says(draw, given, way):
    drawn, wanted = intervals_drawn(draw(given), way), given[["low", "high"]].to_numpy()
    assert len(drawn) == len(wanted)
    assert np.abs(drawn[:, None] - wanted).max(axis=2).min(axis=0).max() < 0.012


def test_a_still_picture_draws_its_intervals_too():
    given = table(rating=range(6))
    plot = charts.ratings(given).axes[0]
    drawn = np.array(plot.collections[0].get_segments())[:, :, 1]
    assert np.allclose(drawn, given[["low", "high"]])
    assert plot.get_ylim()[0] < drawn.min() and drawn.max() < plot.get_ylim()[1]


def test_a_chart_that_draws_no_intervals_claims_none():
    both = stack([table(rows=60), table(rows=120, facts={"axis": "size"})])
    for chart in (charts.angles(table()), charts.two_axes(both, both)):
        caption = " ".join(chart.to_dict()["title"]["subtitle"])
        assert "Axis: age" in caption and "95%" not in caption


@pytest.mark.parametrize(
    "periods",
    [
        [1790, 1850, 1990],
        ["1780–1839", "1840–1869", "1870–1900"],
        ["before 1850", "1850s", "after 1850"],
        ["9th century", "18th century", "19th century"],
        pd.to_datetime(["1999-12-31", "2000-01-01", "2000-02-01"]),
        pd.Categorical(["early", "middle", "late"], ["early", "middle", "late"], ordered=True),
    ],
)
def test_periods_are_drawn_in_order_of_time(periods):
    given = table(
        rows=3, period=periods[[1, 2, 0]] if hasattr(periods, "dtype") else np.roll(periods, -1)
    )
    shown = texts(charts.along(given, label="period"), "axis-label")
    wanted = [str(period) for period in periods]
    assert [text for text in shown if text in wanted] == wanted


def test_words_and_titles_are_not_taken_for_periods():
    assert ordering.in_time(["1815_emma", "1811_sense"]) is None
    shown = texts(charts.along(table(rows=2, word=["2001", "1984"])), "axis-label")
    assert shown.index("2001") < shown.index("1984")


def fills(chart):
    drawn = (mark for mark, _ in marks(scene(chart)) if mark["role"] == "mark")
    items = [item for mark in drawn for item in mark["items"] if "fill" in item]
    return {told(item, "word"): item["fill"] for item in items}


def test_a_group_keeps_its_colour_from_chart_to_chart():
    given = table(group=TWO, lead=0.1, facts={"groups": ["b", "a"]})
    colours = fills(charts.along(given, color="group"))
    assert len(set(colours.values())) == 2
    assert fills(charts.along(given[::-1], color="group")) == colours
    assert fills(charts.set_apart(given[::-1])) == colours
    assert fills(charts.set_apart(given[3:]))["w4"] == colours["w4"] == style.SECOND


@pytest.mark.parametrize(("draw", "given", "way"), WITH_INTERVALS.values(), ids=WITH_INTERVALS)
def test_tooltips_use_plain_names_and_the_wheel_is_left_alone(draw, given, way):
    text = draw(given).to_json(validate=False, indent=None)
    titles = re.findall(r'"title": "([^"]*)"', "".join(re.findall(r'"tooltip": \[.*?\]', text)))
    assert any("95%" in title for title in titles) and '"bind": "scales"' not in text
    assert not {"low", "high", "value", "label", "series", "x", "y"} & set(titles)


def test_gaps_say_what_they_compare_and_on_which_scale():
    groups = table("gap", first="Whig", second="Tory", facts={"scale": "cosine"})
    words = table("gap", word=None, first=list("abcdef"), second="z", facts={"scale": "SDs"})
    (of_groups,), (of_words,) = (texts(charts.gaps(t), "axis-title") for t in (groups, words))
    assert of_groups == "← second group nearer old · first group nearer → (in cosines)"
    assert of_words == "← second word nearer old · first word nearer → (in SDs)"
    assert "w0: Whig / Tory" in texts(charts.gaps(groups), "axis-label")


def test_a_title_names_what_is_drawn():
    authors = table(word=None, author=list("abcdef"), facts={"by": "author"})
    assert charts.along(authors).title.text == "Each author on the age axis"
    assert charts.along(table()).title.text == "Words on the age axis"


def test_thousands_of_documents_get_a_histogram_and_their_extremes():
    names = [f"post {at}" for at in range(8000)]
    posts = table(
        rows=8000, word=None, document=names, group=["a", "b"] * 4000, facts={"by": "document"}
    )
    drawn = [mark for mark, _ in marks(scene(charts.along(posts, color="group")))]
    (bars,) = (mark for mark in drawn if mark["marktype"] == "rect" and mark["role"] == "mark")
    assert sum(int(told(bar, "how many")) for bar in bars["items"]) == 8000
    (dots,) = (mark for mark in drawn if mark["marktype"] == "symbol" and mark["role"] == "mark")
    named = [int(told(dot, "document").split()[1]) for dot in dots["items"]]
    assert len(named) == 20 and all(at < 25 or at > 7975 for at in named)


def read(chart, role):
    return [" ".join(np.atleast_1d(text)) for text in texts(chart, role)]


def test_labels_that_differ_only_at_the_end_stay_different():
    names = [f"Those who strongly agreed with the proposal of the council in {y}" for y in "ab"]
    given = table(rows=2, word=names, group=names[::-1], lead=0.1)
    chart = charts.along(given, color="group")
    drawn = vl_convert.vegalite_to_svg(spec_of(chart), VEGA_LITE_VERSION)
    assert "…" not in drawn
    for role in ("axis-label", "legend-label"):
        assert set(names) <= set(read(chart, role))
    assert set(names) <= set(read(charts.set_apart(given), "axis-label"))


def test_more_groups_than_colours_are_named_on_their_lines():
    chart = charts.along(table(rows=10, word="w", group=list("abcdefghij")))
    assert {"w: a", "w: j"} <= set(texts(chart, "axis-label"))


def test_a_trend_of_five_words_fits_a_page_and_marks_whole_years():
    chart = charts.trend(
        table(rows=15, word=np.repeat(list("abcde"), 3), year=[2019, 2020, 2021] * 5)
    )
    drawn = vl_convert.vegalite_to_scenegraph(spec_of(chart), VEGA_LITE_VERSION)
    points_per_pixel = min(6.5 * 72 / drawn["width"], 8 * 72 / drawn["height"])
    assert style.LABEL_SIZE * points_per_pixel > 8
    years = {text for text in texts(chart, "axis-label") if text.startswith("20")}
    assert years == {"2019", "2020", "2021"}


def test_a_figure_says_what_was_left_out_and_gives_no_advice():
    note = "Left out: fredom. 'fredom' is not in talks. Did you mean 'freedom'? Or give unit=."
    caption = " ".join(charts.along(table(facts={"notes": [note]})).title.subtitle)
    assert caption.endswith("Left out: fredom. 'fredom' is not in talks.")


def test_groups_called_by_numbers_name_their_column():
    facts = {"method": {"by": "union"}, "compared": "groups"}
    gap = table("gap", rows=1, word=None, first="0", second="1", facts=facts)
    assert "union: 0 / 1" in texts(charts.gaps(gap), "axis-label")
    levels = table("rating", rows=2, word=None, group=[0, 1], facts=facts)
    assert {"union: 0", "union: 1"} <= set(texts(charts.along(levels), "axis-label"))


def test_net_draws_the_interval_of_net():
    given = table("gap", first="a", second="b", net=0.3, net_low=0.1, net_high=0.6)
    assert np.allclose(intervals_drawn(charts.gaps(given, net=True), "x"), [0.1, 0.6], atol=0.01)


def test_the_estimates_without_one_pair_share_a_line():
    assert [
        text for text in texts(charts.robustness(CHOICES), "axis-label") if text[0].isalpha()
    ] == [
        "As reported",
        "Window: 3 words",
        "Without one pair (each of 4)",
    ]


def test_small_differences_stand_in_no_steps():
    given = table("difference", rows=30, role="control")
    given[["difference", "low", "high"]] /= 100
    drawn = (mark for mark, _ in marks(scene(charts.against_controls(given))))
    (dots,) = (mark for mark in drawn if mark["marktype"] == "symbol" and mark["role"] == "mark")
    assert len({dot["x"] for dot in dots["items"]}) > 25


def test_a_crowd_of_rated_words_has_tooltips_that_hold_no_rating():
    figure = charts.ratings(table(rows=100, rating=np.linspace(1, 7, 100)))
    spec = stills.with_tooltips[figure]().to_json(validate=False, indent=None)
    (tooltip,) = set(re.findall(r'"tooltip": \[.*?\]', spec))
    assert re.findall(r'"title": "([^"]*)"', tooltip) == ["word", "score"]


def test_panels_of_bars_are_equally_tall_where_one_label_wraps():
    words = ["Kirchengemeinde (church congregation of a town)", "a", "b", "c"]
    poles = table(rows=4, word=words, pole=["old", "old", "young", "young"])
    panels = {group["height"] for _, group in marks(scene(charts.poles(poles))) if group}
    assert len(panels) == 1
