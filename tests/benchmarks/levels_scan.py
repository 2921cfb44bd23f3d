"""The scan's false discoveries, with random labels on the speeches since 1960."""

import numpy as np
from known_texts import in_random_halves, with_column, with_traded_names

import helpers
from helpers import groups

WORDS = 300


def trial(corpus, random, over, planted):
    """Whether nothing is discovered; or, of the traded words, the share that is."""
    corpus, traded = in_random_halves(corpus, random), set()
    if planted:
        corpus, traded = with_traded_names(corpus, random, among=WORDS // 2)
    codes = corpus.paragraphs.document.cat.codes.to_numpy()
    when = random.random(codes.max() + 1)[codes] + (corpus.paragraphs.half == "b")
    question = {"over": "when"} if over else {"by": "half"}
    found = groups.scan(with_column(corpus, when=when), unit="document", words=WORDS, **question)
    discovered = set(found.word[found.q < 0.05])
    return len(traded & discovered) / len(traded) if planted else not discovered


def rows(quick=False):
    corpus = helpers.load_corpus("state-of-the-union").where(year=slice(1960, None))
    random, trials = np.random.default_rng(1), 10 if quick else 100
    for over, what in enumerate(["two groups", "time"]):
        yield {
            "what": f"Scan of {WORDS} words over {what}: no discovery at all",
            "data": "Speeches since 1960, labelled at random",
            "trials": trials,
            "level": np.mean([trial(corpus, random, over, False) for _ in range(trials)]),
            "power": np.mean([trial(corpus, random, over, True) for _ in range(1 if quick else 3)]),
            "planted": "Ten words trade names",
        }
