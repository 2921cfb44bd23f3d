"""CPU time and peak private memory of `load_corpus` in each format, at two sizes.

    python tests/benchmarks/formats.py [FORMAT ...]

The same paragraphs of the Wikipedia sample are saved in each format, and read in a new process.
"Reader" is the part of the time that is spent before tokenising. Time should grow about tenfold,
and memory far less where a format streams.
"""

import html
import os
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import pandas as pd
from measuring import print_table, report, run_task

import helpers

POSTS = 20_000
FILES = {
    "Plain text": "a.txt",
    "CSV": "a.csv",
    "TSV": "a.tsv",
    "CSV, gzip": "b.csv.gz",
    "JSON Lines": "a.jsonl",
    "JSON Lines, Zstandard": "RC.zst",
    "JSON array": "records.json",
    "pandas' JSON": "columns.json",
    "Parquet": "a.parquet",
    "Excel": "a.xlsx",
    "R": "a.rds",
    "SPSS": "a.sav",
    "Stata": "a.dta",
    "TEI": "a.xml",
    "TEI, word-tagged": "tagged.xml",
    "TCF": "a.tcf",
    "Word": "a.docx",
    "PDF": "a.pdf",
}


def load(path):
    from helpers._base import limits
    from helpers._text.formats.sources import Reading, TextFile, open_file

    limits.WHOLE_JSON_ARRAY_CHARACTERS = 1000  # so that these arrays stream, as longer ones do
    load_corpus = helpers.load_corpus
    start = time.process_time()
    words = len(load_corpus(path, language="en").tokens)
    loaded = time.process_time()
    deque(open_file(TextFile(path, "a"), Reading()).paragraphs, maxlen=0)
    report(seconds=loaded - start, reader=time.process_time() - loaded, words=words)


def measure(posts, name):
    from saved_files import save_posts

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        if path.suffix == ".tcf":
            tokens = "".join(
                f"<token>{w}</token>" for w in html.escape(" ".join(posts.text)).split()
            )
            path.write_text(f"<D-Spin><tokens>{tokens}</tokens></D-Spin>", encoding="utf-8")
        else:
            save_posts(posts, path)
        run = run_task(__file__, "--load", path)
        return run | {"size": path.stat().st_size / 1e6, "peak": run["peak"] / 1e6}


def main(*chosen):
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    os.environ["TQDM_DISABLE"] = "1"
    sample = helpers.load_corpus("wikipedia-2015")
    texts = (sample.text(at) for at in range(len(sample.paragraphs)))
    # The PDF is set in a font that has only Latin letters.
    texts = [text for text in texts if text.isascii() and len(text) < 4000][:POSTS]
    posts = pd.DataFrame({"text": texts, "author": [f"a{at % 499}" for at in range(len(texts))]})
    header = ["Format", "Words", "File, MB", "CPU seconds", "Of them the reader", "Peak memory, MB"]
    print_table(header, [])
    for kind in chosen or FILES:
        small, large = (measure(posts[::step], FILES[kind]) for step in (10, 1))
        digits = {"words": 0, "size": 1, "seconds": 2, "reader": 2, "peak": 0}
        cells = (f"{small[key]:,.{n}f} → {large[key]:,.{n}f}" for key, n in digits.items())
        print("|", " | ".join([kind, *cells]), "|", flush=True)


if __name__ == "__main__":
    load(Path(sys.argv[2])) if sys.argv[1:2] == ["--load"] else main(*sys.argv[1:])
