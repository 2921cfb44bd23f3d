"""`find`: from a term's uses to its senses, by clustering, by examples or by people's ratings."""

from itertools import count
from typing import Any

import numpy as np

from helpers._base.errors import InputError, require_count
from helpers._text.corpus import Corpus
from helpers._text.terms import Terms, find_term
from helpers._vectors.vectors import Vectors
from helpers.groups.layout import Layout
from helpers.groups.rated import Pieces, Rated
from helpers.groups.rated_sample import RatedSample
from helpers.senses import clustering
from helpers.senses.examples import centres_from
from helpers.senses.grouping import Senses, Sorting, measure_of
from helpers.senses.readers import reader_of
from helpers.senses.sample import Sample

_WITH_DOCUMENTS = (
    "To each use's vector was added the mean of those in its document (Gale, Church and Yarowsky "
    "1992). "
)
_CLUSTERED = (
    "Uses were clustered by spherical k-means, started from average linkage (Milligan 1980)"
)


def find(
    corpus: Corpus,
    term: Terms,
    n: int | None = None,
    *,
    by: str | None = None,
    period: int | None = None,
    unit: str | None = None,
    weights: str = "precision",
    examples: Any = None,
    ratings: Any = None,
    rating: str | None = None,
    encoder: object = None,
    base: Vectors | str | None = None,
    seed: int = 1,
) -> Senses:
    """Sort a term's uses into senses. It may well find one.

    `n` asks for that many groups, however near each other they lie. `examples` has some passages
    for each sense: a dictionary, or a table with the columns sense and text. `ratings` names the
    senses of a sample from `ratings.sheet`, in its column `rating`, and corrects every estimate.
    Uses are read à la carte in `base`, or by an `encoder`. `by`, `period`, `unit` and `weights` are
    as in `groups.usage`. `seed` changes only the figure for stability.
    """
    layout = Layout.of(corpus, by, unit, period, weights)
    require_count(seed, "seed", least=0)
    if n is not None:
        require_count(n, "n")
    if examples is not None and ratings is not None:
        raise InputError("Give examples or ratings, not both. Only ratings correct the shares.")
    uses = find_term(corpus, term)
    reader = reader_of(corpus, encoder, base)
    if ratings is not None:
        answers = RatedSample.of(layout, uses, ratings, rating, names=True)
        sorting = _by_ratings(Sample.of(reader, uses, len(uses)), answers)
    elif examples is not None:
        sorting = _by_examples(Sample.of(reader, uses, reader.most), examples)
    else:
        sorting = _by_clustering(Sample.of(reader, uses, reader.most), n)
    if n and sorting.names and n != len(sorting.names):
        raise InputError(f"{len(sorting.names)} senses are named, and not {n}. Leave n= out.")
    return Senses(layout, sorting, seed)


def _by_clustering(sample: Sample, n: int | None) -> Sorting:
    if n is None:
        how = f"while the groups lay {sample.reader.sense_distance:.2f} apart in held-out text"
        centres = _separate(sample)
    elif len(centres := sample.centres(n)) < n:
        raise InputError(
            f"The uses of {sample.term.name!r} make at most {len(centres)} groups of "
            f"{clustering.fewest(len(sample.distinct))} or more. Ask for fewer with n=."
        )
    else:
        how = f"into {n} groups, as asked"
    return Sorting.nearest(sample, centres, _method(sample, f"{_CLUSTERED}, {how}.", asked=n))


def _separate(sample: Sample) -> np.ndarray:
    """One more group at a time, until two of them lie too near to be separate senses."""
    if sample.reader.crowded_by(sample.term):
        raise InputError(
            f"Most of {sample.term.corpus.name} stands near {sample.term.name!r}, so there is no "
            "other text by which to tell how many senses it has. Ask for some groups with n=. "
            'A transformer can tell, as in encoder="bert-base-uncased".'
        )
    limit = sample.reader.sense_distance
    return sample.centres(next(n for n in count(1) if sample.apart_when_held_out(n + 1) < limit))


def _by_examples(sample: Sample, examples: Any) -> Sorting:
    names, centres, passages = centres_from(sample, examples)
    how = (
        f"Each use was given to the sense whose example passages ({passages} in all) were nearest, "
        "and then to the nearest mean of those groups."
    )
    return Sorting.nearest(sample, centres, _method(sample, how, examples=passages), names)


class _RatedUses(Rated):
    def _pieces(self) -> Pieces:
        return self.plain.each(self.subject)


def _by_ratings(sample: Sample, answers: RatedSample) -> Sorting:
    method = _method(sample, "Senses were learned from the ratings of a random sample of uses.")
    rated = _RatedUses(answers, measure_of(sample, sample.in_context, method))
    chances = rated.predicted.copy()
    chances[answers.items] = answers.values
    labels = chances.round(9).argmax(axis=1)
    centres = clustering.directions(sample.in_context, labels, chances.shape[1])
    return Sorting(sample, labels, centres, method, answers.names, rated)


def _method(sample: Sample, grouping: str, **facts: Any) -> dict[str, Any]:
    term = sample.term
    return sample.reader.method | {
        "uses": {term.name: len(sample.uses)},
        "forms": {term.name: term.forms},
        "grouping": _WITH_DOCUMENTS * (sample.unit != "paragraph") + grouping,
        **facts,
    }
