"""Making calls and writing them down, so that an appendix shows the very code that ran."""

import inspect
from collections.abc import Callable
from pprint import pformat
from typing import Any, ParamSpec, TypeVar

import helpers
from helpers._base.cache import key_for
from helpers._base.errors import warn
from helpers._base.keeping import listening

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_LINE_LENGTH = 90


class Recorder:
    """Calls public functions of `helpers`. A call that was made before is not made again.

    >>> recorder = Recorder()
    >>> plane = recorder.name(recorder.call(helpers.load_vectors, "twitter-small"), "models", "a")
    >>> recorder.code_of(recorder.call(plane.neighbors, "town", n=2))
    "models['a'].neighbors('town', n=2)"
    >>> recorder.lines
    ["models['a'] = helpers.load_vectors('twitter-small')"]
    """

    def __init__(self) -> None:
        # Each value and its warnings, by its code. This also keeps its id from being reused.
        self._values: dict[str, tuple[Any, list[str]]] = {}
        self._code: dict[int, str] = {}
        self._assignments: dict[int, str] = {}
        self.lines: list[str] = []

    def call(
        self,
        function: Callable[_Arguments, _Value],
        /,
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value:
        """Options that are None are left out, so that the function's own defaults hold."""
        given = {name: value for name, value in options.items() if value is not None}
        run: Callable[..., _Value] = function
        code = self.code_for(function, [*map(self.code_of, arguments)], given)
        return self._once(code, lambda: run(*arguments, **given))

    def code_for(self, function: Callable[..., Any], first: list[str], options: dict) -> str:
        parts = [*first, *map(self._option, options.items())]
        return f"{self._name_of(function)}({', '.join(parts)})"

    def literal(self, value: _Value, store: str, *key: str | None) -> _Value:
        """Write out a list or a dict once, and name it from then on."""
        code = pformat(value, width=_LINE_LENGTH, compact=True, sort_dicts=False)
        return self.name(self._once(code, lambda: value), store, *filter(None, key))

    def _once(self, code: str, compute: Callable[[], _Value]) -> _Value:
        if code in self._values:
            for note in self._values[code][1]:
                warn(note)
        else:
            with listening() as notes:
                self._values[code] = compute(), notes
        value = self._values[code][0]
        self._code.setdefault(id(value), code)
        return value

    def name(self, value: _Value, store: str, *key: str) -> _Value:
        """Give a value a place in one of the notebook's dicts, and add that line to `lines`.

        A place must mean one value whichever comparisons run, since others may be kept from an
        earlier run. With no `key`, one is made from the value's code.
        """
        if id(value) not in self._assignments:
            code = self.code_of(value)
            place = f"{store}[{', '.join(map(repr, key or [key_for(code)[:8]]))}]"
            self._assignments[id(value)], self._code[id(value)] = f"{place} = {code}", place
        self.lines.append(self._assignments[id(value)])
        return value

    def code_of(self, value: object) -> str:
        if id(value) in self._code:
            return self._code[id(value)]
        if isinstance(value, list):
            return f"[{', '.join(map(self.code_of, value))}]"
        return repr(value)

    def _option(self, option: tuple[str, object]) -> str:
        name, value = option
        code = self.code_of(value)
        return f"{name}={code}" if name.isidentifier() else f"**{{{name!r}: {code}}}"

    def _name_of(self, function: Callable[..., Any]) -> str:
        name = function.__name__
        if inspect.ismethod(function):
            return f"{self.code_of(function.__self__)}.{name}"
        if name in helpers.__all__ and getattr(helpers, name) is inspect.unwrap(function):
            return f"helpers.{name}"
        module = function.__module__.split(".")[1]
        if module not in helpers.__all__:
            raise TypeError(f"An appendix calls only public functions, not {name}.")
        return f"helpers.{module}.{name}"
