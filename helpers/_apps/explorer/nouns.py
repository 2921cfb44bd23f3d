"""German nouns that were typed without their capital, for both explorers."""

from helpers._languages.records import language_of
from helpers._vectors.vectors import Vectors


def noun_beside(word: str, model: Vectors) -> str | None:
    """The noun that the model holds apart from this word in lower case: Macht for macht."""
    language, noun = language_of(model.language), word.capitalize()
    if not (language.capital_nouns and word.islower()):
        return None
    if model.lexicon.exact(noun) in (None, model.find(word)):
        return None
    return noun if language.has_word(noun) and language.lemma(noun)[0].isupper() else None


def is_only_a_noun(word: str, model: Vectors) -> bool:
    """True of dorf, which the model knows only from careless writers. False of macht, a verb."""
    return bool(noun_beside(word, model)) and language_of(model.language).lemma(word)[0].isupper()
