"""À la carte vectors (Khodak et al. 2018): a word is a linear map of its mean context.

The contexts are pretrained vectors, so the result lies in the pretrained model's space. A word's
own pretrained vector stays out of it: out of its windows, and out of the map that it is given.
docs/methods/training.md has the measurements behind the constants.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from helpers._base.errors import InputError
from helpers._base.keeping import is_keeping, kept, kept_rows
from helpers._languages.records import language_of, stop_words
from helpers._text.corpus import Corpus
from helpers._training import context_sums
from helpers._training.contexts import Contexts
from helpers._training.sample import MIN_COUNT, Sample
from helpers._vectors.loading import load_vectors
from helpers._vectors.search import inverse_lengths, normalised
from helpers._vectors.vectors import Vectors, as_vectors

WINDOW = 128
_FEWEST_FITTED_WORDS = 20
_MOST_FITTED_WORDS = 5_000
_WHITENING_FLOOR = 0.1  # of the mean variance, so that empty directions are not blown up
_TARGET_DAMPING = 0.25
_NOISE_WORDS = 300_000  # in a text this long, the filter halves a component of mean variance
_MOST_NOISE = 10
_SPARE_WORDS = 20
_RIDGE = 1_000
_ROWS_AT_ONCE = 8_192


@cache
def _default_base(name: str) -> Vectors:
    """One object for the whole run, so that its index and the fits on it are made once."""
    return load_vectors(name)


def base_for(corpus: Corpus, base: Vectors | str | None = None) -> Vectors:
    """The pretrained model that is given, or else that of the corpus' language."""
    if base is None and (name := language_of(corpus.language).base_model):
        base = _default_base(name)
    if base is None:
        problem = f"alc has no pretrained model of {language_of(corpus.language).name}."
        if corpus.language is None:
            problem = f"The language of {corpus.name} is not known: pass language= to load_corpus."
        raise InputError(
            f"{problem} You can give base=load_vectors(file) with a model of the text's language, "
            'or use method="ppmi-svd", which needs none.'
        )
    model = load_vectors(base) if isinstance(base, str | Path) else as_vectors(base)
    if corpus.language and model.language and corpus.language != model.language:
        raise InputError(
            f"The language of {corpus.name} is {corpus.language!r} and that of {model.name} is "
            f"{model.language!r}. Give a base of the corpus' language, or leave base= out."
        )
    return model


@dataclass(frozen=True)
class Transform:
    """The matrix A in its two steps, and the inverse of the regression's normal matrix."""

    denoising: np.ndarray
    regression: np.ndarray
    inverse: np.ndarray

    @property
    def matrix(self) -> np.ndarray:
        return self.denoising @ self.regression


