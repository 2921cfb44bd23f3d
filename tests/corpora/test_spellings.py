import pandas as pd
import pytest

import helpers
from helpers._text.lexicon import Lexicon
from helpers._text.spellings import missed_spellings
from helpers._text.terms import find_term


def corpus_of(texts, language, **options):
    table = pd.DataFrame({"text": list(texts.values()), "year": list(texts)})
    return helpers.load_corpus(table, language=language, **options)


@pytest.mark.parametrize("lemmatize", [False, True])
def test_old_spellings_are_named_with_their_counts_and_years(lemmatize):
    texts = {
        1760: "Die Geſelſchaft, die Stadt",
        1775: "Geſelſchaft",
        1880: "Gesellschaft statt Staat",
    }
    books = corpus_of(texts, "de", lemmatize=lemmatize)
    (note,) = missed_spellings(find_term(books, "Gesellschaft"))
    assert "spellings: Geselschaft (2 uses, 1760–1775). " in note
    assert not missed_spellings(find_term(books, {"both": ["Gesellschaft", "Geselschaft"]}))
    assert not missed_spellings(find_term(books, "Staat"))


def test_other_real_words_are_not_named():
    texts = {1790: "publick labour, later", 1990: "public labor, latter; dessert in the desert"}
    speeches = corpus_of(texts, "en")
    notes = {word: missed_spellings(find_term(speeches, word)) for word in speeches.vocabulary}
    assert {word for word in notes if notes[word]} == {"public", "labor", "labour"}


@pytest.mark.parametrize("typed", ["oeuvre", "Œuvre", "oeuv*", "une oeuvre"])
def test_a_ligature_makes_no_difference(typed):
    assert len(find_term(corpus_of({1: "Une œuvre"}, "fr"), typed)) == 1
    assert len(find_term(corpus_of({1: "Une œuvre", 2: "une oeuvre"}, "fr"), typed)) == 2


def test_a_suggestion_leads_with_two_swapped_letters_and_is_never_obscene():
    lexicon = Lexicon(["the", "ric", "ihc", "rich", "porn", "pond"], {}, "en")
    assert lexicon.suggest("rihc")[0] == "rich"
    assert lexicon.suggest("pornd") == ["pond"]


@pytest.mark.parametrize(
    ("uses", "strays", "named"), [(100, 1, True), (101, 1, False), (500, 2, True)]
)
def test_a_single_stray_among_many_uses_is_not_named(uses, strays, named):
    speeches = corpus_of({1790: "labour " * strays, 1990: "labor " * uses}, "en")
    assert bool(missed_spellings(find_term(speeches, "labor"))) == named
