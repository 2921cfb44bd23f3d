"""Questions about a user's table of texts, and how the appendix presents their answers."""

import re

import lxml.html
import numpy as np
import pandas as pd
import pytest

import helpers
from helpers._apps.report import check_report, write_report
from helpers._tables.exports import html_text

PAIRS = [("home", "abroad"), ("local", "international"), ("family", "world")]
NO_INTERVIEWER = 'only = { speaker = { not = "Interviewer" } }'


@pytest.fixture(scope="module")
def corpus(talks):
    return helpers.load_corpus(talks, text="text", language="en")


@pytest.fixture(scope="module")
def axis():
    return helpers.axis(helpers.load_vectors("wikipedia-small"), PAIRS)


def page_of(report):
    return lxml.html.fromstring((report / "appendix.html").read_text("utf-8"))


def test_whole_texts_answer_as_in_python_without_the_interviewer(study, table, corpus, axis, talks):
    report = study(
        """{ kind = "regress", measure = "texts", formula = "party + year", weights = "equal" },
        { kind = "trend", measure = "texts", by = "party", holding = "page", robustness = false },
        { kind = "typical", measure = "texts", by = "party" }""",
        NO_INTERVIEWER,
    )
    said = corpus.without(speaker="Interviewer")
    expected = helpers.groups.texts(said, weights="equal").regress("party + year", axis)
    assert np.allclose(table(report, "01-regress").estimate, expected.estimate, atol=1e-6)
    curves = helpers.groups.texts(said, by="party").trend(axis, by="party", holding="page")
    assert np.allclose(table(report, "02-trend").score, curves.score, atol=1e-6)
    assert len(list(report.glob("figures/*other-choices.svg"))) == 1
    page = page_of(report)
    assert len(page.xpath("//p[@class='verdict'][contains(., 'keeps its sign in')]")) == 2
    shown = page.xpath("//p[@class='cut']/preceding-sibling::table[1]")[0].text_content()
    assert shown.count("Democratic") == shown.count("Republican") == 15
    assert "speaker is not Interviewer" in (report / "methods.txt").read_text("utf-8")

    sizes = table(report, "C1-corpus").set_index("value")
    own = talks.query("speaker != 'Interviewer' and party == 'Democratic'")
    assert [*sizes.loc["Democratic", ["documents", "speakers"]]] == [
        len(own),
        own.speaker.nunique(),
    ]
    assert sizes.query("column == 'year'").words.sum() == len(said.tokens)
    known = sum(axis.model.find(word) is not None for words in said.sentences for word in words)
    assert sizes.known["all"] == pytest.approx(known / len(said.tokens), abs=1e-6)


def test_texts_are_scored_on_the_pretrained_axis_unless_a_method_is_named(
    study, table, corpus, axis
):
    asked = '{ kind = "checks" }, { kind = "documents", by = "speaker" }, { kind = "passages" }'
    report = study(asked)
    expected = helpers.documents.scores(corpus, axis, "speaker").score
    assert np.allclose(table(report, "documents").score, expected, atol=1e-6)
    assert list(table(report, "checks").result) == list(helpers.checks.summary(axis, seed=1).result)
    assert "helpers.train" not in (report / "appendix.ipynb").read_text("utf-8")
    report = study(asked, 'method = "alc"\nreplicates = 0')
    assert not np.allclose(table(report, "documents").score, expected, atol=0.01)
    assert len(list(report.glob("tables/*checks*.csv"))) == 1


def test_an_axis_that_loses_most_of_its_pairs_is_said_in_the_terminal(tmp_path, capsys):
    (first, second), *_ = helpers.axes.library.entry("local-global", "en").pairs
    (tmp_path / "v.txt").write_text(f"{first} 1 0 1\n{second} 0 1 1\nbread 1 1 0\n")
    (tmp_path / "s.toml").write_text("""
        models.mine = { vectors = "v.txt", language = "en" }
        axes.near.pairs = "local-global"
        words.one.list = ["bread"]
        comparisons = [{ kind = "scores" }, { kind = "scores", title = "Again" }]
    """)
    write_report(tmp_path / "s.toml", tmp_path / "out")
    assert capsys.readouterr().out.count(f"rests on {first}/{second} alone") == 1


