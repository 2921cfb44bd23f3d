"""Nested windows around places in a text, and the weighted sum of the vectors inside them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from helpers._text.terms import ranges

_BLOCK = 64


def radii(window: int) -> list[int]:
    """Nested windows that each count the same, so that weight falls about as 1 / distance.

    >>> radii(128), radii(10), radii(1)
    ([128, 32, 8, 2], [10, 2], [1])
    """
    return [window, *radii(window // 4)] if window >= 8 else [window]


@dataclass(frozen=True)
class Windows:
    """`lows` and `highs` are widths × uses, the widest first. A window ends before its high."""

    widths: np.ndarray
    lows: np.ndarray
    highs: np.ndarray

    @classmethod
    def around(
        cls,
        starts: np.ndarray,
        ends: np.ndarray,
        paragraph_starts: np.ndarray,
        window: int,
        narrowest: int = 1,
    ) -> "Windows":
        """Each holds the use itself, and stops at the ends of its paragraph."""
        widths = np.array([width for width in radii(window) if width >= narrowest])
        following = np.searchsorted(paragraph_starts, starts, "right")
        lows = np.maximum(starts - widths[:, None], paragraph_starts[following - 1])
        return cls(widths, lows, np.minimum(ends + widths[:, None], paragraph_starts[following]))

    def weights(self, uses: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """The weight of each position in the windows of the use beside it."""
        inside = (positions >= self.lows[:, uses]) & (positions < self.highs[:, uses])
        return np.sum(inside / self.widths[:, None], axis=0)

    def sums(self, vectors: np.ndarray, places: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """Token i adds `vectors[places[i]]`. Row j adds up the uses `groups[j]:groups[j + 1]`.

        A window's sum is the difference of two running sums, so its width costs nothing.
        """
        opened, closed = (
            np.bincount(edges[0], minlength=len(places) + 1) for edges in (self.lows, self.highs)
        )
        needed = (np.cumsum(opened - closed)[:-1] > 0) & (places > 0)
        edges = np.r_[0, np.cumsum(needed)][np.r_[self.highs, self.lows].T]
        is_edge = np.bincount(edges.ravel()) > 0
        running, row_of = _running_sums(vectors, places[needed], np.flatnonzero(is_edge))
        rows = row_of[np.cumsum(is_edge) - 1][edges]
        signed = np.tile(np.r_[1 / self.widths, -1 / self.widths].astype(np.float32), len(rows))
        return summed(running, rows.ravel(), groups * rows.shape[1], signed)


def summed(
    vectors: np.ndarray, rows: np.ndarray, groups: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    """Row j adds up the vectors at `rows[groups[j]:groups[j + 1]]`, each times its weight."""
    values = np.asarray(np.ones(len(rows)) if weights is None else weights, np.float32)
    return sparse.csr_array((values, rows, groups), (len(groups) - 1, len(vectors))) @ vectors


def _running_sums(
    vectors: np.ndarray, places: np.ndarray, edges: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The sums of the vectors before each of the ascending `edges`, and the row that each is in.

    The rows are steps × blocks. All blocks take a step together, far quicker than `cumsum`.
    """
    padded = np.pad(edges, (1, -len(edges) % _BLOCK), "edge")
    firsts, sizes = (each.reshape(-1, _BLOCK).T.ravel() for each in (padded[:-1], np.diff(padded)))
    sums = summed(vectors, places[ranges(firsts, sizes)], np.r_[0, np.cumsum(sizes)])
    steps = sums.reshape(_BLOCK, -1, sums.shape[1])
    for step in range(1, _BLOCK):
        steps[step] += steps[step - 1]
    steps[:, 1:] += np.cumsum(steps[-1, :-1], axis=0)
    return sums, np.arange(len(sums)).reshape(_BLOCK, -1).T.ravel()
