"""What both explorers show before anything is typed."""

from helpers._languages.records import ENGLISH, language_of
from helpers._tables.loading import load_table
from helpers._vectors.vectors import Vectors
from helpers.axes import library

START_AXIS = "community-society"
WORDS_AT_A_POLE = 12
_WORDS = 12


def named_axes(model: Vectors) -> list[str]:
    files = library.FOLDER.glob(f"{model.language or ENGLISH.code}/*.csv")
    return sorted(path.stem for path in files)


def start_words(model: Vectors) -> list[str]:
    """A dozen of the shipped concepts, from all their fields."""
    column = language_of(model.language or ENGLISH.code).name.lower()
    concepts = model.known(load_table("concepts").get(column, []))
    return concepts[:: max(1, len(concepts) // _WORDS)][:_WORDS]
