"""What lessons 08 and 14 ask of encoders, kept in data/ so that they need no torch."""

from collections.abc import Callable
from pathlib import Path

from helpers import senses
from helpers._languages.records import ENGLISH
from helpers._tables.loading import load_words
from helpers._text.loading import load_corpus
from helpers.axes.rated.raters import mean_ratings
from helpers.compare.consensus import YARDSTICK
from helpers.encoders.encoding import STORED, Item, open_encoder
from helpers.encoders.word_vectors import axis_words, common_words
from helpers.results import Table, result_table
from helpers.stored.check_ins import FEWEST_TO_NAME, MARK

PHRASES = ["civil society", "small town", "social network", "labor union", "stock market"]


def words() -> list[Item]:
    surveyed = mean_ratings("kozlowski-survey", "gender_mean").word
    concepts = load_words("concepts", column="english")
    common = common_words(ENGLISH.code, YARDSTICK)
    return [
        Item(word) for word in [*common, *axis_words(ENGLISH.code), *surveyed, *concepts, *PHRASES]
    ]


ENCODINGS: dict[str, Callable[[], list[Item]]] = dict.fromkeys(ENGLISH.word_encoders, words)


def write(name: str) -> Path:
    """Encode anew all that the lessons ask of one of `ENCODINGS`."""
    path = STORED / f"{name}.npz"
    open_encoder(name).store(ENCODINGS[name](), path)
    return path


def check_ins() -> Table:
    """Two groups of the tweets' uses of "community", against the mark that they were not told of.

    The tweets have no licence, so the vectors of their uses are not stored.
    """
    tweets = load_corpus("tweets")
    found = senses.find(tweets, "community", n=2, encoder=ENGLISH.use_encoder)
    paragraphs, starts, _ = tweets.spans(found.uses.starts)
    named = [MARK in tweets.text(at)[:start] for at, start in zip(paragraphs, starts, strict=True)]
    near = found.words(20).query(f"count >= {FEWEST_TO_NAME}").groupby("sense").word.agg(", ".join)
    summary = found.summary()
    columns = {
        "group": [1, 2],
        "typical words": near.reindex(found.names).to_numpy(),
        "in a place's name": [int(sum(named & (found.labels == at))) for at in (1, 2)],
        "count": summary["count"],
        "apart": summary.apart,
        "stability": summary.stability,
    }
    return result_table(columns, summary.attrs["model"], summary.attrs["notes"][:1])


TABLES: dict[str, Callable[[], Table]] = {"twitter-senses": check_ins}
