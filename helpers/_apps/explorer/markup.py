"""The explorer's HTML, with its style sheet and its script. What a user types stays text."""

from html import escape

from helpers._apps.explorer.view import View
from helpers._languages.offensive import is_offensive
from helpers.charts.style import FIRST, SECOND
from helpers.results import Table

SCRIPT = """
// JupyterLab takes a letter that is typed on a menu for a command: m makes the cell Markdown.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".explorer select")) target.dataset.lmSuppressShortcuts = "true";
});
document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".explorer .copy")) return;
  const code = target.closest(".widget-html").querySelector("pre");
  getSelection().selectAllChildren(code);
  await navigator.clipboard.writeText(code.textContent);
  target.textContent = "Copied";
});"""
STYLE = """<style>
.explorer .widget-html-content { line-height: 1.45; }
.explorer p { margin: 0 0 0.5em; }
.explorer .note { color: var(--jp-warn-color0); }
.explorer summary { cursor: pointer; }
.explorer .jp-OutputPrompt { display: none; }
.explorer .vega-embed, .explorer .chart-wrapper { max-width: 100%; box-sizing: border-box; }
.explorer svg.marks { max-width: 100%; height: auto; }
.explorer table :is(td, th) { padding: 3px 8px; border: 0; vertical-align: top; }
.explorer table.dataframe thead th { text-align: left; }
.explorer table { border: 0; border-collapse: collapse; }
.explorer tbody tr { border-top: 1px solid var(--jp-border-color2); }
.explorer .dataframe tr > th:first-child { display: none; }
.explorer pre { padding: 8px; background: var(--jp-layout-color2); white-space: pre-wrap; }
</style>"""
ASLEEP = "The explorer. Run this cell in JupyterLab to use it."
# A notebook is saved without its widgets, and JupyterLab shows an error where one was. This goes
# in an output of its own before the widget, is saved, and puts advice in the error's place.
WHEN_REOPENED = f"""<span class="explorer-follows"></span><style>
.jp-OutputArea-child:has(.explorer-follows) {{ display: none; }}
.jp-OutputArea-child:has(.explorer-follows) + * > .jp-OutputArea-output:not(:has(.explorer)) {{
  font-size: 0;
  &::before {{ content: "{ASLEEP}"; font-size: var(--jp-content-font-size1); }}
  * {{ display: none; }}
}}
</style>"""


def notes(texts: list[str]) -> str:
    return "".join(_paragraph(escape(text), "note") for text in texts)


def poles(table: Table, language: str | None) -> str:
    """Both ends. Offensive words are counted, and fold out under a line that says why."""
    shown, folded, count = "", "", 0
    ends = table.groupby("pole", sort=False).word
    for (end, words), colour in zip(ends, (FIRST, SECOND), strict=False):
        toward = f'<b style="color:{colour}">Toward {escape(end)}:</b> '
        hidden = [word for word in words if is_offensive(word, language)]
        rest = escape(", ".join(word for word in words if word not in hidden))
        shown += _paragraph(toward + rest + f" ({len(hidden)} folded)" * bool(hidden))
        folded += _paragraph(toward + escape(", ".join(hidden))) if hidden else ""
        count += len(hidden)
    why = (
        f"{count} of these words {'is' if count == 1 else 'are'} sexual, obscene or a slur, and "
        "folded away. Such words are a true finding about the text that the model learned from."
    )
    return shown + (f"<details><summary>{why}</summary>{folded}</details>" if count else "")


def below_the_chart(view: View) -> str:
    code = escape("\n".join(view.code))
    sections = {
        "Passages at each end": view.passages is not None and view.passages._repr_html_(),
        "The last word, in context": view.uses is not None and view.uses._repr_html_(),
        'Code for this view <button class="copy">Copy</button>': code and f"<pre>{code}</pre>",
    }
    return "".join(f"<h4>{title}</h4>{html}" for title, html in sections.items() if html)


def _paragraph(html: str, kind: str = "") -> str:
    # Without MathJax, a user's $ signs stay text.
    return f'<p class="{kind} tex2jax_ignore mathjax_ignore">{html}</p>'
