"""word2vec and fastText, which learn by predicting words. gensim does the work."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from tqdm import tqdm

from helpers._base.progress import progress
from helpers._text.indexing import cut_long_sentences
from helpers._text.terms import ranges
from helpers._training.sample import Sample

_SENTENCES_AT_ONCE = 1_000
_BUCKETS_PER_WORD = 30  # gensim's fixed two million would take 800 MB for the smallest text
_MOST_BUCKETS = 2_000_000


def default_epochs(words_of_text: int) -> int:
    """A short text needs more passes than a long one.

    >>> default_epochs(80_000), default_epochs(1_500_000), default_epochs(50_000_000)
    (20, 7, 5)
    """
    return min(max(round(10_000_000 / words_of_text), 5), 20)


@dataclass(frozen=True)
class Predictive:
    window: int
    dimensions: int
    epochs: int
    cbow: bool
    subwords: bool

    def fit(self, sample: Sample, seed: int) -> np.ndarray:
        from gensim.models import FastText, Word2Vec

        # One worker, because several make gensim's result depend on their timing.
        options = {"vector_size": self.dimensions, "window": self.window, "sg": int(not self.cbow)}
        options |= {"min_count": 1, "seed": seed, "workers": 1}
        buckets = self._buckets(sample)
        model = FastText(bucket=buckets, **options) if self.subwords else Word2Vec(**options)
        counts = sample.counts()
        model.build_vocab_from_freq(dict(zip(sample.words, counts.clip(1).tolist(), strict=True)))
        total = int(counts.sum())
        with progress(None, "Training", total=total * self.epochs, unit_scale=True) as bar:
            model.train(_Sentences(sample, bar), total_words=total, epochs=self.epochs)
        return model.wv[sample.words]

    def memory(self, sample: Sample) -> int:
        """About the bytes that one fit needs."""
        return 4 * self.dimensions * (4 * len(sample.words) + self._buckets(sample))

    def _buckets(self, sample: Sample) -> int:
        return min(_BUCKETS_PER_WORD * len(sample.words), _MOST_BUCKETS) if self.subwords else 0


@dataclass(frozen=True)
class _Sentences:
    """The sample's sentences without their rare words, anew for each epoch."""

    sample: Sample
    bar: tqdm

    def __iter__(self) -> Iterator[list[str]]:
        words = np.array(self.sample.words, dtype=object)
        tokens = np.asarray(self.sample.tokens)
        # In blocks, since this runs under Python's lock, for which the other fits wait.
        for starts, lengths in self._blocks():
            rows = self.sample.row_of_id[tokens[ranges(starts, lengths)]]
            kept = words[rows[rows >= 0]].tolist()
            ends = np.r_[0, np.cumsum(rows >= 0)][np.r_[0, np.cumsum(lengths)]]
            self.bar.update(len(kept))
            yield from (kept[start:stop] for start, stop in pairwise(ends.tolist()))

    def _blocks(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        # Joining a phrase such as "U.S. Army" may have made one sentence of two.
        bounds = cut_long_sentences(np.asarray(self.sample.sentence_starts))
        paragraphs = np.searchsorted(self.sample.paragraph_starts[:-1], bounds[:-1], "right") - 1
        repeats = self.sample.repeats[paragraphs]
        # A paragraph drawn twice comes back in a second round, not straight after itself.
        for done in range(repeats.max()):
            drawn = np.flatnonzero(repeats > done)
            for block in np.split(drawn, range(_SENTENCES_AT_ONCE, len(drawn), _SENTENCES_AT_ONCE)):
                yield bounds[block], bounds[block + 1] - bounds[block]
