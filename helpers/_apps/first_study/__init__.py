"""The `study` command: from a user's table or folder to a study file that runs as it is."""

from helpers._apps.first_study.options import Options
from helpers._apps.first_study.writing import write_study

__all__ = ["Options", "write_study"]
