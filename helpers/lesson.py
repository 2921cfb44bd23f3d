"""Lets a lesson run to its end when a setting of the reader's leaves a cell with nothing to show.

Only an `InputError` is treated so. Any other error is a fault, and stops the lesson as usual.
"""

import ast
import re
import traceback
import warnings
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from helpers._base.errors import InputError, InputWarning, MissingDownloadError

__all__ = ["as_list", "keep_going", "require"]

_ARGUMENT = re.compile(r"\b([a-z_]+)=(?!=)")
_WHERE_TO_TYPE = re.compile(
    r"( where the file is loaded,)? in (the|this) call,? or (in )?the study file"
)
_SENTENCE_END = re.compile(r"(?<=[.?]) +(?=[A-Z]|[a-z_]+=)")


def keep_going() -> None:
    """Call this right after a lesson's first cell, whose names in capitals are its settings.

    From then on, a cell that cannot use its input says why and names the setting to change. Cells
    that need its result say so, and the others run. Outside Jupyter it does nothing.
    """
    from IPython import get_ipython

    if (shell := get_ipython()) is not None and not hasattr(shell, "lesson_guide"):
        shell.lesson_guide = _attach(shell)


def require(condition: object, problem: str) -> None:
    """End the cell with this sentence unless the condition holds.

    >>> require(len(["community"]) >= 2, "This lesson compares two words.")
    Traceback (most recent call last):
    helpers._base.errors.InputError: This lesson compares two words.
    """
    if not condition:
        raise InputError(problem)


def as_list(setting: Any) -> list[Any]:
    """A setting that takes several values, also where the reader wrote one without brackets.

    >>> as_list("gender"), as_list(("age", "gender")), as_list(None)
    (['gender'], ['age', 'gender'], [])
    """
    if isinstance(setting, str) or not isinstance(setting, Iterable):
        return [] if setting is None else [setting]
    return list(setting)


class _Guide:
    """Follows which settings each variable comes from, and which variables a cell left unmade."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables
        self.settings = [name for name in variables if re.fullmatch("[A-Z][A-Z0-9_]+", name)]
        self.sources = {name: {name} for name in self.settings}
        self.nearest = dict(self.sources)  # of those, the ones that were used last
        self.arguments = {name.lower(): name for name in self.settings}
        self.passed_by_name: set[str] = set()
        self.unmade: dict[str, list[str]] = {}

    def explains(self, error: BaseException | None) -> bool:
        if isinstance(error, NameError):
            return error.name in self.unmade
        return isinstance(error, InputError) and not isinstance(error, MissingDownloadError)

    def before(self, code: str) -> None:
        """Learn from `by=PARTS` that advice about by= is advice about PARTS."""
        for node in ast.walk(_parsed(code)):
            match node:
                case ast.keyword(str(argument), ast.Name(name)) if name in self.settings:
                    self.arguments[argument] = name
                    self.passed_by_name.add(name)

    def after(self, code: str, error: BaseException | None) -> str | None:
        """What to tell the reader in place of a cell's error, if their input caused it."""
        self.before(code)  # the cell that calls `keep_going` had begun without a guide
        statements = _parsed(code).body
        for statement in statements:
            sources, nearest = self._sources_of(statement), self._nearest_to(statement)
            # What is read matters more than how: CORPUS, and not language=LANGUAGE.
            nearest = nearest - self.passed_by_name or nearest
            for name in set(_made_by(statement)) - set(self.settings):
                self.sources[name], self.nearest[name] = sources, nearest
        if error is None or not self.explains(error):
            return None

        line = _line_in_cell(error)
        skipped = [statement for statement in statements if (statement.end_lineno or 0) >= line]
        if isinstance(error, NameError):
            to_change = self.unmade[str(error.name)]
            reason = "This cell needs a result that an earlier cell could not give."
        else:
            to_change = self._to_change(skipped[0], str(error)) if skipped else []
            reason = self.reworded(str(error))
        # A value from an earlier run belongs to other settings, and would be shown as theirs.
        for name in {name for statement in skipped for name in _made_by(statement)}:
            self.variables.pop(name, None)
            self.unmade[name] = to_change
        which = " or ".join(to_change) or "a setting"
        return f"Nothing to show here. {reason}\nChange {which} in the first cell, and run again."

    def reworded(self, message: str) -> str:
        """Advice about an argument names its setting, or goes if the first cell has none."""
        cause, *advice = _SENTENCE_END.split(_WHERE_TO_TYPE.sub(" in the first cell", message))
        usable = [s for s in advice if set(_ARGUMENT.findall(s)) <= self.arguments.keys()]

        def as_setting(found: re.Match[str]) -> str:
            setting = self.arguments.get(found[1])
            has_value = re.match(r"""[\w"'\[({]""", found.string[found.end() :])
            return f"{setting}{' = ' if has_value else ''}" if setting else found[0]

        return _ARGUMENT.sub(as_setting, " ".join([cause, *usable]))

    def _sources_of(self, statement: ast.stmt) -> set[str]:
        return {source for name in _read_by(statement) for source in self.sources.get(name, ())}

    def _nearest_to(self, statement: ast.stmt) -> set[str]:
        read = _read_by(statement)
        earlier = {source for name in read for source in self.nearest.get(name, ())}
        return read.intersection(self.settings) or earlier

    def _to_change(self, statement: ast.stmt, message: str) -> list[str]:
        """The settings that the message speaks of, or else those nearest to the statement."""
        said, sources = self.reworded(message), self._sources_of(statement)
        meant = [
            name
            for name in self.settings
            if re.search(rf"\b{name}\b", said)
            or (name in sources and _speaks_of(said, self.variables.get(name)))
        ]
        return meant or [name for name in self.settings if name in self._nearest_to(statement)]


