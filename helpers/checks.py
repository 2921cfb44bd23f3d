"""Does an axis mean anything? Each check is a table, and `summary` puts them into words."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from helpers._base.errors import InputError, listed, require_count
from helpers._vectors.search import unit
from helpers.axes import Axis
from helpers.axes.directions import METHODS, direction, offsets
from helpers.axes.pairs import label
from helpers.axes.random_axes import random_sides
from helpers.axes.scoring import require_axis
from helpers.results import Table, result_table

__all__ = ["against_random", "frequency", "grid", "methods", "pairs", "summary"]

_SIGNIFICANT = 0.05
_TIE = 1e-12
# Rules of thumb that choose the wording of the summary, and nothing else.
_WEAK_AGREEMENT = 0.15
_STEADY_COSINE = 0.95
_FREQUENCY_MATTERS = 0.3


def _agreement(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """PairDir: each pair's mean cosine with the other pairs; NaN for a half or a lone pair."""
    steps = unit(offsets(first, second))
    others = np.isfinite(steps[:, 0]).sum() - 1
    if others < 1:
        return np.full(len(steps), np.nan)
    return (steps @ np.nansum(steps, axis=0) - 1) / others


def _table(data: Any, axis: Axis, notes: Iterable[str] = (), **facts: Any) -> Table:
    return result_table(data, axis.model.name, [*notes, *axis.notes()], axis=axis.name, **facts)


def pairs(axis: Axis) -> Table:
    """For each pair: its agreement with the others, and the axis' cosine with itself without it."""
    require_axis(axis)
    first, second = zip(*axis.pairs, strict=True)
    columns = {
        "first": first,
        "second": second,
        "agreement": _agreement(*axis.sides()),
        "without": unit(axis.without_each[axis.distinct_pairs]) @ axis.pair_direction,
    }
    legend = (
        "Agreement is 1 for parallel pairs and 0 for unrelated ones. "
        "Without is 1 if dropping the pair changes nothing."
    )
    meanings = {
        "agreement": "the pair's mean cosine with the other pairs",
        "without": "the axis' cosine with itself when the pair is left out",
    }
    return _table(columns, axis, [legend], meanings=meanings)


def methods(axis: Axis) -> Table:
    """The cosines among the axes that the four methods make of the same pairs."""
    require_axis(axis)
    if axis.unpaired:
        raise InputError('Only "pooled" works on lists that do not pair up. Give pairs.')
    found = np.array([direction(method, *axis.sides()) for method in METHODS])
    grid = pd.DataFrame(found @ found.T, index=list(METHODS), columns=list(METHODS))
    return _table(grid, axis, scale="cosine")


def grid(axes: Axis | Iterable[Axis], words: str | Iterable[str] | None = None) -> Table:
    """Bare numbers for a heat map: the words' scores on each axis, or the axes' cosines."""
    axes = list(axes) if isinstance(axes, Iterable) else [axes]
    if not axes:
        raise InputError("There are no axes. Give a list of them.")
    for axis in axes:
        require_axis(axis)
    model = axes[0].model
    if words is None:
        names = _distinct_names(axes, [axis.name for axis in axes])
        cosines = np.array([axis.cosine(axes).cosine for axis in axes])
        square = pd.DataFrame(cosines, pd.Index(names, name="other"), names)
        return result_table(square, model.name, scale="cosine")
    found = list(dict.fromkeys(model.look_up(words)[0]))
    names = _distinct_names(axes, ["–".join(axis.ends) for axis in axes])
    scores = [axis.project(found).set_index("word").score for axis in axes]
    models = ", ".join(dict.fromkeys(axis.model.name for axis in axes))
    note = "Positive is toward an axis' first word."
    return result_table(dict(zip(names, scores, strict=True)), models, [note], scale="cosine")


def _distinct_names(axes: list[Axis], names: list[str]) -> list[str]:
    """Where names coincide, add what tells the axes apart, and failing that their place."""
    distinct = []
    for place, (axis, name) in enumerate(zip(axes, names, strict=True), 1):
        namesakes = [other for other, its in zip(axes, names, strict=True) if its == name]
        for kind, trait in enumerate(_traits(axis)):
            if [_traits(other)[kind] for other in namesakes].count(trait) == 1:
                break
        else:
            trait = f"axis {place}"
        distinct.append(name if len(namesakes) == 1 else f"{name} ({trait})")
    return distinct


def _traits(axis: Axis) -> list[str]:
    return [axis.name, axis.model.name, axis.describe_pairs(), axis.method]


def frequency(axis: Axis) -> float:
    """Spearman's ρ of the common words' scores with their frequency; NaN if that is unknown."""
    require_axis(axis)
    model, rows = axis.model, axis.model.common_rows
    if model.counts is None and not model.lexicon.by_frequency:
        return np.nan
    how_frequent = -rows if model.counts is None else model.counts[rows]
    return float(spearmanr(axis.scores(), how_frequent, nan_policy="omit").statistic)


