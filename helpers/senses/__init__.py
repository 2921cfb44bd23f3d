"""The senses of a word, from a vector for each of its uses: à la carte, or from an encoder."""

from helpers.senses.changing import change
from helpers.senses.finding import find
from helpers.senses.grouping import Senses

__all__ = ["Senses", "change", "find"]
