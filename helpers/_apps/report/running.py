"""Running a study's comparisons, or taking them from its earlier run, and numbering the tables."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from string import ascii_lowercase
from typing import Any

from helpers._apps.display.notebook import show_warnings_as_notes
from helpers._apps.report.comparison import Comparison
from helpers._apps.report.corpus_tables import corpus_tables
from helpers._apps.report.findings import Finding, finding_of
from helpers._apps.report.kinds import KINDS
from helpers._apps.report.manifest import Facts, manifest_of
from helpers._apps.report.opening import Opened
from helpers._apps.report.study import Study
from helpers._base.keeping import kept_json
from helpers._text.units import unit_named


@dataclass(frozen=True)
class Outcome:
    corpora: list[Finding]  # the tables that describe the texts
    sections: list[tuple[Comparison, list[Finding]]]
    manifest: Facts

    @property
    def findings(self) -> list[Finding]:
        return [*self.corpora, *(it for _, findings in self.sections for it in findings)]


def run_study(study: Study, comparisons: list[Comparison], checking: bool = False) -> Outcome:
    """A check draws no figure and writes no sheet."""
    run, sections = Opened(study, comparisons), []
    used: defaultdict[str, Facts] = defaultdict(dict)
    with _collected_warnings() as said:
        for place, it in enumerate(comparisons, 1):
            print(f"{place} of {len(comparisons)}: {it.title}", flush=True)
            compare = partial(_compared, run, it, not checking, said)
            if it.kind != "sheet":
                done = kept_json((run.recipe(it), _files_of(study, it)), compare)
                sections.append((it, [Finding(**each) for each in done["findings"]]))
                for section, facts in done["used"].items():
                    used[section] |= facts
            elif not checking:
                compare()
        corpora = [Finding(**each) for each in corpus_tables(run, sections, used)]
    corpora.sort(key=lambda it: it.wording == "works")  # these lists close the appendix
    _number(corpora, sections)
    methods = {it.file: it.method for _, findings in sections for it in findings if it.method}
    return Outcome(corpora, sections, manifest_of(study, used, methods))


def _files_of(study: Study, it: Comparison) -> object:
    users = (it.key(), *(study.axes[name].key("ratings") for name in it.axes))
    return study.inputs.state(lambda user: user.startswith(users))


def _compared(run: Opened, it: Comparison, figures: bool, said: list[str]) -> dict[str, Any]:
    _check_columns(run)
    for earlier in (run.lines, run.used, said):
        earlier.clear()
    with it.blamed(""):
        results = KINDS[it.kind].results(it, run)
        findings = [asdict(finding_of(run, it, each, figures, said)) for each in results]
    return {"findings": findings, "used": dict(run.used)}


def _check_columns(run: Opened) -> None:
    """A misspelt column should show before any long work does."""
    for it in run.comparisons:
        for model in it.models * it.reads_text:
            for key, name in it.given("by", "unit", "over").items():
                with it.blamed(key):
                    unit_named(run.corpus(model), name)


def _number(corpora: list[Finding], sections: list[tuple[Comparison, list[Finding]]]) -> None:
    for number, it in enumerate(corpora, 1):
        it.number, it.file = f"C{number}", f"C{number}-{it.file}"
    number, supplements = 0, 0
    for _, findings in sections:
        for it in findings:
            number, supplements = (number, supplements + 1) if it.supplement else (number + 1, 0)
            letter = ascii_lowercase[supplements - 1] * it.supplement
            it.number, it.file = f"{number}{letter}", f"{number:02}{letter}-{it.file}"


@contextmanager
def _collected_warnings() -> Iterator[list[str]]:
    """What was left out is said to the author once and at once, and kept for the reader."""
    said: list[str] = []
    printed: list[str] = []
    with warnings.catch_warnings():
        show_warnings_as_notes(printed)
        show = warnings.showwarning

        def show_once(message: Warning | str, *rest: Any, **named: Any) -> None:
            if str(message) not in printed:
                show(message, *rest, **named)
            if str(message) in printed:
                said.append(str(message))

        warnings.showwarning = show_once
        yield said
