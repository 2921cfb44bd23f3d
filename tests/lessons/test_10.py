import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import InputError, documents, groups
from helpers._apps.course.lessons import find_lessons
from helpers._base.errors import InputWarning


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("10")


def test_five_of_seven_books_lie_on_their_authors_side(run):
    order = [name.partition("_")[0] for name in run.books.sort_values("score").document]
    assert order[:5] == ["austen", "gaskell", "thackeray", "hardy", "eliot"]
    assert ((run.books.score > 0) == (run.books.group == "men")).sum() == 5
    unsure = run.books.query("low < 0 < high").document
    assert {name.partition("_")[0] for name in unsure} == {"thackeray", "hardy"}


def test_both_groups_have_the_stereotypes(run):
    scores = run.stereotypes.pivot(index="word", columns="group", values="score")
    assert (scores.loc[run.WORDS[:5]].max() < scores.loc[run.WORDS[5:]].min()).all()
    order = list(scores.mean(axis=1).sort_values().index)
    assert (order[0], order[-1]) == ("dress", "business")
    clear = run.stereotypes.query("low > 0 or high < 0").word
    assert set(clear[clear.duplicated()]) == {"dress", "tears", "business", "money"}


def test_seven_books_show_no_difference(run):
    assert ((run.gaps.low < 0) & (run.gaps.high > 0)).all()
    assert run.test.p.min() > 0.05
    assert "below 0.029" in run.test.attrs["notes"][0]
    test = run.test.set_index("word")
    assert test.index[test.controls_above < 5].tolist() == [run.foremost] == ["money"]
    assert test.controls_above["money"] == 3 and round(1 - (27 / 31) ** len(test), 2) == 0.75
    assert "has 107 of the 197 uses of honour" in " ".join(run.test.attrs["notes"])
    assert helpers.passages.in_context(run.corpus, "hono*r", n=None).document.nunique() == 7
    assert test.documents["honour"] == 5
    assert helpers.passages.in_context(run.corpus, "honor", n=None).document.nunique() == 2


def test_paragraphs_make_every_word_and_the_alphabet_significant(run):
    assert (run.by_paragraph.p < 0.05).all()
    early = run.novels.paragraphs.document.str[0] <= "e"
    alphabet = groups.combine({"a": run.novels.select(early), "g": run.novels.select(~early)})
    assert groups.usage(alphabet, "love", unit="paragraph", controls=0).test().p[0] == 0.001


def test_the_characters(run):
    table = run.characters
    assert set(table.word[table.low > 0]) == {"knightley", "martin", "frank"}
    assert set(table.word[table.high < 0]) == {"jane", "bates"}
    assert run.title.word[0] == "mrs" and "martin" not in set(run.suitor.word)
    family = run.model.neighbors("isabella", n=5).word.tolist()
    assert family == ["henry", "sister", "aunt", "son", "brother"]


def test_chapter_18_is_the_peak_through_its_pronouns(run):
    assert run.chapters.chapter[run.chapters.score.idxmax()] == "VOLUME I, CHAPTER XVIII"
    own_words = [word for pair in run.gender.pairs for word in pair]
    without = documents.scores(run.emma, run.gender, by="chapter", leave_out=own_words)
    assert round(without.score.corr(run.chapters.score), 2) == 0.74
    assert without.cosine.std() < run.chapters.cosine.std() / 2
    assert without.score.idxmax() != run.chapters.score.idxmax()


def run_on(table, tmp_path, **settings):
    """The part of the lesson that follows the first cell."""
    table.to_csv(tmp_path / "comments.csv", sep=";", index=False)
    variables = {}
    (notebook,) = find_lessons(["10"])
    for cell in notebook.read().cells:
        if "## Study one novel" in cell.source:
            break
        if cell.cell_type == "code":
            exec(cell.source, variables)
            if "parameters" in cell.metadata.get("tags", []):
                variables.update(CORPUS=tmp_path / "comments.csv", **settings)
    return variables


@pytest.fixture(scope="module")
def export(shared):
    """Tönnies' sentences as comments, dealt out to made-up users and forums."""
    book = helpers.load_corpus("toennies-1887")
    bodies = " ".join(map(book.text, range(len(book.paragraphs) // 2))).split(". ")
    users = np.random.default_rng(0).integers(60, size=len(bodies))
    forums = np.array(["a", "b", "c"])[users % 3]
    return pd.DataFrame({"author": users, "subreddit": forums, "body": bodies})


def test_changing_the_first_cell_points_it_at_a_german_export(export, tmp_path):
    columns, words = {"TEXT": "body", "GROUP": "subreddit"}, ["Wolkenkratzer", "Arbeit", "Geld"]
    with pytest.warns(InputWarning, match="Wolkenkratzer"):
        variables = run_on(export, tmp_path, WORDS=words, **columns)
    assert variables["axis"].model.name == "de-core-news-lg"
    assert set(variables["stereotypes"].group) == {"a", "b", "c"}
    assert len(variables["gaps"]) == 6 and "authors" in variables["test"]


def test_without_columns_a_column_called_group_will_do_and_another_is_asked_for(export, tmp_path):
    export = export.rename(columns={"body": "text"})
    named = export.rename(columns={"subreddit": "group"})
    assert len(run_on(named, tmp_path, WORDS=["Arbeit"])["gaps"]) == 3
    with pytest.raises(InputError, match='by="subreddit"'):
        run_on(export, tmp_path, WORDS=["Arbeit"])
