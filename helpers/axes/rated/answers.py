"""People's answers, as a spreadsheet or a form saved them, in one shape: rater, word, rating."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers import catalog
from helpers._base.errors import InputError, listed, warn
from helpers._tables.loading import locate
from helpers._tables.numbers import as_numbers, share_of_numbers
from helpers._tables.rows import column_key
from helpers._tables.surveys import own_columns
from helpers._tables.tables import Source, find_column, is_table, name_of, table_and_questions
from helpers._tables.word_lists import WORD_HEADERS, clean_word
from helpers._text.cell_types import categories, is_missing
from helpers._text.labels import PLACEHOLDERS
from helpers.axes.rated.questions import words_asked
from helpers.axes.rated.strays import MEANS, doubts, off_the_scale, summaries, whole_or_halves

_WORDS = (*WORD_HEADERS, "term", "item", "begriff", "mot")
_NAMES = (
    *("email", "emailaddress", "emailadresse", "username", "rater", "student", "participant"),
    *("respondent", "name", "yourname", "person", "teilnehmer", "coder", "annotator"),
)
_STAMPS = ("timestamp", "zeitstempel", "horodateur", "starttime", "startdate", "responseid")
_NUMBERING = ("id", "no", "no.", "nr", "nr.", "#", "number")
_ABOUT_A_TEXT = ("text", "passage", "before", "word", "after", "comment", "comments", "notes")
# Forms write the ends of a scale as "1 - society", "7 (community)" or "society (1)".
_LABELLED = r"^(-?\d+)(?: [-–] | ?[=:(] ?)[^-\d\s].*$|^[^-\d\s]\D*\((-?\d+)\)$"


class NoIdsError(InputError):
    """A table names none of the texts that were to be rated."""


def read_answers(
    source: Any,
    rating: str | None = None,
    word: str | None = None,
    *,
    decimal: str | None = None,
    encoding: str = "utf-8",
    is_id: Callable[[str], bool] | None = None,
) -> tuple[pd.DataFrame, list[str]]:
    """A line for each answer, and notes on what was left out or is doubtful. Raters are numbered.

    With `is_id`, people rated texts: `word` holds their ids, and `rating` numbers or names.
    """
    parts, notes = [], []
    files = _several_files(source)
    for at, each in enumerate(files or [source], 1):
        if isinstance(each, dict | pd.Series):
            each = pd.Series(each).rename_axis("word").reset_index(name="rating")
        origin = each if isinstance(each, pd.DataFrame) else locate(each)
        sheet = _Sheet(origin, rating, word, decimal, encoding, is_id)
        if (found := sheet.answers()).empty:
            raise InputError(f"{sheet.name} has no line with both a word and a rating. Add some.")
        whose = f"{at}. {sheet.name} " if files else ""
        parts.append(found.assign(rater=(whose + found.rater).str.strip()))
        notes += sheet.notes
    answers = pd.concat(parts, ignore_index=True)
    if answers.rating.dtype.kind != "f":
        answers["rating"] = categories(answers.rating, any_case=True).astype("str")
    for note in doubts(answers) if (answers.rater != "").any() else ():  # and not of norms
        warn(note)
        notes.append(note)
    answers["rater"] = pd.factorize(answers.rater)[0]
    return answers[["rater", "word", "rating"]], list(dict.fromkeys(notes))


def _several_files(source: Any) -> list[Any]:
    """Each rater may have sent back a copy of the sheet."""
    if isinstance(source, list | tuple):
        files = list(source)
    elif isinstance(source, str | os.PathLike) and source not in catalog.names("table"):
        if not os.path.isdir(folder := Path(source).expanduser()):  # noqa: PTH112 (long names)
            return []
        visible = (path for path in sorted(folder.iterdir()) if path.name[0] not in ".~")
        files = [path for path in visible if path.is_file() and is_table(path)]
    else:
        return []
    if not files:
        raise InputError(f"There are no tables of ratings in {source}. Use .csv or .xlsx files.")
    return files


class _Sheet:
    """One table. Its columns go by their places, since their headers may repeat."""

    def __init__(
        self,
        source: Source,
        rating: str | None,
        word: str | None,
        decimal: str | None,
        encoding: str,
        is_id: Callable[[str], bool] | None,
    ) -> None:
        self.source, self.name, self.rating, self.is_id = source, name_of(source), rating, is_id
        # A DataFrame's own floats become text with a point.
        has_floats = isinstance(source, pd.DataFrame) and source.select_dtypes("float").shape[1]
        self.decimal = decimal or ("." if has_floats else None)
        if isinstance(source, pd.DataFrame) and source.index.dtype.kind not in "iuf":
            source = source.reset_index(names=source.index.name or "")
        table, self.headers = table_and_questions(source, [*filter(None, [rating, word])], encoding)
        if table.empty:
            raise InputError(f"{self.name} has a header and no rows. Add the answers below it.")
        self.names, self.keys = list(table), list(map(column_key, table))
        self.own = own_columns(table, self.headers)
        self.text = table.set_axis(range(table.shape[1]), axis="columns")
        self.cells = self.text.apply(lambda c: c.str.replace(_LABELLED, r"\1\2", regex=True))
        self.numeric = [at for at, cells in self.cells.items() if share_of_numbers(cells) >= 0.5]
        self.words = find_column(self.names, word, source) if word else None
        self.notes: list[str] = []

    def answers(self) -> pd.DataFrame:
        """The columns rater, word, rating, and the place of the cell."""
        words = self._item_column()
        numbering = [at for at, key in enumerate(self.keys) if key in _NUMBERING]
        # Further on, "name" may be a word that was rated.
        stamps = [at for at, key in enumerate(self.keys) if key in (*_NAMES, *_STAMPS)]
        stamps = [at for at in stamps if at < 2 or at not in self.numeric]
        first = [0] if not self.keys[0] and 0 in self.numeric else []
        free = [at for at in self.text if at not in {words, *self.own, *stamps, *first}]
        filled = [at for at in free if (self.text[at] != "").any()]
        if self.is_id:
            filled = [at for at in filled if self.keys[at] not in _ABOUT_A_TEXT]
        numeric = [at for at in filled if at in self.numeric]
        if not self.is_id or 2 * len(numeric) >= len(filled):
            filled = numeric
        if not (filled := [at for at in filled if at not in numbering or (at and words is None)]):
            raise InputError(
                f"{self.name} has no ratings yet. They must be numbers, such as 1 to 7. Export a "
                "form with its numeric values, and not the text of its choices."
            )
        if words is None and not (self.own or self.is_id):
            words = self._words_without_header(filled, stamps, stamps + numbering)
        if words is None:
            return self._raters_in_rows(filled)
        filled = [at for at in filled if at not in numbering] or filled
        if self.rating or "rating" in [self.keys[at] for at in filled]:
            filled = [find_column(self.names, self.rating or "rating", self.source)]
        if len(filled) > 1 or self.keys[filled[0]].startswith("rater"):
            return self._raters_in_columns(words, filled)
        return self._lines_of_answers(words, filled[0], stamps + numbering)

    def _item_column(self) -> int | None:
        if self.is_id is None:
            named = (at for at, key in enumerate(self.keys) if key in _WORDS)
            found = next((at for at in named if at not in self.numeric), None)
            return found if self.words is None else self.words
        if len(self._ids_asked(list(self.text))) > 2:
            return None
        cells = self.text if self.words is None else self.text[[self.words]]
        shares = cells.head(1000).map(clean_word).map(self.is_id).mean()
        if shares.max() > 0:
            return int(shares.idxmax())
        raise NoIdsError(
            f'{self.name} has none of the sheet\'s ids. Keep its column "id" beside the answers, '
            "or put each text's id into the header of its column."
        )

    def _words_without_header(
        self, filled: list[int], stamps: list[int], labels: list[int]
    ) -> int | None:
        """The column of words, or None if the words are the headers."""
        texts = [at for at, cells in self.text.items() if cells.str.fullmatch(r"\D+").any()]
        texts = sorted(set(texts) - set(self.numeric), key=lambda at: (at in stamps, at))
        named = column_key(self.rating or "rating") in self.keys or (self.rating and not stamps)
        if texts and (named or len(set(filled) - set(labels)) == 1):
            return texts[0]
        if stamps or 0 in labels or 0 in self.numeric or self.text[0].str.contains(r"\d").all():
            return None
        if all(re.search(r"\d", self.headers[at]) for at in filled):
            return 0
        raise InputError(
            f"{self.name}: it is not clear whether the first column holds words or raters. Write "
            '"word" or "rater" above it, or name the one column of ratings: rating="…". '
            f"Its columns are: {listed([name for name in self.headers if name], 60)}."
        )

    def _ids_asked(self, columns: list[int]) -> dict[int, str]:
        headers = {at: self.headers[at] for at in columns if not self.keys[at].startswith("rater")}
        ids = {at: filter(self.is_id, re.findall(r"\w[\w-]*", it)) for at, it in headers.items()}
        return {at: found for at, each in ids.items() if (found := next(each, ""))}

    def _grid(self, columns: list[int]) -> pd.DataFrame:
        if self.is_id and not set(columns) <= set(self.numeric):
            return self.text[columns].apply(lambda c: c.mask((c == "") | is_missing(c)))
        named = {at: self.cells[at].rename(self.headers[at]) for at in columns}
        numbers = {at: as_numbers(cells, self.name, self.decimal) for at, cells in named.items()}
        return pd.DataFrame(numbers, dtype=float)

    def _raters(self, columns: list[int]) -> pd.Series:
        """Each line's rater: a name, or else the first line that has this address or number."""
        lines = "line " + self.text.index.to_series().astype("str")
        for at in sorted(columns, key=lambda at: (*_NAMES, self.keys[at]).index(self.keys[at])):
            names = categories(self.text[at], any_case=True).astype("str")
            names = names.mask(names.str.lower().isin(PLACEHOLDERS))
            if names.notna().any():
                firsts = lines.groupby(names).transform("first")
                return names.mask(names.str.contains(r"@|^[\d\W]+$"), firsts).fillna(lines)
        return lines

    def _lines_of_answers(self, words: int, column: int, labels: list[int]) -> pd.DataFrame:
        """One column of ratings. If no rater has several lines, they are one rater's, or norms."""
        if share_of_numbers(pd.Series([self.names[column]])):
            raise InputError(
                f"{self.name} starts with a rating, {self.names[column]}, and not with a header. "
                "Add a first line such as word,rating."
            )
        items = self.text[words].map(clean_word)
        who = self._raters([at for at in labels if at != words])
        who = dict.fromkeys(who.index, "") if who.is_unique or items.is_unique else who.to_dict()
        grid = self._grid([column])
        if lacking := list(grid.index[grid[column].isna() | (items == "")]):
            warn(f"{self.name}: left out lines that lack a word or a rating: {listed(lacking)}.")
        grid = self._answers_only(grid.drop(index=lacking), {column: ""}, items, of_raters=True)
        word_of = items.to_dict()
        return self._lines(grid, lambda line, at: (who[line], word_of[line]))

    def _raters_in_columns(self, words: int, columns: list[int]) -> pd.DataFrame:
        items = self.text[words].map(clean_word)
        grid = self._grid(columns)[items != ""]
        names = {at: self.headers[at] or f"column {at + 1}" for at in columns}
        if grid.empty:
            return pd.DataFrame()
        if means := [at for at in columns if self.keys[at] in MEANS]:
            means = means if summaries(grid, list(names.values()), True).all() else []
        grid = grid[means] if means else self._answers_only(grid, names, items, of_raters=True)
        sheets_own = all(self.keys[at].startswith("rater") for at in grid)
        several = grid.shape[1] > 1 and not sheets_own and self.is_id is None
        if grid.empty or (several and not whole_or_halves(grid)):
            raise InputError(
                f"{self.name} seems to hold several kinds of rating, and not raters' answers. Name "
                f'one: rating="…". Its columns are: {listed(self.headers, 60)}.'
            )
        self.notes.insert(0, f"Raters: {listed([names[at] for at in grid], 5)}.")
        return self._lines(grid, lambda line, at: (names[at], items[line]))

    def _raters_in_rows(self, columns: list[int]) -> pd.DataFrame:
        headers = {at: self.headers[at] for at in columns}
        if self.is_id:
            wanted = column_key(self.rating or "")
            asked = self._ids_asked([at for at in columns if wanted in column_key(headers[at])])
            if not 0 < len(asked) == len(set(asked.values())):
                raise InputError(
                    f"{self.name} must ask about each text once. Of several questions, name one "
                    f'with rating="…". Its columns are: {listed(self.headers, 4)}.'
                )
        else:
            asked = words_asked(headers, self.rating, self.name)
        if others := [header for at, header in headers.items() if at not in asked]:
            self.notes.append(f"Not taken for ratings: {listed(others, 5)}.")
        who = self._raters([at for at in self.text if self.keys[at] in _NAMES and at not in asked])
        labels = self.text[0].mask(self.text[0] == "", who)
        grid = self._answers_only(self._grid(list(asked)), asked, labels, of_raters=False)
        return self._lines(grid, lambda line, at: (who[line], asked[at]))

    def _answers_only(
        self, grid: pd.DataFrame, names: dict[int, str], labels: pd.Series, of_raters: bool
    ) -> pd.DataFrame:
        """Without a teacher's sums, in columns or in lines, and without ages and the like."""
        if grid.select_dtypes(float).empty:
            return grid
        far = grid.columns[off_the_scale(grid)]
        rest = grid.drop(columns=far)
        columns = [*rest.columns[summaries(rest, [names[at] for at in rest], of_raters)], *far]
        grid = grid.drop(columns=columns)
        lines = grid.index[summaries(grid.T, labels[grid.index].tolist(), not of_raters)]
        if left_out := [*(names[at] for at in columns), *labels[lines]]:
            self.notes.append(f"Not taken for ratings: {listed(left_out)}.")
        return grid.drop(index=lines)

    def _lines(
        self, grid: pd.DataFrame, about: Callable[[int, int], tuple[str, str]]
    ) -> pd.DataFrame:
        """`about` gives the rater and the word of the cell at a line and a column."""
        rows, columns = np.nonzero(grid.notna().to_numpy())
        cells = list(zip(grid.index[rows], grid.columns[columns], strict=True))
        table = pd.DataFrame([about(*cell) for cell in cells], columns=["rater", "word"])
        places = [f"{self.name}, line {line}, column {self.headers[at]!r}" for line, at in cells]
        return table.assign(rating=grid.to_numpy()[rows, columns], place=places)
