"""Fixtures for the tests of commands and pages."""

import os
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


@pytest.fixture
def command(tmp_path):
    """Run `community-axes` in the test's folder, with further environment variables by name."""

    def run(*arguments, **variables):
        return subprocess.run(
            [sys.executable, "-m", "helpers", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, "PYTHONUTF8": "1", **variables},
            capture_output=True,
            encoding="utf-8",
        )

    return run


@pytest.fixture
def write_lesson(tmp_path):
    """Write a lesson into the test's folder. Its first code cell holds the parameters."""

    def write(name, prose, *code, needs=()):
        cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
        cells[1].metadata.tags = ["parameters"]
        notebook = new_notebook(cells=cells, metadata={"community_axes": {"needs": list(needs)}})
        nbformat.write(notebook, path := tmp_path / f"{name}.ipynb")
        return path

    return write


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real site, from the lessons' saved outputs."""
    from helpers._apps.site import building

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "_run_all", lambda lessons, full: {})
        # The explorer's own tests build its files.
        page = "<title>The explorer</title>"
        patch.setattr(
            building, "write_explorer", lambda to, _: (to / building.PAGE).write_text(page)
        )
        return building.build_site(to=tmp_path_factory.mktemp("site")).parent
