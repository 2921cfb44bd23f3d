"""What every lesson must have, and that the code in its answers runs."""

import json
import re
from textwrap import dedent
from urllib.parse import unquote

import pytest

from helpers import catalog
from helpers._apps.course.lessons import find_lessons
from helpers._base.paths import NOTEBOOKS

every_lesson = pytest.mark.parametrize("number", [lesson.number for lesson in find_lessons()])
CLOSING_SECTIONS = ["What this cannot show", "Exercises", "Discuss", "Sources"]


def read(number):
    return find_lessons([number])[0].read()


def prose(number):
    return "\n\n".join(cell.source for cell in read(number).cells if cell.cell_type == "markdown")


def section(number, heading):
    return prose(number).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def answers(number):
    folded = r"<details>\s*<summary>Answer</summary>\n *\n(.*?)\n *\n *</details>"
    return re.findall(folded, section(number, "Exercises"), re.DOTALL)


def outputs(number):
    return [output for cell in read(number).cells for output in cell.get("outputs", [])]


def test_the_lessons_are_numbered_without_a_gap():
    numbers = [int(lesson.number) for lesson in find_lessons()]
    assert numbers == list(range(1, 17))


@every_lesson
def test_it_opens_with_its_question_what_it_assumes_and_its_time(number):
    assert prose(number).startswith(f"# {number} · ")
    opening = prose(number).split("\n## ")[0]
    for line in (r"\*\*Question\.\*\* .", r"\*\*Assumes\.\*\* .", r"\*\*Takes\.\*\* About \d+"):
        assert re.search(line, opening)


@every_lesson
def test_it_closes_with_limits_exercises_questions_and_sources(number):
    assert re.findall(r"^## (.*)", prose(number), re.MULTILINE)[-4:] == CLOSING_SECTIONS
    assert 3 <= len(answers(number)) == section(number, "Exercises").count("<details") <= 5
    assert 3 <= len(re.findall(r"^(\d\.|[-*]) ", section(number, "Discuss"), re.MULTILINE)) <= 5
    assert re.search(r"\b(18|19|20)\d\d\b", section(number, "Sources"))


@every_lesson
def test_it_has_800_words_and_two_described_pictures(number):
    assert len(re.sub(r"```.*?```", "", prose(number), flags=re.DOTALL).split()) >= 800
    pictures = [output for output in outputs(number) if "image/png" in output.get("data", {})]
    assert len(pictures) >= 2
    assert "A chart" not in [picture.metadata["image/png"]["alt"] for picture in pictures]


@every_lesson
def test_its_first_code_cell_alone_holds_the_parameters(number):
    first, *others = (cell for cell in read(number).cells if cell.cell_type == "code")
    assert "parameters" in first.metadata.get("tags", [])
    assert not any("parameters" in cell.metadata.get("tags", []) for cell in others)
    assert all(name.isupper() for name in re.findall(r"^(\w+) =", first.source, re.MULTILINE))


@every_lesson
def test_it_is_saved_after_one_clean_run(number):
    code = [cell for cell in read(number).cells if cell.cell_type == "code"]
    # nbval does not compare a cell that was saved without being run.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [output for output in outputs(number) if output.get("name") == "stderr"]
    shown = [[o.get("text"), o.get("data", {}).get("text/plain")] for o in outputs(number)]
    assert not re.search(r"(?<![\w.])/(home|root|Users|tmp|work)/", json.dumps(shown))
    assert find_lessons([number])[0].path.stat().st_size < 1_500_000
    assert set(read(number).metadata.community_axes.needs) <= set(catalog.names())


@every_lesson
def test_its_links_lead_to_files(number):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose(number))
    links = [link for link in links if link != "/explorer/explore.html"]  # `lab` serves it
    assert not [link for link in links if not (NOTEBOOKS / unquote(link)).exists()]


@every_lesson
def test_the_code_in_its_answers_runs(number, lesson, monkeypatch):
    blocks = re.findall(r"```python\n(.*?) *```", "\n".join(answers(number)), re.DOTALL)
    assert blocks
    variables = dict(vars(lesson(number)))
    monkeypatch.chdir(NOTEBOOKS)
    for place, block in enumerate(blocks, 1):
        exec(compile(dedent(block), f"lesson {number}, answer {place}", "exec"), variables)


@every_lesson
def test_it_keeps_going_and_has_something_to_show_in_every_cell(number):
    assert (
        "lesson.keep_going()" in [c for c in read(number).cells if c.cell_type == "code"][1].source
    )
    assert not [out for out in outputs(number) if "Nothing to show" in out.get("text", "")]
