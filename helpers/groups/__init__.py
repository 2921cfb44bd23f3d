"""Do groups, such as authors or parties, differ in their words? Has that changed over time?"""

from helpers.groups.combining import combine
from helpers.groups.measurements import Measurements
from helpers.groups.scanning import scan
from helpers.groups.uses import Usage, usage
from helpers.groups.whole_texts import texts

__all__ = ["Measurements", "Usage", "combine", "scan", "texts", "usage"]
