"""The questions in all directions at once: how far apart are the groups?"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from helpers._base.errors import require_count
from helpers.groups import designs
from helpers.groups.cells import Cells
from helpers.groups.designs import Design, TooLittleText
from helpers.groups.effects import tests_note
from helpers.groups.permutation import p_value
from helpers.groups.reading import Answer, Reading
from helpers.results import Table

_MEANINGS = {
    "difference": "the squared distance between the groups, less its noise; about 0 if alike",
    "p": "the share of random labellings that differ as clearly",
    "controls": "the control words of like frequency",
    "controls_above": "how many of the control words differ more",
}


def between_groups(design: Design) -> float:
    """With more than two groups, the mean over their pairs."""
    return float(design.fit.difference(design.contrasts, design.cells.values).mean())


def group_p(design: Design, draws: int, seed: int) -> tuple[float, float]:
    constant = np.ones((len(design.matrix), 1))
    return p_value(design.cells, design.matrix[:, 1:], constant, draws, seed)


def effect_p(design: Design, effect: int, draws: int, seed: int) -> tuple[float, float]:
    column = [effect + 1]  # after the intercept
    others = np.delete(design.matrix, column, axis=1)
    return p_value(design.cells, design.matrix[:, column], others, draws, seed)


def test(reading: Reading, draws: int = 999, seed: int = 1) -> Table:
    """How much the groups differ in all directions, its p-value, and its place among controls."""
    _require_draws(draws, seed)
    layout, parts, floors = reading.layout, [], []
    answer = reading.ask([layout.groups], lambda cells: designs.group_gaps(layout, cells))
    for word, design in answer.designs.items():
        controls = _controls(reading, answer, word, lambda c: designs.group_gaps(layout, c))
        row, floor = _row(reading, word, design, draws, seed)
        theirs = [between_groups(other) for other in controls.values()]
        parts.append(row | _place_among(reading, theirs, row["difference"]))
        floors.append(floor)
    explained = "controls_above: how many words of like frequency differ more."
    notes = [explained * any(part.get("controls") for part in parts), tests_note(len(parts))]
    return _table(reading, answer, parts, floors, notes, draws=draws, seed=seed, tests=len(parts))


def against_controls(
    reading: Reading, word: str | None = None, draws: int = 999, seed: int = 1
) -> Table:
    """The test of `test` for one word and each of its control words, the largest first."""
    _require_draws(draws, seed)
    layout, word = reading.layout, reading.chosen(word)
    answer = reading.ask([layout.groups], lambda cells: designs.group_gaps(layout, cells), [word])
    controls = _controls(reading, answer, word, lambda cells: designs.group_gaps(layout, cells))
    every = [(word, answer.designs[word]), *controls.items()]
    rows, floors = zip(*(_row(reading, *one, draws, seed) for one in every), strict=True)
    parts = [row | {"role": "control" if at else "tested"} for at, row in enumerate(rows)]
    parts.sort(key=lambda row: -row["difference"][0])
    return _table(reading, answer, parts, list(floors), [], draws=draws, seed=seed)


def regress(reading: Reading, text: str, draws: int, seed: int) -> Table:
    _require_draws(draws, seed)
    reading, formula = reading.with_formula(text)
    parts, floors = [], list[float]()
    answer = reading.ask(formula.covariates, formula.design)
    for word, design in answer.designs.items():
        effects = design.labels["effect"]
        p, least = zip(
            *(effect_p(design, at, draws, seed) for at in range(len(effects))), strict=True
        )
        own = design.fit.difference(design.contrasts, design.cells.values)
        theirs = [
            other.fit.difference(other.contrasts, other.cells.values)
            for other in _controls(reading, answer, word, formula.design).values()
        ]
        row = reading.labels(word) | {"effect": effects, "difference": own, "p": p}
        parts.append(row | _place_among(reading, theirs, own))
        floors += least
    notes = [*formula.notes(), tests_note(len(floors))]
    method = {"formula": text, "draws": draws, "seed": seed, "tests": len(floors)}
    return _table(reading, answer, parts, floors, notes, **method)


def _require_draws(draws: int, seed: int) -> None:
    require_count(draws, "draws")
    require_count(seed, "seed", least=0)


def _place_among(reading: Reading, controls: list[Any], own: Any) -> dict[str, Any]:
    if not reading.measure.has_controls:
        return {}
    above = np.sum(np.reshape(controls, (-1, len(own))) > own, axis=0)
    return {"controls": len(controls), "controls_above": above}


def _controls(
    reading: Reading, answer: Answer, word: str, design: Callable[[Cells], Design]
) -> dict[str, Design]:
    """Those of which just the same can be asked."""
    found = {}
    for name, cells in reading.control_cells(word, answer).items():
        with suppress(TooLittleText):
            if (other := design(cells)).labels == answer.designs[word].labels:
                found[name] = other
    return found


def _row(
    reading: Reading, word: str, design: Design, draws: int, seed: int
) -> tuple[dict[str, Any], float]:
    p, floor = group_p(design, draws, seed)
    sizes = {"count": design.cells.count, reading.layout.units: design.cells.size}
    return reading.labels(word) | {"difference": [between_groups(design)], "p": p, **sizes}, floor


def _table(
    reading: Reading,
    answer: Answer,
    parts: list,
    floors: list[float],
    notes: list[str],
    **method: Any,
) -> Table:
    layout = reading.layout
    floor = f"p is from shuffling whole {layout.units}, and cannot be below {min(floors):.3f}."
    meanings = _MEANINGS | {
        "count": f"the {reading.measure.noun}s that were measured",
        layout.units: f"the {layout.units} that they are in",
    }
    if "effect" in parts[0]:
        meanings["difference"] = "the squared length of the effect, less its noise; about 0 if none"
    meanings = {column: text for column, text in meanings.items() if column in parts[0]}
    return reading.table(answer, parts, [floor, *notes], method, meanings=meanings)
