"""A study that runs again does only what has changed, and writes what a first run would."""

import shutil

import nbformat
import pytest

import helpers
from helpers._apps.report import check_report, running
from helpers._text import loading
from helpers._training import trainer

ASKED = """{ kind = "contexts", by = "party" }, { kind = "neighbors", n = 3 },
    { kind = "regress", measure = "texts", formula = "year", robustness = false }"""
TRAINED = "replicates = 5"


def contents(report):
    cells = nbformat.read(report / "appendix.ipynb", 4).cells
    files = [*report.glob("tables/*"), report / "methods.txt", report / "appendix.html"]
    return {path.name: path.read_bytes() for path in files}, [cell.source for cell in cells]


@pytest.fixture
def computed(monkeypatch):
    """The kinds of the comparisons that have been computed since it was last cleared."""
    kinds, compared = [], running._compared
    monkeypatch.setattr(
        running,
        "_compared",
        lambda run, it, *rest: kinds.append(it.kind) or compared(run, it, *rest),
    )
    return kinds


def test_a_new_title_or_word_repeats_only_what_depends_on_it(
    study, tmp_path, computed, monkeypatch
):
    study(ASKED, TRAINED)
    words = '["peace", "zeppelin"]'
    with monkeypatch.context() as patch:
        patch.delattr(loading, "build_from_files")
        patch.delattr(trainer, "settings_for")
        computed.clear()
        study(ASKED.replace('"regress"', '"regress", title = "Time"'), TRAINED, title="Another")
        assert not computed
        again = contents(study(ASKED, TRAINED, words))
        assert computed == ["contexts", "neighbors"]
    shutil.rmtree(tmp_path / "s.kept")
    assert contents(study(ASKED, TRAINED, words)) == again


def test_a_stopped_report_goes_on_and_a_check_starts_afresh(study, tmp_path, computed, monkeypatch):
    def stop(*arguments, **options):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(helpers.groups.Measurements, "__init__", stop)
        study(ASKED, TRAINED)
    computed.clear()
    report = study(ASKED, TRAINED)
    assert computed == ["regress"]
    assert check_report(tmp_path / "s.toml", report) and len(computed) == 4


def test_an_edited_text_is_read_again_and_its_earlier_words_are_gone(study, tmp_path, table):
    def kept():
        return b"".join(path.read_bytes() for path in tmp_path.glob("s.kept/*/*"))

    path, asked = tmp_path / "talks.csv", '{ kind = "contexts", n = 500 }'
    count = len(table(study(asked), "contexts"))
    assert b"Congress" in kept()
    path.write_bytes(path.read_bytes().replace(b"Congress", b"people"))
    assert len(table(study(asked), "contexts")) > count and b"Congress" not in kept()
