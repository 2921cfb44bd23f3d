"""A body of text, tokenised once and mapped from disk."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed, warn
from helpers._languages.records import ENGLISH, language_of
from helpers._text import labels
from helpers._text.cell_types import as_text
from helpers._text.indexing import index
from helpers._text.lexicon import Lexicon, without_ligatures
from helpers._text.printed import PAGE_TURN, Paragraph, clean
from helpers._text.sentences import Sentences
from helpers._text.spool import Spool

_BLOCK = 1 << 20


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Words as integer ids, with the sentences, paragraphs and pages that they stand in.

    >>> corpus = Corpus.from_sentences([[["a", "village"], ["a", "town"]], [["the", "city"]]])
    >>> corpus
    <Corpus 'corpus': 6 words, 2 paragraphs, 2 documents>
    >>> list(corpus.select([1]).sentences)
    [['the', 'city']]
    """

    name: str
    language: str | None
    lemmatized: bool
    vocabulary: list[str]  # id -> word; a selection keeps the ids of the whole
    tokens: np.ndarray
    sentence_starts: np.ndarray  # offsets into tokens, and last of all len(tokens)
    paragraph_starts: np.ndarray  # the same
    printed: np.ndarray  # the text in UTF-8
    word_spans: np.ndarray  # each word's first and last character in its paragraph's text
    # For each paragraph its start and end in `printed`, and its first row of `word_spans`.
    in_print: np.ndarray
    # For each paragraph its document, group, chapter and first page, and its source's columns.
    paragraphs: pd.DataFrame
    pages: pd.Series  # all the pages that a paragraph runs over, with PAGE_TURN between them
    origins: np.ndarray  # for each paragraph, the number of the file, article or row that it is of
    writer: str | None = None  # the column that names the writer, where its name does not say so
    passed_over: int = 0  # rows or files of the source that have no words; a selection keeps it

    @classmethod
    def from_sentences(
        cls,
        paragraphs: Sequence[Sequence[Sequence[str]]],
        *,
        name: str = "corpus",
        language: str | None = ENGLISH.code,
        documents: Sequence[object] | None = None,
        groups: Sequence[object] | None = None,
        chapters: Sequence[object] | None = None,
        columns: Mapping[str, Sequence[object]] | None = None,
    ) -> "Corpus":
        """From paragraphs of sentences of words, taken as they are. Labels go by paragraph."""
        cells = {
            name: as_text(pd.Series(list(each))).tolist() for name, each in (columns or {}).items()
        }
        per_paragraph = [each for each in (documents, groups, chapters) if each is not None]
        if not 0 < len(paragraphs) == min(map(len, [paragraphs, *per_paragraph, *cells.values()])):
            raise InputError("Give one paragraph or more, and of each kind of label one for each.")
        given = (
            Paragraph(
                " ".join(word for sentence in sentences for word in sentence),
                str(at + 1 if documents is None else documents[at]),
                None if groups is None else str(groups[at]),
                None if chapters is None else str(chapters[at]),
                sentences=[[(word, str(word)) for word in sentence] for sentence in sentences],
                columns={name: each[at] for name, each in cells.items()},
            )
            for at, sentences in enumerate(paragraphs)
        )
        gathered: list[pd.DataFrame] = []
        parts, has_words = index(labels.collect(given, gathered), language_of(language), False)
        parts |= labels.finish(labels.stacked(gathered), has_words, {})
        return cls(name, language, False, **parts)

    def __repr__(self) -> str:
        sizes = {"word": len(self.tokens), "paragraph": len(self.paragraphs)}
        sizes |= {label: self.paragraphs[label].nunique() for label in ("document", "group")}
        shown = [f"{n:,} {unit}{'s' * (n != 1)}" for unit, n in sizes.items() if n]
        return f"<Corpus {self.name!r}: {', '.join(shown)}>"

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each word of the vocabulary occurs."""
        counts = np.zeros(len(self.vocabulary), np.int64)
        for start in range(0, len(self.tokens), _BLOCK):
            counts += np.bincount(self.tokens[start : start + _BLOCK], minlength=len(counts))
        return counts

    @cached_property
    def checksum(self) -> str:
        """SHA-256 of all that training sees: the words, and how they are divided."""
        digest = hashlib.sha256(json.dumps([self.language, self.vocabulary]).encode())
        documents = self.paragraphs["document"].cat.codes.to_numpy(np.int32)
        for part in (self.tokens, self.sentence_starts, self.paragraph_starts, documents):
            digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()

    @property
    def sentences(self) -> Sentences:
        """The sentences, each a list of words. They can be gone through any number of times."""
        return Sentences(self.name, self.vocabulary, self.tokens, self.sentence_starts)

    def text(self, paragraph: int) -> str:
        """A paragraph as printed."""
        return self._paged_text(paragraph).replace(PAGE_TURN, " ")

    def _paged_text(self, paragraph: int) -> str:
        start, end, _ = self.in_print[paragraph]
        return self.printed[start:end].tobytes().decode()

    def spans(self, positions: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For many tokens: their paragraphs, and their starts and ends in those texts."""
        paragraphs = self.paragraph_of(positions)
        rows = positions - self.paragraph_starts[paragraphs] + self.in_print[paragraphs, 2]
        return paragraphs, self.word_spans[rows, 0], self.word_spans[rows, 1]

    def locate(self, token: int) -> tuple[int, int, int, str | None]:
        """A token's paragraph, its start and end in that paragraph's text, and its page."""
        paragraph, start, end = map(int, self.spans(token))
        if pd.isna(pages := self.pages.iat[paragraph]):
            return paragraph, start, end, None
        turns = self._paged_text(paragraph).count(PAGE_TURN, 0, start)
        return paragraph, start, end, pages.split(PAGE_TURN)[: turns + 1][-1] or None

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.vocabulary) if self.counts[at]}

    def find(self, word: str) -> int | None:
        """A word's id, or None if it does not occur. The word is read as the text was."""
        for form in self._forms(clean(word).strip()):
            if form in self._ids:
                return self._ids[form]
        return None

    def find_all(self, word: str) -> list[int]:
        """A word's id, and those of its spellings with and without œ and æ."""
        if (found := self.find(word)) is None:
            return []
        plain = without_ligatures(self.vocabulary[found])
        spellings = [self.vocabulary[found], plain, *self._with_ligatures.get(plain, ())]
        return [self._ids[each] for each in dict.fromkeys(spellings) if each in self._ids]

    @cached_property
    def _with_ligatures(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for word in filterfalse(str.isascii, self._ids):
            if (plain := without_ligatures(word)) != word:
                spellings.setdefault(plain, []).append(word)
        return spellings

    def id_of(self, word: str) -> int:
        """A word's id, or an error that suggests spellings."""
        if not isinstance(word, str):
            raise InputError(f'Expected one word in quotes, such as "town", not {word!r}.')
        if (found := self.find(word)) is None:
            by_frequency = sorted(self._ids, key=lambda known: -self.counts[self._ids[known]])
            raise Lexicon(by_frequency, {}, self.language).missing(word, self.name)
        return found

    def paragraph_of(self, positions: Any) -> np.ndarray:
        return np.searchsorted(self.paragraph_starts, positions, side="right") - 1

    def _forms(self, word: str) -> Iterator[str]:
        yield word
        yield (plain := language_of(self.language).plain_form(word))
        yield without_ligatures(plain)
        yield from self._with_ligatures.get(without_ligatures(plain), ())
        if self.lemmatized and word:
            yield language_of(self.language).counted_form(lemmatize=True)(word)
        variants = [known for known in self._ids if known.lower() == word.lower()]
        if len(variants) == 1:
            yield variants[0]

    def select(self, paragraphs: Any, name: str | None = None) -> "Corpus":
        """The corpus of some paragraphs, given as a mask or by their numbers from 0."""
        chosen = self._numbers(paragraphs)
        starts, ends = self.paragraph_starts[chosen], self.paragraph_starts[chosen + 1]
        tokens, sentence_starts = Spool(np.int32), Spool(np.int64)
        # Paragraphs that follow one another are copied in one piece.
        runs = np.flatnonzero(np.r_[True, starts[1:] != ends[:-1], True])
        starts_of_runs, ends_of_runs = starts[runs[:-1]], ends[runs[1:] - 1]
        firsts, lasts = np.searchsorted(self.sentence_starts, [starts_of_runs, ends_of_runs])
        for start, end, first, last in zip(
            starts_of_runs, ends_of_runs, firsts, lasts, strict=True
        ):
            sentence_starts.extend(self.sentence_starts[first:last] - start + tokens.length)
            tokens.extend(self.tokens[start:end])
        sentence_starts.extend([tokens.length])
        return replace(
            self,
            name=name or f"part of {self.name}",
            tokens=tokens.finish(),
            sentence_starts=sentence_starts.finish(),
            paragraph_starts=np.r_[0, np.cumsum(ends - starts)],
            in_print=self.in_print[chosen],
            paragraphs=labels.tidy(self.paragraphs.take(chosen)),
            pages=self.pages.take(chosen).reset_index(drop=True),
            origins=self.origins[chosen],
        )

    def where(self, name: str | None = None, /, **wanted: Any) -> "Corpus":
        """The paragraphs with these labels: `where(party=["Whig"], year=slice(1840, 1850))`.

        Each takes a value, a list of values, or a slice that includes both of its ends.
        """
        return self.select(labels.matching(self.paragraphs, wanted), name)

    def without(self, name: str | None = None, /, **unwanted: Any) -> "Corpus":
        """All but the paragraphs with any of these labels: `without(speaker="Interviewer")`.

        The values are given as in `where`.
        """
        kept = np.ones(len(self.paragraphs), bool)
        for column, values in unwanted.items():
            matched = labels.matching(self.paragraphs, {column: values})
            if column == "speaker" and "speaker_id" in self.paragraphs:
                self._note_interviewers_left(matched)
            kept &= ~matched
        return self.select(kept, name)

    def _note_interviewers_left(self, left_out: np.ndarray) -> None:
        """One who is left out of most transcripts may have another label in the rest, or none."""
        documents = self.paragraphs["document"]
        untouched = self.paragraphs[~documents.isin(documents[left_out])]
        if 0 < 2 * untouched["document"].nunique() <= documents.nunique():
            speakers = listed(list(untouched["speaker"].dropna().unique())) or "not marked"
            warn(
                f"Nobody was left out of {listed(list(untouched['document'].unique()))}, whose "
                f"speakers are {speakers}. If one is the interviewer, leave that label out too."
            )

    def _numbers(self, paragraphs: Any) -> np.ndarray:
        everything = np.arange(len(self.paragraphs))
        given = np.atleast_1d(paragraphs)
        try:
            chosen = everything[given] if given.size else everything[:0]
        except IndexError:
            raise InputError(
                f"Choose among the {len(everything):,} paragraphs of {self.name} by their numbers "
                'from 0, or by a condition such as corpus.paragraphs.document == "emma".'
            ) from None
        if not chosen.size:
            raise InputError(f"No paragraph of {self.name} was chosen. See corpus.paragraphs.")
        return chosen

    def halves(self) -> tuple["Corpus", "Corpus"]:
        """Two corpora, with the paragraphs dealt to them in turn."""
        if len(self.paragraphs) < 2:
            raise InputError(f"{self.name} has 1 paragraph. Put blank lines between paragraphs.")
        odd = np.arange(len(self.paragraphs)) % 2 == 0
        return self.select(odd, f"{self.name}, half 1"), self.select(~odd, f"{self.name}, half 2")

    def with_tokens(self, tokens: np.ndarray) -> "Corpus":
        """The same sentences and paragraphs filled with other ids, as a control needs them."""
        if np.shape(tokens) != self.tokens.shape:
            raise InputError(f"Give one id for each of the {len(self.tokens):,} tokens.")
        return replace(self, tokens=np.asarray(tokens, np.int32))


def require_corpus(corpus: object) -> None:
    if not isinstance(corpus, Corpus):
        raise InputError(
            f"Expected a corpus, not {type(corpus).__name__}. Open one with helpers.load_corpus."
        )
