"""The text behind a number: a word in its contexts, and the paragraphs at each end of an axis."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed, require_count, warn
from helpers._text.corpus import Corpus, require_corpus
from helpers._text.covariates import groups_of
from helpers._text.labels import matching
from helpers._text.quoting import QUOTED_COLUMNS, evenly, first_words, places_of, quoted
from helpers._text.terms import Terms, Uses, absent, find_terms, left_out_note
from helpers._text.units import paragraph_sums
from helpers.axes import Axis
from helpers.axes.word_scores import WordScores
from helpers.encoders.word_vectors import refuse_encoder
from helpers.results import Table, result_table

__all__ = ["at_ends", "containing", "forms", "in_context"]

_ENOUGH_WORDS = 40


def in_context(
    corpus: Corpus,
    word: Terms,
    n: int | None = 10,
    width: int = 12,
    *,
    by: str | None = None,
    period: int | None = None,
    where: Mapping[str, Any] | None = None,
) -> Table:
    """`n` uses of each term, spread evenly through the text, with `width` words on each side.

    `by` names a column and gives `n` from each of its groups, or from each `period` of years.
    `where` chooses, as in {"party": "Whig", "year": slice(1840, 1850)}. `n=None` gives every use.

    >>> corpus = Corpus.from_sentences([[["our", "village", "has", "a", "mill"]]])
    >>> in_context(corpus, "village", width=2)[["before", "word", "after"]].values.tolist()
    [['our', 'village', 'has a …']]
    """
    found, notes = _found(corpus, word)
    if n is not None:
        require_count(n, "n")
    if not isinstance(where := where or {}, Mapping):
        raise InputError('where= names columns and their values, as in {"party": "Whig"}.')
    groups = groups_of(corpus, by, period)
    keys = np.zeros(len(corpus.paragraphs)) if groups is None else groups.values
    keys = np.where(matching(corpus.paragraphs, where), keys, np.nan)
    tables, total = [], 0
    for name, uses in found.items():
        own = keys[corpus.paragraph_of(uses.starts)]
        places = pd.Series(own).groupby(own).indices
        chosen = np.concatenate([np.empty(0, int), *(evenly(places[k], n) for k in sorted(places))])
        table = quoted(uses.only(chosen), width, list(where))
        if groups is not None:
            label = f"by {groups.name}" if groups.name in QUOTED_COLUMNS else groups.name
            table = table.drop(columns=label, errors="ignore")
            table.insert(0, label, [groups.text(key) for key in own[chosen]])
        if len(found) > 1:
            table.insert(0, "term", name)
        count = int(np.isfinite(own).sum())
        notes += [f"{len(table):,} of {count:,} uses of {name} in {corpus.name}.", *uses.notes()]
        tables.append(table)
        total += count
    return result_table(pd.concat(tables, ignore_index=True).fillna(""), None, notes, count=total)


def _found(corpus: Corpus, terms: Terms) -> tuple[dict[str, Uses], list[str]]:
    """The terms that occur, and a note on the others."""
    require_corpus(corpus)
    found = find_terms(corpus, terms)
    lost = {name: absent(corpus, name) for name, uses in found.items() if not len(uses)}
    notes = left_out_note(lost, len(lost) < len(found))
    for note in notes:
        warn(note)
    return {name: uses for name, uses in found.items() if name not in lost}, notes


def at_ends(
    corpus: Corpus,
    axis: Axis,
    n: int = 3,
    *,
    min_words: int | None = None,
    length: int = 60,
    leave_out: Terms = (),
) -> Table:
    """The `n` paragraphs at each end of an axis. Short ones, extreme by chance, are left out.

    `min_words` is 40 known words, or the median where most paragraphs are shorter, as posts are.
    Of a long paragraph the `length` words that lean furthest are quoted, with their own page.
    """
    require_count(n, "n")
    require_count(length, "length")
    words = WordScores.of(corpus, axis, leave_out)
    refuse_encoder(axis.model, "passages.at_ends")
    lengths = paragraph_sums(corpus, words.rows >= 0)
    if min_words is None:
        min_words = int(np.clip(np.median(lengths), 1, _ENOUGH_WORDS))
    require_count(min_words, "min_words")
    scored = np.flatnonzero(lengths >= min_words)
    cosines = paragraph_sums(corpus, words.cosines)[scored] / lengths[scored]
    if len(np.unique(cosines)) < 2:
        raise InputError(
            f"{corpus.name} has no two different paragraphs of {min_words:,} or more known words. "
            "Pass a lower min_words, or add text."
        )
    n = min(n, len(scored) // 2)
    order = np.argsort(-cosines.round(9), kind="stable")
    ends = np.r_[order[:n], order[::-1][:n]]
    excerpts = [
        _excerpt(corpus, paragraph, sign * words.cosines, length)
        for paragraph, sign in zip(scored[ends], np.repeat([1, -1], n), strict=True)
    ]
    columns = {
        "pole": np.repeat(axis.ends, n),
        "score": (cosines[ends] - cosines.mean()) / cosines.std(ddof=1),
        "paragraph": scored[ends],
        **places_of(corpus, scored[ends], [page for page, _ in excerpts]),
        "text": [text for _, text in excerpts],
    }
    note = (
        f"Text: {corpus.name}. Scores are in SDs across the {len(scored):,} "
        f"paragraphs of {min_words:,} or more known words."
    )
    facts = {"axis": axis.name, "ends": axis.ends, "scale": "SDs"}
    method = {"corpus": corpus.name, "min_words": min_words, "paragraphs": len(scored)}
    return result_table(columns, axis.model.name, [note], method=method, **facts)


def forms(corpus: Corpus, words: Terms) -> Table:
    """The printed forms that were counted as each of these terms, and how often each occurs."""
    found, notes = _found(corpus, words)
    rows, text_of = [], lru_cache(1)(corpus.text)
    for name, uses in found.items():
        spans = zip(*uses.spans(), strict=True)
        printed = Counter(text_of(paragraph)[start:end] for paragraph, start, end in spans)
        # One word goes under its lemma, which may not be what was typed.
        word = next(iter(uses.forms)) if name.isalpha() and len(uses.forms) == 1 else name
        rows += [{"word": word, "printed": form, "count": n} for form, n in printed.most_common()]
    return result_table(rows, None, [f"Text: {corpus.name}.", *notes])


def containing(corpus: Corpus, characters: Terms) -> np.ndarray:
    """For `corpus.select`: whether each paragraph has these characters, in any letter case.

    A word with `*`, a list and a dictionary are read as terms, which match whole words.
    """
    require_corpus(corpus)
    if isinstance(characters, str) and not characters:
        raise InputError('Give the characters to look for in quotes, such as "@ ".')
    found = np.zeros(len(corpus.paragraphs), bool)
    if isinstance(characters, str):
        sought = characters.casefold()
        found[:] = [sought in corpus.text(at).casefold() for at in range(len(found))]
        if "*" not in sought or not any(map(str.isalpha, sought)):
            return found
    terms = find_terms(corpus, characters)
    for uses in terms.values():
        found[corpus.paragraph_of(uses.starts)] = True
    if not found.any():
        warn(f"No paragraph of {corpus.name} has {listed(list(terms))}.")
    return found


def _excerpt(
    corpus: Corpus, paragraph: int, cosines: np.ndarray, length: int
) -> tuple[str | None, str]:
    """From the start of the sentence after which `length` words have the highest mean cosine."""
    start, end = corpus.paragraph_starts[paragraph : paragraph + 2]
    first, last = np.searchsorted(corpus.sentence_starts, [start, max(end - length, start) + 1])
    openings = corpus.sentence_starts[first:last] - start
    sums = np.r_[0, np.cumsum(cosines[corpus.tokens[start:end]])]
    leanings = sums[np.minimum(openings + length, end - start)] - sums[openings]
    opening = openings[np.argmax(leanings.round(9))]
    _, at, _, page = corpus.locate(start + opening)
    text = corpus.text(paragraph)
    if not opening:
        return page, first_words(text, length)
    return page, "… " + first_words(text[text.rfind(" ", 0, at) + 1 :], length)
