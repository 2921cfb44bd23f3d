"""Several corpora as the groups of one."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from helpers._base.errors import InputError
from helpers._text.cell_types import as_text, categories, typed
from helpers._text.corpus import Corpus, require_corpus
from helpers._text.joining import join
from helpers._text.labels import LABELS, stacked


def combine(corpora: Mapping[str, Corpus], name: str | None = None) -> Corpus:
    """One corpus in which each of these is a group, under its name in the dictionary.

    >>> village, city = (Corpus.from_sentences([[[word]]]) for word in ("mill", "bank"))
    >>> combine({"village": village, "city": city})
    <Corpus 'village and city': 2 words, 2 paragraphs, 2 documents, 2 groups>
    """
    if not isinstance(corpora, Mapping) or len(corpora) < 2:
        raise InputError('Name two corpora or more, as in combine({"old": first, "new": second}).')
    parts = list(corpora.values())
    for part in parts:
        require_corpus(part)
    if len({(part.language, part.lemmatized) for part in parts}) > 1:
        raise InputError(
            "These corpora were read differently, so their words would not match. "
            "Load them all with the same language= and lemmatize=."
        )
    origins = [
        part.origins + sum(int(p.origins.max()) + 1 for p in parts[:at])
        for at, part in enumerate(parts)
    ]
    return Corpus(
        name or " and ".join(map(str, corpora)),
        parts[0].language,
        parts[0].lemmatized,
        **join(vars(part) for part in parts),
        paragraphs=_paragraphs(corpora),
        pages=stacked([part.pages.to_frame("pages") for part in parts]).pages,
        origins=np.concatenate(origins),
        passed_over=sum(part.passed_over for part in parts),
        writer=next((part.writer for part in parts if part.writer), None),
    )


def _paragraphs(corpora: Mapping[str, Corpus]) -> pd.DataFrame:
    """Columns go back to text, since one corpus' numbers may be another's names."""
    tables = []
    for group, part in corpora.items():
        table = pd.DataFrame({name: as_text(cells) for name, cells in part.paragraphs.items()})
        # Two tables both have a "row 1".
        table = table.assign(group=str(group), document=f"{group}: " + table.document)
        tables.append(table.astype("category"))
    columns = stacked(tables).items()
    return pd.DataFrame(
        {name: categories(cells) if name in LABELS else typed(cells) for name, cells in columns}
    )
