"""The manual's code runs as it is written, and its links lead somewhere."""

import re
from urllib.parse import unquote

import pytest

from helpers._apps.site.pages import anchor
from helpers._base.paths import ROOT
from helpers.encoders.sources import DEFAULTS

PAGES = [*ROOT.glob("*.md"), ROOT / "data/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# A test in tests/report/ follows this page to its appendix.
RUN_ELSEWHERE = {"from-csv-to-appendix.md"}


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@named([page for page in PAGES if blocks(page) and page.name not in RUN_ELSEWHERE])
@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_its_code_runs(page, shared, tmp_path, monkeypatch):
    from helpers import encoders

    if re.search(r"\b(encoders|senses)\.", "".join(blocks(page))) and not all(
        map(encoders.available, DEFAULTS)
    ):
        pytest.skip("needs `python run.py --encoders fetch encoders`")
    monkeypatch.chdir(tmp_path)
    variables = {}
    for number, block in enumerate(blocks(page), 1):
        exec(compile(block, f"{page.name}, block {number}", "exec"), variables)


@named(PAGES)
def test_its_links_lead_to_files_and_headings(page):
    broken = []
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / unquote(path) if path else page
        if path.endswith("/explore.html"):  # `build` writes it
            continue
        if not target.exists() or (
            heading and heading not in map(anchor, re.findall(r"^#+ (.*)", text(target), re.M))
        ):
            broken.append(f"{path}#{heading}")
    assert not broken
