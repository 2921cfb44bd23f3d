"""Words laid out in two dimensions, with a measure of what the layout lost, and their clusters."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform
from scipy.stats import spearmanr
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, smacof
from sklearn.metrics import adjusted_rand_score, euclidean_distances, silhouette_score

from helpers._base.errors import InputError, listed, require_count, unknown_name
from helpers._base.progress import progress
from helpers._vectors.vectors import Vectors, as_vectors
from helpers.results import Table, result_table

__all__ = ["clusters", "faithfulness", "layout", "resemblance"]

NEIGHBORS = 3
_FEWEST_WORDS = NEIGHBORS + 2
_MOST_WORDS = 5000  # every word is compared with every other
_MOST_DISTANCES_RANKED = 200_000
_KMEANS_STARTS = 10
_RERUNS = 4


def _pca(vectors: np.ndarray, seed: int) -> np.ndarray:
    return PCA(2, svd_solver="full").fit_transform(vectors)


def _mds(vectors: np.ndarray, seed: int) -> np.ndarray:
    # Starting from PCA leaves nothing to chance, and makes the two maps easy to compare.
    # On a long list, the last digit of precision takes two thirds of the time and hardly shows.
    tolerance = 1e-6 if len(vectors) <= 500 else 1e-5
    return smacof(_distances(vectors), init=_pca(vectors, seed), n_init=1, eps=tolerance)[0]


def _tsne(vectors: np.ndarray, seed: int) -> np.ndarray:
    perplexity = min(30.0, max(len(vectors) / 8, 2.0))
    return TSNE(perplexity=perplexity, init="random", random_state=seed).fit_transform(vectors)


_METHODS: dict[str, tuple[str, Callable[[np.ndarray, int], np.ndarray]]] = {
    "pca": ("PCA", _pca),
    "mds": ("MDS", _mds),
    "tsne": ("t-SNE, seed {seed}", _tsne),
}


def layout(model: Vectors, words: Iterable[str], method: str = "pca", seed: int = 1) -> Table:
    """A place for each word by "pca", "mds" or "tsne", and its true nearest among these words.

    `kept` is the share of those neighbours that are also its nearest on the map.
    """
    key = str(method).lower().replace("-", "")
    if key not in _METHODS:
        raise unknown_name("method", method, _METHODS)
    require_count(seed, "seed", 0)
    model = as_vectors(model)
    found, vectors, notes = _distinct(model, words)
    name, place = _METHODS[key]
    places = place(vectors, seed).astype(np.float64)
    true = _distances(vectors)
    kept, correlation = _agreement(true, _distances(places))
    nearest = np.array(found, dtype=object)[_nearest(true)]
    columns = {"word": found, "x": places[:, 0], "y": places[:, 1], "kept": kept}
    columns |= {f"neighbor_{rank}": near for rank, near in enumerate(nearest.T, 1)}
    facts = {
        "map": name.format(seed=seed),
        "neighbors_kept": float(kept.mean()),
        "distance_correlation": correlation,
    }
    faithful = (
        f"The map keeps {kept.mean():.0%} of each word's {NEIGHBORS} nearest neighbours; its "
        f"distances correlate with the true ones at {correlation:.2f}."
    )
    return result_table(columns, model.name, [faithful, *notes], **facts)


def faithfulness(*layouts: pd.DataFrame) -> Table:
    """For each layout, the share of true neighbours kept, and the rank correlation of distances."""
    _require_layouts(layouts)
    measures = ("map", "neighbors_kept", "distance_correlation")
    lines = [{measure: table.attrs[measure] for measure in measures} for table in layouts]
    return result_table(lines, _models(layouts))


def resemblance(one: pd.DataFrame, other: pd.DataFrame) -> Table:
    """The same two measures between two maps of the same words."""
    _require_layouts([one, other])
    if set(one.word) != set(other.word):
        raise InputError("The two maps hold different words. Lay out one list of words twice.")
    places = (table.set_index("word").loc[one.word, ["x", "y"]] for table in (one, other))
    shared, correlation = _agreement(*(_distances(table.to_numpy()) for table in places))
    line = {
        "maps": f"{one.attrs['map']} and {other.attrs['map']}",
        "neighbors_shared": shared.mean(),
        "distance_correlation": correlation,
    }
    return result_table([line], _models([one, other]))


def clusters(model: Vectors, words: Iterable[str], k: int = 6, seed: int = 1) -> Table:
    """k-means in all of the model's dimensions. A cluster is named after its two central words.

    The caption says how well the clusters are separated, and how far other seeds agree.
    """
    require_count(k, "k", 2)
    require_count(seed, "seed", 0)
    model = as_vectors(model)
    found, vectors, notes = _distinct(model, words)
    if k >= len(found):
        raise InputError(f"{len(found)} words cannot form {k} clusters. Choose a smaller k.")
    fitted, *reruns = (
        KMeans(k, n_init=_KMEANS_STARTS, random_state=seed + run).fit(vectors)
        for run in progress(range(_RERUNS + 1), "Clustering")
    )
    members = fitted.labels_
    from_center = np.linalg.norm(vectors - fitted.cluster_centers_[members], axis=1).round(9)
    central = pd.Series(found).iloc[np.argsort(from_center, kind="stable")]
    names = central.groupby(members[central.index]).agg(lambda group: ", ".join(group[:2]))
    silhouette = float(silhouette_score(vectors, members))
    stability = float(np.mean([adjusted_rand_score(members, rerun.labels_) for rerun in reruns]))
    quality = (
        f"k-means in {model.ndim} dimensions. Silhouette {silhouette:.2f}; agreement with "
        f"{_RERUNS} other seeds {stability:.2f} (for both, 1 is perfect and 0 is none)."
    )
    columns = {"word": found, "cluster": names[members].to_numpy()}
    facts = {"silhouette": silhouette, "stability": stability}
    return result_table(columns, model.name, [quality, *notes], **facts)


def _distinct(model: Vectors, words: Iterable[str]) -> tuple[list[str], np.ndarray, list[str]]:
    """The words that have a vector of their own, those vectors at length 1, and what was lost."""
    found, rows, lost = model.look_up(words)
    firsts = np.sort(np.unique(rows, return_index=True)[1])
    if not _FEWEST_WORDS <= len(firsts) <= _MOST_WORDS:
        raise InputError(
            f"{model.name} has {len(firsts):,} of these words. Give between {_FEWEST_WORDS} and "
            f"{_MOST_WORDS:,} different ones."
        )
    vectors = model.unit(rows[firsts])
    if model.ndim < 2 or not np.isfinite(vectors).all():
        raise InputError(f"A map needs two dimensions or more, and no zero vector: {model.name}.")
    kept = [found[place] for place in firsts]
    twins = sorted(set(found) - set(kept))
    notes = [
        f"Not in the model: {listed(lost)}." if lost else "",
        f"Left out for sharing another word's vector: {listed(twins)}." if twins else "",
    ]
    return kept, vectors, notes


def _distances(points: np.ndarray) -> np.ndarray:
    # Rounded, so that the table is exactly symmetric and ties fall alike on every CPU.
    return euclidean_distances(points).round(10)


def _nearest(distances: np.ndarray) -> np.ndarray:
    others = distances.copy()
    nearest = []
    np.fill_diagonal(others, np.inf)
    for _ in range(NEIGHBORS):
        nearest.append(others.argmin(axis=1))
        others[np.arange(len(others)), nearest[-1]] = np.inf
    return np.column_stack(nearest)


def _agreement(one: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, float]:
    """Of two tables of distances: each word's share of common neighbours, and Spearman's ρ."""
    shared = (_nearest(one)[:, :, None] == _nearest(other)[:, None, :]).any(axis=2).mean(axis=1)
    pairs = [squareform(table, checks=False) for table in (one, other)]
    step = -(-len(pairs[0]) // _MOST_DISTANCES_RANKED)
    return shared, float(spearmanr(pairs[0][::step], pairs[1][::step]).statistic)


def _require_layouts(tables: Iterable[pd.DataFrame]) -> None:
    if not tables or any("map" not in getattr(table, "attrs", ()) for table in tables):
        raise InputError("Give the tables that maps.layout(model, words) returns.")


def _models(tables: Iterable[pd.DataFrame]) -> str:
    return ", ".join(dict.fromkeys(table.attrs["model"] for table in tables))