@dataclass(frozen=True)
class Alc:
    """The method, set up for one text."""

    contexts: Contexts
    whitening: np.ndarray
    noise: float
    fitted: np.ndarray  # ascending: the rows of the frequent words that A is fitted on
    weights: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        sample: Sample,
        base: Vectors,
        contexts: Contexts,
        unseen: Iterable[int] = (),
    ) -> "Alc":
        """`unseen` are rows that A must not be fitted on."""
        stops, unseen = stop_words(corpus.language or base.language), set(unseen)
        known = (
            (row, base_row)
            for row, word in enumerate(sample.words)
            if row not in unseen and word.lower() not in stops
            if (base_row := base.find(word)) is not None
        )
        found = dict(islice(known, _MOST_FITTED_WORDS))
        if len(found) < _FEWEST_FITTED_WORDS:
            raise InputError(
                f"alc needs {_FEWEST_FITTED_WORDS} frequent words, other than stop words, that "
                f"{base.name} knows, and {corpus.name} has {len(found)}. Add text, or check the "
                "language given to load_corpus."
            )
        fitted = np.array(list(found))
        weights = np.sqrt(sample.counts()[fitted])
        variances, directions = _spectrum(contexts.scatter(corpus.counts))

        def scaling(power: float) -> np.ndarray:
            return directions * (variances + _WHITENING_FLOOR) ** -power @ directions.T

        targets = normalised(base.matrix[[found[row] for row in fitted]].astype(np.float64))
        targets = (targets - np.average(targets, 0, weights)) @ scaling(_TARGET_DAMPING)
        noise = min(_NOISE_WORDS / len(corpus.tokens), _MOST_NOISE)
        return cls(contexts, scaling(0.5), noise, fitted, weights, targets)

    def transform(self, means: np.ndarray) -> Transform:
        """Fit A, given the mean context of each fitted word."""
        roots = np.sqrt(self.weights)

        def weighted(matrix: np.ndarray) -> np.ndarray:
            rows = means @ matrix
            rows *= (inverse_lengths(rows) * roots)[:, None]
            return rows

        # A Wiener filter: principal components of low variance are mostly noise, and are shrunk.
        whitened = weighted(self.whitening)
        variances, directions = _spectrum(whitened.T @ whitened)
        gains = variances / (variances + self.noise)
        denoising = self.whitening @ (directions * gains) @ directions.T

        # Ridge regression toward a multiple of the identity, since one book teaches little.
        inputs, targets = weighted(denoising), self.targets * roots[:, None]
        identity = np.eye(len(denoising))
        scatter, shared = inputs.T @ inputs, inputs.T @ targets
        scale = abs(np.trace(shared)) / np.trace(scatter)
        inverse = np.linalg.inv(scatter + _RIDGE * identity)
        change = inverse @ (shared - scale * scatter)
        return Transform(denoising, scale * identity + change, inverse)

    def fit(self, sample: Sample, seed: int) -> np.ndarray:
        """Nothing here is random, so the seed is not used."""
        rows = np.arange(len(sample.words))
        return self._vectors(context_sums.in_text(self.contexts, sample, rows), rows, rows)

    def refit(
        self, sample: Sample, rows: np.ndarray, units: np.ndarray, draws: np.ndarray
    ) -> np.ndarray:
        """These rows in each draw of the units, with A fitted anew; zeros for an absent word."""
        needed = np.union1d(rows, self.fitted)
        sums = context_sums.in_draws(self.contexts, sample, needed, units, draws)
        matrices = np.empty((len(draws), len(rows), len(self.whitening)), dtype=np.float32)
        for draw, matrix in enumerate(matrices):
            matrix[:] = self._vectors(sums[:, draw], needed, rows)
        return matrices

    def _vectors(self, sums: np.ndarray, summed: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The vectors of `rows`, given the `sums` of the ascending rows `summed`."""
        fitted, wanted = np.searchsorted(summed, self.fitted), np.searchsorted(summed, rows)
        transform = self.transform(self.contexts.means(sums[fitted]))
        vectors = np.empty((len(rows), len(self.whitening)), dtype=np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            block = slice(start, start + _ROWS_AT_ONCE)
            inputs = normalised(self.contexts.means(sums[wanted[block]]) @ transform.denoising)
            found = inputs @ transform.regression
            # Words that A was fitted on get their leave-one-out predictions, from the leverages.
            own = np.isin(rows[block], self.fitted)
            places = np.searchsorted(self.fitted, rows[block][own])
            leverages = self.weights[places] * np.vecdot(
                inputs[own] @ transform.inverse, inputs[own]
            )
            found[own] -= (leverages / (1 - leverages))[:, None] * (
                self.targets[places] - found[own]
            )
            vectors[block] = found
        return vectors


def context_map(
    corpus: Corpus,
    base: Vectors | str | None = None,
    window: int = WINDOW,
    unseen_ids: Iterable[int] = (),
    step: int = 1,
) -> tuple[Contexts, np.ndarray]:
    """The corpus' contexts, and the matrix A, fitted on words other than `unseen_ids`.

    The vector of a use is its mean context times A. A is fitted on every `step`-th paragraph.
    """
    part = corpus if step == 1 else corpus.select(np.arange(0, len(corpus.paragraphs), step))
    sample = Sample.of(part, MIN_COUNT)
    unseen = sample.row_of_id[list(unseen_ids)].tolist()
    base = base_for(corpus, base)
    # A study keeps the contexts and each word's sum of them, which do not depend on `unseen_ids`.
    key = is_keeping() and (corpus.checksum, base.name, base.space)
    contexts = kept(
        ("contexts", key),
        lambda: Contexts.of(corpus, base, window),
        lambda it, folder: np.savez(folder / "contexts.npz", it.place_of_id, it.vectors),
        lambda folder: _read_contexts(folder / "contexts.npz", window),
    )
    method = Alc.of(part, sample, base, contexts, unseen)
    # With the unseen words and the next few, since the next run may be fitted on those.
    spare = np.r_[unseen, method.fitted[-1] + np.arange(_SPARE_WORDS)].astype(int)
    rows = np.union1d(method.fitted, spare[(spare >= 0) & (spare < len(sample.words))])
    sums = kept_rows(
        ("context sums", key, window, step),
        rows.tolist(),
        lambda new: context_sums.in_text(contexts, sample, np.array(new)),
    )[np.searchsorted(rows, method.fitted)]
    return contexts, method.transform(contexts.means(sums)).matrix


def _read_contexts(path: Path, window: int) -> Contexts:
    with np.load(path) as arrays:
        return Contexts(window, *arrays.values())


def _spectrum(scatter: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvalues, as multiples of their mean, and eigenvectors."""
    values, vectors = np.linalg.eigh(scatter)
    return values.clip(min=0) / values.mean(), vectors
