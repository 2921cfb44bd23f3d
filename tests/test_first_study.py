"""`study` finds what a user's file holds, and writes a study that runs as it is."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import helpers
from helpers._apps.cli import app
from helpers._apps.report import check_report
from helpers._base.paths import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")


@pytest.fixture(scope="module")
def talks():
    """Real paragraphs, with their president, party and year."""
    corpus = helpers.load_corpus("state-of-the-union").where(year=slice(1945, None))
    every = corpus.paragraphs.assign(text=list(map(corpus.text, corpus.paragraphs.index)))
    chosen = every[every.text.str.contains("immigra|freedom")].sample(300, random_state=0)
    return chosen[["president", "party", "year", "text"]].astype({"party": str})


@pytest.fixture
def study(tmp_path, monkeypatch, capsys):
    """Runs the command with a small model. Gives the study's keys, and what was said."""

    def run(arguments):
        app(
            ["study", *shlex.split(arguments), "--vectors", "wikipedia-small"],
            standalone_mode=False,
        )
        said = " ".join(capsys.readouterr().out.split())
        return tomllib.loads(Path(re.search('report "(.*)"', said)[1]).read_text("utf-8")), said

    monkeypatch.chdir(tmp_path)
    return run


def kinds(keys):
    return [comparison["kind"] for comparison in keys["comparisons"]]


def report(name):
    app(["report", f"{name}.toml"], standalone_mode=False)
    return Path("reports", name, "methods.txt").read_text("utf-8")


