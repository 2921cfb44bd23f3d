"""The DataFrame that analyses return. Its facts are fields of `.attrs`, and make its caption.

| Field | Holds |
|---|---|
| `model`, `notes` | The model's name; sentences for the reader, which no code reads |
| `axis`, `ends`, `built_in` | The axis' name; its two ends; its model, where that is another |
| `over` | What the intervals allow for, such as `["3 pairs", "45 presidents"]` |
| `groups` | All the groups, so that each keeps its colour |
| `scale` | `"cosine"` or `"SDs"` |
| `meanings` | For a column whose name does not explain it, a phrase that does |
| `method` | What ran, with its settings and counts, for a methods paragraph |
| `parts` | In a stack whose tables differ in their axis or intervals, those fields of each |
"""

import html
from collections.abc import Iterable
from typing import Any

import pandas as pd

__all__ = ["result_table", "stack"]

_LONGEST_NAME = 160
_OF_A_PART = ("axis", "built_in", "over")


def three_decimals(value: float) -> str:
    """Three decimals are the same on every CPU. Adding 0.0 turns -0.0 into 0.0."""
    return f"{round(value, 3) + 0.0:.3f}"


_DISPLAY = {
    "display.float_format": three_decimals,
    "display.max_colwidth": None,
    "display.max_columns": 20,
    "display.expand_frame_repr": False,
    # Without MathJax, a user's $ signs stay text.
    "display.html.use_mathjax": False,
}


def _parts(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.attrs.get("parts") or [{name: table.attrs.get(name) for name in _OF_A_PART}]


def _sentence(part: dict[str, Any]) -> str:
    """One sentence, so that in a chart of two axes each keeps its own kind of interval."""
    home = f", built in {part['built_in']}" if part["built_in"] else ""
    clauses = [f"Axis: {part['axis']}{home}"] if part["axis"] else []
    if part["over"]:
        clauses.append(f"95% intervals over {' and '.join(part['over'])}")
    return "; ".join(clauses) + "." * bool(clauses)


def caption_of(table: pd.DataFrame) -> list[str]:
    """The sentences that belong under a table, or under the title of its chart.

    >>> caption_of(result_table({}, "GloVe", ["A note."], axis="age", over=["3 pairs"]))
    ['Model: GloVe.', 'Axis: age; 95% intervals over 3 pairs.', 'A note.']
    """
    model = table.attrs.get("model") or ""
    if len(model) > _LONGEST_NAME:  # whatlies names a subset after all of its words
        model = f"{model[:_LONGEST_NAME]}…"
    parts = (_sentence(part) for part in _parts(table))
    sentences = [model and f"Model: {model}.", *parts, *table.attrs.get("notes", ())]
    return list(dict.fromkeys(filter(None, sentences)))


class Table(pd.DataFrame):
    """A DataFrame that shows its caption, and rounds for display only."""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def __repr__(self) -> str:
        with pd.option_context(_DISPLAY):
            return "\n".join([super().__repr__(), *caption_of(self)])

    def _repr_html_(self) -> str:
        with pd.option_context(_DISPLAY):
            body = super()._repr_html_()
        caption = html.escape(" ".join(caption_of(self)))
        return f'{body}\n<p class="tex2jax_ignore mathjax_ignore"><small>{caption}</small></p>'


def result_table(data: Any, model: str | None, notes: Iterable[str] = (), **facts: Any) -> Table:
    """Wrap columns as a result. `facts` go to `.attrs`, where charts and reports read them."""
    table = Table(data)
    table.attrs = {"model": model, "notes": [note for note in notes if note], **facts}
    return table


def stack(tables: Iterable[pd.DataFrame]) -> Table:
    """Put results below each other, and keep what their captions say."""
    tables = list(tables)
    models = dict.fromkeys(table.attrs["model"] for table in tables if table.attrs.get("model"))
    notes = dict.fromkeys(note for table in tables for note in table.attrs.get("notes", ()))
    # Facts such as the name of the axis carry over where every table agrees on them.
    facts = {
        name: value
        for name, value in tables[0].attrs.items()
        if name not in ("model", "notes") and all(t.attrs.get(name) == value for t in tables)
    }
    parts = [part for table in tables for part in _parts(table)]
    if any(part != parts[0] for part in parts):
        facts["parts"] = [part for at, part in enumerate(parts) if part not in parts[:at]]
    if meanings := {k: v for t in tables for k, v in t.attrs.get("meanings", {}).items()}:
        facts["meanings"] = meanings
    if all("ends" in table.attrs for table in tables):
        each_end = zip(*(table.attrs["ends"] for table in tables), strict=True)
        facts["ends"] = tuple(" / ".join(dict.fromkeys(words)) for words in each_end)
    return result_table(pd.concat(tables, ignore_index=True), ", ".join(models), notes, **facts)
