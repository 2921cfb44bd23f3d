"""The comparisons that ask a model about its words and axes."""

from collections.abc import Iterator
from itertools import product

from helpers import charts, checks, compare, ratings, validation
from helpers._apps.report.comparison import Comparison, Result
from helpers._apps.report.opening import Opened
from helpers._apps.report.wording import quoted
from helpers.axes import Axis


def _examined(it: Comparison, run: Opened) -> Iterator[tuple[Axis, str, list[str]]]:
    """Each axis as the study's other comparisons use it, a phrase for it, and its names."""
    pretrained = set()
    for model, name in product(it.models, it.axes):
        for home in run.homes(model, name):
            axis = run.axis(model, name, home)
            if home == "own":
                yield axis, f"the axis “{name}” in “{model}”", [model, name]
            elif id(axis) not in pretrained:  # several texts may be read in one model
                pretrained.add(id(axis))
                yield axis, f"the axis “{name}” in {axis.model.name}", [model, name]


def axis_checks(it: Comparison, run: Opened) -> Iterator[Result]:
    for axis, what, about in _examined(it, run):
        table = run.call(checks.summary, axis, seed=run.study.keys.seed)
        yield Result(f"Checks of {what}", table, about)


def poles(it: Comparison, run: Opened) -> Iterator[Result]:
    for axis, what, about in _examined(it, run):
        table = run.call(axis.poles, n=it.n or 15)
        yield Result(f"The words at each end of {what}", table, about, charts.poles)


def scores(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, axis, words in product(it.models, it.axes, it.words):
        table = run.call(run.axis(model, axis).project, run.words(model, words))
        terms = run.named(model, words, table.attrs["missing"])
        title = f"{terms} on the axis “{axis}” in “{model}”"
        yield Result(title, table, [model, axis, words], charts.along)


def neighbors(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, words in product(it.models, it.words):
        table = run.call(run.model(model).neighbors, run.words(model, words), n=it.n or 10)
        terms = run.named(model, words, table.attrs["missing"])
        title = f"The nearest neighbours of {terms} in “{model}”"
        yield Result(title, table, [model, words], charts.neighbors)


def angles(it: Comparison, run: Opened) -> Iterator[Result]:
    axis, *others = it.axes
    for model in it.models:
        first, *rest = (run.axis(model, name, run.homes(model, axis)[0]) for name in it.axes)
        table = run.call(first.cosine, rest)
        title = f"The axis “{axis}” against {quoted(others)} in “{model}”"
        yield Result(title, table, [model, axis], charts.cosines)


def gaps(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, axis in product(it.models, it.axes):
        pairs = run.study.own_pairs(it, run.study.models[model].language)
        table = run.call(run.axis(model, axis).gaps, pairs)
        title = f"The gap within each pair on the axis “{axis}” in “{model}”"
        yield Result(title, table, [model, axis], charts.gaps)


def against_ratings(it: Comparison, run: Opened) -> Iterator[Result]:
    for axis, what, about in _examined(it, run):
        given = run.study.ratings(it, run.study.models[about[0]].language)
        table = run.call(ratings.agreement, axis, **given)
        yield Result(f"How far {what} agrees with people's ratings", table, about)


def two_models(it: Comparison, run: Opened) -> Iterator[Result]:
    one, other = it.models
    for axis, words in product(it.axes, it.words):
        built = run.axis(one, axis), run.axis(other, axis)
        both = run.call(compare.on_shared_pairs, *built, run.words(one, words))
        what = f"{run.named(one, words)} on the axis “{axis}”"
        ranks = run.call(validation.rank_agreement, run.name(both, "scores"))
        title = f"How far {quoted(it.models)} agree in ranking {what}"
        yield Result(title, ranks, [axis, words], wording="ranks")
        title = f"“{one}” against “{other}”: {what}"
        yield Result(title, both, [axis, words], charts.along, {"color": "model"})


def fixed_axis(it: Comparison, run: Opened) -> Iterator[Result]:
    home = it.built_in
    for axis, words in product(it.axes, it.words):
        fixed, models = run.axis(home, axis), [run.model(name) for name in it.models]
        table = run.call(compare.on_fixed_axis, fixed, models, run.words(home, words))
        title = f"{run.named(home, words)} of {quoted(it.models)} on the axis “{axis}” of “{home}”"
        yield Result(title, table, [axis, words], charts.along, {"color": "model"})


def consensus(it: Comparison, run: Opened) -> Iterator[Result]:
    for model, name in product(it.models, it.axes):
        axis, where = run.axis(model, name), f"the axis “{name}”, in “{model}” and in other models"
        others = [_witness(it, run, other) for other in it.beside if other != model] or None
        for words in it.words:
            table = run.call(compare.consensus, axis, run.words(model, words), models=others)
            title = f"{run.named(model, words)} on {where}"
            yield Result(title, table, [model, name, words], charts.consensus)
        if rated := run.study.ratings(it, run.study.models[model].language):
            table = run.call(compare.with_ratings, axis, **rated, models=others)
            title = f"Agreement with people's ratings of {where}"
            yield Result(title, table, [model, name], wording="consensus-ratings")


def _witness(it: Comparison, run: Opened, name: str) -> object:
    if name not in run.study.models:
        return run.study.inputs.encoder(name, it.key("beside"))
    return run.study.models[name].encoder or run.model(name)
