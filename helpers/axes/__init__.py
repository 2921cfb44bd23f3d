"""Axes between opposite words, and the scores of other words on them."""

from helpers.axes import library
from helpers.axes.building import axis
from helpers.axes.scoring import Axis

__all__ = ["Axis", "axis", "library"]
