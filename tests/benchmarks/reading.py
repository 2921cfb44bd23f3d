"""CPU time and peak private memory of `load_corpus` at a researcher's size, on one core.

    python tests/benchmarks/reading.py [books] [posts] [exports]

books    The 119 German books as a folder, beside commit bb106aa. Both must give the same words.
posts    A table of 50,000 and of 500,000 posts, beside that commit.
exports  Wikipedia's sentences as each kind of export, at one size and at ten times that.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from measuring import RELEASED, print_table, released_checkout, report, run_task

import helpers
from helpers.catalog import downloads

TURNS = 20_000
EXPORTS = {
    "interview.txt": "{who}: {text}\n\n",
    "chat.txt": "{day:%d/%m/%Y, %H:%M} - {who}: {text}\n",
    "captions.vtt": "{day:%H:%M:%S}.000 --> {day:%H:%M:%S}.900\n<v {who}>{text}</v>\n\n",
    "nexis.txt": "1 of 9 DOCUMENTS\n\nPost\n\n{day:%B %d, %Y}\n\nLENGTH: 9 words\n\n{text}\n\n",
}


def load(path, language, lemmatize):
    load_corpus = helpers.load_corpus
    start = time.process_time()
    corpus = load_corpus(path, language=language, lemmatize=lemmatize == "True")
    report(seconds=time.process_time() - start, checksum=corpus.checksum, words=len(corpus.tokens))


def measured(path, language="en", lemmatize=False):
    return run_task(__file__, "--load", path, language, lemmatize)


def beside_baseline(name, baseline, *arguments):
    with mock.patch.dict(os.environ, PYTHONPATH=str(baseline)):
        old = measured(*arguments)
    new = measured(*arguments)
    if old["checksum"] != new["checksum"]:
        raise SystemExit(f"{name}: the two versions read different words.")
    figures = old["seconds"], new["seconds"], new["seconds"] / old["seconds"]
    return [name, *(f"{figure:.2f}" for figure in figures), f"{new['peak'] / 1e6:.0f}"]


def books(folder, baseline):
    (folder / "books").mkdir()
    for path in downloads.fetch("dta-history"):
        shutil.copy(path, folder / "books")
    for name, lemmatize in {"119 books, with lemmas": True, "119 books, without": False}.items():
        yield beside_baseline(name, baseline, folder / "books", "de", lemmatize)


def sentences(count):
    corpus = helpers.load_corpus("wikipedia-2015")
    found = (part for at in corpus.paragraphs.index for part in corpus.text(at).split(". "))
    return np.resize(np.array([part for part in found if part.strip()], object), count)


def posts(folder, baseline):
    texts = sentences(500_000)
    for count in (50_000, 500_000):
        rows = pd.RangeIndex(count)
        table = {"text": texts[:count], "author": "u" + (rows % (count // 10)).astype(str)}
        table |= {"forum": rows % 7, "date": pd.to_datetime(1.5e9 + 97 * rows, unit="s")}
        pd.DataFrame(table).to_csv(folder / "posts.csv", index=False)
        yield beside_baseline(f"{count:,} posts", baseline, folder / "posts.csv")


def exports(folder):
    texts, start = sentences(10 * TURNS), pd.Timestamp("2020-01-13")
    for name, form in EXPORTS.items():
        runs = []
        for count in (TURNS, 10 * TURNS):
            days = pd.date_range(start, periods=count, freq="61s")
            with (folder / name).open("w", encoding="utf-8") as file:
                for at, day in enumerate(days):
                    file.write(form.format(who=("Jo", "Kim")[at % 2], text=texts[at], day=day))
            runs.append(measured(folder / name))
        scales = {"words": 1e6, "seconds": 1, "peak": 1e6}
        cells = (" → ".join(f"{run[key] / by:.1f}" for run in runs) for key, by in scales.items())
        yield [name, *cells]


def main(*chosen):
    os.environ |= {"TQDM_DISABLE": "1", "LOKY_MAX_CPU_COUNT": "1"}
    chosen = chosen or ("books", "posts", "exports")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if compared := [part for part in (books, posts) if part.__name__ in chosen]:
            baseline = released_checkout(folder / "baseline")
            rows = [row for part in compared for row in part(folder, baseline)]
            print_table(["Input", f"{RELEASED}, s", "This code, s", "Ratio", "Peak, MB"], rows)
        if "exports" in chosen:
            print_table(["Export", "Million words", "CPU seconds", "Peak, MB"], exports(folder))


if __name__ == "__main__":
    load(*sys.argv[2:]) if sys.argv[1:2] == ["--load"] else main(*sys.argv[1:])
