"""How far the predictions of ratings agree with the ratings themselves."""

from helpers._base.errors import InputError
from helpers.axes import Axis
from helpers.axes.rated.raters import raters_note
from helpers.groups.rated import Rated
from helpers.groups.reading import Reading
from helpers.results import Table, result_table
from helpers.validation import pearson_interval


def agreement(reading: Reading, axis: Axis | None = None) -> Table:
    """How far the model, and an axis alone, agree with people's ratings.

    No item's own rating went into its prediction. With several raters, the ceiling is the most that
    their disagreement lets one expect.
    """
    if not isinstance(reading.measure, Rated):
        raise InputError(
            "There are no ratings. Draw a sheet with ratings.sheet, and give ratings=."
        )
    measure, scale = reading.measure.scaled(axis)
    assert isinstance(measure, Rated)
    sample, rows, notes = measure.sample, [], []
    guesses = {"taught by the ratings": measure.predicted[sample.items]}
    if measure.axis is not None and not sample.names:
        guesses = {"axis alone": measure.rated_vectors @ measure.axis.vector[:, None], **guesses}
    for at, labels in enumerate(scale.outcomes):
        for name, guess in guesses.items():
            found = pearson_interval(guess[:, at], sample.values[:, at])
            rows.append(
                {**labels, "measure": name, **dict(zip(("r", "low", "high"), found, strict=True))}
            )
    raters = sample.raters
    if sample.names:
        commonest = sample.values[:, 0].mean()
        notes.append(f"Always guessing {sample.names[0]} would be right for {commonest:.0%}.")
        if raters:
            notes.append(f"Two of the {raters['count']} raters agree on {raters['same']:.0%}.")
    elif raters:
        rows.append(
            {
                "measure": "ceiling",
                "r": raters["ceiling"],
                "low": raters["low"],
                "high": raters["high"],
            }
        )
        notes.append(raters_note(raters))
    method, own = measure.facts(reading.subjects)
    layout, cells = reading.layout, reading.on(axis)[0].unit_means(measure.subject.name)
    return result_table(
        rows,
        measure.name,
        [own[0], *notes, "No rating went into its own prediction.", *own[1:]],
        axis=axis and axis.name,
        over=[f"the rated {sample.population.plural}"],
        meanings={"r": "Pearson's correlation with the ratings; the ceiling is the most to expect"},
        method=layout.method([cells]) | method | {"measured": measure.noun},
    )
