"""What we raise, and warn of, when the input is at fault."""

import difflib
import numbers
import warnings
from collections.abc import Iterable, Sequence


class InputError(ValueError):
    """Something that the user gave cannot be used. The message says what to do next."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would bury the advice.
        return [f"{type(self).__name__}: {self}"]


class MissingWordError(InputError, KeyError):
    """A word is not in a model."""

    def __str__(self) -> str:
        # KeyError would put the whole message in quotes.
        return str(self.args[0])


class MissingDownloadError(InputError):
    """A catalog file is in neither the cache nor the mirror, and could not be downloaded."""


class InputWarning(UserWarning):
    """The input was usable, but part of it was left out."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


def listed(items: Sequence[object], most: int = 12) -> str:
    """Join items for a message, and count those that do not fit.

    >>> listed(["a", "b", "c"], most=2)
    'a, b and 1 more'
    """
    shown = ", ".join(str(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the choices.

    >>> print(unknown_name("method", "pac", ["pca", "pooled"]))
    There is no method 'pac'. Did you mean 'pca'? Choose from: pca, pooled.
    """
    choices = list(known)
    close = difflib.get_close_matches(str(name), choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return InputError(f"There is no {kind} {name!r}.{hint} Choose from: {listed(choices, 60)}.")


def empty_list() -> InputError:
    return InputError('The list of words is empty. Give some, such as ["town", "city"].')


def require_count(value: object, argument: str, least: int = 1) -> None:
    if not isinstance(value, numbers.Integral) or isinstance(value, bool) or int(value) < least:
        raise InputError(f"{argument} must be a whole number of {least} or more, not {value!r}.")
