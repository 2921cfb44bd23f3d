"""Each kind of comparison that a study can ask for, and the keys that go with it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from helpers._apps.report import model_results as models
from helpers._apps.report import questions
from helpers._apps.report import text_results as texts
from helpers._apps.report.comparison import Comparison, Result
from helpers._apps.report.measures import MEASURES
from helpers._apps.report.opening import Opened
from helpers._apps.report.study import Study
from helpers._base.errors import listed, unknown_name


@dataclass(frozen=True)
class _Kind:
    title: str
    results: Callable[[Comparison, Opened], Iterator[Result]]
    keys: str  # a kind that reads a corpus has `where`
    needs: str = ""


def _question(title: str, ask: questions.Question, keys: str, needs: str = "") -> _Kind:
    shared = "measure where by period unit weights ratings rating sample"
    return _Kind(title, questions.of_each_measure(ask), f"{shared} {keys}", needs)


_OF_SENSES = "words where by period unit encoder"
KINDS = {
    "checks": _Kind("Checks of the axes", models.axis_checks, "axes"),
    "poles": _Kind("The words at the poles", models.poles, "axes n"),
    "scores": _Kind("Words on the axes", models.scores, "axes words"),
    "neighbors": _Kind("Nearest neighbours", models.neighbors, "words n"),
    "angles": _Kind("Angles between axes", models.angles, "axes"),
    "gaps": _Kind("Gaps within pairs", models.gaps, "axes pairs", "pairs"),
    "ratings": _Kind("Agreement with people", models.against_ratings, "axes ratings rating"),
    "two-models": _Kind("One model against another", models.two_models, "axes words"),
    "fixed-axis": _Kind("Models on one axis", models.fixed_axis, "axes words built_in", "built_in"),
    "consensus": _Kind("A second opinion", models.consensus, "axes words beside ratings rating"),
    "passages": _Kind("Passages at the poles", texts.at_ends, "axes where n min_words"),
    "contexts": _Kind("Words in context", texts.contexts, "words where by period n"),
    "documents": _Kind("Texts on the axes", texts.text_scores, "axes where by unit min_words show"),
    "scan": _Kind(
        "The words that differ most", texts.scan, "where by period over holding unit window n"
    ),
    "senses": _Kind(
        "Senses", texts.each_sense, f"{_OF_SENSES} senses examples ratings rating n over bends"
    ),
    "sense-change": _Kind("Differences of meaning", texts.sense_change, _OF_SENSES),
    "sheet": _Kind(
        "A sheet for people's ratings", texts.sheet, "words where by n save show", "save"
    ),
    "groups": _question(
        "How groups differ in {}", questions.between_groups, "n permutations robustness"
    ),
    "regress": _question(
        "What goes with {}", questions.regress, "formula permutations robustness", "formula"
    ),
    "trend": _question(
        "Change over time in {}", questions.trend, "over between bends holding robustness"
    ),
    "influence": _question("What each result rests on", questions.influence, "formula"),
    "typical": _question("Typical passages", questions.typical, "n"),
}


def comparisons_of(study: Study) -> list[Comparison]:
    """Check every comparison, and the words and pairs that it names. Nothing is computed."""
    return [
        _completed(study, Comparison.read(values, study.path.name, f"comparisons[{place}]"))
        for place, values in enumerate(study.keys.comparisons or _usual(study), 1)
    ]


def _usual(study: Study) -> list[dict[str, Any]]:
    if not study.axes:
        raise study.keys.error("axes", "Add an axis, as a section [axes.name] with pairs = ….")
    has_text = any(model.corpus for model in study.models.values())
    kinds = ["checks", "poles", *["scores"] * bool(study.words), *["passages"] * has_text]
    return [{"kind": kind} for kind in kinds]


def keys_of(it: Comparison) -> list[str]:
    if it.kind not in KINDS:
        raise it.error("kind", unknown_name("kind", it.kind, KINDS))
    keys = ["kind", "title", "models", *KINDS[it.kind].keys.split()]
    return keys + MEASURES[it.measure].keys * ("measure" in keys)


def _completed(study: Study, it: Comparison) -> Comparison:
    """Fill in the title, and the models, axes and words that were left out."""
    keys, kind = keys_of(it), KINDS[it.kind]
    for key in sorted(it.model_fields_set - set(keys)):
        this = f'kind = "{it.kind}"' + f' and measure = "{it.measure}"' * ("measure" in keys)
        raise it.error(key, f"It does not go with {this}. Choose from: {listed(keys, 60)}.")
    if kind.needs and not it.given(kind.needs):
        raise it.error(kind.needs, "It is missing. Add it.")
    it.title = it.title or kind.title.format(MEASURES[it.measure].what)
    it._reads_text = "where" in keys
    named, it.models = it.models, _chosen(it, "models", study.models, "model")
    if it.reads_text:
        it.models = [name for name in it.models if study.models[name].corpus]
        if not it.models or named not in ([], it.models):
            raise it.error("models", 'This needs the text: give each a corpus = "…".')
    if it.axes or ("axes" in keys and _takes_all_axes(study, it)):
        it.axes = _chosen(it, "axes", study.axes, "axis")
    if it.words or ("words" in keys and it.kind != "sheet"):
        advice = ' For whole texts, give measure = "texts".' * ("measure" in keys)
        it.words = _chosen(it, "words", study.words, "word list", advice)
    _check_what_it_names(study, it)
    return it


def _takes_all_axes(study: Study, it: Comparison) -> bool:
    """Some questions have an answer without an axis."""
    if it.kind == "typical" or (it.kind, it.measure, it.ratings) == ("groups", "uses", None):
        return False
    can_do_without = it.kind in ("groups", "regress") or (it.reads_text and it.has_own_scale)
    return bool(study.axes) or not can_do_without


def _chosen(
    it: Comparison, key: str, known: Iterable[str], kind: str, advice: str = ""
) -> list[str]:
    """The names that a comparison gives, or else all that the study has."""
    if not (known := list(known)):
        raise it.error(key, f"This needs a section such as [{key}.name] in the study.{advice}")
    for name in getattr(it, key):
        if name not in known:
            raise it.error(key, unknown_name(kind, name, known))
    return getattr(it, key) or known


def _check_what_it_names(study: Study, it: Comparison) -> None:
    """This also finds each file, so that all of a study's inputs are known before it runs."""
    languages = [study.models[name].language for name in it.models]
    study.encoder(it)
    study.examples(it)
    for name in set(it.beside) - study.models.keys():
        study.inputs.encoder(name, it.key("beside") + f".{name}")
    for language in dict.fromkeys(languages):
        study.ratings(it, language)
        if it.pairs:
            study.own_pairs(it, language)
    for axis, language in product(it.axes, dict.fromkeys(languages)):
        study.axis_arguments(axis, language)
    for words, language in product(it.words, dict.fromkeys(languages)):
        asked = it.given("sense", "without_sense", "examples", "ratings", "save")
        if len(study.terms(words, language)) > 1 and asked and it.reads_text:
            raise it.error("words", "Senses and ratings are of one term. Name a list of one term.")
    comparable = len(languages) > 1 and len(set(languages) - {None}) <= 1
    if it.sense and it.without_sense:
        raise it.error("without_sense", "Follow one sense, or take one out, but not both.")
    if it.sample and not isinstance(study.ratings(it, languages[0]).get("ratings"), str):
        raise it.error("sample", 'It draws from a column of the corpus: give ratings = "column".')
    match it.kind:
        case "two-models" | "fixed-axis" if not comparable:
            raise it.error("models", 'Name two models of one language: ["one", "other"].')
        case "two-models" if len(it.models) > 2:
            raise it.error("models", 'Name just two models, as in ["one", "other"].')
        case "fixed-axis" if it.built_in not in study.models:
            raise it.error("built_in", unknown_name("model", it.built_in, study.models))
        case "angles" if len(it.axes) < 2:
            raise it.error("axes", "Name two axes or more. The first is set against the others.")
        case "ratings" if not (it.ratings or all(study.axes[axis].ratings for axis in it.axes)):
            raise it.error("ratings", 'Give ratings = "…", here or in each of its axes.')
        case "scan" if bool(it.by) == bool(it.over):
            raise it.error("by", 'Give either by = "…" for groups, or over = "…" for time.')
        case "sheet" if len(it.models) > 1 or len(it.words) > 1:
            raise it.error("models", "A sheet is of one model's text, and of one list at most.")
        case "sheet" if Path(str(it.save)).name != it.save or not Path(it.save).suffix:
            raise it.error("save", 'Give a name with no folder, such as "answers.csv".')
