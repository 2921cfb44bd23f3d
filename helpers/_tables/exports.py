"""Tables written as CSV, HTML and LaTeX, in which users' words stay text."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.results import caption_of

# What a spreadsheet would run as a formula. A negative number is none.
_FORMULA = re.compile(r"(?!-[0-9]+(\.[0-9]+)?\Z)([\t\r]|\s*[=+\-@＝＋－＠])")
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        # After \\ or \midrule, LaTeX would read a bare [ or * as part of that command.
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "−": "$-$",
        "ρ": r"$\rho$",
        "σ": r"$\sigma$",
        "τ": r"$\tau$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
        "ſ": "s",
    }
)
# pdflatex stops at a sign that it has no font for. This prints its number instead.
_UNUSUAL = re.compile(r"[^ -ÿ–—‘’“”„…]")
_ANY_SIGN = (
    r"\providecommand{\anysign}[2]{\ifdefined\Umathchar#1\else"
    r"\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\fi\fi}"
)
# How many letters fit across the narrowest usual page, LaTeX's own article, in each size of type.
_SMALLEST = r"fontsize{6}{7}\selectfont"
_ROOM = {"small": 70, "footnotesize": 76, "scriptsize": 84, _SMALLEST: 94}
_GAP = 2
_PASSAGE = {1: "{}", 3: r"{} \textbf{{{}}} {}"}
_QUOTING = (["before", "word", "after"], ["before", "use", "after"], ["text"])
_P_VALUES = ("p", "net_p", "q")
_ESTIMATES = ("score", "gap", "estimate", "change", "difference", "net", "low", "high")
_NARROWEST_TEXT = 18
_BREAKS = re.compile(r"\s|(?<=[_/])|(?<=\w-)")


def csv_text(table: pd.DataFrame, decimals: int = 6) -> str:
    """CSV in which an apostrophe keeps text from being run as a formula.

    >>> print(csv_text(pd.DataFrame({"word": ["=1+1"], "score": [-0.25]})), end="")
    word,score
    '=1+1,-0.25
    """

    def cell(value: object) -> object:
        if isinstance(value, float):
            return round(value, decimals) + 0.0
        if pd.api.types.is_number(value) or pd.isna(value) is True:
            return value
        text = re.sub(r"\r\n?", "\n", _as_text(value))
        return f"'{text}" if _FORMULA.match(str(value)) else text

    safe = with_named_rows(table).astype(object).map(cell).rename(columns=cell)
    return safe.to_csv(index=False, lineterminator="\n")


def write_csv(table: pd.DataFrame, path: Path, source_lines: Iterable[str] = ()) -> None:
    """Write `csv_text` under `# ` lines. The BOM tells Excel that the file is UTF-8."""
    comments = "".join(f"# {' '.join(line.split())}\n" for line in source_lines)
    path.write_text(comments + csv_text(table), encoding="utf-8-sig", newline="")


def html_text(table: pd.DataFrame) -> str:
    """A table for a page: rounded, with numbers to the right, and no row numbers."""
    table = with_named_rows(table)
    looks = [' class="number"' * _holds_numbers(column) for _, column in table.items()]

    def row(tag: str, cells: Iterable[str]) -> str:
        pairs = zip(looks, map(html.escape, cells), strict=True)
        return f"<tr>{''.join(f'<{tag}{look}>{cell}</{tag}>' for look, cell in pairs)}</tr>"

    body = "\n".join(row("td", cells) for cells in _printed_rows(table))
    return f"<table><thead>{row('th', map(str, table))}</thead><tbody>{body}</tbody></table>"


def latex_escape(text: str) -> str:
    r"""Text that LaTeX prints and does not run.

    >>> print(latex_escape(r"50% of \input{x}"))
    50\% of \textbackslash{}input\{x\}
    """
    printable = unicodedata.normalize("NFC", re.sub(r"[\x00-\x20\x7f-\x9f]+", " ", text))
    escaped = re.sub(r"-(?=-)", "-{}", printable.translate(_LATEX))
    return _UNUSUAL.sub(lambda sign: rf"\anysign{{{sign[0]}}}{{{ord(sign[0]):04X}}}", escaped)


def latex_paragraphs(paragraphs: Iterable[str]) -> str:
    return _with_any_sign("\n\n".join(map(latex_escape, paragraphs)))


def latex_text(table: pd.DataFrame, title: str = "", notes: Iterable[str] = ()) -> str:
    """A `longtable` with `booktabs` rules that fits the page, above its caption and notes."""
    below = latex_escape(" ".join([*caption_of(table), *notes]))
    table, passages = _passages_apart(with_named_rows(table))
    rows, numeric = list(_printed_rows(table)), [_holds_numbers(it) for _, it in table.items()]
    size, columns = _layout([str(name) for name in table], rows, numeric)
    header = [r"\toprule", _latex_row(map(str, table), [False] * len(numeric)), r"\midrule"]
    body = [_latex_row(row, numeric) for row in rows]
    if passages:
        across = rf"\multicolumn{{{len(numeric)}}}{{p{{\dimexpr\linewidth-2\tabcolsep}}}}"
        body = [
            rf"{row}* {across}{{\small\sloppy {passage}\par}} \\"
            for row, passage in zip(body, passages, strict=True)
        ]
    lines = [
        rf"\begingroup\{size}\setlength{{\tabcolsep}}{{3pt}}\setlength{{\LTpost}}{{4pt}}",
        r"\setlength{\LTcapwidth}{\linewidth}",
        rf"\begin{{longtable}}{{{columns}}}",
        *([rf"\caption{{{latex_escape(title)}}} \\"] if title else []),
        *[*header, r"\endfirsthead", *header, r"\endhead"],
        *body,
        r"\bottomrule",
        # A longtable takes a number even if it has no caption to show it in.
        r"\end{longtable}" + r"\addtocounter{table}{-1}" * (not title),
        rf"\footnotesize\raggedright\noindent {below}\par\endgroup\bigskip",
    ]
    needs = r"% Needs \usepackage[T1]{fontenc} and \usepackage{array,booktabs,longtable}"
    return f"{needs}\n" + _with_any_sign("\n".join(lines)) + "\n"


def _passages_apart(table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """A column is too narrow for a passage, so each will stand under its row."""
    quoting = next((it for it in _QUOTING if {*it} < {*table}), [])
    passages = [
        re.sub(r"(?<=\}) (?=[.,;:!?)])", "", _PASSAGE[len(cells)].format(*map(latex_escape, cells)))
        for cells in zip(*(table[name] for name in quoting), strict=True)
    ]
    return table.drop(columns=quoting), passages


def _with_any_sign(latex: str) -> str:
    return f"{_ANY_SIGN}\n{latex}" if r"\anysign{" in latex else latex


def _layout(header: list[str], rows: list[list[str]], numeric: list[bool]) -> tuple[str, str]:
    """The largest type in which no word is cut, and columns that share the room by their text."""
    columns = list(zip(header, *rows, strict=True))
    full = np.array([max(map(len, column)) for column in columns]) + _GAP
    least = np.array([max(map(len, _BREAKS.split(" ".join(it)))) for it in columns]) + _GAP
    wanted = np.maximum(least, np.minimum(full, _NARROWEST_TEXT))
    size = next((size for size, room in _ROOM.items() if wanted.sum() <= room), _SMALLEST)
    room = max(_ROOM[size], least.sum())
    if full.sum() <= room:
        return size, "".join("r" if number else "l" for number in numeric)
    widths = least + (full - least) * (room - least.sum()) / max((full - least).sum(), 1)
    return size, "".join(
        rf">{{\ragged{'left' if number else 'right'}\arraybackslash\hspace{{0pt}}}}"
        rf"p{{\dimexpr{np.floor(1000 * width / room) / 1000:.3f}\linewidth-2\tabcolsep}}"
        for number, width in zip(numeric, widths, strict=True)
    )


def _latex_row(cells: Iterable[str], numeric: list[bool]) -> str:
    def cell(text: str, number: bool) -> str:
        if number and text:
            return f"${text.replace('<', '{<}')}$"
        return re.sub("[_/]", r"\g<0>\\allowbreak{}", latex_escape(text))

    return " & ".join(map(cell, cells, numeric)) + r" \\"


def _holds_numbers(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def _printed_rows(table: pd.DataFrame) -> Iterator[list[str]]:
    decimals = _decimals(table)

    def printed(value: object, column: object) -> str:
        if pd.isna(value) is True:
            return ""
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if isinstance(value, float) and column in _P_VALUES:
            return "<0.001" if value < 0.0005 else f"{value:.3f}"
        if isinstance(value, float):
            return f"{round(value, decimals) + 0.0:.{decimals}f}"
        return _as_text(value)

    return (list(map(printed, row, table)) for row in table.itertuples(index=False))


def _decimals(table: pd.DataFrame) -> int:
    """Three, or enough for two digits of the largest estimate. Whole texts differ very little."""
    largest = table.select_dtypes(float).filter(_ESTIMATES).abs().max().max()
    return 1 - int(np.floor(np.log10(largest))) if 1e-5 <= largest < 0.01 else 3


def _as_text(value: object) -> str:
    return str(value).removesuffix(" 00:00:00" * isinstance(value, pd.Timestamp))


def with_named_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Row names that say something become a column; row numbers do not."""
    numbered = table.index.name is None and pd.api.types.is_integer_dtype(table.index)
    return table if numbered else table.reset_index(allow_duplicates=True)
