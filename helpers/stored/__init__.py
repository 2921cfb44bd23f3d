"""Results that take too long for a lesson, as `python run.py rebuild` left them in data/tables."""

import pandas as pd

from helpers._base.errors import unknown_name
from helpers._tables.loading import load_table

__all__ = ["table"]


def table(name: str, recompute: bool = False) -> pd.DataFrame:
    """A stored result with its caption, or the same result computed now."""
    from helpers.stored.rebuild import TABLES

    if name not in TABLES:
        raise unknown_name("stored table", name, TABLES)
    return TABLES[name]() if recompute else load_table(name)
