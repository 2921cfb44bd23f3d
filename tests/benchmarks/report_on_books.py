"""A study of 52 books: its first run, and its runs after an edit or a stop, in CPU time.

    python tests/benchmarks/report_on_books.py [--books 52]

The last release, which keeps nothing between its runs, is timed too.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import RELEASED, print_table, released_checkout

from helpers.catalog import downloads

STUDY = """
title = "Gesellschaft before Tönnies"
models.books = { corpus = "books", language = "de", lemmatize = true }
axes.lexical.pairs = "community-society"
words.few.list = ["Gemeinschaft", "Gesellschaft", "Staat", "Wille", "Recht"]
comparisons = [
  { kind = "contexts", by = "year", period = 50, n = 2 },
  { kind = "groups", by = "year", period = 100, axes = "lexical" },
  { kind = "regress", formula = "year" },
  { kind = "trend" },
  { kind = "typical", by = "year", period = 100 },
]
"""


def cpu_time(folder, study, code=None, stop_at=None):
    """Of one run of the command, in a process of its own."""
    (folder / "study.toml").write_text(study, encoding="utf-8")
    command = [sys.executable, "-m", "helpers", "report", "study.toml"]
    environment = os.environ | ({"PYTHONPATH": str(code)} if code else {})
    start = os.times()
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as run:
        for line in run.stdout:
            if stop_at and line.startswith(stop_at):
                run.send_signal(signal.SIGINT)
    assert run.returncode == (130 if stop_at else 0)
    end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--books", type=int, default=52)
    given = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
    with tempfile.TemporaryDirectory() as scratch:
        (books := Path(scratch, "books")).mkdir()
        for path in downloads.fetch("dta-history")[: given.books]:
            shutil.copy(path, books)
        folder = books.parent
        stopped = cpu_time(folder, STUDY, stop_at=b"4 of 5")
        continued = cpu_time(folder, STUDY)
        shutil.rmtree(folder / "study.kept")
        times = {
            "The first run": cpu_time(folder, STUDY),
            "After changing the title": cpu_time(folder, STUDY.replace("before", "up to")),
            "After changing one word": cpu_time(folder, STUDY.replace("Wille", "Volk")),
            "Until it is stopped at step 4 of 5": stopped,
            "From there to the end": continued,
        }
        size = sum(path.stat().st_size for path in folder.glob("study.kept/*/*"))
        released = released_checkout(folder / "released")
        times[f"Any run of {RELEASED}"] = cpu_time(folder, STUDY, released)
    first = times["The first run"]
    rows = ([what, f"{time:.1f} s", f"{time / first:.2f}"] for what, time in times.items())
    print_table(["Run", "CPU time", "Share of the first run"], rows)
    print(f"The study keeps {size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