def test_net_leads_counts_agree_and_a_users_column_is_not_taken_for_ours(study, talks, tmp_path):
    partly = talks.assign(party=talks.party.where(talks.year > 1905))
    partly.to_csv(tmp_path / "talks.csv", index=False)
    report = study("""{ kind = "contexts", by = "score", period = 500, n = 1 },
        { kind = "groups", by = "party", axes = "near", controls = 5, robustness = false }""")
    page = page_of(report)
    legend = page.xpath("string((//small[strong='before'])[1])")
    assert (
        "score: the text's score, as the corpus gives it" in legend and "printed page" not in legend
    )
    heading, net, raw = page.xpath(
        "//h3[contains(., 'The gaps')] | //h3[contains(., 'The gaps')]/following::thead"
    )
    assert "groups by party" in heading.text and "“people”" in heading.text
    assert net.xpath(".//th/text()")[3:7] == ["net", "net_low", "net_high", "net_p"]
    assert raw.xpath(".//th/text()")[3] == "gap"
    assert [it.getparent().getprevious().text[:3] for it in (net, raw)] == ["Net", "Raw"]
    uses = partly.text.str.count(r"(?i)\bpeople\b(?!['’-])")
    methods = (report / "methods.txt").read_text("utf-8")
    counted, total = map(int, re.search(r"(\d+) of the (\d+) uses of “people”", methods).groups())
    assert total - counted == uses[partly.party.isna()].sum() and "lacks a value" in methods


def test_a_sheet_is_written_once_and_its_answers_correct_the_gaps(study, table, tmp_path, corpus):
    sheet = '{ kind = "sheet", save = "answers.csv", n = 120 }'
    study(sheet)
    answers = pd.read_csv(tmp_path / "answers.csv", skiprows=2)[["id", "text"]]
    assert len(answers) == 120
    answers.assign(rating=answers.text.str.len()).to_csv(tmp_path / "answers.csv", index=False)
    filled = (tmp_path / "answers.csv").read_bytes()
    asked = 'kind = "groups", measure = "texts", by = "party", robustness = false'
    report = study(f"""{sheet}, {{ {asked}, ratings = "answers.csv" }},
        {{ {asked}, ratings = "score", sample = 100 }}""")
    assert (tmp_path / "answers.csv").read_bytes() == filled
    rated = helpers.groups.texts(corpus, by="party", ratings=tmp_path / "answers.csv")
    axis = helpers.axis(helpers.load_vectors("wikipedia-small"), PAIRS)
    assert table(report, "02-groups").gap[0] == pytest.approx(rated.gaps(axis).gap[0], abs=1e-5)
    assert "r" in table(report, "03-groups") and "rating" in table(report, "04-groups")
    assert "Egami" in (report / "methods.txt").read_text("utf-8").split("References")[1]
    assert check_report(tmp_path / "s.toml", report)


def test_a_users_columns_are_printed_only_when_asked_for(study, table, talks, tmp_path):
    talks.assign(email="a@b.example", words=1).to_csv(tmp_path / "talks.csv", index=False)
    report = study("""{ kind = "documents" }, { kind = "documents", show = "Party" },
        { kind = "documents", by = "speaker" }""")
    assert list(table(report, "01-documents"))[-3:] == ["cosine", "words", "year"]
    assert list(table(report, "02-documents"))[-3:] == ["words", "year", "party"]
    assert list(table(report, "03-documents"))[-2:] == ["words", "units"]
    assert not any(b"a@b.example" in path.read_bytes() for path in report.rglob("*.*"))


def test_many_effects_get_a_row_each_and_short_titles(study, table, talks, tmp_path):
    talks.assign(panel=np.resize(list("abcdefg"), len(talks))).to_csv(tmp_path / "talks.csv")
    asked = 'kind = "groups", measure = "texts", by = "panel"'
    report = study(f"{{ {asked}, where = {{ panel = {list('abcdef')} }} }}")
    page = page_of(report)
    assert "where" not in " ".join(page.xpath("//h3/text()"))
    text = page.xpath("string(//article)")
    assert "where panel is a, b, c, d, e or f" in text
    assert "keeps its sign" not in text and "room for" not in text
    (shown,) = page.xpath("//table[.//th='same_sign']/tbody")
    effects = table(report, "other-choices").groupby("effect", sort=False)
    assert len(shown) == effects.ngroups == 15
    for row, (effect, rows) in zip(shown, effects, strict=True):
        others = rows[1:]
        same = np.sign(others.estimate) == np.sign(rows.estimate.iloc[0])
        counts = [len(others), same.sum(), others.holds.sum()]
        assert [row[0].text, *(int(cell.text) for cell in row[-3:])] == [effect, *counts]


def test_a_scan_alone_states_its_window(study):
    report = study('{ kind = "scan", by = "party" }', "window = 9")
    assert "up to 9 words on each side" in (report / "methods.txt").read_text("utf-8")
    assert "column “group”" not in page_of(report).text_content()


@pytest.mark.parametrize(
    ("gap", "printed"),
    [(0.25, "0.250"), (-0.00217, "-0.0022"), (0.00031, "0.00031"), (0.0, "0.000")],
)
def test_small_estimates_keep_two_digits(gap, printed):
    cells = lxml.html.fromstring(html_text(pd.DataFrame({"gap": [gap], "net_p": [0.0001]})))
    assert cells.xpath("//td/text()") == [printed, "<0.001"]
