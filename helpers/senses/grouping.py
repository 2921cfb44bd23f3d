"""`Senses`: a term's uses by sense. They answer every question, and some of their own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed, require_count
from helpers._text.covariates import Covariate
from helpers._text.labels import plural
from helpers._text.quoting import quoted
from helpers._text.spellings import missed_spellings
from helpers._text.terms import Terms, Uses, find_terms
from helpers._text.units import unit_names
from helpers.groups import effects, trends
from helpers.groups.layout import Layout
from helpers.groups.measure import Given, Measure, Subject
from helpers.groups.measurements import Measurements
from helpers.groups.rated import Rated
from helpers.groups.reading import Reading
from helpers.groups.scales import ShareScale
from helpers.results import Table, result_table
from helpers.senses import clustering, company
from helpers.senses.sample import Sample

_FIRM = 0.6
_MEANINGS = {
    "sense": "a group of uses, named by you, or else by its number and its most typical words",
    "share": "the part of the term's uses that were sorted into this sense",
    "apart": "the mean distance to the nearest other sense, where unrelated words are 1 apart",
    "stability": "the overlap, from 0 to 1, with the likest group found in four fifths of the text",
    "keyness": "Dunning's log-likelihood: how clearly the word keeps to this sense",
}


@dataclass(frozen=True, eq=False, repr=False)
class Sorting:
    """The sense of each use that was read, and how it was settled."""

    sample: Sample
    labels: np.ndarray  # from 0
    centres: np.ndarray  # for the uses that were not read
    method: dict[str, Any]
    names: list[str] | None = None  # where people gave them
    rated: Rated | None = None

    @classmethod
    def nearest(
        cls,
        sample: Sample,
        centres: np.ndarray,
        method: dict[str, Any],
        names: list[str] | None = None,
    ) -> "Sorting":
        return cls(sample, clustering.nearest(sample.in_context, centres), centres, method, names)


def measure_of(sample: Sample, values: np.ndarray, method: dict[str, Any]) -> Given:
    """Some numbers for each use that was read."""
    uses, term, corpus = sample.uses, sample.term, sample.term.corpus
    notes = [*term.notes(), *missed_spellings(term)]
    if len(uses) == sample.reader.most < len(term):
        shared = f"shared out among the {plural(sample.unit)}"
        notes.append(f"{len(uses):,} of the {len(term):,} uses were read, {shared}.")
    return Given(
        corpus,
        sample.reader.name,
        Subject(term.name, corpus.paragraph_of(uses.starts)),
        values,
        lambda places, width: quoted(uses.only(places), width),
        vectors=sample.vectors,
        method=method,
        notes=notes,
    )


class Senses(Measurements):
    """A term's uses by sense, numbered from 1. Each method gives a table, on a scale of shares."""

    def __init__(self, layout: Layout, sorting: Sorting, seed: int) -> None:
        self._layout, self._sorting, self._sample, self._seed = (
            layout,
            sorting,
            sorting.sample,
            seed,
        )
        self.uses, self.method = sorting.sample.term, sorting.method

    def __len__(self) -> int:
        return len(self._sorting.names or ()) or int(self._sorting.labels.max()) + 1

    def __repr__(self) -> str:
        return f"<{self._verdict()}>"

    @cached_property
    def names(self) -> list[str]:
        """Those that people gave, or else such as "2: european, atlantic"."""
        words = (self._words.word[self._words.sense == at][:2] for at in range(len(self)))
        return self._sorting.names or [
            f"{at}: {', '.join(two)}".removesuffix(": ") for at, two in enumerate(words, 1)
        ]

    @cached_property
    def labels(self) -> np.ndarray:
        """The sense of every use, from 1. Uses that were not needed so far are read now."""
        labels = np.zeros(len(self.uses), int)
        if not self._sample.whole:
            labels = clustering.nearest(self._every_use.in_context, self._sorting.centres)
        labels[self._sample.numbers] = self._sorting.labels
        return labels + 1

    @property
    def vectors(self) -> np.ndarray:
        """The vector of every use, of length 1."""
        return self._every_use.vectors

    def summary(self) -> Table:
        """Each sense's size, how far it lies from the others, and how surely it is found again."""
        sample, labels = self._sample, self._sorting.labels
        apart = clustering.apart(sample.vectors, labels, len(self))
        by_unit = pd.crosstab(labels, sample.units).reindex(range(len(self)), fill_value=0)
        columns = {
            "sense": self.names,
            "count": by_unit.sum(axis=1),
            "share": np.average(self._members, axis=0, weights=sample.weights),
            plural(sample.unit): (by_unit > 0).sum(axis=1),
            "apart": apart if len(self) > 1 else np.nan,
        }
        notes, method = [self._verdict()], {}
        if not self._sorting.names:
            rows, limit = sample.distinct, sample.reader.sense_distance
            given = sample.in_context[rows], labels[rows], sample.units[rows], self._seed
            columns["stability"] = clustering.stability(*given) if len(self) > 1 else 1.0
            method["statistic"] = "The stability of senses was judged after Hennig (2007)."
            notes.append(f"Unasked, senses must lie {limit:.2f} apart in held-out text too.")
            notes.append(f"A group with a stability under {_FIRM} is doubtful.")
        if self._sorting.rated:
            notes.append("These counts are the model's. Its other tables are corrected.")
        for at, own in by_unit[2 * by_unit.max(axis=1) > by_unit.sum(axis=1)].iterrows():
            writer = unit_names(self.uses.corpus, sample.unit)[own.idxmax()]
            notes.append(f"{writer} has {own.max():,} of the uses of “{self.names[at]}”.")
        return self._table(columns, [*notes, *self._given.notes], method=method)

    def words(self, n: int = 8) -> Table:
        """The words that stand near each sense more often than near the others."""
        require_count(n, "n")
        table, unit = self._words.groupby("sense").head(n), self._sample.unit
        table = table.assign(sense=[self.names[at] for at in table.sense]).reset_index(drop=True)
        note = f"Within {company.NEAR} words of {self.uses.name}. Each {unit} counts once."
        return self._table(table.rename(columns={"units": plural(unit)}), [note])

    def passages(self, n: int = 3, width: int = 12) -> Table:
        """The uses nearest the middle of each sense, from different writers or documents."""
        require_count(n, "n")
        uses, labels, vectors = self._sample.uses, self._sorting.labels, self._sample.vectors
        nearness = np.vecdot(vectors, clustering.directions(vectors, labels, len(self))[labels])
        each = {"sense": labels, "source": self._sample.units}
        if self._sample.unit == "paragraph":
            each["source"] = self._sample.documents
        ranked = pd.DataFrame(each).iloc[np.argsort(-nearness.round(9), kind="stable")]
        ranked["turn"] = ranked.groupby(["sense", "source"]).cumcount()
        shown = ranked.sort_values(["sense", "turn"], kind="stable").groupby("sense").head(n).index
        table = quoted(uses.only(shown.to_numpy()), width)
        table.insert(0, "sense", [self.names[label] for label in labels[shown]])
        return self._table(table)

    def of(self, phrases: Terms) -> Table:
        """How the uses inside each of these phrases divide among the senses."""
        rows = []
        for name, found in find_terms(self.uses.corpus, phrases).items():
            inside = self.labels[np.isin(self.uses.starts, found.covered)]
            counts = np.bincount(inside - 1, minlength=len(self))
            rows.append({"phrase": name, **dict(zip(self.names, counts, strict=True))})
        meanings = dict.fromkeys(self.names, "the phrase's uses that have this sense")
        return self._table(rows, meanings=meanings)

    def counts(self, by: str = "document") -> Table:
        """How the uses of each writer, book or group divide among the senses, the most first."""
        corpus = self.uses.corpus
        groups = Covariate.of(corpus, by).as_groups()
        table = pd.crosstab(groups.values[corpus.paragraph_of(self.uses.starts)], self.labels - 1)
        table = table.reindex(columns=range(len(self)), fill_value=0).set_axis(self.names, axis=1)
        table = table.iloc[np.argsort(-table.sum(axis=1), kind="stable")]
        columns = {
            groups.name: [groups.text(code) for code in table.index],
            **table.to_dict("list"),
        }
        meanings = dict.fromkeys(self.names, "the uses that were sorted into this sense")
        return self._table(columns, ["Counts as the model sorts the uses."], meanings=meanings)

    def only(self, *senses: int | str) -> Uses:
        """The uses that have these senses. They stand for a term in `usage` and `passages`."""
        return self.uses.only(self._having(senses), f"{self.uses.name}, sense {listed(senses)}")

    def without(self, *senses: int | str) -> Uses:
        """The term's other uses."""
        if (taken := self._having(senses)).all():
            raise InputError(f"That leaves no use of {self.uses.name}. Take out fewer senses.")
        return self.uses.only(~taken, f"{self.uses.name} without sense {listed(senses)}")

    def shares(
        self, by: str | None = None, *, unit: str | None = None, period: int | None = None
    ) -> Table:
        """Each sense's share in each group, or in each `period` of years, with its interval."""
        return effects.scores(self._regrouped(by, unit, period))

    def trend(self, over: str = "year", *, unit: str | None = None, **curve: Any) -> Table:  # type: ignore[override]
        """Each sense's share as a curve, with its band. It takes `bends`, `by` and `holding`."""
        return trends.trend(self._regrouped(None, unit, None), over=over, **curve)

    def change(self, over: str = "year", **curve: Any) -> Table:  # type: ignore[override]
        """How far those curves move `between` two times; by default, from early to late."""
        return trends.change(self._reading, over=over, **curve)

    @cached_property
    def _reading(self) -> Reading:  # type: ignore[override]
        if len(self) == 1:
            raise InputError(
                f"{self._verdict()} Its share is 1 everywhere. Ask for two groups or more with n=."
            )
        measure: Measure = self._sorting.rated or self._given
        notes = [] if self._sorting.rated else ["The intervals take the sorting as given."]
        return Reading(self._layout, measure, notes=notes)

    def _regrouped(self, by: str | None, unit: str | None, period: int | None) -> Reading:
        own = self._layout
        if by is unit is period is None:
            return self._reading
        unit = unit or (None if own.unit_by_default else own.unit)
        layout = Layout.of(own.corpus, by or (own.by.name if own.by else None), unit, period)
        groups = own.by if by is period is None else layout.by
        layout = replace(layout, by=groups, weights=own.weights)
        return replace(self._reading, layout=layout)

    @cached_property
    def _given(self) -> Given:
        given = measure_of(self._sample, self._members, self.method)
        return replace(given, own_scale=ShareScale(self.names))

    @property
    def _members(self) -> np.ndarray:
        return np.eye(len(self))[self._sorting.labels]

    @cached_property
    def _every_use(self) -> Sample:
        return self._sample.of_every_use()

    @cached_property
    def _words(self) -> pd.DataFrame:
        return company.typical_words(self._sample.uses, self._sorting.labels, self._sample.units)

    def _having(self, senses: Sequence[int | str]) -> np.ndarray:
        numbers = [self.names.index(one) + 1 if one in self.names else one for one in senses]
        if not senses or any(number not in range(1, len(self) + 1) for number in numbers):
            raise InputError(f"Choose senses by their numbers, from: {'; '.join(self.names)}.")
        return np.isin(self.labels, numbers)

    def _verdict(self) -> str:
        where = f"{len(self.uses):,} uses of {self.uses.name}"
        if self._sorting.names:
            return f"{where}, sorted into {listed(self.names)}."
        if self.method["asked"]:
            groups = "One group was" if len(self) == 1 else f"{len(self)} groups were"
            return f"{groups} asked for in {where}."
        return f"Found {'only one sense' if len(self) == 1 else f'{len(self)} senses'} in {where}."

    def _table(self, data: Any, notes: Sequence[str] = (), **facts: Any) -> Table:
        table = pd.DataFrame(data).rename_axis(index=None)
        units = plural(self._sample.unit)
        meanings = _MEANINGS | {units: f"the number of {units} in which it occurs"}
        meanings = {name: text for name, text in meanings.items() if name in table}
        facts |= {"meanings": facts.get("meanings", {}) | meanings, "word": self.uses.name}
        own = {"left_out": self._sample.unit, "seed": self._seed}
        facts["method"] = self.method | own | facts.get("method", {})
        return result_table(table, self._sample.reader.name, notes, **facts)
