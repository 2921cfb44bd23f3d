"""`Measurements`: uses, whole texts or senses, and the questions that they all answer."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from helpers._base.errors import listed
from helpers.axes import Axis
from helpers.groups import differences, effects, rated_agreement, robustness, trends, typical
from helpers.groups.reading import Reading
from helpers.results import Table

_P = ParamSpec("_P")


def question(
    ask: Callable[Concatenate[Reading, _P], Table],
) -> Callable[Concatenate["Measurements", _P], Table]:
    """A function of a `Reading` as a method, with the same name, arguments and help."""

    @wraps(ask)
    def method(self: "Measurements", /, *args: _P.args, **kwargs: _P.kwargs) -> Table:
        return ask(self._reading, *args, **kwargs)

    return method


class Measurements:
    """A corpus as measured, with its units, groups and weights settled. Each method gives a table.

    Senses, and anything that people have rated, have a scale of their own and need no axis.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading = reading

    def __repr__(self) -> str:
        reading, layout = self._reading, self._reading.layout
        what = f"Use of {listed(reading.subjects)}" if reading.measure.noun == "use" else "Texts"
        where = f"by {listed(layout.by.levels or [])}" if layout.by else f"in {layout.corpus.name}"
        return f"<{what} {where}>"

    scores = question(effects.scores)
    gaps = question(effects.gaps)
    influence = question(effects.influence)
    trend = question(trends.trend)
    change = question(trends.change)
    test = question(differences.test)
    typical = question(typical.typical)
    robustness = question(robustness.robustness)
    agreement = question(rated_agreement.agreement)

    def regress(
        self, formula: str, axis: Axis | None = None, draws: int = 999, seed: int = 1
    ) -> Table:
        """The effects of columns, as in "party + year": on a scale, or else in all directions."""
        if axis is None and self._reading.measure.needs_axis:
            return differences.regress(self._reading, formula, draws, seed)
        return effects.regress(self._reading, formula, axis)
