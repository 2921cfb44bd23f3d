"""From the lines of a PDF's pages to paragraphs. A PDF marks none, so the layout has to tell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from helpers._base.limits import MAX_PARAGRAPH_CHARACTERS
from helpers._text.printed import PAGE_TURN, paged

_ENDS_SENTENCE = re.compile(r"[.!?…:][\"'”’“«»)\]]*\d{0,3}$")
_PAGE_NUMBER = re.compile(r"\W*(\d{1,5}|(?=[ivxl])(xl|l?x{0,3})(ix|iv|v?i{0,3}))\W*")
_LINE_NUMBER = re.compile(r"\d{1,4}(?:\s+|$)")
_SPEAKERS_LABEL = re.compile(r"[A-Z]\w*(?: [A-Z\d]\w*)?: |[QA]\. ")
_PAGES_COMPARED = 12  # at a time, to find running heads
_SAME_SIZE = 0.93


class Line(NamedTuple):
    text: str
    left: float
    right: float
    height: float  # of its baseline on the page
    size: float  # of its type
    page: str


def without_running_heads(pages: Iterator[list[Line]]) -> Iterator[list[Line]]:
    """Leave out what stands apart at the top or foot, and is a number or recurs in that place."""
    seen: Counter[tuple[str, int]] = Counter()
    done, on_most = 0, set()
    while batch := list(islice(pages, _PAGES_COMPARED)):
        done += len(batch)
        margins = [_in_margins(lines) for lines in batch]
        here = Counter(place for margin in margins for place in set(map(_place, margin)))
        seen.update(here)
        # "Chapter 2" in large type recurs too, but not on every other page.
        if len(batch) > 2:
            on_most = {place for place, count in here.items() if count >= max(3, len(batch) // 2)}
        for lines, margin in zip(batch, margins, strict=True):
            large = _body_size(lines) / _SAME_SIZE if margin else 0
            heads = [
                line
                for line in margin
                if (line.size < large and _PAGE_NUMBER.fullmatch(line.text))
                or (line.size < large and seen[_place(line)] >= (2 if done < 6 else 3))
                or _place(line) in on_most
            ]
            yield [line for line in lines if line not in heads]


def without_line_numbers(lines: list[Line]) -> list[Line]:
    """Transcripts and manuscripts number every line or every fifth, beside it or in a column."""
    numbered = [
        (at, found) for at, line in enumerate(lines) if (found := _LINE_NUMBER.match(line.text))
    ]
    counting: dict[int, int] = {}  # for each numbered line, where its text starts
    reach = 0
    for (above, one), (at, other) in pairwise(numbered):
        step = int(other[0]) - int(one[0])
        if step in (1, 5, 10) and at - above in (1, step, step + 1):
            counting |= {above: one.end(), at: other.end()}
            reach += max(step, at - above)
    # A few numbered footnotes or headings do not run down the page.
    if len(counting) < 3 or 2 * reach < len(lines) - len(counting):
        return lines
    bare = (line._replace(text=line.text[counting.get(at, 0) :]) for at, line in enumerate(lines))
    return [line for line in bare if line.text]


def _place(line: Line) -> tuple[str, int]:
    return re.sub(r"[\d\s]+", "", line.text), round(line.height / 4)


def _in_margins(lines: list[Line]) -> list[Line]:
    if len(lines) < 2:
        return [line for line in lines if _PAGE_NUMBER.fullmatch(line.text)]
    size, found = _body_size(lines), []
    for sign in (1, -1):
        ordered = sorted(lines, key=lambda line: sign * line.height)
        for count in range(1, min(4, len(ordered))):
            outer, inner = ordered[count - 1 : count + 1]
            gap = 1.7 * size if _same_size(outer, inner) else size
            if abs(outer.height - inner.height) > gap:
                found += ordered[:count]
                break
    # The text's own sentences are no smaller than the text.
    return [
        line
        for line in found
        if line.size < size * _SAME_SIZE or not _ENDS_SENTENCE.search(line.text)
    ]


def _body_size(lines: list[Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    # Footnotes may fill most of a page.
    return max(size for size, count in letters.items() if 3 * count >= max(letters.values()))


def paragraphs_of(pages: Iterable[list[Line]]) -> Iterator[tuple[str, str | None]]:
    """Each paragraph on one line, with its pages. Footnotes follow the one that they would cut."""
    running: list[Line] = []
    notes: list[list[Line]] = []
    length, goes_on = 0, False
    for lines in filter(None, pages):
        size, foot = _body_size(lines), len(lines)
        while lines[foot - 1].size < _SAME_SIZE * size:
            foot -= 1
        blocks = _blocks(lines[:foot])
        goes_on = goes_on and _same_size(running[-1], lines[0])
        for block in blocks:
            if not goes_on or length > MAX_PARAGRAPH_CHARACTERS:
                yield from map(_joined, filter(None, [running, *notes]))
                running, notes, length = [], [], 0
            running += block
            length += sum(len(line.text) for line in block)
            goes_on = False
        notes += _blocks(lines[foot:])
        goes_on = not _ENDS_SENTENCE.search(running[-1].text)
    yield from map(_joined, filter(None, [running, *notes]))


def _blocks(lines: list[Line]) -> list[list[Line]]:
    steps = [a.height - b.height for a, b in pairwise(lines) if a.height - b.height > a.size / 2]
    spacing = sorted(steps)[len(steps) // 4] if steps else 0
    wrapped = not all(_ENDS_SENTENCE.search(line.text) for line in lines)
    blocks = [lines[:1]] if lines else []
    for at, (above, line) in enumerate(pairwise(lines)):
        near = lines[max(0, at - 4) : at + 5]
        ends = sorted(each.right for each in near if abs(each.left - above.left) <= 5 * above.size)
        margin = ends[-2 if len(ends) > 6 else -1]  # one line may stick out
        if not wrapped or _starts_paragraph(above, line, spacing, margin):
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _starts_paragraph(above: Line, line: Line, spacing: float, margin: float) -> bool:
    step, ended = above.height - line.height, bool(_ENDS_SENTENCE.search(above.text))
    if abs(step) < above.size * 0.7 or re.search(r"\w-$", above.text):
        return False  # a raised number, or a broken word
    if not _same_size(above, line) or (ended and _SPEAKERS_LABEL.match(line.text)):
        return True
    if step < 0:  # the next column
        return ended
    first_word = (len(line.text.split()[0]) + 2) * (line.right - line.left) / len(line.text)
    short = above.right + first_word + line.size < margin
    indented = line.left - above.left > 0.6 * line.size
    apart = step > min(1.25 * spacing, 3 * line.size)
    return apart or (ended and (short or indented)) or (short and not line.text[0].islower())


def _same_size(one: Line, other: Line) -> bool:
    return min(one.size, other.size) >= _SAME_SIZE * max(one.size, other.size)


def _joined(lines: list[Line]) -> tuple[str, str | None]:
    pieces, pages = [lines[0].text], [lines[0].page]
    for above, line in pairwise(lines):
        turned = line.page != above.page
        pieces += [PAGE_TURN if turned else "\n", line.text]
        pages += [line.page] * turned
    return paged("".join(pieces), pages)
