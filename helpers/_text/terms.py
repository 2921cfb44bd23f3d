"""Terms: a word, a phrase, a hyphenated word or a word with `*`, alone or in a named set."""

import fnmatch
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from helpers._base.errors import InputError, MissingWordError, empty_list, listed
from helpers._languages.records import language_of
from helpers._text.corpus import Corpus
from helpers._text.lexicon import as_words, without_ligatures
from helpers._text.printed import clean
from helpers._text.tokens import word_spans

_BLOCK = 1 << 20
_MOST_REASONS = 4
_PLAIN_GAP = re.compile(r"\s*|-\s*")


@dataclass(frozen=True, eq=False, repr=False)
class Uses:
    """Where a term stands in one corpus, in the order of the text. No two uses overlap."""

    corpus: Corpus
    name: str
    starts: np.ndarray  # places in corpus.tokens
    lengths: np.ndarray  # in tokens
    covered: np.ndarray  # every token of the term, also in the uses that `only` took out

    def __len__(self) -> int:
        return len(self.starts)

    def __repr__(self) -> str:
        return f"<{len(self):,} uses of {self.name} in {self.corpus.name}>"

    @property
    def forms(self) -> dict[str, int]:
        """The forms that matched, as the corpus counts them, the most frequent first."""
        forms: Counter[str] = Counter()
        for length in np.unique(self.lengths):
            ids = self.corpus.tokens[self.starts[self.lengths == length, None] + np.arange(length)]
            for row, count in Counter(map(tuple, ids.tolist())).items():
                forms[" ".join(self.corpus.vocabulary[at] for at in row)] += count
        return dict(forms.most_common())

    def spans(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each use's paragraph, and its start and end in that paragraph as printed."""
        paragraphs, starts, _ = self.corpus.spans(self.starts)
        return paragraphs, starts, self.corpus.spans(self.starts + self.lengths - 1)[2]

    def only(self, chosen: np.ndarray, name: str | None = None) -> "Uses":
        """Some of the uses, by a mask or by ascending numbers. It can stand wherever a term can."""
        starts, lengths = self.starts[chosen], self.lengths[chosen]
        return replace(self, name=name or self.name, starts=starts, lengths=lengths)

    def notes(self) -> list[str]:
        """The forms that matched, unless that is just the name."""
        forms = self.forms
        if len(forms) == 1 and not set(self.name) & {"*"} and self._is_named(*forms):
            return []
        return [f"{self.name}: {listed([f'{form} ({n:,})' for form, n in forms.items()], 8)}."]

    def _is_named(self, form: str) -> bool:
        return self.name.lower().replace("-", " ").startswith(form.lower())


Term = str | Uses
Terms = Term | Iterable[Term] | Mapping[str, Term | Iterable[str]]


def as_terms(terms: Terms) -> dict[str, list[str] | Uses]:
    """Each name with what it stands for. A list may hold dictionaries too.

    >>> as_terms(["town", {"migration": ["immigra*", "emigra*"]}])
    {'town': ['town'], 'migration': ['immigra*', 'emigra*']}
    """
    if isinstance(terms, Uses):
        return {terms.name: terms}
    if isinstance(terms, Mapping):
        return {
            str(name): given if isinstance(given, Uses) else as_words(given)
            for name, given in terms.items()
        }
    if isinstance(terms, list | tuple) and any(isinstance(one, Uses | Mapping) for one in terms):
        return {name: given for one in terms for name, given in as_terms(one).items()}
    return {word: [word] for word in as_words(terms)}  # type: ignore[arg-type]


def find_terms(corpus: Corpus, terms: Terms) -> dict[str, Uses]:
    """The uses of each term, under its name. A term that does not occur has none.

    >>> corpus = Corpus.from_sentences([[["world", "community"], ["communities", "of", "old"]]])
    >>> found = find_terms(corpus, ["world community", "communit*", "town"])
    >>> [(uses.starts.tolist(), uses.lengths.tolist()) for uses in found.values()]
    [([0], [2]), ([1, 2], [1, 1]), ([], [])]
    """
    if not (named := as_terms(terms)):
        raise empty_list()
    return {name: _uses(corpus, name, given) for name, given in named.items()}


def find_term(corpus: Corpus, term: Terms) -> Uses:
    """The uses of one term or one named set, or an error that suggests spellings."""
    if not isinstance(term, str | Uses | Mapping) or len(as_terms(term)) != 1:
        raise InputError(
            f'Expected one term in quotes, such as "town" or "immigra*", not {term!r}. To count '
            'several as one, name them: {"town": ["town", "towns"]}.'
        )
    (uses,) = find_terms(corpus, term).values()
    if not len(uses):
        raise absent(corpus, uses.name)
    return uses


def absent(corpus: Corpus, name: str) -> InputError:
    """The error for a term without uses."""
    if name.isalpha():
        try:
            corpus.id_of(name)
        except MissingWordError as error:
            return error
    if "*" in name:
        forms = " It matches dictionary forms, in today's spelling." * corpus.lemmatized
        return MissingWordError(f"{name!r} is not in {corpus.name}. Try a shorter part.{forms}")
    return MissingWordError(
        f"{name!r} is not in {corpus.name}. Check the spelling, or try a part of it with *."
    )


def left_out_note(reasons: Mapping[str, InputError], others_remain: bool) -> list[str]:
    """A note that names all these terms with the reasons; an error if no other term remains."""
    if not others_remain and len(reasons) == 1:
        ((name, error),) = reasons.items()
        raise (
            error
            if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", str(error))
            else type(error)(f"{name}: {error}")
        )
    names: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        names.setdefault(str(reason), []).append(name)
    # With many reasons, the first few stand for the rest.
    told = " ".join(
        reason if repr(some[0]) in reason else f"{listed(some)}: {reason}"
        for reason, some in list(names.items())[:_MOST_REASONS]
    )
    if not others_remain:
        raise InputError(f"None of the {len(reasons)} words can be used. {told}")
    return [f"Left out: {listed(list(reasons), 200)}. {told}"] if reasons else []


def _uses(corpus: Corpus, name: str, given: list[str] | Uses) -> Uses:
    if isinstance(given, Uses):
        if given.corpus is not corpus:
            raise InputError(f"These uses of {name} were found in another corpus. Find them anew.")
        return replace(given, name=name)
    spans = np.concatenate([np.empty((0, 2), int), *(_spans(corpus, one) for one in given)])
    starts, ends = spans[np.lexsort((-spans[:, 1], spans[:, 0]))].T
    # Of "world community" and the "community" inside it, the longer counts.
    kept = clear_of_earlier(starts, ends)
    starts, lengths = starts[kept], (ends - starts)[kept]
    return Uses(corpus, name, starts, lengths, ranges(starts, lengths))


def clear_of_earlier(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Of spans in the order of their starts, those that begin after all earlier ones have ended."""
    return starts >= np.r_[0, np.maximum.accumulate(ends)][:-1]


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """
    >>> ranges(np.array([3, 10]), np.array([2, 3])).tolist()
    [3, 4, 10, 11, 12]
    """
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())


def positions_of(corpus: Corpus, ids: Iterable[int]) -> np.ndarray:
    """The places at which any of these words stands, ascending."""
    wanted = np.zeros(len(corpus.vocabulary), bool)
    wanted[list(ids)] = True
    blocks = range(0, len(corpus.tokens), _BLOCK)
    return np.concatenate(
        [at + np.flatnonzero(wanted.take(corpus.tokens[at : at + _BLOCK])) for at in blocks]
    )


def _spans(corpus: Corpus, pattern: str) -> np.ndarray:
    """The first token of each match, and the one after its last. A phrase stays in its sentence."""
    words, gaps = _split(corpus, pattern)
    if not words:
        return np.empty((0, 2), int)
    ids = [_ids(corpus, word) for word in words]
    starts = positions_of(corpus, ids[0])
    if len(words) > 1:
        ends = corpus.sentence_starts[np.searchsorted(corpus.sentence_starts, starts, "right")]
        # The dots of "U.S. Army" or "Nr. eins" may have been taken for the end of a sentence.
        if "." in "".join(gaps):
            ends = corpus.paragraph_starts[corpus.paragraph_of(starts) + 1]
        starts = starts[starts + len(words) <= ends]
    for offset, allowed in enumerate(ids[1:], 1):
        starts = starts[np.isin(corpus.tokens[starts + offset], allowed)]
    if len(words) > 1 or any(gaps):
        starts = starts[np.fromiter(_printed_with(corpus, starts, gaps), bool)]
    return np.c_[starts, starts + len(words)]


def _split(corpus: Corpus, pattern: str) -> tuple[list[str], list[str]]:
    """A pattern's words as the corpus would cut them, and what stands before, between and after."""
    text = " ".join(clean(pattern).split())
    if "*" not in text and corpus.find(text) is not None:
        return [text], ["", ""]
    if not any(map(str.isalpha, text)):
        return [], []
    spans = [
        (chunk.start() + start, chunk.start() + end)
        for chunk in re.finditer(r"\S+", text.replace("*", "x"))
        for start, end in word_spans(chunk[0], language_of(corpus.language))
    ]
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    parts = [text[start:end] for start, end in pairwise(edges)]
    return parts[1::2], parts[::2]


def _ids(corpus: Corpus, word: str) -> list[int]:
    """Œuvre and oeuvre are one word, whichever of them is typed."""
    if "*" not in word:
        return corpus.find_all(word)
    plain = without_ligatures(language_of(corpus.language).plain_form(word))
    matches = re.compile(fnmatch.translate(plain), re.IGNORECASE).match
    return [
        at
        for at, known in enumerate(corpus.vocabulary)
        if matches(known if known.isascii() else without_ligatures(known))
    ]


def _printed_with(corpus: Corpus, starts: np.ndarray, gaps: list[str]) -> Iterator[bool]:
    """Tokens hold no commas or numbers: only the print tells "world, community" from a phrase."""
    before, *between, after = map(_bare, gaps)
    ending = re.compile(re.escape(after) + r"(?<!\d(?=\d))")  # 5 is not the start of 51
    text_of, reach = lru_cache(1)(corpus.text), 2 * len(before + after) + 2
    places = corpus.spans(starts[:, None] + np.arange(len(gaps) - 1))
    for (paragraph, *_), firsts, lasts in zip(*(part.tolist() for part in places), strict=True):
        text = text_of(paragraph)
        printed = (text[end:start] for end, start in zip(lasts, firsts[1:], strict=False))
        yield (
            _bare(text[max(firsts[0] - reach, 0) : firsts[0]]).endswith(before)
            and ending.match(_bare(text[lasts[-1] : lasts[-1] + reach])) is not None
            and all(
                _bare(gap) == typed if typed else _PLAIN_GAP.fullmatch(gap)
                for gap, typed in zip(printed, between, strict=True)
            )
        )


def _bare(gap: str) -> str:
    return re.sub(r"[\s-]", "", gap).replace("’", "'")
