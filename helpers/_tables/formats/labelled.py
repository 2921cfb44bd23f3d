"""The tables of Stata and SPSS, whose numbers may stand for labels."""

from pathlib import Path
from typing import Any

import pandas as pd

from helpers._base import limits
from helpers._base.errors import InputError
from helpers._base.unpacking import explaining_damage, require_unpacked


def labelled_frame(path: Path) -> pd.DataFrame:
    """What the file declares as missing is empty."""
    _, about = _read(path, metadataonly=True)
    cells = (about.number_rows or 0) * (about.number_columns or 0)
    if cells > limits.MAX_LABELLED_CELLS or path.stat().st_size > limits.MAX_LABELLED_BYTES:
        raise InputError(
            f"{path.name} is past the limit of {limits.MAX_LABELLED_CELLS:,} cells or "
            f"{limits.MAX_LABELLED_BYTES:,} bytes. Save only the variables that you need, or "
            "export it as .csv, which may have any size."
        )
    frame, about = _read(path)
    for name, labels in about.variable_value_labels.items():
        frame[name] = with_labels(frame[name], labels)
    return frame


def variable_labels(path: Path) -> list[str]:
    _, about = _read(path, metadataonly=True)
    return [about.column_names_to_labels.get(name) or name for name in about.column_names]


def _read(path: Path, **options: Any) -> tuple[pd.DataFrame, Any]:
    import pyreadstat

    require_unpacked(path)
    suffix = path.suffix.lower()
    program = "Stata" if suffix == ".dta" else "SPSS"
    read = pyreadstat.read_dta if suffix == ".dta" else pyreadstat.read_sav
    problem = f"{path.name} is damaged, or is no table of {program}"
    faults = pyreadstat.ReadstatError, pyreadstat.PyreadstatError, OverflowError
    with explaining_damage(problem, f"Open it in {program}, and export it as .csv.", *faults):
        return read(path, **options)


def with_labels(values: pd.Series, labels: dict[Any, str]) -> pd.Series:
    """Labels in place of codes. A scale with labels only at its ends keeps its numbers.

    >>> with_labels(pd.Series([1, 2, 3, 9]), {1: "left", 3: "right", 9: "refused"}).tolist()
    [1, 2, 3, 'refused']
    """
    bare = pd.to_numeric(values[~values.isin(list(labels))], errors="coerce").dropna()
    if len(bare):
        low, high = max(bare.min() - 1, min(bare.min(), 0)), bare.max() + 1
        ends = [code for code in labels if not isinstance(code, str) and low <= code <= high]
        labels = {code: label for code, label in labels.items() if code not in ends}
    return values.astype(object).mask(values.isin(list(labels)), values.map(labels))
