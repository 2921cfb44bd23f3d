"""Show a chart once, interactive in JupyterLab with no network and as a picture on GitHub."""

import base64
import io
import os
from typing import Any

import altair as alt
import matplotlib.pyplot as plt
import vl_convert
from IPython.display import Image
from matplotlib.figure import Figure
from matplotlib_inline.config import InlineBackend
from PIL import Image as Bitmap

from helpers._apps.display.vega import (
    EMBED_OPTIONS,
    NO_PICTURES,
    SCHEMA,
    VEGA_LITE_MIME,
    VEGA_LITE_VERSION,
)

_SHARPNESS = 2  # pixels in the file for each pixel on the page

Chart = alt.TopLevelMixin | dict[str, Any] | Figure
Bundle = tuple[dict[str, Any], dict[str, Any]]


def spec_of(chart: alt.TopLevelMixin | dict[str, Any]) -> dict[str, Any]:
    """An Altair chart as a Vega-Lite 5 specification."""
    return {**(chart if isinstance(chart, dict) else chart.to_dict()), "$schema": SCHEMA}


def alt_text(chart: Chart) -> str:
    """What the chart shows, in words."""
    described = (
        chart.get_label() if isinstance(chart, Figure) else spec_of(chart).get("description")
    )
    return str(described or "A chart")


def png(chart: Chart) -> bytes:
    """An Altair chart or a matplotlib figure as a PNG of 256 colours, which keeps lessons small."""
    drawn = io.BytesIO()
    if isinstance(chart, Figure):
        chart.savefig(drawn, format="png", dpi=100 * _SHARPNESS, bbox_inches="tight")
    else:
        spec = spec_of(chart)
        drawn.write(vl_convert.vegalite_to_png(spec, VEGA_LITE_VERSION, scale=_SHARPNESS))
    small = io.BytesIO()
    colours = Bitmap.open(drawn).convert("RGB")
    colours.quantize(256).save(small, format="png")
    return small.getvalue()


def picture(chart: Chart) -> Image:
    """The chart as a picture alone, for when its data must not be stored in the notebook."""
    image = png(chart)
    width = Bitmap.open(io.BytesIO(image)).width // _SHARPNESS
    return Image(image, format="png", width=width, alt=alt_text(chart))


def interactive_bundle(spec: dict[str, Any]) -> Bundle:
    """Display data and metadata without the picture, which takes far longer to make."""
    data = {VEGA_LITE_MIME: spec_of(spec), "text/plain": f"<Chart: {alt_text(spec)}>"}
    return data, {VEGA_LITE_MIME: {"embed_options": EMBED_OPTIONS}}


def _chart_bundle(spec: dict[str, Any], **_: Any) -> Bundle:
    data, metadata = interactive_bundle(spec)
    if os.environ.get(NO_PICTURES):
        return data, metadata
    image, about_image = picture(spec)._repr_mimebundle_()
    return data | image, metadata | about_image


def _figure_bundle(figure: Figure) -> Bundle:
    from helpers.charts.stills import for_phone, with_tooltips

    if os.environ.get(NO_PICTURES) and figure in with_tooltips:
        plt.close(figure)
        return interactive_bundle(spec_of(with_tooltips[figure]()))
    image, about_image = picture(figure)._repr_mimebundle_()
    if narrow := for_phone(figure):
        about_image["image/png"]["phone"] = base64.b64encode(png(narrow)).decode()
    plt.close(figure)  # or pyplot would show its own figure again at the end of the cell
    return image | {"text/plain": f"<Chart: {alt_text(figure)}>"}, about_image


def enable(shell: Any) -> None:
    """Make an IPython shell show Altair charts and matplotlib figures in this way."""
    alt.renderers.register("community-axes", _chart_bundle)
    alt.renderers.enable("community-axes")
    shell.display_formatter.mimebundle_formatter.for_type(Figure, _figure_bundle)
    InlineBackend.instance(parent=shell).figure_formats = set()  # or its PNG replaces ours
