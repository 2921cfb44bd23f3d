"""A formula such as "party + year" as a design, with a plain name for each effect.

formulaic only reads the formula. Nothing in it is evaluated, so a study file cannot run code.
"""

import re
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, product

import numpy as np

from helpers._base.errors import InputError, listed
from helpers._text.covariates import Covariate
from helpers.groups.cells import Cells
from helpers.groups.designs import (
    MOST_GROUPS,
    Design,
    TooLittleText,
    in_usable_groups,
    indicators,
    require_estimable,
)
from helpers.groups.layout import Layout

_HOW = (
    'A formula joins columns with + and *, as in "party + year" or "party * year". C(year) makes '
    "groups of a number, and a name with a space goes in `backticks`."
)
_LONGEST, _MOST_PRODUCTS = 500, 4
_AS_GROUPS = re.compile(r"C\(\s*(?:`([^`]+)`|(\w+))\s*\)")
_DAYS_IN_A_YEAR = 365.25


@dataclass(frozen=True)
class Formula:
    layout: Layout
    covariates: list[Covariate]
    terms: list[tuple[Covariate, ...]]

    @classmethod
    def of(cls, layout: Layout, text: str) -> "Formula":
        terms = _parsed(text)
        found = {name: _covariate(layout, name) for term in terms for name in term}
        return cls(layout, list(found.values()), [tuple(map(found.__getitem__, t)) for t in terms])

    def design(self, cells: Cells) -> Design:
        factors = [one for one in self.covariates if one.levels is not None]
        cells, usable, dropped = in_usable_groups(self.layout, cells, factors)
        groups = {f: self._base_first(f, kept) for f, kept in zip(factors, usable, strict=True)}
        centres, steps, names = {}, {}, {}
        for one in self.covariates:
            if one in groups:
                base, *others = map(one.text, groups[one])
                names[one] = [f"{one.name}: {other} against {base}" for other in others]
            elif len(np.unique(values := one.values[cells.paragraphs])) < 2:
                raise TooLittleText(f"{one.name} is empty or the same in all that is measured.")
            else:
                centres[one] = np.average(values, weights=cells.weights)
                steps[one], names[one] = _step(one)
        effects = [
            " × ".join(parts) for t in self.terms for parts in product(*(names[f] for f in t))
        ]
        if len(effects) > MOST_GROUPS:
            raise InputError(f"The formula has {len(effects):,} effects. Keep to {MOST_GROUPS}.")

        def columns(paragraphs: np.ndarray) -> np.ndarray:
            own = {f: indicators(f, kept, paragraphs)[:, 1:] for f, kept in groups.items()}
            own |= {x: (x.values[paragraphs, None] - centres[x]) / steps[x] for x in centres}
            parts = (reduce(_crossed, map(own.__getitem__, term)) for term in self.terms)
            return np.hstack([np.ones((len(paragraphs), 1)), *parts])

        design = Design(cells, columns, np.eye(len(effects) + 1)[1:], {"effect": effects}, dropped)
        require_estimable(self.layout, design, effects)
        return design

    def notes(self) -> list[str]:
        if all(len(term) == 1 for term in self.terms):
            return []
        return [
            "An effect with × is how much one effect changes with the other. Each of them alone "
            "holds at the other's mean, or in the group that the other is set against."
        ]

    def _base_first(self, factor: Covariate, groups: np.ndarray) -> np.ndarray:
        """Others are set against the first period, the first of two names, or the largest group."""
        if factor.ordered:
            return groups
        if len(factor.levels or ()) == 2:
            return np.array(sorted(groups, key=factor.text))
        units = (self.layout.origin or self.layout).unit_of
        sizes = [len(np.unique(units[factor.values == group])) for group in groups]
        return np.r_[groups[np.argmax(sizes)], np.delete(groups, np.argmax(sizes))]


def _parsed(text: str) -> list[tuple[str, ...]]:
    """Each term as its factors, with a mark before those that are to be groups."""
    from formulaic.errors import FormulaicError
    from formulaic.parser import DefaultFormulaParser

    if not isinstance(text, str) or not text.strip() or len(text) > _LONGEST:
        raise InputError(_HOW)
    marked = _AS_GROUPS.sub(lambda found: f"`\0{found[1] or found[2]}`", text.strip().lstrip("~"))
    bare = re.sub("`[^`]+`", "x", marked)
    # A lone dot is R's "all other columns".
    if (
        re.search(r"[^\w\s.+*:()]|\*\s*\*|(?<!\w)\.", bare)
        or len(re.findall("[*:]", bare)) > _MOST_PRODUCTS
    ):
        raise InputError(f"{text!r} cannot be read. {_HOW}")
    try:
        found = DefaultFormulaParser(include_intercept=False).get_terms(marked).root
    except (FormulaicError, SyntaxError):
        raise InputError(f"{text!r} cannot be read. {_HOW}") from None
    if not found or any(f.eval_method.value != "lookup" for term in found for f in term.factors):
        raise InputError(f"{text!r} holds more than the names of columns. {_HOW}")
    terms = sorted((tuple(f.expr for f in term.factors) for term in found), key=len)
    have = set(map(frozenset, terms))
    for term in terms:
        if len(term) > 1 and not have >= set(map(frozenset, combinations(term, len(term) - 1))):
            whole = " * ".join(term).replace("\0", "")
            raise InputError(f'An interaction needs its parts too. Write "{whole}".')
    return terms


def _covariate(layout: Layout, factor: str) -> Covariate:
    name = factor.removeprefix("\0")
    covariate = Covariate.of(layout.corpus, name) if name == factor else layout.column(name)
    if name == factor and covariate.levels and 0 < len(covariate.words) < len(covariate.levels) / 2:
        raise InputError(
            f"{name} holds numbers, but also {listed(covariate.words, 4)}. Correct or empty those "
            f"cells, or write C({name}) to compare its values as groups."
        )
    values = covariate.values[layout.unit_of >= 0]
    if len(distinct := np.unique(values[~np.isnan(values)])) < 2:
        value = covariate.text(distinct[0]) if len(distinct) else "empty"
        raise InputError(f"{name} is always {value}, so it has no effect. Leave it out.")
    return covariate


def _step(number: Covariate) -> tuple[float, list[str]]:
    """A power of ten near its range. The effect of one year would print as 0.000."""
    span, size, unit = np.nanmax(number.values) - np.nanmin(number.values), 1.0, ""
    if number.dates:
        size, unit = (_DAYS_IN_A_YEAR, " year") if span >= _DAYS_IN_A_YEAR else (1.0, " day")
    step = 10 ** np.floor(np.log10(2 * span / size) + 1e-9)
    return step * size, [f"{number.name}: per {step:,.10g}{unit}{'s' * bool(unit and step != 1)}"]


def _crossed(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return (left[:, :, None] * right[:, None]).reshape(len(left), -1)
