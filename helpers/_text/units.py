"""A corpus by paragraph, chapter, document, group or any column: labels, counts and sums."""

import numpy as np
import pandas as pd
from scipy import sparse

from helpers._base.errors import InputError, listed
from helpers._tables.rows import column_key
from helpers._text.cell_types import as_text, categories
from helpers._text.corpus import Corpus
from helpers._text.labels import find_column, plural, without_placeholders

# The surest first: a number tells two people of one name apart.
_WRITERS = [
    f"{role}{suffix}"
    for role in (
        *("author", "writer", "user", "fromuser", "speaker", "screen", "userscreen", "poster"),
        *("commenter", "sender", "respondent", "participant", "interviewee", "byline"),
        *("informant", "journalist", "blogger", "reviewer", "contributor", "artist", "poet"),
        *("autor", "autorin", "verfasser", "sprecher", "redner", "auteur", "orateur", "locuteur"),
    )
    for suffix in ("idstr", "id", "", "name", "screenname", "username", "handle")
    if role + suffix not in ("screen", "screenid")
]
_ADVICE = {
    "chapter": 'Headings such as "Chapter 1" make them. Try by="paragraph".',
    "group": "Name a column with group= in load_corpus, or put the files in subfolders.",
}
_RETWEET = "rt"
_TOKENS_AT_ONCE = 1 << 20
_PARAGRAPHS_AT_ONCE = 4096


def unit_named(corpus: Corpus, by: object) -> str:
    """The column of `corpus.paragraphs` that `by` means, or "paragraph". It must not be empty."""
    name = find_column(corpus.paragraphs[:0].assign(paragraph=0), by)
    if name != "paragraph" and corpus.paragraphs[name].isna().all():
        filled = ["paragraph", *corpus.paragraphs.dropna(axis=1, how="all")]
        advice = _ADVICE.get(name, f"Choose from: {listed(filled, 60)}.")
        raise InputError(f"{corpus.name} has no {plural(name)}. {advice}")
    return name


def units_of(corpus: Corpus, by: str) -> np.ndarray:
    """For each paragraph its unit, numbered in the order of the text, or -1 if it is in none.

    A text whose writer is not known is a unit of its own.
    """
    by, labels = unit_named(corpus, by), corpus.paragraphs
    if by == "paragraph":
        return np.arange(len(labels))
    if by in _writer_columns(corpus):
        return _writers(corpus, by)
    codes = pd.factorize(labels[by])[0]
    if by != "chapter":
        return codes
    # Each volume and each book may have its own "Chapter I".
    starts = (np.diff(codes, prepend=-1) != 0) | (
        np.diff(labels.document.cat.codes, prepend=-1) != 0
    )
    return np.where(codes < 0, -1, np.cumsum(starts & (codes >= 0)) - 1)


def unit_names(corpus: Corpus, by: str) -> list[str]:
    """What each unit of `units_of` is called. One with no known writer has its document's name."""
    by = unit_named(corpus, by)
    numbers, firsts = np.unique(units_of(corpus, by), return_index=True)
    if by == "paragraph":
        return [f"paragraph {number}" for number in numbers]
    labels = corpus.paragraphs.iloc[firsts[numbers >= 0]]
    names = categories(as_text(labels[by]))
    names = without_placeholders(names) if by in _writer_columns(corpus) else names
    return names.astype("str").fillna(labels.document.astype("str")).tolist()


def default_unit(corpus: Corpus, groups: np.ndarray | None = None) -> str:
    """What to take as independent: a column that plainly names the writer, or else "document".

    Where the corpus, or each group, is one writer's, the question is about these very writers,
    and their documents are the sample. `groups` has a number for each paragraph, or NaN.
    """
    groups = np.zeros(len(corpus.paragraphs)) if groups is None else groups
    for column in _writer_columns(corpus):
        writers = _known_writers(corpus, column)
        known = (writers >= 0) & (groups >= 0)
        if pd.Series(writers[known]).groupby(groups[known]).nunique().max() > 1:
            return column
    return "document"


def _writer_columns(corpus: Corpus) -> list[str]:
    columns = {column_key(str(name).replace(".", "")): name for name in corpus.paragraphs}
    named = [columns[key] for key in _WRITERS if key in columns]
    return [corpus.writer, *named] if corpus.writer else named


