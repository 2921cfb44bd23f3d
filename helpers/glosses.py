"""English glosses for German words in tables and charts."""

import pandas as pd

from helpers._tables.loading import load_table

__all__ = ["glossed"]


def _glossary() -> dict[str, str]:
    """From `data/concepts.csv` and `data/words/glosses.csv`, which overrides it."""
    lists = pd.concat([load_table("concepts"), load_table("glosses")])
    return dict(zip(lists.german, lists.english, strict=True))


def glossed(table: pd.DataFrame) -> pd.DataFrame:
    """The table with a column `label`: each word, and its gloss where there is one.

    >>> glossed(pd.DataFrame({"word": ["Dorf", "Zwirn"]})).label.tolist()
    ['Dorf (village)', 'Zwirn']
    """
    english = _glossary()
    return table.assign(label=[f"{w} ({english[w]})" if w in english else w for w in table.word])
