"""One axis in several models: their scores side by side, their mean, and where they disagree."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, empty_list, listed
from helpers._languages.records import language_of
from helpers._text.lexicon import as_words
from helpers._vectors.replicates import t_value
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors, as_vectors
from helpers._vectors.word_matrix import as_queries
from helpers.axes import Axis
from helpers.axes.intervals import Uncertainty, jackknife_errors
from helpers.axes.rated.raters import mean_ratings
from helpers.axes.scoring import require_axis
from helpers.encoders.encoding import open_encoder
from helpers.encoders.word_vectors import common_words, encoded, spaced_words
from helpers.results import Table, result_table
from helpers.validation import pearson_interval

YARDSTICK = 500  # common words, over which each model's scores are standardised
_FEWEST_SHARED = 50


def consensus(axis: Axis, words: str | Iterable[str], models: Any = None) -> Table:
    """Each word's z-score in the axis' model and in others, with their mean as `score`.

    The axis is built anew in each of `models`, from the same pairs. They are `Vectors`, or
    encoders by name or folder; by default, the language's sentence encoders. `apart` names the
    highest and the lowest model where their intervals do not meet.
    """
    require_axis(axis)
    words = list(dict.fromkeys(word.strip() for word in as_words(words) if word.strip()))
    if not words:
        raise empty_list()
    axes, yardstick, encoders = _in_each(axis, words, models)
    names = [each.model.name for each in axes]
    known = [word for word in words if any(each.model.known(word) for each in axes)]
    if not known:
        axis.model.row(words[0])  # raises the error for a missing word, with its suggestions
    scores, low, high = np.full((3, len(axes), len(known)), np.nan)
    parts = []
    for line, one in enumerate(axes):
        has = np.isin(known, one.model.known(known))
        # A common word holds the place of each that this model lacks, so that all models' arrays
        # line up. Its weight in the mean is 0.
        rows = one.model.rows(np.where(has, known, yardstick[0]))
        z, uncertainty = one.z_scores(rows, one.yardstick(one.model.rows(yardstick)))
        own = np.array([z, *uncertainty.bounds(z).values()])
        scores[line, has], low[line, has], high[line, has] = own[:, has]
        parts.append(uncertainty)
    score, has = np.nanmean(scores, axis=0), np.isfinite(scores)
    uncertainty = _of_the_mean(axes, parts, has / has.sum(axis=0), yardstick)
    top, bottom, at = np.nanargmax(scores, 0), np.nanargmin(scores, 0), np.arange(len(known))
    clear = low[top, at] > high[bottom, at]
    columns = {
        "word": known,
        **dict(zip(names, scores, strict=True)),
        **{"score": score, **uncertainty.bounds(score)},
        "range": scores[top, at] - scores[bottom, at],
        "apart": [f"{names[top[i]]} > {names[bottom[i]]}" if clear[i] else "" for i in at],
        "in_pairs": np.isin(known, axis.first_words + axis.second_words),
    }
    lacking = {one.model.name: [w for w in words if not one.model.known(w)] for one in axes}
    notes = [f"Scores are in SDs of {len(yardstick)} common words.", *uncertainty.notes()]
    if uncertainty.over and np.isnan(columns["low"]).any():
        notes.append("Words without replicates have no interval.")
    notes += [f"Not in {name}: {listed(lost)}." for name, lost in lacking.items() if lost]
    return result_table(
        columns,
        ", ".join(names),
        [*notes, *dict.fromkeys(note for one in axes for note in one.notes())],
        axis=axis.name,
        ends=axis.ends,
        scale="SDs",
        over=uncertainty.over,
        meanings={
            **{name: f"the word's z-score in {name}" for name in names},
            "score": "the consensus: the mean z-score of the models that have the word",
            "range": "the highest z-score less the lowest",
            "apart": "the highest and the lowest model, where their intervals do not meet",
            "in_pairs": "whether the word helped to build the axis",
        },
        method={
            "models": names,
            "encoders": encoders,
            "statistic": "The axis was built from the same pairs in each model. Its scores were "
            f"standardised over {len(yardstick)} common words, and the consensus is their mean.",
        },
    )


def with_ratings(
    axis: Axis, ratings: Any, rating: str | None = None, models: Any = None, **reading: Any
) -> Table:
    """Pearson's r with people's ratings, for each model and for their consensus.

    `gain` is r less that of the axis' own model. Only words that all the models have count.
    """
    require_axis(axis)
    if axis.ratings is not None:
        raise InputError(
            "An axis that ratings have corrected would be judged by what it has seen. Give one "
            "from pairs alone, or use validation.correlation, which allows for that."
        )
    rated = mean_ratings(ratings, rating, **reading).set_index("word").rating
    table = consensus(axis, rated.index, models)
    names = table.attrs["method"]["models"]
    scores = pd.DataFrame(table).set_index("word")[[*names, "score"]].dropna()
    people = rated[scores.index].to_numpy()
    r, low, high = np.array([pearson_interval(each, people) for each in scores.to_numpy().T]).T
    gain, margin = r - r[0], gain_margins(scores.to_numpy(), people)
    columns = {"axis": axis.name, "model": [*names, "consensus"], "words": len(people)}
    columns |= {"r": r, "low": low, "high": high}
    columns |= {"gain": gain, "gain_low": gain - margin, "gain_high": gain + margin}
    meanings = {
        "r": "Pearson's correlation between scores and ratings",
        "gain": f"r less that of {names[0]}",
        "gain_low": "the lower end of the gain's interval",
        "gain_high": "its upper end",
    }
    facts = {"over": ["the rated words"], "meanings": meanings, "method": table.attrs["method"]}
    return result_table(columns, table.attrs["model"], **facts)


def gain_margins(scores: np.ndarray, people: np.ndarray) -> np.ndarray:
    """95% margins of each r less the first, by a jackknife over words: the rs are dependent."""
    n = len(people)
    x, y = scores - scores.mean(axis=0), (people - people.mean())[:, None]
    xy, xx, yy = (part.sum(axis=0) - part * n / (n - 1) for part in (x * y, x * x, y * y))
    left_out = xy / np.sqrt(xx * yy)
    return t_value(n - 1) * np.linalg.norm(jackknife_errors(left_out - left_out[:, :1]), axis=0)


def _in_each(
    axis: Axis, words: list[str], models: Any
) -> tuple[list[Axis], list[str], list[dict[str, Any]]]:
    """The axis in each model, the common words that all have, and the facts of the encoders."""
    language = axis.model.language
    asked = language_of(language).word_encoders if models is None else models
    asked = [asked] if isinstance(asked, Vectors) else as_queries(asked)
    asked = [one if isinstance(one, str | os.PathLike) else as_vectors(one) for one in asked]
    fixed = [axis.model, *(one for one in asked if isinstance(one, Vectors))]
    if len({model.language for model in fixed} - {None}) > 1:
        raise InputError("The models are in different languages. Choose models of one.")
    yardstick = _yardstick(fixed, language)
    wanted = [*words, *axis.words]
    others = [
        one if isinstance(one, Vectors) else encoded(one, yardstick, wanted, language)
        for one in asked
    ]
    names = [model.name for model in (axis.model, *others)]
    if not others or len(set(names)) < len(names):
        raise InputError(
            f"A consensus needs two or more models with different names, not {listed(names)}. "
            "The axis' own model counts already."
        )
    encoders = [open_encoder(one).method for one in asked if not isinstance(one, Vectors)]
    return [axis, *map(axis.rebuilt_in, others)], yardstick, encoders


def _yardstick(models: list[Vectors], language: str | None) -> list[str]:
    """The language's common words, so that a score does not depend on what else is asked."""
    for words in (
        common_words(language, YARDSTICK),
        spaced_words(min(models, key=len), YARDSTICK),
    ):
        for model in models:
            words = model.known(words)
        if len(words) >= _FEWEST_SHARED:
            return words
    raise InputError(
        f"The models share {len(words)} common words, and a consensus needs {_FEWEST_SHARED}. "
        "Use models of longer texts."
    )


