"""Running a study again, and naming each number and each file that differs from its report."""

import csv
import hashlib
import io
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from helpers._apps.report.inputs import read_manifest
from helpers._apps.report.kinds import comparisons_of
from helpers._apps.report.manifest import FORMAT
from helpers._apps.report.running import run_study
from helpers._apps.report.study import read_study
from helpers._apps.report.writing import report_folder
from helpers._base.errors import InputError
from helpers._tables.text_files import open_text

_NEW_ESTIMATORS = (
    "Note: an earlier release of Community Axes wrote this report. Intervals, the weights of "
    "units, senses and the scores of texts have new estimators since. CHANGELOG.md gives each "
    "change. Write the report again to have today's numbers."
)


def check_report(study_file: str | Path, to: Path | None = None) -> bool:
    """Print the differences from the report on disk, which stays as it is. True if none."""
    study = read_study(study_file)
    report = study.path.parent if study.inputs.manifest and not to else report_folder(study, to)
    if not (earlier := read_manifest(report)):
        raise InputError(
            f"There is no report with a readable manifest.json in {report}. Write one first, "
            "without --check, or name its folder with --to."
        )
    comparisons = comparisons_of(study)
    print(f"Running {study.path.name} again.", flush=True)
    outcome, is_older = (
        run_study(study, comparisons, checking=True),
        earlier.get("format") != FORMAT,
    )
    before = {path.name: _text_of(path) for path in sorted(report.glob("tables/*.csv"))}
    now = {f"{it.file}.csv": it.csv for it in outcome.findings}
    if is_older:
        now = _under_earlier_names(now, before)
    numbers = list(differences(before, now, study.keys.tolerance, new_columns=is_older))
    found = [*numbers, *_edited_files(report, earlier)]
    notes = list(_changed_conditions(earlier, outcome.manifest))
    notes += [_NEW_ESTIMATORS] * bool(numbers and is_older)
    count = f"{len(found):,} difference{'s' * (len(found) > 1)}" if found else "No difference"
    verdict = f"{count} beyond the tolerance of {study.keys.tolerance:g} in {report}."
    print(*found, *notes, verdict, sep="\n")
    return not found


def _edited_files(report: Path, manifest: dict[str, Any]) -> Iterator[str]:
    """The CSV tables are judged by their cells, and the study file by what it gives."""
    for name, checksum in manifest["outputs"].items():
        if name.endswith((".csv", ".toml")):
            continue
        if not (report / name).is_file():
            yield f"{name}: the file is gone."
            continue
        content = (report / name).read_bytes()
        # git on Windows changes the ends of lines, and nothing else.
        either = (content, content.replace(b"\r\n", b"\n"))
        if not any(checksum.endswith(hashlib.sha256(it).hexdigest()) for it in either):
            yield f"{name}: the file was changed after the report was written."


def _changed_conditions(earlier: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    """These may explain a difference, and are none themselves."""
    before = earlier.get("inputs", {})
    for name, checksum in now["inputs"].items():
        if before.get(name, checksum) != checksum:
            yield f"Note: {name} has changed since the report was written."
    if earlier.get("format", 1) > 1:  # the first had no checksums of words, pairs and bases
        for name in sorted(before.keys() ^ now["inputs"].keys()):
            yield f"Note: {name} is {'no longer' if name in before else 'now'} among the inputs."
    for name, version in now["versions"].items():
        if (was := earlier.get("versions", {}).get(name)) != version:
            yield f"Note: {name} was {was} and is now {version}."


def _text_of(path: Path) -> str:
    with open_text(path) as file:
        return file.read()


def _under_earlier_names(now: dict[str, str], before: dict[str, str]) -> dict[str, str]:
    """Those tables that an earlier release also made, though perhaps under another number."""
    waiting, found = list(now), {}
    for old in sorted(before, key=lambda name: (len(name.partition("-")[0]), name)):
        if alike := [new for new in waiting if new.partition("-")[2] == old.partition("-")[2]]:
            found[old] = now[alike[0]]
            waiting.remove(alike[0])
    return found


def differences(
    before: dict[str, str], now: dict[str, str], tolerance: float, new_columns: bool = False
) -> Iterator[str]:
    """A line for each cell that differs between CSV texts of one name. `new_columns` may pass."""
    for name in sorted(before | now):
        if name not in before:
            yield f"{name}: the report lacks this table."
        elif name not in now:
            yield f"{name}: the study no longer gives this table."
        else:
            old, new = (list(csv.reader(io.StringIO(it[name], ""))) for it in (before, now))
            if old[:1] != new[:1] and not (new_columns and old and {*old[0]} <= {*new[0]}):
                yield f"{name}, its columns are now {', '.join(new[0])}."
            yield from (f"{name}, {difference}." for difference in _in_table(old, new, tolerance))


def _in_table(earlier: list[list[str]], now: list[list[str]], tolerance: float) -> Iterator[str]:
    old_header, header = earlier[0] if earlier else [], now[0]
    for number, (old, new) in enumerate(
        zip_longest(earlier[1:], now[1:], fillvalue=list[str]()), 1
    ):
        words = [cell[:40] for cell in (old or new)[:3] if cell and _number(cell) is None]
        row = f"row {number}" + (f" ({', '.join(words)})" if words else "")
        if len(old) != len(old_header) or not new:
            yield f"{row}: {'gone' if not new else 'new' if not old else 'has other columns'}"
            continue
        cells = dict(zip(old_header, old, strict=True))
        for column, value in zip(header, new, strict=True):
            was = cells.get(column, value)
            first, second = _number(was), _number(value)
            close = first is not None and second is not None and abs(first - second) <= tolerance
            if was != value and not close:
                yield f"{row}, {column}: was {was or 'empty'}, now {value or 'empty'}"


def _number(cell: str) -> float | None:
    try:
        return float(cell.removeprefix("'"))  # the first release marked some numbers as text
    except ValueError:
        return None
