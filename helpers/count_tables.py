"""Small tables that show what the methods count, and what they are trained to predict."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from helpers._base.errors import require_count, unknown_name
from helpers._text.corpus import Corpus
from helpers._text.lexicon import as_words
from helpers._text.terms import Terms, Uses, as_terms, find_term
from helpers._training.cooccurrence import cooccurrences
from helpers._training.joining import join_terms
from helpers._training.ppmi import ppmi
from helpers._training.sample import Sample
from helpers.results import Table, result_table

__all__ = ["document_term", "training_examples", "word_context"]


def document_term(corpus: Corpus, words: Terms, documents: str | Iterable[str]) -> Table:
    """How often each word (a column) occurs in each of the named documents (a row).

    >>> corpus = Corpus.from_sentences([[["a", "b", "a"]], [["b"]]], documents=["x", "y"])
    >>> document_term(corpus, ["a", "b"], ["x", "y"]).values.tolist()
    [[2, 1], [0, 1]]
    """
    found, documents, labels = (
        _found(corpus, words),
        as_words(documents),
        corpus.paragraphs.document,
    )
    for document in documents:
        if document not in labels.cat.categories:
            raise unknown_name("document", document, labels.cat.categories)
    places = [labels.iloc[corpus.paragraph_of(uses.starts)] for uses in found.values()]
    counts = np.transpose([own.value_counts().loc[documents] for own in places])
    return _grid(counts, documents, list(found), corpus, "")


def word_context(
    corpus: Corpus,
    words: Terms,
    contexts: Terms,
    window: int = 5,
    weighted: bool = False,
) -> Table:
    """How often each word (a row) has each context (a column) nearby; nearer counts for more.

    With `weighted`, positive pointwise mutual information takes the place of the counts.
    """
    require_count(window, "window")
    found = [_found(corpus, side) for side in (words, contexts)]
    # A phrase, a set or a word with * becomes one token, as in training.
    several = {
        name: uses
        for name, uses in (found[0] | found[1]).items()
        if (own := corpus.find(name)) is None or corpus.counts[own] != len(uses)
    }
    corpus = join_terms(corpus, several, min_count=1)[0] if several else corpus
    sample = Sample.of(corpus, min_count=1)
    table = cooccurrences(sample, window)
    rows, columns = (sample.row_of_id[[*map(corpus.id_of, side)]] for side in found)
    cells = (ppmi(table) if weighted else table)[rows][:, columns].toarray()
    return _grid(
        cells, list(found[0]), list(found[1]), corpus, f"Window: {window} words on each side."
    )


def training_examples(sentence: str, window: int = 2, cbow: bool = False) -> Table:
    """What word2vec is given and must guess, for one sentence.

    >>> training_examples("our small village", window=1, cbow=True).values.tolist()
    [['small', 'our'], ['our + village', 'small'], ['small', 'village']]
    """
    require_count(window, "window")
    words, examples = " ".join(as_words(sentence)).split(), []
    for place, word in enumerate(words):
        around = words[max(place - window, 0) : place] + words[place + 1 : place + window + 1]
        examples += [(" + ".join(around), word)] if cbow else [(word, other) for other in around]
    note = f"{'CBOW' if cbow else 'Skip-gram'}, with {window} on each side."
    return result_table(pd.DataFrame(examples, columns=["given", "to guess"]), None, [note])


def _found(corpus: Corpus, terms: Terms) -> dict[str, Uses]:
    return {name: find_term(corpus, {name: given}) for name, given in as_terms(terms).items()}


def _grid(
    cells: np.ndarray, rows: list[str], columns: list[str], corpus: Corpus, note: str
) -> Table:
    return result_table(pd.DataFrame(cells, rows, columns), None, [f"Text: {corpus.name}.", note])
