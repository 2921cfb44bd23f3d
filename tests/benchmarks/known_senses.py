"""What people know of senses and of changes of meaning, beside what `senses` finds.

python tests/benchmarks/known_senses.py [--encoders] [--speed]

--encoders adds the same figures from transformers, and takes minutes. --speed times the senses of
Gesellschaft and their trend, beside encoding every use.
"""

import sys
import time
import warnings

import dwug
import numpy as np
import pandas as pd
from measuring import print_table
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

import helpers
from helpers import senses
from helpers._text.samples import Population
from helpers.validation import rank_interval

LABELS = "gesellschaft-senses"


def ranking(**reading):
    corpus, uses, _ = dwug.load()
    ours = senses.change(corpus, uses, **reading).set_index("word").change
    return spearmanr(ours, dwug.graded_change()[ours.index]).statistic


def _english(**reading):
    corpus, uses, people = dwug.load()
    rho = ranking(**reading)
    low, high = rank_interval(rho, len(uses))
    yield (
        f"The order of {len(uses)} English words by their change, 1810–60 to 1960–2010",
        "DWUG EN's judgments",
        f"ρ = {rho:.2f} ({low:.2f} to {high:.2f})",
    )
    agreement, split = [], {False: [], True: []}
    for word, own in uses.items():
        n, judged = dwug.number_of(people[word]), people[word] >= 0
        split[n > 1].append(len(senses.find(corpus, own, **reading)) > 1)
        if n > 1:
            labels = senses.find(corpus, own, n, **reading).labels
            agreement.append(adjusted_rand_score(people[word][judged], labels[judged]))
    yield (
        "Which of those words have several senses",
        f"{len(split[True])} have, and {len(split[False])} have not",
        f"{sum(split[True])} of the former, and {sum(split[False])} of the latter",
    )
    yield (
        "Which of their uses share a sense",
        "DWUG EN's clusters",
        f"Adjusted Rand index {np.mean(agreement):.2f}, with their number given",
    )


def _german(books, **reading):
    found = senses.find(books, "Gesellschaft", n=3, **reading)
    labelled = helpers.load_table(LABELS)
    codes = [int(code.split("-")[1], 16) for code in labelled.id]
    ours = found.labels[pd.Index(Population.of_uses(found.uses).codes).get_indexer(codes)]
    crossed = pd.crosstab(ours, labelled.sense.to_numpy())
    shares = labelled.sense.value_counts(normalize=True)
    yield (
        "*Gesellschaft* means company, society or an association",
        f"{len(labelled)} model-labelled uses: " + ", ".join(f"{x:.0%}" for x in shares),
        f"Three groups, mostly {', '.join(crossed.idxmax(axis=1))}. They sort "
        f"{crossed.max(axis=1).sum() / len(labelled):.0%} alike (adjusted Rand index "
        f"{adjusted_rand_score(labelled.sense, ours):.2f})",
    )


def rows(encoders=False):
    """Known truth, what people say, and our figure."""
    english = (
        {"encoder": "bert-base-uncased"}
        if encoders
        else {"base": helpers.load_vectors("glove-common-crawl")}
    )
    yield from _german(
        helpers.load_corpus("dta-history"), encoder="gbert-base" if encoders else None
    )
    yield from _english(**english)


def speed():
    books, rows = helpers.load_corpus("dta-history"), []
    for encoder in (None, "gbert-base"):
        start = time.process_time()
        found = senses.find(books, "Gesellschaft", n=3, encoder=encoder)
        found.trend("year")
        rows.append([encoder or "À la carte", time.process_time() - start])
    every = f"gbert-base on all {len(found.labels):,} uses"
    rows.append([every, time.process_time() - start])
    rows = [[name, f"{seconds:.0f}", f"{seconds / rows[-1][1]:.2f}"] for name, seconds in rows]
    print_table(["Senses of Gesellschaft and their trend", "CPU seconds", "Ratio"], rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if "--speed" in sys.argv:
        speed()
    print_table(["Known", "Standard", "We say"], list(rows("--encoders" in sys.argv)))