def against_random(axis: Axis, other: Axis | None = None, draws: int = 999, seed: int = 0) -> Table:
    """Compare the agreement of an axis' pairs, or its cosine with `other`, with random axes.

    Each random pair matches a real one in the frequency and the similarity of its two words.
    95% of the random axes lie between `random_low` and `random_high`.
    """
    require_axis(axis)
    require_count(draws, "draws", least=19)
    random = np.random.default_rng(seed)
    if other is None:
        agreements = _agreement(*axis.sides())
        if np.isnan(agreements).all():
            raise InputError(f"Agreement needs two whole pairs, and {axis.name} has fewer.")
        measure, observed = "agreement of the pairs", np.nanmean(agreements)
        (drawn,) = random_sides([axis], draws, random)
        null = np.array([np.nanmean(_agreement(*sides)) for sides in drawn])
        as_extreme = null >= observed - _TIE
    else:
        measure, observed = f"cosine with {other.name}", axis.cosine(other).cosine[0]
        both = [axis, other]
        if any(one.ratings is not None for one in both):
            raise InputError("Random axes have no ratings. Use axis.cosine(other), or plain axes.")
        mine, theirs = (
            [direction(one.method, *sides) for sides in drawn]
            for one, drawn in zip(both, random_sides(both, draws, random), strict=True)
        )
        null = np.nan_to_num(np.vecdot(np.array(mine), np.array(theirs)))
        as_extreme = np.abs(null) >= abs(observed) - _TIE
    low, high = np.quantile(null, [0.025, 0.975])
    row = {"axis": axis.name, "measure": measure, "observed": observed}
    row |= {"random_low": low, "random_high": high, "p": (as_extreme.sum() + 1) / (draws + 1)}
    matched = "word frequency and " * axis.model.lexicon.by_frequency
    note = f"Against {draws} random axes, matched in {matched}similarity."
    meanings = {
        "observed": "the measure, for the real axis",
        "random_low": "2.5% of the random axes give less than this",
        "random_high": "2.5% of the random axes give more than this",
    }
    facts = {
        "random": null.tolist(),
        "meanings": meanings,
        "method": {"draws": draws, "seed": seed},
    }
    return result_table([row], axis.model.name, [note], **facts)


def summary(axis: Axis, seed: int = 0) -> Table:
    """Every check of one axis, each with its figure and a sentence on how to read it."""
    by_pair = pairs(axis)
    lost = [f"{label(pair)} ({why})" for pair, why in axis.lost.items()]
    rows = [("Pairs used", len(axis.pairs), listed([label(pair) for pair in axis.pairs], 50))]
    rows.append(("Pairs lost", len(lost), listed(lost, 50) or "None."))
    findings = [(name, str(count), text) for name, count, text in rows]
    if by_pair.agreement.notna().any():
        findings += _agreement_findings(by_pair, against_random(axis, seed=seed).iloc[0])
    else:
        advice = "It takes two whole pairs to tell the contrast from the quirks of its words."
        findings.append(("Agreement of the pairs", "none", advice))
    if by_pair.without.notna().any():
        findings.append(_influence_finding(by_pair))
    findings.append(_frequency_finding(axis))
    table = pd.DataFrame(findings, columns=["check", "result", "reading"]).set_index("check")
    return result_table(table.rename_axis(None), axis.model.name, axis=axis.name)


def _agreement_findings(by_pair: Table, null: pd.Series) -> list[tuple[str, str, str]]:
    weakest = by_pair.loc[by_pair.agreement.idxmin()]
    strength = ", but only weakly" if null.observed < _WEAK_AGREEMENT else ""
    verdict = "more" if null.p <= _SIGNIFICANT else "no more"
    shared = f"share a direction{strength}" if verdict == "more" else "may share no direction"
    return [
        (
            "Agreement of the pairs",
            f"{null.observed:.2f}",
            f"The pairs {shared} (1 is parallel, 0 is unrelated). "
            f"{weakest['first']}/{weakest['second']} agrees least, at {weakest.agreement:.2f}.",
        ),
        (
            "Against random axes",
            f"p = {null.p:.3f}",
            f"The pairs agree {verdict} than random pairs do, which give "
            f"{round(null.random_low, 2) + 0.0:.2f} to {null.random_high:.2f}.",
        ),
    ]


def _influence_finding(by_pair: Table) -> tuple[str, str, str]:
    pair = by_pair.loc[by_pair.without.idxmin()]
    verdict = (
        "No one pair carries it" if pair.without >= _STEADY_COSINE else "It leans on that pair"
    )
    return (
        "Most influential pair",
        label((pair["first"], pair["second"])),
        f"Without it the axis keeps a cosine of {pair.without:.2f} with itself. {verdict}.",
    )


def _frequency_finding(axis: Axis) -> tuple[str, str, str]:
    rho = frequency(axis)
    if np.isnan(rho):
        return "Word frequency", "unknown", "The model has no counts, and no order of frequency."
    end = axis.ends[0 if rho > 0 else 1]
    reading = (
        f"Frequent words lean toward {end}. Compare only words of like frequency."
        if abs(rho) >= _FREQUENCY_MATTERS
        else f"Scores follow word frequency little: |ρ| is under {_FREQUENCY_MATTERS}."
    )
    return "Word frequency", f"ρ = {round(rho, 2) + 0.0:.2f}", reading
