"""The two studies of docs/your-own-data.md, on invented texts with a planted difference."""

import random
import re

import pandas as pd

from helpers._apps.report.writing import write_report
from helpers._base.paths import ROOT

NEAR = "village neighborhood town street parish county hometown nearby farm lane school shop"
FAR = "world international nations planet worldwide foreign continents globe oceans trade treaty"


def sentence(rng, near):
    words = [rng.choice((NEAR if rng.random() < near else FAR).split()) for _ in range(8)]
    return f"It is the community of the {' and the '.join(words)}."


def table_of(number, folder, column):
    page = (ROOT / "docs/your-own-data.md").read_text(encoding="utf-8")
    study = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[number]
    (folder / "a.toml").write_text(f"{study}robustness = false\n")  # for speed
    write_report(folder / "a.toml", folder / "out")
    paths = sorted((folder / "out/tables").glob("0*.csv"))
    table = next(table for table in map(pd.read_csv, paths) if column in table)
    return table.set_index("group")


def test_interviews_give_what_the_respondents_said(tmp_path, shared):
    rng = random.Random(0)
    for place, near in {"village": 0.8, "city": 0.2}.items():
        (folder := tmp_path / "interviews" / place).mkdir(parents=True)
        for number in range(6):
            # The interviewer says more, and the opposite.
            turns = (
                f"Interviewer: {sentence(rng, 1 - near)} {sentence(rng, 1 - near)}\n"
                f"R: {sentence(rng, near)}\n"
                for _ in range(4)
            )
            (folder / f"{number}.txt").write_text("".join(turns))
    scores = table_of(0, tmp_path, "score")
    assert scores.low["village"] > scores.high["city"]
    assert list(scores["count"]) == [24, 24]


def test_a_download_gives_a_trend_for_each_source(tmp_path, shared):
    rng = random.Random(0)
    (tmp_path / "news").mkdir()
    (tmp_path / "news/all.txt").write_text(
        "".join(
            f"1 of 60 DOCUMENTS\n\n{source}\n\nMay 3, {1990 + year}\n\nLENGTH: 9 words\n\n"
            f"{sentence(rng, abs(start - year / 30))}\n\n"
            for source, start in {"Post": 0, "Herald": 1}.items()
            for year in range(30)
        )
    )
    changes = table_of(1, tmp_path, "change")
    assert changes.low["Post"] > 0 > changes.high["Herald"]
