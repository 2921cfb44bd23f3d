"""One pass over a stream of paragraphs, which turns their words into integer ids on disk."""

import struct
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers._languages.records import Language
from helpers._text.printed import PAGE_TURN, Paragraph
from helpers._text.spool import Spool
from helpers._text.tokens import ends_sentence, word_spans

# gensim ignores what lies past this many words in one sentence.
LONGEST_SENTENCE = 10_000
_BATCH_CHARACTERS = 2_500_000
# Web addresses and numbers make ever new chunks, so the memory of chunks is emptied at this size.
_REMEMBERED_CHUNKS = 400_000
# A record is a word's id, its start and end in its chunk, and the number of characters from this
# chunk's start to the next one's. Of a chunk's several words, only the last has that number.
_record = struct.Struct("=4i").pack
_SENTENCE_END, _NO_WORD = -1, -2
_STOP = _record(_SENTENCE_END, 0, 0, 0)


class _Ids(dict[str, int]):
    """For each printed word, the id of its entry in the vocabulary."""

    def __init__(self, language: Language, lemmatize: bool) -> None:
        self.form = language.counted_form(lemmatize)
        self.vocabulary: dict[str, int] = {}

    def __missing__(self, word: str) -> int:
        found = self[word] = self.vocabulary.setdefault(self.form(word), len(self.vocabulary))
        return found


class _Records(dict[str, bytes]):
    """For each chunk (the text between two spaces) its records, packed as bytes."""

    def __init__(self, language: Language, lemmatize: bool) -> None:
        self.language, self.ids = language, _Ids(language, lemmatize)

    def __missing__(self, chunk: str) -> bytes:
        if chunk.isalpha():
            packed = _record(self.ids[chunk], 0, len(chunk), len(chunk) + 1)
        elif chunk[-1:] == "," and (word := chunk[:-1]).isalpha() and word.lower() != "www":
            packed = _record(self.ids[word], 0, len(word), len(chunk) + 1)
        else:
            packed = self._of_words(chunk)
            if ends_sentence(chunk, self.language):
                packed += _STOP
        self[chunk] = packed
        return packed

    def _of_words(self, chunk: str) -> bytes:
        if not (spans := word_spans(chunk, self.language)):
            return _record(_NO_WORD, 0, 0, len(chunk) + 1)
        start, end = spans.pop()
        ahead = [_record(self.ids[chunk[a:b]], a, b, 0) for a, b in spans] if spans else ()
        return b"".join(ahead) + _record(self.ids[chunk[start:end]], start, end, len(chunk) + 1)

    def of_texts(self, texts: list[bytes]) -> tuple[np.ndarray, np.ndarray]:
        """All the records, and each text's end among them. Each distinct chunk is cut up once."""
        if len(self) > _REMEMBERED_CHUNKS + 2 * len(self.ids.vocabulary):
            self.clear()
        spaced = pc.replace_substring(pa.array(texts, pa.string()), PAGE_TURN, " ")
        split = pc.split_pattern(spaced, " ")
        chunks = split.values.dictionary_encode()
        known, ends = _unpacked(list(map(self.__getitem__, chunks.dictionary.to_pylist())))
        which = chunks.indices.to_numpy()
        sizes = np.diff(ends, prepend=0).take(which)
        so_far = np.cumsum(sizes)
        rows = np.repeat(ends.take(which) - so_far, sizes) + np.arange(so_far[-1])
        return known.take(rows, axis=0), so_far[split.offsets.to_numpy()[1:] - 1]

    def of_sentences(self, sentences: list[list[tuple[str, str | None]]]) -> Iterator[bytes]:
        vocabulary = self.ids.vocabulary
        for sentence in sentences:
            for printed, lemma in sentence:
                if lemma is None:
                    yield self._of_words(printed)
                else:
                    entry = vocabulary.setdefault(lemma, len(vocabulary))
                    yield _record(entry, 0, len(printed), len(printed) + 1)
            yield _STOP
        yield _STOP  # so that even an empty paragraph has a record


