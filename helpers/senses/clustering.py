"""Spherical k-means, started from average linkage (Milligan 1980), and its groups' stability.

Average linkage alone splits off a few outliers and leaves the rest in one group. k-means from
random starts cuts a common sense in half, and misses a rare one.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import squareform

from helpers._vectors.search import normalised
from helpers.senses.readers import in_turns

FEWEST_USES = 5
_SMALLEST_SHARE = 0.02
_MOST_IN_THE_TREE = 1_000
_MOST_ROUNDS = 100
_PRIOR_USES = 3  # a document's mean is shrunk as if it had this many more uses, all zero
_REPEATS = 20
_KEPT = 0.8  # of the units, in each repeat


def with_documents(vectors: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Each use plus the mean of its document's uses, since a text tends to keep to one sense.

    That is "one sense per discourse" (Gale, Church and Yarowsky 1992).
    """
    documents = pd.factorize(documents)[0]
    sums = _sums(vectors, documents, documents.max() + 1)
    return normalised(vectors + (sums / (np.bincount(documents)[:, None] + _PRIOR_USES))[documents])


def fewest(uses: int) -> int:
    """Fewer uses than this are oddities, and cannot start a sense."""
    return max(FEWEST_USES, round(_SMALLEST_SHARE * min(uses, _MOST_IN_THE_TREE)))


def branches(vectors: np.ndarray, n: int) -> list[list[int]]:
    """The members of `n` large branches of the tree, or of as many as it has.

    >>> vectors = np.repeat(np.eye(4), [6, 5, 5, 1], axis=0)
    >>> [len(branches(vectors, n)) for n in (1, 3, 4)]
    [1, 3, 3]
    """
    distances = squareform((1 - vectors @ vectors.T).clip(min=0).round(9), checks=False)
    root, nodes = to_tree(linkage(distances, "average"), rd=True)
    large, most, least = {root.id: root}, [root], fewest(len(vectors))
    for node in reversed(nodes[len(vectors) :]):
        if len(large) == n:
            break
        if large.pop(node.id, None):
            large |= {part.id: part for part in (node.left, node.right) if part.count >= least}
        most = max(most, list(large.values()), key=len)
    return [node.pre_order() for node in most]


def centres_of(vectors: np.ndarray, units: np.ndarray, n: int) -> np.ndarray:
    """The directions of `n` groups, the largest first; fewer if the uses do not make so many."""
    sample = vectors[in_turns(units, _MOST_IN_THE_TREE)]
    centres = normalised(
        np.array([sample[members].mean(axis=0) for members in branches(sample, n)])
    )
    labels = nearest(vectors, centres)
    for _ in range(_MOST_ROUNDS):
        centres = directions(vectors, labels, len(centres))
        if np.array_equal(labels, labels := nearest(vectors, centres)):
            break
    sizes = np.bincount(labels)
    return centres[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]


def nearest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return (vectors @ centres.T).round(9).argmax(axis=1)


def directions(vectors: np.ndarray, labels: np.ndarray, n: int) -> np.ndarray:
    """Of each group's mean; zeros for an empty group."""
    return normalised(_sums(vectors, labels, n))


def apart(vectors: np.ndarray, labels: np.ndarray, n: int) -> np.ndarray:
    """The mean cosine distance from each group's uses to those of the nearest other group."""
    means = _sums(vectors, labels, n) / np.bincount(labels, minlength=n).clip(1)[:, None]
    return np.min(1 - means @ means.T + np.diag(np.full(n, np.inf)), axis=1)


def stability(vectors: np.ndarray, labels: np.ndarray, units: np.ndarray, seed: int) -> np.ndarray:
    """For each group, its mean overlap with the likest group found without a fifth of the units.

    The overlap is Jaccard's, as in Hennig (2007).
    """
    random, own = np.random.default_rng(seed), np.eye(labels.max() + 1)[labels]
    overlaps = np.zeros((_REPEATS, own.shape[1]))
    for overlap in overlaps:
        order = random.permutation(np.unique(units))
        kept = np.isin(units, order[: int(_KEPT * len(order))])
        if kept.sum() >= FEWEST_USES:
            again = nearest(vectors, centres_of(vectors[kept], units[kept], own.shape[1]))
            theirs = np.eye(again.max() + 1)[again]
            both = own.T @ theirs
            overlap[:] = np.max(both / (own.sum(axis=0)[:, None] + theirs.sum(axis=0) - both), 1)
    return overlaps.mean(axis=0)


def _sums(vectors: np.ndarray, labels: np.ndarray, n: int) -> np.ndarray:
    places = labels, np.arange(len(labels))
    return sparse.csr_array((np.ones(len(labels)), places), (n, len(labels))) @ vectors
