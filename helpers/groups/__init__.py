"""Do groups, such as authors or parties, use a word differently? Has its use changed over time?"""

from helpers.groups.combining import combine
from helpers.groups.scanning import scan
from helpers.groups.word_use import Usage, usage

__all__ = ["Usage", "combine", "scan", "usage"]
