"""Where each word of a corpus lies on an axis."""

from dataclasses import dataclass

import numpy as np

from helpers._base.errors import InputError, listed, warn
from helpers._languages.records import language_of
from helpers._text.corpus import Corpus, require_corpus
from helpers._text.terms import Terms, Uses, as_terms, find_terms
from helpers._vectors.corpus_rows import rows_in
from helpers._vectors.vectors import Vectors
from helpers.axes import Axis
from helpers.axes.scoring import require_axis


@dataclass(frozen=True)
class WordScores:
    """The words of a corpus on an axis, by id."""

    rows: np.ndarray  # in the axis' model; -1 for a word that is not scored
    cosines: np.ndarray  # 0 for those

    @classmethod
    def of(cls, corpus: Corpus, axis: Axis, leave_out: Terms = ()) -> "WordScores":
        require_corpus(corpus)
        require_axis(axis)
        rows = scored_rows(corpus, axis.model, leave_out)
        cosines = np.zeros(len(rows))
        cosines[rows >= 0] = axis.scores(rows[rows >= 0])
        return cls(rows, cosines)


def scored_rows(corpus: Corpus, model: Vectors, leave_out: Terms = ()) -> np.ndarray:
    """Each word's row in the model, by id; -1 for one that it lacks or that is left out."""
    if corpus.language and model.language and corpus.language != model.language:
        raise InputError(
            f"{corpus.name} is {language_of(corpus.language).name} and {model.name} is "
            f"{language_of(model.language).name}. Build the axis in the text's language."
        )
    rows = rows_in(model, corpus).copy()
    rows[_ids_of(corpus, leave_out)] = -1
    if (rows < 0).all():
        raise InputError(f"{model.name} has none of the words of {corpus.name}.")
    return rows


def _ids_of(corpus: Corpus, terms: Terms) -> list[int]:
    """Words are scored one by one, so a phrase or a single sense cannot be left out."""
    ids, stay = [], []
    for name, given in as_terms(terms).items():
        if isinstance(given, Uses):
            stay.append(name)
            continue
        for pattern in given:
            if (found := corpus.find(pattern)) is not None:
                ids.append(found)
            elif not pattern.isalpha():
                (uses,) = find_terms(corpus, pattern).values()
                ids += np.unique(corpus.tokens[uses.starts[uses.lengths == 1]]).tolist()
                stay += [pattern] * bool((uses.lengths > 1).any())
    if stay:
        warn(f"leave_out takes single words, so these still count: {listed(stay)}.")
    return ids