def _known_writers(corpus: Corpus, column: str) -> np.ndarray:
    return without_placeholders(categories(corpus.paragraphs[column])).cat.codes.to_numpy(np.int64)


def _writers(corpus: Corpus, column: str) -> np.ndarray:
    writers = _known_writers(corpus, column)
    return pd.factorize(np.where(writers < 0, -1 - corpus.origins, writers))[0]


def count_texts(corpus: Corpus, paragraphs: np.ndarray) -> int:
    """The number of files or rows that these paragraphs come from."""
    return len(np.unique(corpus.origins[paragraphs]))


def copies(corpus: Corpus, fewest_words: int = 5) -> np.ndarray:
    """Whether each paragraph is of a file or row that repeats an earlier one word for word.

    Addresses, user names and an opening "RT" make no difference. Under `fewest_words`, only a text
    with that "RT" is a copy: many people answer "no" or "too expensive" by themselves.
    """
    texts = pd.factorize(corpus.origins)[0]
    retweet = corpus.vocabulary.index(_RETWEET) if _RETWEET in corpus.vocabulary else -1
    # Only texts with the same words in some order, and so the same sum, need to be compared.
    weights = np.random.default_rng(0).integers(2**63, size=len(corpus.vocabulary) + 1)
    weights[retweet] = 0
    sums = np.zeros(texts.max() + 1, np.int64)
    np.add.at(sums, texts, paragraph_sums(corpus, weights))
    suspects = np.flatnonzero(pd.Index(sums).duplicated(keep=False)[texts])
    words: dict[int, bytes] = {}
    retweets = []
    for at, text in zip(suspects.tolist(), texts[suspects].tolist(), strict=True):
        ids = corpus.tokens[corpus.paragraph_starts[at] : corpus.paragraph_starts[at + 1]]
        opening = int(text not in words and ids[0] == retweet)
        retweets += [text] * opening
        words[text] = words.get(text, b"") + ids[opening:].tobytes()
    compared = pd.Series(words, dtype=object)
    long = compared.map(len) >= fewest_words * corpus.tokens.itemsize
    copied = compared.duplicated() & (long | compared.index.isin(retweets))
    return np.isin(texts, compared.index[copied])


def describe(corpus: Corpus, paragraphs: np.ndarray, labels: list[str]) -> pd.DataFrame:
    """These paragraphs' labels as text, without the kinds of label that the corpus lacks."""
    present = [label for label in labels if corpus.paragraphs[label].notna().any()]
    chosen = corpus.paragraphs[present].take(paragraphs).reset_index(drop=True)
    return pd.DataFrame({label: as_text(cells) for label, cells in chosen.items()}, chosen.index)


def word_counts(
    corpus: Corpus, units: np.ndarray, scored: np.ndarray, weights: np.ndarray | None = None
) -> sparse.csr_array:
    """Units × vocabulary: how often each scored word occurs, times its paragraph's weight."""
    weights = np.ones(len(units), np.int32) if weights is None else weights
    shape = (units.max() + 1, len(corpus.vocabulary))
    blocks = []
    for start in range(0, len(corpus.tokens), _TOKENS_AT_ONCE):
        ids = corpus.tokens[start : start + _TOKENS_AT_ONCE]
        lengths = np.diff(corpus.paragraph_starts.clip(start, start + len(ids)))
        unit = np.repeat(units.astype(np.int32), lengths)
        kept = scored[ids] & (unit >= 0)
        added = np.repeat(weights, lengths)[kept]
        blocks.append(sparse.csr_array((added, (unit[kept], ids[kept])), shape).tocoo())
    values, rows, columns = (
        np.concatenate([getattr(block, part) for block in blocks])
        for part in ("data", "row", "col")
    )
    return sparse.csr_array((values, (rows, columns)), shape)


def paragraph_sums(corpus: Corpus, by_id: np.ndarray) -> np.ndarray:
    """For each paragraph, the sum of its words' values."""
    sums = []
    for first in range(0, len(corpus.paragraph_starts) - 1, _PARAGRAPHS_AT_ONCE):
        starts = corpus.paragraph_starts[first : first + _PARAGRAPHS_AT_ONCE + 1]
        values = by_id.take(corpus.tokens[starts[0] : starts[-1]])
        sums.append(np.add.reduceat(values, starts[:-1] - starts[0]))
    return np.concatenate(sums)
