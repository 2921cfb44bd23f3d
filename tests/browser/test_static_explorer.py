"""site/explore.html, opened from disk and from a static host."""

import json
import re
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import helpers
from helpers._apps.explorer.start import named_axes
from helpers._apps.site.static_explorer import MODELS, write_explorer
from helpers._base.paths import NOTEBOOKS, ROOT
from helpers.axes import library

pytestmark = pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
# One pair of near words is the hardest case for rounded vectors.
TYPED = {
    "en": [
        "he / she",
        "two / three",
        "monday / tuesday\nhis / her",
        "town / city\nold / new\nhot / cold",
        "rich / poor\nneedy / wealthy\naffluent / poor",
    ],
    "de": [
        "er / sie",
        "zwei / drei",
        "Montag / Dienstag\nVater / Mutter",
        "Dorf / Stadt\nalt / neu",
        "gut / schlecht\nhässlich / schön",
    ],
}
SCORED = """() => JSON.stringify([view.pairs, view.ends, view.poles,
    view.scores.map(({ score, low, high }) => [score, low, high])])"""
SLOW_LINE = {"offline": False, "latency": 0, "downloadThroughput": 200_000, "uploadThroughput": -1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_explorer(folder := tmp_path_factory.mktemp("explorer"))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def explore(page, folder):
    """Open the page from disk at an address. An error in its scripts fails the test."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def go(address=""):
        page.goto(f"{(folder / 'explore.html').as_uri()}#{address}")
        return settled(page)

    yield go
    assert not errors


@pytest.fixture
def host(folder):
    """A static host. It notes what is `asked`, and refuses paths that hold the text `refused`."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if "words-" in self.path:
                server.sends_words.wait()
            return self.send_error(503) if server.refused in self.path else super().do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.asked, server.refused = [], "nothing"
        server.sends_words = threading.Event()
        server.sends_words.set()
        server.page = f"http://127.0.0.1:{server.server_port}/explore.html"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def settled(page):
    """Waits for the page to notice a new address, and then for all that it loads."""
    page.evaluate("new Promise((go) => setTimeout(go))")
    page.wait_for_function("document.body.ariaBusy === 'false'")
    return page


def drawn(page):
    return settled(page).locator("#lines th").all_inner_texts()


@pytest.mark.parametrize("name", MODELS.values())
def test_scores_and_intervals_are_within_0_005_of_pythons(explore, name):
    model = helpers.load_vectors(name)
    words = [
        word for word in model.words[500:300_000:5000] if word.isalpha() and word[1:].islower()
    ]
    among = [model.words[row] for row in model.common_rows[:18_000]]
    page = explore(f"language={model.language}&words={','.join(words)}")
    words = page.evaluate("view.scores.map(({ word }) => word)")
    assert len(words) > 30
    longest = "\n".join(map(" / ".join, library.entry("toennies", model.language).pairs))
    for given in [*named_axes(model)[::4], *TYPED[model.language], longest]:
        typed = [line.split(" / ") for line in given.splitlines()]
        if "/" in given:
            page.fill("#pairs", given)
        else:
            page.select_option("#axis", given)
        pairs, ends, poles, scores = json.loads(settled(page).evaluate(SCORED))
        axis = helpers.axis(model, typed if "/" in given else given)
        assert (model.rows(np.ravel(pairs)) == axis.rows.ravel()).all()
        assert "/" in given or tuple(ends) == axis.ends
        notes = page.inner_text("#pairNotes").replace(" / ", "/")
        turned = [re.findall(r"Did you mean (\S+)", it) for it in (notes, " ".join(axis.remarks))]
        assert set(turned[0]) == set(turned[1])
        assert turned[0] or not re.search("needy|hässlich", given)
        wanted = axis.project(words)[["score", "low", "high"]]
        np.testing.assert_allclose(np.array(scores, float), wanted, atol=0.005, err_msg=given)
        if given in (named_axes(model)[0], longest):
            at_poles = axis.project(poles[0] + poles[1]).score
            np.testing.assert_allclose(at_poles, axis.poles(12, among).score, atol=0.005)


def test_the_address_holds_the_view(explore):
    page = explore("language=de&pairs=Dorf/Stadt,l%C3%A4ndlich/st%C3%A4dtisch&words=Bauer,Börse")
    expect(page.locator("#first")).to_contain_text("Toward Dorf")
    assert drawn(page) == ["Bauer", "Börse"]
    page.get_by_label("Words").and_(page.locator("textarea")).fill("Bauer, Börse, dorf, a&b#c")
    expect(page).to_have_url(re.compile(r"B%C3%B6rse,dorf,a%26b%23c$"))
    before = settled(page).locator("main").inner_text()
    page.reload()
    expect(page.locator("#lines th").first).to_have_text("Dorf *")
    assert settled(page).locator("main").inner_text() == before
    explore("language=en&axis=toennies&words=village")  # a link that is followed on the open page
    expect(page.locator("#scale")).to_have_text("← Gesellschaft · Gemeinschaft →")
    explore("language=en&axis=absent")
    expect(page.locator("#pairNotes")).to_contain_text("There is no axis “absent”")
    expect(page.locator("#result")).to_be_hidden()


def test_what_was_typed_comes_back_after_a_named_axis_and_another_language(explore):
    page = explore()
    page.fill("#pairs", "rich / poor")
    expect(page.locator("#caption")).to_contain_text("One pair gives no intervals")
    page.select_option("#axis", "morality")
    expect(page.locator("#title")).to_have_text("Words on the morality axis")
    page.select_option("#language", "de")
    expect(page.locator("#first")).to_contain_text("Toward Gemeinschaft")
    page.select_option("#language", "en")
    page.select_option("#axis", label="Your own pairs")
    expect(page.locator("#pairs")).to_have_value("rich / poor")


def test_slips_get_notes_and_typed_text_stays_text(explore):
    page = explore()
    page.fill("#pairs", "1. “Local” – global\nnear, distannt\nlonely\nglobal / local\n<b>x / =y")
    page.fill("#words", "market; <img/src=x> vilagge")
    for said in ("“lonely” is not a pair", "repeats an earlier pair", "distannt, <b>x, =y"):
        expect(page.locator("#pairNotes")).to_contain_text(said)
    expect(page.locator("#wordNotes")).to_contain_text("<img/src=x>, vilagge. Did you mean village")
    assert drawn(page) == ["market"] and not page.locator("main :is(b, img)").count()
    for unusable in ("", "rich /", "rich / Rich", "__proto__ / toString"):
        page.fill("#pairs", unusable)
        expect(page.locator("#result")).to_be_hidden()
        expect(page.locator("#pairNotes")).not_to_be_empty()
    table = "csvOf({model, name: '=a', scores: [{word: '-\"b', score: -0.5, low: NaN, high: NaN}]})"
    assert """"'-""b",-0.500,,,False,"'=a",""" in page.evaluate(table)


def test_the_chart_the_csv_and_the_python_agree_on_a_phone(explore):
    page = explore("pairs=rich/poor,wealthy/needy&words=yacht,slum,Poor,responsibility")
    page.set_viewport_size({"width": 390, "height": 800})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the Python").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    saved, shown = pd.read_csv(download.value.path()), []
    mine = {"display": shown.append, "model": 1, "axis": 2}
    exec(page.evaluate("navigator.clipboard.readText()"), mine)
    assert (mine["model"], mine["axis"]) == (1, 2)
    table = pd.DataFrame(shown[1])
    pd.testing.assert_frame_equal(saved[list(table)], table, atol=0.005, check_dtype=False)

    def edges(selector, side):
        boxes = "(all, side) => all.map((it) => it.getBoundingClientRect()[side])"
        return np.array(page.locator(selector).evaluate_all(boxes, side))

    ticks = [float(text.replace("−", "-")) for text in page.locator(".tick").all_inner_texts()]
    read = np.poly1d(np.polyfit((edges(".tick", "left") + edges(".tick", "right")) / 2, ticks, 1))
    bars = np.c_[read(edges(".interval", "left")), read(edges(".interval", "right"))]
    assert np.allclose(bars, table.sort_values("score")[["low", "high"]][::-1], atol=0.01)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("#ticks").bounding_box()["width"] > 150


def test_each_link_of_the_lessons_and_the_manual_opens_with_nothing_missing(explore):
    files = [*NOTEBOOKS.glob("*.ipynb"), *ROOT.glob("docs/**/*.md")]
    texts = " ".join(path.read_text(encoding="utf-8") for path in files)
    addresses = sorted(set(re.findall(r"explore\.html#([^)\s]*)\)", texts)))
    assert len(addresses) > 9
    for address in addresses:
        page = explore(address)
        assert len(drawn(page)) == len(parse_qs(address)["words"][0].split(",")), address
        assert page.locator("#pairNotes, #wordNotes").all_inner_texts() == ["", ""], address


def test_a_reload_back_and_a_link_lose_nothing(explore):
    page = explore()
    page.fill("#pairs", english := "rich - poor\nhalf a")
    page.fill("#words", "yacht,slum")
    page.select_option("#language", "de")
    page.fill("#words", "Dorf")
    page.reload()  # before the address has caught up
    expect(page.locator("#words")).to_have_value("Dorf")
    page.go_back()
    expect(page.locator("#pairs")).to_have_value(english)
    page.select_option("#axis", "morality")
    settled(page).locator("#pairs").press("x")
    explore("language=en&pairs=old/new&words=town")
    page.select_option("#axis", label="Your pairs: rich - poor …")
    expect(page.locator("#pairs")).to_have_value(english)
    page.get_by_role("button", name="Bring them back").click()
    assert sorted(drawn(page)) == ["slum", "town", "yacht"]
    page.select_option("#language", "de")
    expect(page.locator("#words")).to_have_value("Dorf")


def test_german_nouns_phrases_and_misspellings(explore):
    page = explore("language=de&words=macht,dorf,Soziologe,ländlich")
    assert set(drawn(page)) == {"macht", "Dorf", "Soziologe", "ländlich"}
    page.get_by_role("button", name="Use Macht").click()
    assert "Macht" in drawn(page) and not page.inner_text("#wordNotes")
    explore("language=en&pairs=rich-poor&words=working class,social capital,goverment,rihc")
    assert set(drawn(page)) == {"working-class", "social", "capital", "goverment"}
    for said in ("Did you mean rich?", "phrase: “social capital”", "goverment for government"):
        expect(page.locator("#wordNotes")).to_contain_text(said)
    expect(page.locator("#first")).to_contain_text("Toward rich")


def test_offensive_words_are_folded_and_never_suggested(explore):
    page = explore("language=en&axis=race&words=town,pornn")
    assert "Not in" in page.inner_text("#wordNotes") and "porn" not in page.inner_text("#first")
    assert not re.search(r"\bporno?\b", page.inner_text("#wordNotes"))
    count = int(re.search(r"\((\d+) folded", page.inner_text("#first"))[1])
    assert page.inner_text("#first").count(",") == 11 - count
    page.get_by_role("button", name="Show them").click()
    assert "porn" in page.inner_text("#first") and page.inner_text("#first").count(",") == 11
    page.select_option("#axis", "whiteness")
    assert "folded)" in settled(page).inner_text("#second")


def test_a_slow_line_shows_progress_survives_back_and_draws_within_1_mb(page, host, folder):
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_LINE)
    host.sends_words.clear()
    address = "language=de&axis=affluence&words=Arbeiterklasse,Patriarchat,Soziologe"
    page.goto(f"{host.page}#{address}", wait_until="commit")
    expect(page.locator("#first")).to_contain_text("Toward reich")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.select_option("#language", "en")
    for step, language in (("back", "de"), ("forward", "en"), ("back", "de")):
        page.evaluate(f"history.{step}()")
        expect(page.locator("#language")).to_have_value(language)
    host.sends_words.set()
    assert len(drawn(page)) == 3 and page.locator(".interval").count() == 3
    assert sum((folder / path[1:]).stat().st_size for path in host.asked) < 1_000_000
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_failed_download_can_be_tried_again(page, host):
    host.refused = "start"
    page.goto(f"{host.page}#words=anomie")
    for host.refused in ("words-", "nothing"):
        expect(page.locator("#lines th")).to_have_count(0)
        with page.expect_response(re.compile("words-")):
            page.get_by_role("button", name="Try again").click()
    assert drawn(page) == ["anomie"] and page.locator("#failure").is_hidden()


