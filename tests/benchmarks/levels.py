"""Every interval and test: its level on real data with nothing to find, and its power.

python tests/benchmarks/levels.py [--quick] [NAME ...]

Each `levels_NAME.py` in this folder has `rows(quick)`, which yields dicts with the keys `what`,
`data`, `trials`, `level`, `power` and `planted`, and perhaps `note`. `level` is the share of null
trials in which the 95% interval covers, or the test does not reject. The exit status is 1 if a row
is too low.
"""

import argparse
import importlib
import math
import re
import sys
from pathlib import Path

from measuring import print_table

HEADER = ["What", "Null data", "Trials", "Level, %", "Power, %", "Planted effect"]
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
LOWEST, HIGHEST = 0.93, 0.97


def verdict(row):
    """A level outside 93–97% is off, unless so few trials could give it by chance.

    A row may set its own `lowest` and `highest`.
    """
    chance = 2 * math.sqrt(0.95 * 0.05 / row["trials"])
    if not row["level"] >= min(row.get("lowest", LOWEST), 0.95 - chance):
        return "too low"
    return "cautious" if row["level"] > max(row.get("highest", HIGHEST), 0.95 + chance) else ""


def cells(row):
    level, power = f"{100 * row['level']:.1f}", row.get("power")
    return [
        row["what"],
        row["data"],
        f"{row['trials']:,}",
        {"too low": f"**{level}**", "cautious": f"*{level}*", "": level}[verdict(row)],
        "" if power is None or math.isnan(power) else f"{100 * power:.0f}",
        row.get("planted") or "",
        row.get("note") or "",
    ]


def merged(rows):
    """Rows that differ only in a size become one line, as in "2 / 3 / 5 pairs"."""
    lines = {}
    for row in map(cells, rows):
        shape = tuple(NUMBER.sub("#", row[at]) for at in (0, 1, 5))
        lines.setdefault(shape, []).append(row)
    return [list(map(joined, zip(*alike, strict=True))) for alike in lines.values()]


def joined(texts):
    if len(set(texts)) == 1:
        return texts[0]
    if len({NUMBER.sub("#", text) for text in texts}) > 1:
        return " / ".join(texts)
    numbers = zip(*map(NUMBER.findall, texts), strict=True)
    each = (" / ".join(alike) if len(set(alike)) > 1 else alike[0] for alike in numbers)
    return NUMBER.sub(lambda _: next(each), texts[0])


def short(lines):
    """A note joins its row's name, and "ditto" stands for the text of the row above."""
    above = [None] * len(HEADER)
    for *line, note in lines:
        line[0] += f". {note}" * bool(note)
        yield [
            "ditto" if at in (1, 5) and cell and cell == above[at] else cell
            for at, cell in enumerate(line)
        ]
        above = line


def main():
    known = sorted(
        p.stem.removeprefix("levels_") for p in Path(__file__).parent.glob("levels_*.py")
    )
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}")
    parser.add_argument("--quick", action="store_true", help="fewer trials")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no {', '.join(sorted(unknown))}. Choose from {', '.join(known)}.")
    modules = (importlib.import_module(f"levels_{name}") for name in options.names or known)
    rows = [row for module in modules for row in module.rows(quick=options.quick)]
    print_table(HEADER, short(merged(rows)))
    verdicts = list(map(verdict, rows))
    low, cautious = verdicts.count("too low"), verdicts.count("cautious")
    print(f"\n{len(verdicts)} checks: {low} too low, {cautious} cautious.")
    return int(low > 0)


if __name__ == "__main__":
    sys.exit(main())
