"""Uses and paragraphs as printed, with the places where they stand."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd

from helpers._base.errors import require_count
from helpers._text.corpus import Corpus
from helpers._text.terms import Uses
from helpers._text.units import describe, unit_named

_PLACE = ["document", "group", "chapter"]
QUOTED_COLUMNS = ["term", "before", "word", "after"]


def quoted(uses: Uses, width: int = 12, columns: Iterable[str] = ()) -> pd.DataFrame:
    """Each use as printed, with its place and these columns. `page` is that of its first word."""
    require_count(width, "width")
    corpus, pages, rows = uses.corpus, [], []
    text_of = lru_cache(1)(corpus.text)
    for first, end in zip(uses.starts, uses.spans()[2], strict=True):
        paragraph, start, _, page = corpus.locate(first)
        text = text_of(paragraph)
        pages.append(page)
        rows.append(
            (_last_words(text[:start], width), text[start:end], first_words(text[end:], width))
        )
    places = places_of(corpus, corpus.paragraph_of(uses.starts), pages, columns)
    places = {
        f"by {name}" if name in QUOTED_COLUMNS else name: cells for name, cells in places.items()
    }
    words = pd.DataFrame(rows, columns=QUOTED_COLUMNS[1:])
    return pd.DataFrame(places | words.to_dict("list"), dtype="str")


def openings(corpus: Corpus, paragraphs: np.ndarray, words: int) -> pd.DataFrame:
    """The first words of each of these paragraphs, with its place."""
    pages = [corpus.locate(start)[3] for start in corpus.paragraph_starts[paragraphs]]
    texts = [first_words(corpus.text(paragraph), words) for paragraph in paragraphs]
    return pd.DataFrame(places_of(corpus, paragraphs, pages) | {"text": texts}, dtype="str")


def evenly(items: np.ndarray, n: int | None) -> np.ndarray:
    """`n` of the items, at equal steps."""
    if n is None or n >= len(items):
        return items
    return items[(2 * np.arange(n) + 1) * len(items) // (2 * n)]


def places_of(
    corpus: Corpus, paragraphs: np.ndarray, pages: list[str | None], columns: Iterable[str] = ()
) -> dict[str, list]:
    """Where passages stand. The name of a corpus' only document would say nothing."""
    several = len(corpus.paragraphs.document.cat.categories) > 1
    labels = [*(_PLACE if several else ["chapter"]), *(unit_named(corpus, c) for c in columns)]
    places = describe(corpus, paragraphs, list(dict.fromkeys(labels))).to_dict("list")
    return places | ({"page": [page or "" for page in pages]} if any(pages) else {})


def first_words(text: str, words: int) -> str:
    kept = text.split(maxsplit=words)
    return " ".join(kept[:words] + ["…"] * (len(kept) > words))


def _last_words(text: str, words: int) -> str:
    kept = text.rsplit(maxsplit=words)
    return " ".join(["…"] * (len(kept) > words) + kept[-words:])
