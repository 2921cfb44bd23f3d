"""`usage`: how a corpus uses some terms."""

from typing import Any

import numpy as np

from helpers._base.errors import InputError, require_count, warn
from helpers._text.corpus import Corpus
from helpers._text.terms import Terms, Uses, absent, find_terms, left_out_note
from helpers._training import alc
from helpers._vectors.vectors import Vectors
from helpers.encoders.word_vectors import refuse_encoder
from helpers.groups import company, differences
from helpers.groups.designs import FEWEST_UNITS, SMALLER_UNIT, TooLittleText
from helpers.groups.layout import Layout
from helpers.groups.measurements import Measurements, question
from helpers.groups.rated import Rated
from helpers.groups.rated_sample import RatedSample
from helpers.groups.reading import Reading
from helpers.groups.use_measure import UseMeasure


def usage(
    corpus: Corpus,
    words: Terms,
    *,
    by: str | None = None,
    period: int | None = None,
    unit: str | None = None,
    controls: int = 30,
    base: Vectors | str | None = None,
    window: int = alc.WINDOW,
    weights: str = "precision",
    ratings: Any = None,
    rating: str | None = None,
) -> "Usage":
    """Read every use of these terms, and of `controls` words of like frequency for each.

    `by` is the column of the groups, and `period` joins its years. `unit` is the column of what
    counts as independent: by default the writer, or else the document. "chapter" and "paragraph"
    give a result that speaks of these very books and not of their kind. Units with more uses
    weigh more, unless `weights` is "equal". `ratings` and `rating` are as in `texts`, for one term.
    """
    layout = Layout.of(corpus, by, unit, period, weights)
    require_count(controls, "controls", least=0)
    require_count(window, "window")
    found = find_terms(corpus, words)
    lost = {name: error for name, uses in found.items() if (error := _too_rare(layout, uses))}
    terms = {name: uses for name, uses in found.items() if name not in lost}
    for note in (notes := left_out_note(lost, bool(terms))):
        warn(note)
    refuse_encoder(model := alc.base_for(corpus, base), "groups.usage")
    if ratings is not None:
        if len(found) > 1:
            raise InputError("Ratings are of the uses of one term. Give that term alone.")
        sample = RatedSample.of(layout, next(iter(terms.values())), ratings, rating)
        return Usage(Reading(layout, Rated(sample, UseMeasure.of(layout, terms, 0, model, window))))
    measure = UseMeasure.of(layout, terms, controls, model, window)
    return Usage(Reading(layout, measure, {name: str(why) for name, why in lost.items()}, notes))


class Usage(Measurements):
    """The uses of some terms. They answer every question, and these about nearby words too."""

    against_controls = question(differences.against_controls)
    nearest = question(company.nearest)
    neighbors = question(company.neighbors)
    ratios = question(company.ratios)
    similarity = question(company.similarity)

    @property
    def words(self) -> list[str]:
        return list(self._reading.subjects)

    @property
    def left_out(self) -> dict[str, str]:
        """The terms that are absent or too rare, and why."""
        return self._reading.left_out

    @property
    def base(self) -> Vectors:
        """The pretrained model, in which to build axes."""
        return company.uses_of(self._reading).base


def _too_rare(layout: Layout, uses: Uses) -> InputError | None:
    if not len(uses):
        return absent(layout.corpus, uses.name)
    cells = layout.cell_of([])[layout.corpus.paragraph_of(uses.starts)]
    # Two writers who are each in two groups are as good as four.
    count = len(np.unique(cells[cells >= 0]))
    if count >= 2 * FEWEST_UNITS:
        return None
    advice = "Choose a more common word, or add text."
    if layout.unit_of.max() + 1 < 2 * FEWEST_UNITS:
        advice = f"The {layout.units} are too few. {SMALLER_UNIT}"
    return TooLittleText(
        f"{uses.name!r} is in {count} of the {layout.units}, and {2 * FEWEST_UNITS} are needed. "
        f"{advice}"
    )