def test_a_typed_word_makes_one_request_that_many_words_share(page, host, folder):
    page.goto(f"{host.page}#words=")
    settled(page).clock.install()
    page.clock.pause_at(time.time() + 60)  # so that a busy computer adds no pause between keys
    host.asked.clear()
    page.locator("#words").press_sequentially("gentrification,")
    expect(page.locator("#lines th")).to_have_text("gentrification")
    (path,) = host.asked
    assert re.fullmatch(r"/explore/en/words-\d+\.js", path)
    words = json.loads((folder / path[1:]).read_text()[len("arrived(") : -3])["words"]
    assert len({word[:3] for word in words}) > 70


def test_on_a_phone_the_word_being_typed_and_its_dot_are_both_in_sight(phone, folder):
    phone.goto((folder / "explore.html").as_uri())
    settled(phone).tap("#words")
    phone.set_viewport_size({"width": 390, "height": 420})  # the keyboard takes the rest
    phone.keyboard.press("Control+End")
    phone.keyboard.type(", bourgeoisie,")
    row = settled(phone).locator("#lines tr", has_text="bourgeoisie").bounding_box()
    field = phone.locator("#words").bounding_box()
    assert 0 <= field["y"] <= row["y"] - field["height"] and row["y"] + row["height"] <= 420
