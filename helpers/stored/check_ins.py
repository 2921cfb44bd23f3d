"""The tables of lesson 04, which need the tweets themselves. They quote no tweet."""

from collections.abc import Callable
from functools import cache

import pandas as pd

from helpers import groups, passages
from helpers._text.loading import load_corpus
from helpers._vectors.loading import load_vectors
from helpers.axes import Axis, axis
from helpers.results import Table, result_table, stack

# An app ends a post with this and the name of a place. In a user's name no space follows the @.
MARK = "@ "
WORDS = ["community", "society"]
_WHOLE_TWEET = 200  # words
FEWEST_TO_NAME = 5  # a rarer phrase might point to one tweet


def sizes() -> Table:
    corpora = {"Twitter": load_corpus("tweets"), "Wikipedia": load_corpus("wikipedia-2015")}
    rows = [
        {
            "text": name,
            "documents": corpus.paragraphs.document.nunique(),
            "word count": len(corpus.tokens),
            **{
                word: corpus.counts[corpus.id_of(word)]
                for word in [*WORDS, "societies", "societal"]
            },
        }
        for name, corpus in corpora.items()
    ]
    return result_table(rows, None, ["Text: tweets and wikipedia-2015."])


def places() -> Table:
    """Where in its tweet "community" stands and, in the name of a place, what follows it."""
    tweets = load_corpus("tweets")
    uses = passages.in_context(tweets, "community", n=None, width=_WHOLE_TWEET)
    named = (uses.before + " ").str.contains(MARK)
    following = uses.after.str.lower().str.extract(r"^([a-z]+)")[0].where(named)
    common = following.map(following.value_counts()) >= FEWEST_TO_NAME
    place = pd.Series("in a tweet with no check-in", uses.index).case_when(
        [
            (common, "in a place's name: community " + following),
            (named, "in a place's name: other"),
            (uses.after.str.contains(MARK), "in the message before a check-in"),
        ]
    )
    share = passages.containing(tweets, MARK).mean()
    note = f"Text: tweets, of which {share:.0%} have a check-in."
    table = place.value_counts().rename_axis("place").reset_index(name="uses")
    return result_table(table, None, [note])


@cache
def _usages() -> dict[str, groups.Usage]:
    tweets, wikipedia = load_corpus("tweets"), load_corpus("wikipedia-2015")
    kept = {"all": tweets, "no check-ins": tweets.select(~passages.containing(tweets, MARK))}
    return {
        name: groups.usage(groups.combine({"Twitter": part, "Wikipedia": wikipedia}), WORDS)
        for name, part in kept.items()
    }


def _with_and_without(ask: Callable[[groups.Usage], Table]) -> Table:
    tables = {name: ask(usage) for name, usage in _usages().items()}
    for name, table in tables.items():
        table.insert(0, "tweets", name)
        if over := table.attrs.get("over"):  # one caption for both, though their numbers differ
            over[-1] = "the documents"
    both = stack(tables.values())
    both.attrs["notes"] = tables["all"].attrs["notes"]  # one count of the copies is enough
    return both


def _local() -> Axis:
    return axis(load_vectors("glove-common-crawl"), "local-global")


TABLES: dict[str, Callable[[], Table]] = {
    "twitter-sizes": sizes,
    "twitter-places": places,
    "twitter-scores": lambda: _with_and_without(lambda usage: usage.scores(_local())),
    "twitter-gaps": lambda: _with_and_without(lambda usage: usage.gaps(_local())),
    "twitter-controls": lambda: _with_and_without(
        lambda usage: usage.against_controls("community")
    ),
    "twitter-society": lambda: _with_and_without(lambda usage: usage.neighbors("society")),
}
