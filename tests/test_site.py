from urllib.parse import unquote

import lxml.html
import pytest

from helpers import InputError, catalog
from helpers._apps.course.lessons import find_lessons
from helpers._apps.site import building
from helpers._apps.site.pages import Article

FIRST = (
    "# 01 · First\n\n**Question.** Why *this*?\n**Takes.** 5 minutes.\n\n[On](02_b.ipynb#An-end)"
)


CHART = "import helpers, altair\naltair.Chart(description='Empty').mark_point()"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Build the test's lessons in this process, without the explorer's words."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(building, "write_explorer", lambda *_: None)
    monkeypatch.setattr(building, "_MOST_AT_ONCE", 1)
    return building.build_site


def page(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))


def test_build_runs_lessons_and_reports_a_missing_download(
    tmp_path, build, write_lesson, monkeypatch, capsys
):
    first = write_lesson("01_a", FIRST, "FULL = False", "print('<b>full:', FULL)", CHART)
    write_lesson("02_b", "# 02 · Second\n## An end", "1 / 0", needs=["kozlowski-survey"])
    write_lesson(
        "03_c", "# 03", "from helpers.catalog.downloads import fetch", "fetch('glove-twitter-25')"
    )
    before = first.read_bytes()
    cache = tmp_path / "cache"

    monkeypatch.setenv("COMMUNITY_AXES_CACHE", str(cache))
    monkeypatch.setenv("COMMUNITY_AXES_MIRROR", "")

    build(full=True)

    said = capsys.readouterr().out
    (file,) = catalog.entry("kozlowski-survey").files
    for expected in ("02_b: skipped", "03_c: skipped", file.url, str(cache / "downloads")):
        assert expected in said
    assert first.read_bytes() == before
    one, two = page(tmp_path / "site/01_a.html"), page(tmp_path / "site/02_b.html")
    assert one.xpath("string(//pre[@class='output'])").strip() == "<b>full: True"
    assert one.xpath("//figure[@class='chart']/script") and not one.xpath("//img")
    assert "PICTURES" not in one.text_content()
    assert one.xpath("//details[@class='code']") and not one.xpath("//details[@open]")
    assert one.xpath("//article//a/@href") == ["02_b.html#an-end"] and two.xpath(
        "//*[@id='an-end']"
    )
    assert one.xpath("//a[@rel='next']/@href") == ["02_b.html"]
    assert two.xpath("//a[@rel='prev']/@href") == ["01_a.html"]
    assert "not run" in two.text_content() and "not run" not in one.text_content()
    assert page(tmp_path / "site/index.html").xpath("string(//ol//span)") == "Why this?"


def test_a_failing_lesson_is_named_and_the_earlier_site_stays(tmp_path, build, write_lesson):
    write_lesson("01_a", FIRST, "print(6 * 7)")
    build(["1"])
    write_lesson("01_a", FIRST, "1 / 0")
    with pytest.raises(InputError, match=r"(?s)01_a.ipynb stopped.*ZeroDivisionError"):
        build()
    assert "42" in page(tmp_path / "site/01_a.html").xpath("string(//article)")


def test_repeated_headings_get_ids_of_their_own():
    article = Article("<h2>Gaps</h2><h2>Gaps 1</h2><h2>Gaps</h2>")
    assert [name for name, _ in article.sections] == ["gaps", "gaps-1", "gaps-2"]


def test_the_contents_set_the_core_course_apart(site):
    core, research = page(site / "index.html").xpath("//ol")
    assert [it.getprevious().text for it in (core, research)] == [
        "The core course",
        "For your own research",
    ]
    assert len(core) == 9 and research.xpath("string(.//a/@href)").startswith("10_")


def test_every_link_of_the_real_site_leads_somewhere(site):
    pages = {path.name: page(path) for path in site.glob("*.html")}
    assert {f"{lesson.path.stem}.html" for lesson in find_lessons()} < set(pages)
    broken = []
    for name, tree in pages.items():
        assert all(source.startswith(("data:", "charts.js")) for source in tree.xpath("//@src"))
        for link in tree.xpath("//a/@href[not(starts-with(., 'http'))]"):
            file, _, section = link.partition("#")
            if (
                section
                and file != "explore.html"
                and not pages[file or name].xpath("//*[@id=$id]", id=unquote(section))
            ):
                broken.append(f"{name}: {link}")
            assert (file or name) in pages
    assert not broken
