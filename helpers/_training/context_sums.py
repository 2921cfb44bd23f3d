"""Each word's contexts, added up over a text or over many draws of it, in one pass."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.linalg.blas import sgemm

from helpers._base.progress import progress
from helpers._training.contexts import Contexts
from helpers._training.sample import Sample

_PIECE = 1 << 13  # tokens; their running sums stay in the CPU's cache, and exact enough in float32
_NUMBERS_HELD = 30_000_000  # of sums that wait to be added to the draws
_Sums = tuple[np.ndarray, np.ndarray, np.ndarray]  # places in `rows`, units, and their sums


def in_text(contexts: Contexts, sample: Sample, rows: np.ndarray) -> np.ndarray:
    """The summed contexts of each of these rows."""
    totals = np.zeros((len(rows), contexts.vectors.shape[1]), dtype=np.float32)
    one_unit = np.zeros(len(sample.repeats), dtype=np.intp)
    for lines, _, sums in _by_word_and_unit(contexts, sample, rows, one_unit):
        totals[lines] += sums
    return totals


def in_draws(
    contexts: Contexts, sample: Sample, rows: np.ndarray, units: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """The same as rows × draws × numbers.

    `units` holds each paragraph's unit, and a line of `draws` how often each unit was drawn.
    """
    width = contexts.vectors.shape[1]
    totals = np.zeros((len(rows), len(draws), width), dtype=np.float32)
    repeats = np.ascontiguousarray(draws.T, dtype=np.float32)
    found = _by_word_and_unit(contexts, sample, rows, units)
    # Many units' sums are gathered first, so that one matrix product adds a word's to all draws.
    for lines, drawn, sums in _gathered(found, min(_NUMBERS_HELD // width, len(sample.tokens))):
        order = np.argsort(lines, kind="stable")
        lines, weights = lines[order], repeats[drawn[order]]
        for start, stop in pairwise(np.flatnonzero(np.diff(lines, prepend=-1, append=-1)).tolist()):
            own, total = sums.take(order[start:stop], axis=0), totals[lines[start]]
            # total += weights.T @ own, in place. BLAS reads the transposes without a copy.
            sgemm(1, own.T, weights[start:stop].T, 1, total.T, trans_b=True, overwrite_c=True)
    return totals


def _by_word_and_unit(
    contexts: Contexts, sample: Sample, rows: np.ndarray, units: np.ndarray
) -> Iterator[_Sums]:
    line_of_row = np.full(len(sample.words) + 1, -1)
    line_of_row[rows] = np.arange(len(rows))
    pieces = sample.pieces(_PIECE, margin=contexts.window)
    for piece in progress(pieces, "Reading contexts", total=-(-len(sample.tokens) // _PIECE)):
        lines = line_of_row[piece.rows[piece.own]]
        targets = np.flatnonzero(lines >= 0) + piece.own.start
        keys = units[piece.paragraphs[targets]] * len(rows) + lines[lines >= 0]
        # Each key includes its position, so NumPy's fast unstable sort gives a stable order.
        keys, targets = np.divmod(np.sort(keys * len(piece.ids) + targets), len(piece.ids))
        groups = np.flatnonzero(np.diff(keys, prepend=-1, append=-1))
        if len(keys):
            unit, line = np.divmod(keys[groups[:-1]], len(rows))
            yield line, unit, contexts.around(piece, targets, groups)


def _gathered(parts: Iterator[_Sums], size: int) -> Iterator[_Sums]:
    """The parts joined into few of about `size` sums. Each is overwritten by the next."""
    held: list[np.ndarray] = []
    filled = 0
    for part in parts:
        held = held or [np.empty((size + _PIECE, *a.shape[1:]), a.dtype) for a in part]
        for store, array in zip(held, part, strict=True):
            store[filled : filled + len(array)] = array
        filled += len(part[0])
        if filled >= size:
            yield held[0][:filled], held[1][:filled], held[2][:filled]
            filled = 0
    if filled:
        yield held[0][:filled], held[1][:filled], held[2][:filled]
