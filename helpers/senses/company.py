"""The words that stand near one sense more than near the others."""

import numpy as np
import pandas as pd
from scipy.special import rel_entr

from helpers._text.terms import Uses
from helpers.groups.controls import ordinary_words

NEAR = 5  # words on each side
_FEWEST_WITNESSES = 3  # units that put a word near a sense


def places_near(uses: Uses) -> np.ndarray:
    """For each use, the places of the words around it; -1 outside its paragraph."""
    corpus, steps = uses.corpus, np.arange(NEAR)
    places = np.c_[uses.starts[:, None] - 1 - steps, (uses.starts + uses.lengths)[:, None] + steps]
    inside = corpus.paragraph_of(places) == corpus.paragraph_of(uses.starts)[:, None]
    return np.where(inside, places, -1)


def typical_words(uses: Uses, labels: np.ndarray, units: np.ndarray) -> pd.DataFrame:
    """`sense`, `word`, `count`, `units` and Dunning's `keyness`, the highest first in each sense.

    A unit counts once for a word, so that no writer's habit names a sense. A lone sense is set
    against the whole text.
    """
    corpus, places = uses.corpus, places_near(uses)
    inside = (places >= 0) & ~np.isin(places, uses.covered)
    use = np.nonzero(inside)[0]
    near = {"sense": labels[use], "id": corpus.tokens[places[inside]], "unit": units[use]}
    table = pd.DataFrame(near).assign(place=places[inside]).groupby(["sense", "id"]).nunique()
    table = table.set_axis(["units", "count"], axis=1).reset_index()

    if labels.max() == 0:
        found, total = table["count"], corpus.counts[table.id]
        expected = total * found.sum() / len(corpus.tokens)
    else:
        found, total = table.units, table.groupby("id").units.transform("sum")
        expected = total * table.groupby("sense").units.transform("sum") / found.sum()
    keyness = 2 * (rel_entr(found, expected) + rel_entr(total - found, total - expected))
    ordinary = ordinary_words(corpus, table.id.unique())[table.id]
    table = table.assign(word=[corpus.vocabulary[at] for at in table.id], keyness=keyness.round(9))
    table = table[(found > expected) & (table.units >= _FEWEST_WITNESSES) & ordinary]
    order = {"by": ["sense", "keyness", "word"], "ascending": [True, False, True]}
    return table[["sense", "word", "count", "units", "keyness"]].sort_values(**order)
