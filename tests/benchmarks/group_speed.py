"""`groups` beside the last release, in CPU time: one word, many posts, and memory for sixty words.

python tests/benchmarks/group_speed.py [word] [posts] [memory]
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measuring import RELEASED, print_table, released_checkout, report, run_task

SPEECHES = Path(__file__).resolve().parents[3] / "shared/reference/context/congress-speeches.csv.gz"
ROUNDS = 5


def one_word(table):
    """CPU seconds from the file to the result, with the libraries and the model already loaded."""
    import helpers
    from helpers import groups

    english = helpers.load_vectors("glove-common-crawl")
    axis, seconds = helpers.axis(english, "local-global"), []
    for _ in range(ROUNDS + 1):
        start = time.process_time()
        corpus = helpers.load_corpus(table, group="party", language="en")
        usage = groups.usage(corpus, "immigration", base=english)
        usage.regress("party + gender", axis)
        seconds.append(time.process_time() - start)
    report(seconds=statistics.median(seconds[1:]), first=seconds[0])


def write_posts(path, count):
    """Wikipedia and the tweets in pieces of 14 words, with ten of them to a made-up writer.

    Each has the word "community", as if the posts had been collected by it.
    """
    import numpy as np
    import pandas as pd

    import helpers

    words = [
        word
        for corpus in map(helpers.load_corpus, ["tweets", "wikipedia-2015"])
        for word in np.array(corpus.vocabulary, object)[corpus.tokens]
    ]
    random = np.random.default_rng(1)
    author = random.integers(count // 10, size=count)
    columns = {"author": author, "party": np.array(["A", "B"])[author % 2]}
    columns["year"] = random.integers(2010, 2025, size=count)
    starts = random.permutation(len(words) // 14)[:count] * 14
    texts = [
        " ".join([*words[at : at + 7], "community", *words[at + 7 : at + 14]]) for at in starts
    ]
    pd.DataFrame({"text": texts, **columns}).to_csv(path, index=False)


def many_posts(table):
    import helpers
    from helpers import groups

    english, corpus = helpers.load_vectors("glove-common-crawl"), helpers.load_corpus(table)
    axis, seconds = helpers.axis(english, "local-global"), {}

    def timed(name, work):
        start, result = time.process_time(), work()
        seconds[name] = time.process_time() - start
        return result

    usage = timed("`usage`", lambda: groups.usage(corpus, "community", by="party"))
    timed("`regress` on an axis", lambda: usage.regress("party + year", axis))
    timed("`regress` in all directions", lambda: usage.regress("party + year"))
    seconds["the three together"] = sum(seconds.values())
    timed("`trend`", lambda: usage.trend(axis))
    if hasattr(groups, "texts"):
        timed("`robustness`", lambda: usage.robustness(axis, "party + year"))
        timed("whole texts, `regress`", lambda: groups.texts(corpus).regress("party + year", axis))
    report(seconds=seconds)


def sixty_words():
    """Every 25th of the 100th to the 1,600th most frequent word, between halves of Wikipedia."""
    import numpy as np

    import helpers
    from helpers import groups

    whole = helpers.load_corpus("wikipedia-2015")
    early = np.arange(len(whole.paragraphs)) < len(whole.paragraphs) // 2
    corpus = groups.combine({"early": whole.select(early), "late": whole.select(~early)})
    words = [corpus.vocabulary[at] for at in np.argsort(-corpus.counts, kind="stable")[100:1600:25]]
    start = time.process_time()
    groups.usage(corpus, words).test()
    report(seconds=time.process_time() - start)


def main(asked):
    with tempfile.TemporaryDirectory() as folder:
        versions = [
            released_checkout(Path(folder, "released")),
            Path(__file__).resolve().parents[2],
        ]

        def both(*arguments):
            for root in versions:
                os.environ["PYTHONPATH"] = str(root)
                yield run_task(__file__, *arguments)

        def row(task, released, ours, unit="s"):
            beside = (
                ["", ""]
                if released is None
                else [f"{released:.2f} {unit}", f"{released / ours:.1f}×"]
            )
            return [task, f"{ours:.2f} {unit}", *beside]

        rows = []
        if "word" in asked:
            released, ours = both("--one", SPEECHES)
            rows.append(row("One word, from the file", released["seconds"], ours["seconds"]))
        for count in (50_000, 500_000) * ("posts" in asked):
            write_posts(table := Path(folder, "posts.csv"), count)
            released, ours = (found["seconds"] for found in both("--posts", table))
            rows += [row(f"{count:,} posts: {n}", released.get(n), ours[n]) for n in ours]
        if "memory" in asked:
            peaks = (found["peak"] / 1e9 for found in both("--sixty"))
            rows.append(row("60 words in 6 million", *peaks, "GB"))
    print_table(["Task", "We", RELEASED, "Ratio"], rows)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--one", table]:
            one_word(table)
        case ["--posts", table]:
            many_posts(table)
        case ["--sixty"]:
            sixty_words()
        case asked:
            main(asked or ["word", "posts", "memory"])