def test_the_page_from_a_csv_to_an_appendix_runs_as_written(talks, tmp_path, monkeypatch):
    page = (ROOT / "docs/from-csv-to-appendix.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    talks.to_csv("speeches.csv", index=False)
    commands = re.findall(r"```sh\npython run.py (.*?)\n```", page)
    assert [app(shlex.split(it), standalone_mode=False) for it in commands] == [None] * 3
    text = Path("speeches.toml").read_text("utf-8")
    assert kinds(tomllib.loads(text)) == ["contexts", "groups", "regress", "trend", "checks"]
    assert 'formula = "party + year"' in text
    assert len(re.findall(r"^# .*\n\[\[comparisons]]", text, re.MULTILINE)) == 5
    sent = shutil.move(tmp_path / "reports/speeches", tmp_path / "sent")
    with pytest.raises(helpers.InputError, match="inputs/speeches.csv"):
        check_report(sent / "speeches.toml")


def test_a_column_that_may_name_the_writers_is_pointed_out(talks, study):
    names = [f"Name {at % 50}" for at in range(len(talks))]
    talks[["text"]].assign(maker=names, done=["no"] + ["yes"] * 299).to_csv("a.csv", index=False)
    assert "many share a value of maker (50). If that" in study("a.csv")[1]


def test_another_spelling_of_a_word_is_counted_with_it(talks, study):
    early = talks.text.mask(talks.year < 1980, talks.text.str.replace("freedom", "phreedom"))
    talks.assign(text=early).to_csv("a.csv", index=False)
    keys, said = study("a.csv --words freedom,peace")
    assert "freedom is also spelt phreedom" in said
    sets = {"freedom": ["freedom", "phreedom"]}
    assert keys["words"]["terms"] == {"list": ["peace"], "sets": sets}
    both = study("a.csv --words freedom,Phreedom --to both.toml")[0]
    assert both["words"]["terms"] == {"list": ["freedom", "Phreedom"]}


def test_a_survey_with_no_words_gets_a_scan_and_whole_texts(talks, study):
    answers = {"Respondent ID": range(300), "Finished": [False] + [True] * 299}
    answers |= {"Birth year": talks.year, 'Arm "A/B"': (talks.party == "Republican").astype(int)}
    answers |= {"Q1": "I strongly agree with this " * 9, "Q2\nWhy?": talks.text}
    answers["Q3"] = talks.text.str[:150]
    pd.DataFrame(answers).to_excel("my survey.xlsx", index=False)
    keys, said = study("'my survey.xlsx'")
    assert keys["models"]["my-survey"]["text"] == "Q2\nWhy?" and "For Q3, give --text." in said
    assert kinds(keys) == ["scan", "groups", "passages", "checks"] and "Time: None." in said
    assert {keys["comparisons"][1][key] for key in ("by", "unit")} == {'Arm "A/B"', "Respondent ID"}
    assert "Arm" in report("my survey")


def test_a_folder_finds_its_metadata_and_never_overwrites_a_study(talks, study):
    Path("talks").mkdir()
    described = talks.head(60).assign(file=[f"{at}.txt" for at in range(100, 160)])
    for row in described.itertuples():
        Path("talks", row.file).write_text(row.text, encoding="utf-8")
    described.drop(columns="text").to_csv("talks/about.csv", index=False)
    keys, said = study("talks --words freedom,fredom --time none")
    assert keys["models"]["talks"]["metadata"] == "talks/about.csv"
    assert keys["words"]["terms"]["list"] == ["freedom"] and "Did you mean 'freedom'" in said
    assert kinds(keys) == ["contexts", "groups", "checks"]
    Path("talks.toml").write_text("mine")
    with pytest.raises(helpers.InputError, match="--to talks-2.toml"):
        study("talks")
    assert Path("talks.toml").read_text() == "mine"
    Path("studies").mkdir()
    keys, _ = study("talks --words freedom --to studies/other")
    assert keys["models"]["talks"]["corpus"] == "../talks"


def test_an_interviewer_is_left_out(talks, study):
    Path("interviews").mkdir()
    for at in range(12):
        answers = talks.text[at::24].str.replace("\n", " ")
        turns = (f"Interviewer: Is it freedom or zebras?\n\nP{at}: {it}\n\n" for it in answers)
        Path("interviews", f"{at}.txt").write_text("".join(turns), encoding="utf-8")
    keys, said = study("interviews --words freedom,zebras")
    assert keys["models"]["interviews"]["only"] == {"speaker": {"not": ["Interviewer"]}}
    assert keys["words"]["terms"]["list"] == ["freedom"] and "speaker_id names 12" in said
    assert "Interviewer" in report("interviews")


def test_what_the_data_cannot_answer_is_not_asked(talks, study):
    talks.assign(text=talks.text.mask(talks.index == talks.index[0], "A zebra.")).to_csv(
        "talks.csv"
    )
    keys, said = study("talks.csv --words zebra")
    assert "Cannot ask: Does the use of “zebra” differ by party" in said
    assert {it.get("measure") for it in keys["comparisons"] if it["kind"] == "trend"} == {"texts"}


@pytest.mark.parametrize(
    ("content", "arguments", "advice"),
    [
        (b"a,b\n1,2\n", "", "--text NAME"),
        ("text\nDie schöne Straße ist lang.\n".encode("cp1252"), "", '--encoding "cp1252"'),
        (b"text\nThe town is near the village.\n", "--words town city", "commas between words"),
        (b"text\nThe town is near the village.\n", "--by x", "no column 'x'"),
        (b"text\nThe town is near the village.\n", "--axis moralty", "'morality'.*good/bad"),
    ],
)
def test_an_open_choice_names_its_option_and_writes_nothing(study, content, arguments, advice):
    Path("a.csv").write_bytes(content)
    with pytest.raises(helpers.InputError, match=advice):
        study(f"a.csv {arguments}")
    assert not Path("a.toml").exists()


def test_a_small_group_is_not_compared_and_stays_in_the_trend(talks, study):
    talks.assign(party=talks.party.mask(talks.year < 1953, "Other")).to_csv("talks.csv")
    keys, said = study("talks.csv --words freedom --unit president")
    chosen = {it["kind"]: it.get("where", {}).get("party") for it in keys["comparisons"]}
    assert set(chosen["groups"]) == set(chosen["regress"]) == {"Democratic", "Republican"}
    assert chosen["trend"] is None and "not compared: Other (2)" in said
