"""The four ways to turn pairs of vectors into one direction.

Each takes the pairs' first and second vectors, and a 0/1 matrix whose rows choose pairs. It gives
one mean offset for each choice, so the estimate and its jackknife come from the same formula.
"""

from collections.abc import Callable

import numpy as np

from helpers._vectors.search import unit

AGAINST = -0.1  # the cosine with the other pairs below which a pair seems reversed


def offsets(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The step from each pair's second word to its first, with both at length 1."""
    return unit(first) - unit(second)


def _mean_of(chosen: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """A missing word is a row of NaN, and counts for nothing."""
    return chosen @ np.nan_to_num(vectors) / (chosen @ np.isfinite(vectors[:, :1]))


def _kozlowski(first: np.ndarray, second: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    return _mean_of(chosen, unit(offsets(first, second)))


def _paired(first: np.ndarray, second: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    return _mean_of(chosen, first - second)


def _pooled(first: np.ndarray, second: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    return _mean_of(chosen, first) - _mean_of(chosen, second)


def _pca(first: np.ndarray, second: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    # Uncentred: centring the offsets would remove the axis itself.
    steps = np.nan_to_num(offsets(first, second))
    gram = steps @ steps.T
    weights = np.array([np.linalg.eigh(gram * np.outer(row, row))[1][:, -1] for row in chosen])
    components = unit((weights * chosen) @ steps)
    # The mean offset's part along the component, which gives it its sign.
    return components * np.vecdot(components, chosen @ steps / chosen.sum(axis=1)[:, None])[:, None]


METHODS: dict[str, Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]] = {
    "kozlowski": _kozlowski,
    "paired": _paired,
    "pooled": _pooled,
    "pca": _pca,
}


def mean_offsets(
    method: str, first: np.ndarray, second: np.ndarray, chosen: np.ndarray
) -> np.ndarray:
    """One for each row of `chosen`; NaN where the chosen pairs cancel out, or there are none."""
    with np.errstate(invalid="ignore"):
        means = METHODS[method](first, second, chosen.astype(np.float64))
    # Pairs that cancel leave rounding error, which scaling would turn into a direction.
    size = 1.0 if method in ("kozlowski", "pca") else np.abs(np.nan_to_num(first)).max()
    return np.where(np.abs(means).max(axis=1, keepdims=True) > 1e-10 * size, means, np.nan)


def mean_offset(method: str, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return mean_offsets(method, first, second, np.ones((1, len(first))))[0]


def direction(method: str, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The unit direction of all the pairs."""
    return unit(mean_offset(method, first, second))


def reversed_pairs(steps: np.ndarray) -> list[int]:
    """The pairs that seem typed the wrong way round, from the pairs' offsets at length 1.

    The pair that points most against the sum of the others is turned, until none does by more
    than `AGAINST`. The first pair wins a tie, since it names the ends.

    >>> reversed_pairs(unit(np.array([[1.0, 1], [-1, 0], [1, -0.2]])))
    [1]
    """
    signs = np.ones(len(steps))
    while len(steps) > 1:
        turned = steps * signs[:, None]
        cosines = np.nan_to_num(np.vecdot(turned, unit(turned.sum(axis=0) - turned))).round(9)
        worst = len(steps) - 1 - cosines[::-1].argmin()
        if cosines[worst] >= AGAINST:
            break
        signs[worst] *= -1
    minority = -1 if (signs.sum() or signs[0]) > 0 else 1
    return np.flatnonzero(signs == minority).tolist()
