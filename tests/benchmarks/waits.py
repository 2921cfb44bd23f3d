"""What a class waits for, beside the last release and gensim, in one run.

    python tests/benchmarks/waits.py [first_cell] [analogies] [build]

Run it twice: the first run fills the caches.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from jupyter_client.manager import run_kernel
from measuring import RELEASED, print_table, released_checkout, timed

import helpers
from helpers._base.paths import cache_folder

FIRST_CELL = (
    "import helpers\nfrom helpers import charts\nhelpers.load_vectors('glove-common-crawl')"
)


def line(task, ours, theirs, baseline):
    return [task, f"{ours:.2f} s", f"{theirs:.2f} s", baseline, f"{theirs / ours:.1f}×"]


def first_cell(folder, released):
    def once(variables):
        with run_kernel(cwd=folder, env=variables, stderr=subprocess.DEVNULL) as kernel:
            seconds, reply = timed(
                lambda: kernel.execute_interactive(FIRST_CELL, output_hook=lambda _: None)
            )
        assert reply["content"]["status"] == "ok", reply
        return seconds

    rounds = [[once(variables) for variables in (os.environ, released)] for _ in range(6)]
    medians = map(statistics.median, zip(*rounds[1:], strict=True))
    yield line("The first cell of a lesson", *medians, RELEASED)


def analogies(folder, released):
    model, path = helpers.load_vectors("glove-common-crawl"), folder / "questions.txt"
    # In the model's own spelling, since gensim does not know its other keys.
    text = Path(datapath("questions-words.txt")).read_text()
    spelt = {word: model.words[model.row(word)] for word in model.known(set(text.split()))}
    path.write_text(re.sub(r"\S+", lambda word: spelt.get(word[0], word[0]), text))
    keyed = KeyedVectors(model.ndim)
    keyed.add_vectors(model.words[:30_000], np.array(model.matrix[:30_000]))
    solve = helpers.evaluation.analogies
    ours, table = timed(lambda: solve(model, path))
    theirs, (_, sections) = timed(
        lambda: keyed.evaluate_word_analogies(str(path), 30_000, case_insensitive=False)
    )
    theirs_correct = [len(section["correct"]) for section in sections]
    # One question has two answers within 1e-7, which gensim's float32 cannot tell apart.
    assert np.abs(table.correct - theirs_correct)[:-1].sum() <= 1, (table, theirs_correct)
    yield line(f"{table.asked.iloc[-1]:,} analogies", ours, theirs, "gensim")


def build(folder, released):
    def once(variables):
        command = [sys.executable, "-m", "helpers", "build", "--to", folder / "site"]
        return timed(
            lambda: subprocess.run(
                command, cwd=folder, env=variables, check=True, stdout=sys.stderr
            )
        )[0]

    yield line("`build`, all lessons", once(os.environ), once(released), f"{RELEASED}, 14 lessons")


def main():
    tasks = [globals()[name] for name in sys.argv[1:]] or [first_cell, analogies, build]
    os.environ["TQDM_DISABLE"] = "1"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        old = released_checkout(folder / "released")
        # The two keep their corpora in different forms, so each needs a cache of its own.
        cache = cache_folder() / "benchmarks" / "released"
        released = os.environ | {"PYTHONPATH": str(old), "COMMUNITY_AXES_CACHE": str(cache)}
        rows = (row for task in tasks for row in task(folder, released))
        print_table(["Wait", "We", "Baseline", "Which is", "Ratio"], rows)


if __name__ == "__main__":
    main()
