"""`Axis`: the questions that one can ask of an axis, each answered by a table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from whatlies import Embedding

from helpers._base.errors import InputError, listed, require_count, warn
from helpers._vectors.search import inverse_lengths, unit
from helpers._vectors.vectors import Vectors, as_vectors
from helpers._vectors.word_matrix import Among, as_queries
from helpers.axes.angles import angles
from helpers.axes.intervals import Uncertainty
from helpers.axes.pair_axis import PairAxis
from helpers.axes.pairs import FoundPairs, Pair, as_pairs, find_pairs, label
from helpers.results import Table, result_table

# Longer lists are multiplied in the matrix's own precision, without a copy.
_MOST_IN_FLOAT64 = 60_000
_ROWS_AT_ONCE = 1024
_ROWS_IN_BULK = 4096


@dataclass(frozen=True)
class Yardstick:
    """The words whose mean is the zero of z-scores, and whose SD is "an SD"."""

    model: Vectors
    center: np.ndarray  # the mean of their unit vectors
    scores: np.ndarray

    @property
    def sd(self) -> float:
        return self.scores.std(ddof=1)


class Axis(PairAxis):
    """A direction between opposite words. A score is a cosine, positive toward first words.

    Where a method takes `model`, the axis is held fixed and that model's words are scored on it.
    """

    def scores(self, rows: Any = None, model: Vectors | None = None) -> np.ndarray:
        """The bare scores of these rows, or of the common words."""
        model = self._scored(model)
        rows = model.common_rows if rows is None else rows
        return np.concatenate([model.unit(block) @ self.vector for block in _blocks(rows)])

    def yardstick(self, rows: Any = None, model: Vectors | None = None) -> Yardstick:
        """The scale of z-scores over these rows, or over the common words."""
        model = self._scored(model)
        rows = model.common_rows if rows is None else rows
        scores, total = [], np.zeros(self.ndim)
        for vectors in map(model.unit, _blocks(rows)):
            scores.append(vectors @ self.vector)
            total += vectors.sum(axis=0)
        return Yardstick(model, total / len(rows), np.concatenate(scores))

    def z_scores(self, rows: np.ndarray, yardstick: Yardstick) -> tuple[np.ndarray, Uncertainty]:
        """Of rows of the yardstick's model. An error that moves all words alike moves none."""
        weight = np.ones(1) / yardstick.sd
        return self._score_sums(yardstick.model, rows[:, None], weight, yardstick.center * weight)

    def share_fitted(self, rows: np.ndarray) -> float:
        """The share of these words whose ratings went into the axis."""
        return 0

    def unseen_scores(self, rows: np.ndarray) -> np.ndarray:
        """Scores that owe nothing to these words' own ratings, and so may be checked by them."""
        return self.scores(rows)

    def project(
        self, words: Any = None, model: Vectors | None = None, *, scale: Yardstick | None = None
    ) -> Table:
        """Each word's score with its 95% interval. Without words, the whole vocabulary.

        `Embedding`s, such as centroids or a whatlies set, may stand in for words. With a
        `yardstick` of the model as `scale`, scores are z-scores.
        """
        model = self._scored(model)
        if words is not None and words is not model.words:
            words = as_queries(words)
            if words and isinstance(words[0], Embedding):
                model, words = _as_model(words, model), None
        found: Any
        notes = []
        if words is None or words == model.words:
            found, rows, lost = model.word_column, np.arange(len(model)), list[str]()
        else:
            found, rows, lost = model.look_up(words)
            notes += model.misspellings(found)
        if scale is not None:
            scores, uncertainty = self.z_scores(rows, replace(scale, model=model))
        elif len(rows) > _MOST_IN_FLOAT64 and model.replicates is self.model.replicates is None:
            scores, uncertainty = self._score_in_bulk(model, rows)
        else:
            scores, uncertainty = self._score_sums(model, rows[:, None], np.ones(1))
        columns = {"word": found, "score": scores, **uncertainty.bounds(scores, cosines=not scale)}
        notes += [*uncertainty.notes(), f"Not in the model: {listed(lost)}." if lost else ""]
        if uncertainty.over and np.isnan(columns["low"]).any():
            notes.append("Words without replicates have no interval.")
        facts = {"missing": lost, "over": uncertainty.over, "scale": "SDs" if scale else "cosine"}
        return self._table(columns | self._marks(model, rows), model, notes, **facts)

    def poles(self, n: int = 15, among: Among = "common", model: Vectors | None = None) -> Table:
        """The `n` words at each end. They have no intervals, which would flatter picked words."""
        require_count(n, "n")
        model = self._scored(model)
        (high, tops), (low, bottoms) = model.pool(among).nearest(np.outer([1, -1], self.vector), n)
        rows, scores = np.concatenate([high, low]), np.concatenate([tops, -bottoms])
        at_first = np.arange(len(rows)) < len(high)
        # Among few words the two lists meet. Then a word belongs to the end that it leans toward.
        kept = ~np.isin(rows, np.intersect1d(high, low)) | (at_first == (scores >= 0))
        rows = rows[kept]
        columns = {
            "pole": np.where(at_first[kept], *self.ends),
            "word": [model.words[row] for row in rows],
            "score": scores[kept],
        }
        named = isinstance(among, str) and among in ("common", "all")
        searched = f"{among} words" if named else "the given words"
        if named and among == "common" and not model.lexicon.by_frequency:
            searched = "all words, since the model is not in order of frequency"
        return self._table(columns | self._marks(model, rows), model, [f"Among {searched}."])

    def related(self, n: int = 1000, among: Among = "common") -> Table:
        """The `n` words most similar to the middle of the axis' words, with their scores."""
        near = self.model.neighbors(self.center, n, among)
        table = self.project(near.word)
        table.insert(1, "similarity", near.similarity)
        return table

    def middle(self, n: int = 15, related: int = 1000, among: Among = "common") -> Table:
        """Of the words related to both ends, the `n` that lean least toward either."""
        require_count(n, "n")
        table = self.related(related, among)
        return table.sort_values("score", key=abs, kind="stable", ignore_index=True).head(n)

    def gaps(self, pairs: Any, model: Vectors | None = None) -> Table:
        """How far each pair's first word lies beyond its second, in SDs of the common words."""
        model, pairs = self._scored(model), as_pairs(pairs)
        kept = [pair for pair in pairs if len(model.known(pair)) == 2]
        lost = [label(pair) for pair in pairs if pair not in kept]
        rows = np.array([model.rows(pair) for pair in kept or pairs])
        notes = [f"Not in the model: {listed(lost)}."] if lost else []
        if lost:
            warn(f"Left out {len(lost)} of {len(pairs)} pairs. {notes[0]}")
        notes += model.misspellings([word for pair in kept for word in pair])
        signs = np.array([1, -1]) / self.yardstick(model=model.whole).sd
        gaps, uncertainty = self._score_sums(model, rows, signs)
        first, second = zip(*kept, strict=True)
        columns = {"first": first, "second": second, "gap": gaps, **uncertainty.bounds(gaps)}
        if model.counts is not None:
            columns["first_count"], columns["second_count"] = model.counts[rows].T
        return self._table(
            columns,
            model,
            [*uncertainty.notes(), *notes],
            missing=lost,
            over=uncertainty.over,
            scale="SDs",
            meanings={"gap": "the first word's score less the second's, in SDs of common words"},
        )

    def cosine(self, others: "Axis | Iterable[Axis]") -> Table:
        """The cosine and the angle with each other axis, and the cosine's 95% interval."""
        others = list(others) if isinstance(others, Iterable) else [others]
        if not others:
            raise InputError("There are no other axes. Give one or more.")
        for other in others:
            require_axis(other)
            self._scored(other.model)
        return angles(self, others)

    def without_each_pair(self) -> dict[str, "Axis"]:
        """The same axis less each of its pairs, where that leaves one. Case twins go together."""
        axes = {}
        for number in np.flatnonzero(np.isfinite(self.without_each[:, 0])):
            gone = self.distinct_pairs == number
            pairs = [pair for pair, left_out in zip(self.pairs, gone, strict=True) if not left_out]
            found = FoundPairs(pairs, self.rows[~gone], {}, [])
            axes[label(self.pairs[gone.argmax()])] = self._from(self.model, found)
        return axes

    def rebuilt_in(self, model: Vectors, pairs: list[Pair] | None = None) -> "Axis":
        """The same axis in another model, or from some of its pairs. `lost` says what is not."""
        return self._from(model, find_pairs(model, pairs or self.pairs, self.method == "pooled"))

    def _from(self, model: Vectors, found: FoundPairs) -> "Axis":
        return Axis(model, found, self.method, **self._labels)

    @property
    def _labels(self) -> dict[str, Any]:
        return {"name": self.name, "ends": self.ends, "unpaired": self.unpaired}

    def _scored(self, model: Vectors | None) -> Vectors:
        model = self.model if model is None else as_vectors(model)
        if model.space != self.model.space or model.ndim != self.ndim:
            other = model.name if model.name != self.model.name else "another model of that name"
            raise InputError(
                f"{self.name} was built in {self.model.name}, and its direction means nothing in "
                f"{other}. Build the axis in that model too, and compare ranks or z-scores."
            )
        return model

    def _score_sums(
        self, model: Vectors, rows: np.ndarray, weights: np.ndarray, origin: Any = 0
    ) -> tuple[np.ndarray, Uncertainty]:
        """Score weighted sums of words less `origin`, one sum for each line of `rows`."""
        scores, parts = [], []
        for block in _blocks(rows):
            vectors = weights @ model.unit(block) - origin
            resampled = None
            if model.replicates is not None:
                taken = unit(model.replicates.take(block.ravel()))
                resampled = weights @ taken.reshape(len(taken), *block.shape, -1) - origin
            scores.append(vectors @ self.vector)
            parts.append(self.uncertainty(vectors, model, resampled, block))
        return np.concatenate(scores), Uncertainty.joined(parts)

    def _score_in_bulk(self, model: Vectors, rows: np.ndarray) -> tuple[np.ndarray, Uncertainty]:
        spread = self.spread.rows if self.spread else np.empty((0, self.ndim))
        directions = np.vstack([self.vector, spread]).T.astype(model.matrix.dtype)
        scores, variances = np.empty((2, len(model)))
        # In blocks that stay in the CPU's cache, so that the matrix is read from memory once.
        for start in range(0, len(model), _ROWS_IN_BULK):
            block = slice(start, start + _ROWS_IN_BULK)
            products, scale = model.matrix[block] @ directions, inverse_lengths(model.matrix[block])
            scale[scale == 0] = np.nan
            scores[block] = products[:, 0] * scale
            variances[block] = np.vecdot(products[:, 1:], products[:, 1:]) * scale**2
        if self.spread is None:
            return scores[rows], Uncertainty()
        variances += self.spread.floor
        return scores[rows], self.spread.uncertainty(self.describe_pairs(), variances[rows])

    def _marks(self, model: Vectors, rows: np.ndarray) -> dict[str, np.ndarray]:
        own = model.rows(model.known(self.first_words + self.second_words))
        counts = {} if model.counts is None else {"count": model.counts[rows]}
        return {"in_pairs": np.isin(rows, own), **counts}

    def _table(self, columns: Any, model: Vectors, notes: list[str], **facts: Any) -> Table:
        facts = {"axis": self.name, "ends": self.ends, "scale": "cosine", **facts}
        if model.name != self.model.name:
            facts["built_in"] = self.model.name
        return result_table(columns, model.name, [*notes, *self.notes()], **facts)


def require_axis(axis: object) -> None:
    if not isinstance(axis, Axis):
        raise InputError(
            f"Expected an axis, not {type(axis).__name__}. Use helpers.axis(model, pairs)."
        )


def _as_model(embeddings: list[Embedding], model: Vectors) -> Vectors:
    matrix = np.array([model.direction_of(embedding) for embedding in embeddings])
    names = [str(embedding) for embedding in embeddings]
    return Vectors.from_matrix(names, matrix, name=model.name, space=model.space)


def _blocks(rows: Any) -> list[np.ndarray]:
    rows = np.asarray(rows, dtype=np.intp)
    return np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
