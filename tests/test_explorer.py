from types import SimpleNamespace

import lxml.html
import pandas as pd
import pytest

import helpers
from helpers._apps.display.vega import VEGA_LITE_MIME


def shown(widget):
    """All the HTML on show."""
    own = widget.value if type(widget).__name__ == "HTML" else ""
    return own + "".join(map(shown, getattr(widget, "children", ())))


def displayed_by_its_code(explorer, **variables):
    results = []
    variables["display"] = results.append
    after = dict(variables)
    exec("\n".join(explorer.view.code), after)
    assert set(after) - set(variables) == {"__builtins__", "helpers", "explorer_view"}
    assert all(after[name] is value for name, value in variables.items())
    return results


@pytest.fixture
def explorer(english):
    return helpers.explore(english)


@pytest.fixture
def notebook(monkeypatch):
    """The variables of the user's notebook."""
    shell = SimpleNamespace(user_ns={})
    monkeypatch.setattr("helpers._apps.explorer.code.get_ipython", lambda: shell)
    return shell.user_ns


def test_typing_changes_the_poles_and_the_chart(explorer, english):
    explorer.pairs.value = "rich / poor\n\nwealthy, needy\naffluent destitute"
    explorer.words.value = "yacht golf,\nslum"
    axis = helpers.axis(english, {"rich": "poor", "wealthy": "needy", "affluent": "destitute"})
    assert ", ".join(axis.poles(12).word[:12]) in shown(explorer)
    (output,) = explorer._chart.outputs
    expected = helpers.charts.along(axis.project(["yacht", "golf", "slum"])).to_dict()
    assert output["data"][VEGA_LITE_MIME]["datasets"] == expected["datasets"]


def test_its_code_gives_the_same_view(explorer):
    explorer.named_axis.value = "affluence"
    explorer.words.value = "yacht, \", it's, \\, vilagge"
    poles, chart = displayed_by_its_code(explorer)
    pd.testing.assert_frame_equal(poles, explorer.view.poles)
    assert chart.to_dict() == explorer.view.chart
    assert max(map(len, "\n".join(explorer.view.code).splitlines())) <= 100


def test_each_paste_gives_its_own_models_numbers(english, notebook):
    notebook["model"] = english[english.words[:5000]]
    explorer = helpers.explore(notebook["model"], pairs=[("rich", "poor")], words=["money"])
    for name in ("glove-common-crawl", "wikipedia-small", explorer.model.value):
        explorer.model.value = name
        poles, _ = displayed_by_its_code(explorer, **notebook)[:2]
        pd.testing.assert_frame_equal(poles, explorer.view.poles)
    notebook["model"] = english
    explorer.words.value = "bank"
    with pytest.raises(NameError, match="YOUR_MODEL"):
        displayed_by_its_code(explorer, **notebook)


def test_a_named_axis_shows_its_name_and_the_typed_pairs_come_back(explorer):
    explorer.pairs.value = "rich / poor"
    assert explorer.named_axis.label == "Your own pairs"
    explorer.named_axis.value = "toennies"
    assert explorer.named_axis.label == "toennies" and "kinship / contract" in explorer.pairs.value
    assert explorer.view.chart["title"]["text"] == "Words on the toennies axis"
    assert "Toward Gemeinschaft" in shown(explorer)
    explorer.named_axis.label = "Your own pairs"
    assert explorer.pairs.value == "rich / poor" and "Toward rich" in shown(explorer)


def test_a_slip_gets_a_suggestion_and_the_rest_still_shows(explorer):
    explorer.pairs.value = "local / global\nnearby / distannt\nlonely"
    explorer.words.value = "vilagge, market"
    assert "mean 'distant'" in " ".join(explorer.view.pair_notes)
    assert "'lonely' is not a pair" in " ".join(explorer.view.pair_notes)
    assert "mean 'village'" in explorer.view.word_notes[0]
    assert "Toward local" in shown(explorer) and "market" in explorer.view.chart["description"]


@pytest.mark.parametrize("text", ["", "rich /", "rich / rich", "a / b\nb / a", "<i>x / <i>y"])
def test_unusable_pairs_get_a_note_and_no_stale_result(explorer, text):
    explorer.pairs.value = text
    assert explorer.view.pair_notes and not explorer._chart.outputs
    assert "Toward" not in shown(explorer) and "<i>" not in shown(explorer)


def test_what_was_typed_stays_with_its_language(explorer):
    explorer.pairs.value = "good / bad"
    explorer.model.value = "wikipedia-small"
    assert explorer.view.poles.attrs["model"] == "wikipedia-small"
    assert "Toward good" in shown(explorer)
    explorer.model.value = "toennies-small"
    assert "Toward Gemeinschaft" in shown(explorer) and explorer.view.chart
    explorer.model.value = "glove-common-crawl"
    assert explorer.pairs.value == "good / bad"


def test_a_model_that_cannot_be_opened_leaves_the_one_before():
    explorer = helpers.explore("glove-common-crawl", "absent.txt")
    explorer.model.value = "absent.txt"
    assert "There is no file" in shown(explorer) and explorer.model.value == "glove-common-crawl"


def test_a_corpus_shows_its_passages_with_their_pages(shared, notebook):
    notebook["corpus"] = book = helpers.load_corpus("toennies-1887")
    for given in ("toennies-small", book):
        explorer = helpers.explore(given, words=["Dorf", "Sitte"])
        *_, at_ends, uses = displayed_by_its_code(explorer, corpus=book)
        pd.testing.assert_frame_equal(at_ends, explorer.view.passages)
        assert all(uses.word.str.startswith("Sitte")) and uses.page[0] in shown(explorer)


def test_a_key_in_a_named_axis_leaves_the_users_own_pairs(explorer):
    explorer.pairs.value = "rich / poor"
    explorer.named_axis.value = "local-global"
    explorer.pairs.value = edited = explorer.pairs.value + "\nnear / far"
    explorer.named_axis.label = "Your pairs 1"
    assert explorer.pairs.value == "rich / poor"
    explorer.named_axis.label = "Your pairs 2"
    assert explorer.pairs.value == edited


def test_offensive_words_are_counted_and_folded(explorer):
    explorer.named_axis.value = "race"
    page = lxml.html.fromstring(f"<div>{explorer._poles.value}</div>")
    inside = page.xpath("string(//details/p)").partition(": ")[2].split(", ")
    outside = " ".join(page.xpath("/html/body/div/p/text()"))
    assert "xxx" in inside and "xxx" not in outside and "african" in outside
    assert f"({len(inside)} folded)" in outside and not page.xpath("//details[@open]")


def test_phrases_and_a_hyphenated_pair(explorer):
    explorer.pairs.value = "rich-poor\nupper class / working class"
    explorer.words.value = "middle class, social capital, rihc"
    assert explorer.view.axis.pairs == [("rich", "poor"), ("upper-class", "working-class")]
    assert explorer.view.words == ["middle-class", "social", "capital"]
    notes = " ".join(explorer.view.word_notes)
    assert "no such phrase: 'social capital'" in notes and "'rich'" in notes


def test_german_nouns_without_their_capital(explorer):
    explorer.model.label = "German: de-core-news-lg"
    explorer.words.value = "dorf, würde, ländlich"
    assert explorer.view.words == ["Dorf", "würde", "ländlich"]
    assert explorer.view.word_notes[0].endswith("typed: würde. A noun needs its capital: Würde.")


def test_a_pair_typed_the_wrong_way_round_gets_a_note(explorer):
    explorer.pairs.value = "rich / poor\nneedy / wealthy\naffluent / destitute"
    assert "Did you mean wealthy/needy?" in shown(explorer)
