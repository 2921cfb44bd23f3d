"""The example studies."""

import re

from helpers._apps.report import check_report, write_report
from helpers._base.paths import DATA


def test_the_example_on_toennies_quotes_pages_and_repeats_exactly(shared, tmp_path, table):
    report = write_report("community-society", tmp_path / "out").parent
    assert len(list(report.glob("tables/*.csv"))) > 10
    assert all(table(report, "passages").page.astype(str).str.fullmatch(r"\d+"))
    methods = (report / "methods.txt").read_text("utf-8")
    assert re.search(r"8\d,\d{3} lemmatised words", methods) and "\nKhodak, M." in methods
    study = report / "community-society.toml"
    study.write_text(study.read_text("utf-8").replace("0.001", "0"), "utf-8")
    assert check_report(study)


def test_the_example_on_the_state_of_the_union_has_a_curve_and_effects(tmp_path, table):
    report = write_report("state-of-the-union", tmp_path / "out").parent
    assert set(table(report, "trend").word) == {"community", "society"}
    assert "party: Republican against Democratic" in set(table(report, "regress").effect)


def test_the_example_on_valence_regresses_whole_texts_and_draws_their_trend(tmp_path, table):
    report = write_report("valence", tmp_path / "out").parent
    assert len(table(report, "regress")) == 2 and any(report.glob("figures/03-trend-*.svg"))
    works = table(report, "works")
    assert len(works) == 237 and works.president[0] == "George Washington"
    assert not any(DATA.glob("studies/*.kept"))