def _attach(shell: Any) -> _Guide:
    guide = _Guide(shell.user_ns)
    show_warning = warnings.showwarning

    def show_reworded(message: Any, category: type[Warning], *rest: Any, **named: Any) -> None:
        ours = issubclass(category, InputWarning)
        show_warning(guide.reworded(str(message)) if ours else message, category, *rest, **named)

    def hold_back(_: Any, kind: Any, error: BaseException, trace: Any, **__: Any) -> None:
        if not guide.explains(error):
            shell.showtraceback((kind, error, trace))

    def after_cell(result: Any) -> None:
        if result and (said := guide.after(result.info.raw_cell, result.error_in_exec)):
            print(said, flush=True)
            result.error_in_exec = None  # or "Run All" would stop here

    warnings.showwarning = show_reworded
    shell.set_custom_exc((InputError, NameError), hold_back)
    shell.events.register("pre_run_cell", lambda cell: guide.before(cell.raw_cell))
    shell.events.register("post_run_cell", after_cell)
    return guide


def _parsed(code: str) -> ast.Module:
    try:
        return ast.parse(code)
    except SyntaxError:  # a typing slip, or one of IPython's % commands
        return ast.Module([], [])


def _line_in_cell(error: BaseException) -> int:
    steps = traceback.walk_tb(error.__traceback__)
    return next((line for frame, line in steps if frame.f_code.co_name == "<module>"), 0)


def _read_by(statement: ast.stmt) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def _made_by(node: ast.AST) -> Iterator[str]:
    """The notebook's variables that a statement assigns."""
    if isinstance(node, ast.FunctionDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _made_by(child)


def _speaks_of(message: str, value: object) -> bool:
    """Whether a message quotes this word or one of these, or starts with this file's name."""
    if isinstance(value, list | tuple):
        return any(_speaks_of(message, item) for item in value)
    if not isinstance(value, str) or not value:
        return False
    word, file = re.escape(value), re.escape(PurePath(value).name)
    return bool(re.search(rf"""['"“]{word}['"”]|^{file}[ ,:]""", message, re.IGNORECASE))