def _of_the_mean(
    axes: list[Axis], parts: list[Uncertainty], weights: np.ndarray, yardstick: list[str]
) -> Uncertainty:
    """The models share the pairs, so those errors correlate. Errors over text are independent."""
    if not all(one.spread for one in axes):
        return Uncertainty()
    variances, freedoms = zip(*(part.sources[part.over[0]] for part in parts), strict=True)
    errors = weights * np.sqrt(variances)
    variance = np.sum(errors * (_error_correlations(axes, yardstick) @ errors), axis=0)
    reach = np.mean([part.reliability**-0.5 for part in parts])
    found = Uncertainty(reliability=reach**-2, shrinkage=np.mean([p.shrinkage for p in parts]))
    found = found.plus(axes[0].describe_pairs(), variance, min(freedoms))
    for weight, part in zip(weights, parts, strict=True):
        for source, (variance, freedom) in list(part.sources.items())[1:]:
            has = weight > 0
            found = found.plus(
                source, np.where(has, variance, 0) * weight**2, np.where(has, freedom, 1)
            )
    return found


def _error_correlations(axes: list[Axis], yardstick: list[str]) -> np.ndarray:
    """How alike the models' scores of common words move when the same pair is left out.

    That says nothing of what ratings leave unknown, so with ratings it is 1, the most it can be.
    """
    if axes[0].ratings is not None:
        return np.ones((len(axes), len(axes)))
    moves = np.zeros((len(axes), len(axes[0].pairs), len(yardstick)))
    for own, one in zip(moves, axes, strict=True):
        errors = jackknife_errors(unit(one.without_each))[one.distinct_pairs]
        scores = errors @ one.model.unit(one.model.rows(yardstick)).T
        for pair, moved in zip(one.pairs, scores, strict=True):
            if pair in axes[0].pairs:  # "pooled" may have kept only one of its words
                own[axes[0].pairs.index(pair)] = moved - moved.mean()
    flat = np.nan_to_num(unit(moves.reshape(len(axes), -1)))
    return flat @ flat.T
