"""The passages that are most typical of each group."""

import numpy as np

from helpers._base.errors import require_count
from helpers._vectors.search import unit
from helpers.groups import designs
from helpers.groups.reading import Answer, Reading
from helpers.results import Table


def typical(
    reading: Reading,
    word: str | None = None,
    n: int = 3,
    width: int = 12,
    distinctive: bool = False,
) -> Table:
    """The passages nearest to each group's mean; if `distinctive`, those that set it apart."""
    reading = reading.in_vectors()
    word, measure = reading.chosen(word), reading.measure
    answer, names, means = group_vectors(reading, word, n, least=1 + distinctive)
    layout, subject, centre = reading.layout, measure.subjects[word], reading.centre(word)
    cosines = np.full((len(names), len(subject.paragraphs)), np.nan)
    for places, vectors in measure.each(subject):
        cosines[:, places] = unit(means) @ unit(vectors if centre is None else vectors - centre).T
    units, parts = layout.unit_of[subject.paragraphs], []
    inside = answer.designs[word].columns(subject.paragraphs).T == 1
    inside &= (units >= 0) & np.isfinite(cosines)
    values, column = (leads(cosines), "lead") if distinctive else (cosines, "similarity")
    for group, members, own in zip(names, inside, values, strict=True):
        ranked = np.flatnonzero(members)[largest(own[members], members.sum())]
        at = ranked[np.sort(np.unique(units[ranked], return_index=True)[1])[:n]]
        quotes = measure.quoted(subject, at, width).drop(columns="group", errors="ignore")
        parts.append({"group": group, column: own[at], **quotes.to_dict("list")})
    meaning = {
        "similarity": f"the cosine of this {measure.noun} with its group's mean",
        "lead": f"how much nearer this {measure.noun} is to its group's mean than to the others'",
    }[column]
    note = f"At most one {measure.noun} from each {layout.unit}."
    return reading.table(answer, parts, [note], word=word, meanings={column: meaning}).fillna("")


def group_vectors(
    reading: Reading, word: str, n: int, least: int = 1
) -> tuple[Answer, list[str], np.ndarray]:
    """The groups that can be compared, and each one's mean vector."""
    require_count(n, "n")
    layout = reading.layout
    answer = reading.ask(
        [layout.groups], lambda cells: designs.group_means(layout, cells, least), [word]
    )
    design = answer.designs[word]
    means = design.fit.estimates(design.contrasts, design.cells.values)
    return answer, design.labels["group"], means


def leads(cosines: np.ndarray) -> np.ndarray:
    """Each group's row less the mean of the others."""
    return cosines - (cosines.sum(axis=0) - cosines) / (len(cosines) - 1)


def largest(values: np.ndarray, n: int) -> np.ndarray:
    return np.argsort(-values, kind="stable")[:n]
