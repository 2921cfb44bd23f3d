"""The appendix: a notebook of the calls that were made, with their results, and its page."""

import html
import os
import re
from pathlib import Path
from pprint import pformat
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers._apps.display.rendering import interactive_bundle, picture
from helpers._apps.report.findings import (
    MOST_ROWS,
    NO_FIGURE,
    ROWS_OF_A_LONG_TABLE,
    VERDICT,
    Finding,
)
from helpers._apps.report.running import Outcome
from helpers._apps.report.study import Study
from helpers._apps.site.pages import Article, chart_script, render
from helpers._base.keeping import kept_json
from helpers.axes.pairs import label
from helpers.charts.style import without_advice

_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
_SET_UP = """import pandas as pd

import helpers

pd.set_option("display.max_rows", {most}, "display.min_rows", {shown})
{stores} = {empty}"""


def as_markdown(text: str) -> str:
    """A user's text, so that Markdown shows it and does nothing else with it.

    >>> as_markdown("<b>*a*</b>")
    '&#60;b&#62;&#42;a&#42;&#60;/b&#62;'
    """
    return re.sub(r"[\\`*_\[\]<>&$#|~]", lambda sign: f"&#{ord(sign[0])};", " ".join(text.split()))


def section(heading: str, paragraphs: list[str], level: int = 2, bullet: str = "") -> NotebookNode:
    lines = [f"{bullet}{as_markdown(paragraph)}" for paragraph in paragraphs]
    body = ("\n" if bullet else "\n\n").join(lines)
    return new_markdown_cell(f"{'#' * level} {as_markdown(heading)}\n\n{body}".strip())


def pairs_used(manifest: dict[str, Any]) -> list[NotebookNode]:
    lines = []
    for axis in manifest["axes"]:
        kept, lost = (", ".join(map(label, axis[key])) for key in ("pairs", "lost"))
        lines.append(
            f"“{axis['name']}” in “{axis['model']}”: {kept}." + (lost and f" Lost: {lost}.")
        )
    return [section("The pairs of each axis", lines, bullet="- ")] * bool(lines)


def notebook_and_page(
    study: Study,
    outcome: Outcome,
    home: Path,
    before: list[NotebookNode],
    after: list[NotebookNode],
) -> tuple[NotebookNode, str]:
    """`home` is the folder that the notebook will lie in."""
    cells = [*before, *_described(outcome, "corpus", "The texts")]
    cells.append(new_code_cell(_set_up(study, outcome, home)))
    after = [*_described(outcome, "works", "The works"), *after]
    on_the_page, assigned, warned = list(cells), set(), set()
    for comparison, findings in outcome.sections:
        for at, it in enumerate(findings):
            headings = [*[section(comparison.title, [])] * (not at), _heading(it)]
            lines = [line for line in dict.fromkeys(it.lines) if line not in assigned]
            notes = [note for note in it.warnings if note not in warned]
            assigned.update(lines)
            warned.update(notes)
            code = "\n".join([*lines, *_own_lines(it)])
            figure = [_figure(it.figure)] if it.figure else []
            table = new_output("execute_result", it.shown)
            cell = new_code_cell(code, outputs=[*_notes(notes), *figure, table])
            cells += [*headings, cell, _legend(it)]
            table = new_output("display_data", {"text/html": _table_on_the_page(it, notes)})
            on_the_page += [*headings, new_code_cell(code, outputs=[*figure, table]), _legend(it)]
    for number, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), 1):
        for counted in [cell, *cell.outputs[-1:]]:
            counted.execution_count = number
    article = Article.of_notebook(new_notebook(cells=[*on_the_page, *after]))
    page = render("appendix.html", article=article, chart_script=kept_json("vega", chart_script))
    return new_notebook(cells=[*cells, *after], metadata={"kernelspec": _KERNEL}), page


def _described(outcome: Outcome, wording: str, heading: str) -> list[NotebookNode]:
    """No call of the notebook's makes these tables, so they stand in it as text."""
    cells = []
    for it in (it for it in outcome.corpora if it.wording == wording):
        table = " ".join(_table_on_the_page(it, []).split())
        table = f'<div class="output tex2jax_ignore mathjax_ignore">{table}</div>'
        cells += [_heading(it), new_markdown_cell(table), _legend(it)]
    return [section(heading, []), *cells] if cells else []


def _set_up(study: Study, outcome: Outcome, home: Path) -> str:
    lines = (line for it in outcome.findings for line in it.lines)
    stores = dict.fromkeys([*(line.partition("[")[0] for line in lines), "tables", "figures"])
    sizes = {"most": MOST_ROWS, "shown": ROWS_OF_A_LONG_TABLE}
    code = _SET_UP.format(**sizes, stores=", ".join(stores), empty=", ".join(["{}"] * len(stores)))
    files = study.inputs.places()
    if not study.keys.include_inputs:
        # A relative path keeps the author's home folder out of the appendix.
        for given, path in study.inputs.own.items():
            near = os.path.relpath(path, home) if path.drive == home.drive else path
            files[given] = Path(near).as_posix()
    listing = f"\n\n# Where the author's files lie, seen from here.\nfiles = {pformat(files)}"
    return code + listing * bool(files)


def _heading(it: Finding) -> NotebookNode:
    return section(f"Table {it.number}. {it.title}", [], level=3)


def _own_lines(it: Finding) -> list[str]:
    figure = [f"figures[{it.file!r}] = {it.figure_code}", f"display(figures[{it.file!r}])"]
    return [f"table = tables[{it.file!r}] = {it.table_code}", *figure * bool(it.figure), "table"]


def _notes(notes: list[str]) -> list[NotebookNode]:
    text = "".join(f"Note: {note}\n" for note in notes)
    return [new_output("stream", name="stdout", text=text)] * bool(text)


def _figure(spec: dict[str, Any]) -> NotebookNode:
    data, metadata = interactive_bundle(spec)
    image, about = kept_json(("picture", spec), lambda: picture(spec)._repr_mimebundle_())
    return new_output("display_data", data | image, metadata=metadata | about)


def _table_on_the_page(it: Finding, warnings: list[str]) -> str:
    caption = " ".join(it.caption)
    notes = [without_advice(note) for note in warnings if not note.startswith(NO_FIGURE)]
    notes = [note for note in notes if note not in caption]
    whole = f"The file is tables/{it.file}.csv."
    if verdicts := [note for note in it.caption if VERDICT in note]:  # these are the result
        rest = " ".join([*(note for note in it.caption if note not in verdicts), *notes, whole])
        return "".join(f'<p class="verdict">{html.escape(note)}</p>' for note in verdicts) + (
            f"<details><summary>Table</summary>{it.html}</details>{_small(rest)}"
        )
    return it.html + _small(" ".join([caption, *notes, whole]))


def _small(text: str) -> str:
    return f"<p><small>{html.escape(text)}</small></p>"


def _legend(finding: Finding) -> NotebookNode:
    meanings = finding.definitions.items()
    text = " ".join(f"**{as_markdown(name)}**: {as_markdown(it)}." for name, it in meanings)
    return new_markdown_cell(f"<small>{text}</small>")