def _unpacked(packed: list[bytes]) -> tuple[np.ndarray, np.ndarray]:
    ends = np.cumsum(np.fromiter(map(len, packed), np.int64, len(packed))) // len(_STOP)
    return np.frombuffer(b"".join(packed), np.int32).reshape(-1, 4), ends


class _Writer:
    """Moves batches of paragraphs to disk."""

    def __init__(self) -> None:
        self.tokens, self.spans, self.text = Spool(np.int32), Spool(np.int32), Spool(np.uint8)
        self.sentence_starts, self.token_ends, self.text_ends = (Spool(np.int64) for _ in range(3))
        for offsets in (self.sentence_starts, self.token_ends, self.text_ends):
            offsets.extend([0])

    def write(self, texts: list[bytes], records: np.ndarray, ends: np.ndarray) -> None:
        ids, steps = records[:, 0].copy(), records[:, 3].copy()
        is_word = ids >= 0
        words_so_far = np.cumsum(is_word, dtype=np.int32)
        token_ends = words_so_far[ends - 1].astype(np.int64)
        stops = np.unique(np.r_[0, token_ends, words_so_far[ids == _SENTENCE_END]])
        self.sentence_starts.extend(self.tokens.length + cut_long_sentences(stops)[1:])
        self.token_ends.extend(self.tokens.length + token_ends)
        self.tokens.extend(ids[is_word])

        chunk_starts = np.cumsum(steps, dtype=np.int32) - steps
        chunk_starts -= np.repeat(chunk_starts[np.r_[0, ends[:-1]]], np.diff(ends, prepend=0))
        spans = np.column_stack([records[:, 1] + chunk_starts, records[:, 2] + chunk_starts])
        self.spans.extend(spans.compress(is_word, axis=0).ravel())
        self.text_ends.extend(self.text.length + np.cumsum(list(map(len, texts))))
        self.text.extend(np.frombuffer(b"".join(texts), np.uint8))


def _batches(paragraphs: Iterable[Paragraph]) -> Iterator[list[Paragraph]]:
    batch, size = [], 0
    for paragraph in paragraphs:
        batch.append(paragraph)
        # The cells of a table's other columns take memory too: about 20 characters each.
        if (
            size := size + len(paragraph.text) + 20 * (1 + len(paragraph.columns))
        ) > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def cut_long_sentences(stops: np.ndarray) -> np.ndarray:
    """The offsets at which sentences start and end, with more wherever one is too long."""
    long = np.flatnonzero(np.diff(stops) > LONGEST_SENTENCE)
    cuts = [np.arange(stops[at], stops[at + 1], LONGEST_SENTENCE) for at in long]
    return np.unique(np.concatenate([stops, *cuts]))


def index(
    paragraphs: Iterable[Paragraph], language: Language, lemmatize: bool
) -> tuple[dict[str, Any], np.ndarray]:
    """The words and print of a `Corpus`, and which paragraphs are in it: those with a word."""
    records, writer = _Records(language, lemmatize), _Writer()
    for batch in _batches(paragraphs):
        for untokenised, run in groupby(batch, lambda paragraph: paragraph.sentences is None):
            alike = list(run)
            texts = [paragraph.text.encode(errors="replace") for paragraph in alike]
            if untokenised:
                writer.write(texts, *records.of_texts(texts))
            else:
                packed = [b"".join(records.of_sentences(each.sentences or [])) for each in alike]
                writer.write(texts, *_unpacked(packed))
    tokens, text = writer.token_ends.finish(), writer.text_ends.finish()
    has_words = np.diff(tokens) > 0
    parts = {
        "vocabulary": list(records.ids.vocabulary),
        "tokens": writer.tokens.finish(),
        "sentence_starts": writer.sentence_starts.finish(),
        "paragraph_starts": tokens[np.r_[True, has_words]],
        "printed": writer.text.finish(),
        "word_spans": writer.spans.finish().reshape(-1, 2),
        "in_print": np.column_stack([text[:-1], text[1:], tokens[:-1]])[has_words],
    }
    return parts, has_words
