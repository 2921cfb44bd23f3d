"""The explorer's fields and what they show."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from helpers._apps.display.rendering import interactive_bundle
from helpers._apps.display.vega import EMBED_OPTIONS, VEGA_LITE_MIME
from helpers._apps.explorer import markup
from helpers._apps.explorer.sources import Offer, offered
from helpers._apps.explorer.start import START_AXIS, named_axes, start_words
from helpers._apps.explorer.view import View, add_passages, answer
from helpers._base.errors import InputError
from helpers._text.corpus import Corpus
from helpers._text.lexicon import as_words
from helpers.axes import library
from helpers.axes.pairs import as_pairs


def explore(
    *models: Any,
    pairs: Any = None,
    words: str | Iterable[str] | None = None,
    corpus: Corpus | None = None,
) -> "Explorer":
    """Fields for pairs and words, with the poles, the chart and the code for what is typed.

    Each of `models` is a model, a name or path for `load_vectors`, or a corpus to train on.
    `pairs` and `words` fill the fields at the start. `corpus` is the text to quote from.
    """
    if len(models) == 1 and isinstance(models[0], list | tuple):
        models = tuple(models[0])
    return Explorer(offered(models, corpus), pairs, words)


@dataclass
class _Typed:
    """The work in one language. `axis` is a named one, or a place in the `lists` of pairs."""

    axis: str | int
    lists: list[str]
    words: str

    def type_pairs(self, text: str) -> None:
        """A change to a named axis starts a list of its own, so that none is overwritten."""
        if isinstance(self.axis, str):
            self.lists = [*filter(str.strip, self.lists), ""]
            self.axis = len(self.lists) - 1
        self.lists[self.axis] = text

    def menu(self) -> list[tuple[str, str | int]]:
        if len(self.lists) == 1:
            return [("Your own pairs", 0)]
        return [(f"Your pairs {at + 1}", at) for at in range(len(self.lists))]


class Explorer(widgets.VBox):
    """`view` holds the tables, the chart and the code that are on show."""

    view: View

    def __init__(self, offers: dict[str, Offer], pairs: Any, words: Any) -> None:
        self._offers = offers
        self._source = next(iter(offers.values())).open()
        self._typed: dict[str | None, _Typed] = {}
        self._filling = False
        wide = {"width": "auto"}
        models = [(offer.label, name) for name, offer in offers.items()]
        self.model = widgets.Dropdown(options=models, layout=wide)
        self.named_axis = widgets.Dropdown(layout=wide)
        self.pairs = widgets.Textarea(placeholder="community / society", rows=6, layout=wide)
        self.words = widgets.Textarea(placeholder="village, market", rows=4, layout=wide)
        self._pair_notes, self._word_notes = widgets.HTML(), widgets.HTML()
        self._poles, self._below, self._chart = widgets.HTML(), widgets.HTML(), widgets.Output()
        super().__init__(self._arranged(), _dom_classes=["explorer"])

        typed = self._typed_here()
        if isinstance(pairs, str):
            typed.axis = library.entry(pairs, self._source.model.language).name
        elif pairs is not None:
            typed.type_pairs(_lines(as_pairs(pairs)))
        if words is not None:
            typed.words = ", ".join(as_words(words))
        self._fill()
        self.model.observe(self._switch_model, "value")
        # The browser holds back further keys until we have answered, so none pile up.
        for field in (self.named_axis, self.pairs, self.words):
            field.observe(self._take, "value")

    def __repr__(self) -> str:
        return f"<{markup.ASLEEP}>"

    def _ipython_display_(self) -> None:
        display({"text/html": markup.WHEN_REOPENED}, self._repr_mimebundle_(), raw=True)

    def _arranged(self) -> list[widgets.Widget]:
        fields = [
            *(_label("Model", ""), self.model),
            *(_label("Pairs", "one on each line"), self.named_axis, self.pairs, self._pair_notes),
            *(_label("Words", "with commas between"), self.words, self._word_notes),
        ]
        left = widgets.VBox(fields, layout={"flex": "0 0 min(270px, 34%)", "margin": "0 12px 0 0"})
        # Never below the fields, where it would be out of sight while one types.
        right = widgets.VBox([self._chart, self._poles], layout={"flex": "1 1 0", "min_width": "0"})
        both = widgets.HBox([left, right])
        script = _output({"application/javascript": markup.SCRIPT}, {})
        unseen = [widgets.HTML(markup.STYLE), widgets.Output(outputs=[script])]
        return [widgets.Box(unseen, layout={"display": "none"}), both, self._below]

    def _typed_here(self) -> _Typed:
        """What was typed stays with its language, and comes back with it."""
        model = self._source.model
        if model.language not in self._typed:
            axis = START_AXIS if START_AXIS in named_axes(model) else 0
            self._typed[model.language] = _Typed(axis, [""], ", ".join(start_words(model)))
        return self._typed[model.language]

    def _fill(self) -> None:
        """Set the fields, and answer once for all of them."""
        typed, model = self._typed_here(), self._source.model
        if isinstance(typed.axis, str):
            pairs = _lines(library.entry(typed.axis, model.language).pairs)
        else:
            pairs = typed.lists[typed.axis]
        self._filling = True
        options = (*typed.menu(), *((name, name) for name in named_axes(model)))
        if self.named_axis.options != options:
            self.named_axis.options = options
        self.named_axis.value, self.pairs.value, self.words.value = typed.axis, pairs, typed.words
        self._filling = False
        self._update()

    def _take(self, change: Any) -> None:
        if self._filling:
            return
        typed = self._typed_here()
        if change.owner is self.named_axis:
            typed.axis = change.new
        elif change.owner is self.pairs:
            typed.type_pairs(change.new)
        else:
            typed.words = change.new
        self._fill()

    def _switch_model(self, change: Any) -> None:
        self._poles.value = markup.notes([f"Opening {change.new}…"])
        try:
            self._source = self._offers[change.new].open()
        except InputError as error:
            self.model.value = change.old
            self._poles.value = markup.notes([str(error)]) + self._poles.value
            return
        self._fill()

    def _update(self) -> None:
        typed = self._typed_here()
        named = typed.axis if isinstance(typed.axis, str) else ""
        self.view = view = answer(self._source, self.pairs.value, typed.words, named)
        language = self._source.model.language
        self._poles.value = "" if view.poles is None else markup.poles(view.poles, language)
        self._chart.outputs = () if view.chart is None else (_chart_output(view.chart),)
        add_passages(self._source, view)
        self._pair_notes.value = markup.notes(view.pair_notes)
        self._word_notes.value = markup.notes(view.word_notes)
        self._below.value = markup.below_the_chart(view)


def _lines(pairs: Iterable[tuple[str, str]]) -> str:
    return "\n".join(" / ".join(pair) for pair in pairs)


def _label(name: str, hint: str) -> widgets.HTML:
    return widgets.HTML(f"<b>{name}</b> <small>{hint}</small>", layout={"margin": "8px 2px 0"})


def _output(data: dict[str, Any], metadata: dict[str, Any]) -> dict[str, Any]:
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def _chart_output(spec: dict[str, Any]) -> dict[str, Any]:
    """As SVG, which shrinks to the room beside the fields and keeps its tooltips."""
    options = {**EMBED_OPTIONS, "renderer": "svg"}
    return _output(interactive_bundle(spec)[0], {VEGA_LITE_MIME: {"embed_options": options}})
