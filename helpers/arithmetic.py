"""Adding and subtracting words, analogies, and two ways to say how far apart words are."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from whatlies import Embedding

from helpers._base.errors import InputError, listed, require_count, warn
from helpers._text.lexicon import as_words
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors, as_vectors
from helpers._vectors.word_matrix import Among, Query, as_queries
from helpers.results import Table, result_table

__all__ = ["analogies", "combine", "components", "distances", "solve"]

Words = str | Iterable[str]


def combine(model: Vectors, plus: Words, minus: Words = ()) -> Embedding:
    """The sum of some words less others, each at length 1 so that all count equally.

    >>> plane = Vectors.from_names_X(["north", "east", "west"], [[0, 3], [2, 0], [-5, 0]])
    >>> total = combine(plane, plus=["north", "east"], minus="west")
    >>> total.name, total.vector.tolist()
    ('north − west + east', [2.0, 1.0])
    """
    model, added, taken = as_vectors(model), as_words(plus), as_words(minus)
    if not added:
        raise InputError('There is nothing to add. Write plus=["king", "woman"], minus="man".')
    vector = model.unit(model.rows(added)).sum(axis=0) - model.unit(model.rows(taken)).sum(axis=0)
    name = " + ".join([" − ".join([added[0], *taken]), *added[1:]])
    if np.allclose(vector, 0):
        raise InputError(f"{name} cancels out, and nothing is near nothing. Change one word.")
    return Embedding(name, vector)


def solve(
    model: Vectors,
    plus: Words,
    minus: Words = (),
    n: int = 5,
    *,
    keep_query: bool = False,
    among: Among = "common",
) -> Table:
    """The words nearest a sum of words. Those of the sum are left out, unless `keep_query`."""
    require_count(n, "n")
    model, added, taken = as_vectors(model), as_words(plus), as_words(minus)
    total, own = combine(model, added, taken), model.rows(added + taken)
    rows, cosines = next(model.pool(among).nearest(unit(total.vector[None]), n + len(own)))
    kept = np.flatnonzero(keep_query | ~np.isin(rows, own))[:n]
    columns = {
        "query": total.name,
        "word": [model.words[row] for row in rows[kept]],
        "similarity": cosines[kept],
    }
    if model.counts is not None:
        columns["count"] = model.counts[rows[kept]]
    note = f"The words of the query are {'allowed' if keep_query else 'left out'}."
    return result_table(columns, model.name, [note])


def analogies(model: Vectors, questions: Iterable[Sequence[str]], among: Among = "common") -> Table:
    """For each (a, b, c), the answer to "a is to b as c is to what?", and two checks on it.

    `unfiltered` is the answer when a, b and c are allowed. `no_arithmetic` is c's own nearest word.
    """
    model = as_vectors(model)
    asked = [as_words(question) for question in questions]
    if not asked or any(len(question) != 3 for question in asked):
        raise InputError('Give a list of questions of three words: [("man", "king", "woman")].')
    lost = [question for question in asked if model.known(question) != question]
    notes = [f"Left out, for a word that the model lacks: {listed([*map(' '.join, lost)])}."]
    if 0 < len(lost) < len(asked):
        asked = [question for question in asked if question not in lost]
        warn(notes[0])
    totals = [combine(model, [b, c], a).vector for a, b, c in asked]
    starts = [model.vector_of(c) for _, _, c in asked]
    found = [rows for rows, _ in model.pool(among).nearest(unit(np.array(totals + starts)), 4)]

    def best(rows: np.ndarray, barred: Sequence[str] = ()) -> str | None:
        return next((model.words[row] for row in rows[~np.isin(rows, model.rows(barred))]), None)

    lines = [
        {
            "question": "{} : {} = {} : ?".format(*question),
            "answer": best(near_total, question),
            "unfiltered": best(near_total),
            "no_arithmetic": best(near_start, question),
        }
        for question, near_total, near_start in zip(
            asked, found[: len(asked)], found[len(asked) :], strict=True
        )
    ]
    return result_table(lines, model.name, notes if lost else [])


def distances(model: Vectors, word: str, others: Words) -> Table:
    """How far other words are from one word: by angle, and in a straight line.

    `unit_distance` is the Euclidean distance once both vectors have length 1.
    """
    model = as_vectors(model)
    found, rows, _ = model.look_up(others)
    origin, vectors = model.vector_of(word), model.matrix[rows].astype(np.float64)
    columns = {
        "word": found,
        "similarity": unit(vectors) @ unit(origin),
        "distance": np.linalg.norm(vectors - origin, axis=1),
        "length": np.linalg.norm(vectors, axis=1),
        "unit_distance": np.linalg.norm(unit(vectors) - unit(origin), axis=1),
    }
    note = f"From {word}, whose length is {np.linalg.norm(origin):.3f}."
    return result_table(columns, model.name, [note], query=str(word))


def components(model: Vectors, queries: Query | Iterable[Query]) -> Table:
    """The numbers of each word or `Embedding` at length 1, one column for each dimension."""
    model = as_vectors(model)
    asked = as_queries(queries)
    grid = pd.DataFrame(
        [model.direction_of(query) for query in asked],
        index=pd.Index([str(query) for query in asked], name="word"),
        columns=range(1, model.ndim + 1),
    )
    return result_table(grid, model.name, ["Each vector is scaled to length 1."])
