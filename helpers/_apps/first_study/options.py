"""What the user has settled on the command line."""

import re
from dataclasses import dataclass, field

_WHERE_TO_TYPE = (
    r" (to|in) load_corpus"
    r"|( where the file is loaded,)? in (the|this) call,? or (in )?the study file"
)
_SETTLED_BY = {"group": "by", "over": "time", "base": "vectors"}
_ARGUMENT = re.compile(
    r'\b(text|language|encoding|metadata|unit|by|group|over|base)=("\.\.\."|load_vectors\(file\))?'
)


@dataclass(frozen=True)
class Options:
    """Each is an option of the same name. What is left out is found in the data."""

    words: list[str] = field(default_factory=list)
    axis: list[str] = field(default_factory=list)
    text: str | None = None
    by: str | None = None
    time: str | None = None
    unit: str | None = None
    hold: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    language: str | None = None
    encoding: str | None = None
    metadata: str | None = None
    vectors: str | None = None


def in_options(message: str) -> str:
    """Advice about Python's arguments as advice about the command's options.

    >>> in_options('Pass encoding="cp1252", or give language= to load_corpus.')
    'Pass --encoding "cp1252", or give --language.'
    """

    def option(found: re.Match[str]) -> str:
        has_value = message[found.end() :].startswith('"')
        return f"--{_SETTLED_BY.get(found[1], found[1])}{' ' * has_value}"

    return re.sub(_WHERE_TO_TYPE, "", _ARGUMENT.sub(option, message))
