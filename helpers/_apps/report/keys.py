"""The keys of a study file. pydantic checks them, and every complaint names its key."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WrapValidator,
)

from helpers._base.errors import InputError, MissingDownloadError, unknown_name


def expecting(in_words: str) -> WrapValidator:
    """pydantic's own messages speak of Python's types, which a study's author does not know."""

    def check(value: Any, validate: Any) -> Any:
        if value in ("", [], {}):
            raise ValueError("It is empty. Fill it in.")
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(f"It must be {in_words}, not {value!r}.") from None

    return WrapValidator(check)


def among(kind: str, known: Iterable[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise unknown_name(kind, name, known)
        return name

    return AfterValidator(check)


def without_dates(value: Any) -> Any:
    """TOML's dates as text, which a notebook can hold with no import."""
    if isinstance(value, list):
        return list(map(without_dates, value))
    return value.isoformat() if isinstance(value, date) else value


def _as_choice(wanted: Any) -> Any:
    """A span becomes a slice. { not = … } stays a dict."""
    if not isinstance(wanted, dict):
        return without_dates(wanted)
    if wanted.keys() == {"not"}:
        return {"not": _as_choice(wanted["not"])}
    if not wanted or wanted.keys() - {"from", "to"}:
        raise ValueError('Give a span as { from = 1800, to = 1900 }, or leave out { not = "…" }.')
    return slice(*without_dates([wanted.get("from"), wanted.get("to")]))


Text = Annotated[str, expecting("text in quotes")]
Switch = Annotated[bool, expecting("true or false")]
Count = Annotated[int, Field(ge=1), expecting("a whole number of 1 or more")]
CountOrZero = Annotated[int, Field(ge=0), expecting("a whole number of 0 or more")]
Names = Annotated[
    list[str],
    BeforeValidator(lambda names: [names] if isinstance(names, str) else names),
    AfterValidator(lambda names: list(dict.fromkeys(names))),
    expecting("text in quotes, or a list of such"),
]
Selection = dict[str, Annotated[Any, AfterValidator(_as_choice)]]
# These may be given by language, as { en = …, de = … }.
TextByLanguage = Annotated[str | dict[str, str], expecting("text in quotes")]
ListByLanguage = Annotated[
    str | list[Any] | dict[str, str | list[Any]], expecting("text in quotes or a list in [ ]")
]
_PROBLEMS = {"missing": "It is missing. Add it.", "dict_type": "It must be a table."}


class StudyError(InputError):
    """A mistake in a study file, with its key."""


class Keys(BaseModel):
    """One table of a study file, which knows where it stands."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)
    _file: str = ""
    _place: str = ""

    @classmethod
    def read(cls, values: dict[str, Any], file: str, place: str = "") -> Self:
        try:
            keys = cls.model_validate(values)
        except ValidationError as errors:
            # A misspelt key is also a missing one, and the misspelling is the better thing to say.
            error = min(errors.errors(), key=lambda it: it["type"] != "extra_forbidden")
            where = [str(part) for part in error["loc"] if part != "[key]"]
            problem = error.get("ctx", {}).get("error") or _PROBLEMS.get(error["type"])
            if error["type"] == "extra_forbidden":
                problem = unknown_name("key", where[0], cls.model_fields)
            key = ".".join(filter(None, [place, *where]))
            raise StudyError(f"{file}, key {key}: {problem or error['msg']}") from None
        keys._file, keys._place = file, place
        return keys

    def given(self, *keys: str) -> dict[str, Any]:
        """Those of these keys that the study gives."""
        return {key: getattr(self, key) for key in keys if key in self.model_fields_set}

    def key(self, key: str = "") -> str:
        return ".".join(filter(None, [self._place, key]))

    def error(self, key: str, problem: object) -> StudyError:
        return StudyError(f"{self._file}, key {self.key(key)}: {problem}")

    @contextmanager
    def blamed(self, key: str) -> Iterator[None]:
        """Put this key's name before any complaint about its value."""
        try:
            yield
        except (StudyError, MissingDownloadError):
            raise
        except InputError as error:
            raise self.error(key, error) from None

    def in_language(self, key: str, language: str | None) -> tuple[Any, str]:
        """The value for a model of this language, and the key under which it stands."""
        if not isinstance(value := getattr(self, key), dict):
            if value is None:
                raise self.error(key, _PROBLEMS["missing"])
            return value, key
        if language is None:
            raise self.error(key, 'It goes by language, so give each model a language = "…".')
        if language not in value:
            raise self.error(f"{key}.{language}", _PROBLEMS["missing"])
        return value[language], f"{key}.{language}"


class Rated(Keys):
    ratings: TextByLanguage | None = None
    rating: Text | None = None
