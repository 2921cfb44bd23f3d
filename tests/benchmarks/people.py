"""Agreement with people, beside the methods that need no ratings and no encoder.

python tests/benchmarks/people.py [ratings] [consensus] [speed] [--full]

Needs the encoders. For speed, plain transformers is timed on some of its batches, or with --full
on all.
"""

import sys
import time
import warnings

import dwug
import numpy as np
import pandas as pd
import ratings
from measuring import print_table

import helpers
from helpers import compare
from helpers._text.terms import find_term
from helpers._vectors.search import unit
from helpers.encoders.encoding import Item, open_encoder

USES, BATCH = 5000, 32


def consensus():
    english = helpers.load_vectors("glove-common-crawl")
    asked = {name: (name, "kozlowski-survey", column) for name, column in ratings.SURVEY.items()}
    common = {english.words[row] for row in english.common_rows}
    for name, (pairs, *_) in ratings.NORMS.items():
        table = ratings.norms(name)
        asked[name] = pairs, table[table.word.isin(common)].sample(300, random_state=0), None
    fits = {
        name: compare.with_ratings(helpers.axis(english, pairs), *rated).set_index("model").r
        for name, (pairs, *rated) in asked.items()
    }
    rows = [[model, *(f"{r:.3f}" for r in rs)] for model, rs in pd.DataFrame(fits).iterrows()]
    print_table(["Pearson's r", *fits], rows)


def speed():
    """DWUG's uses and some speeches'. Both take the same texts and give layer 8, in float32."""
    texts = list(dwug.rows()[["context", "start", "end"]].itertuples(index=False))
    speeches = helpers.load_corpus("state-of-the-union")
    spans = speeches.spans(find_term(speeches, "freedom").starts[: USES - len(texts)])
    texts += [(speeches.text(at), int(a), int(b)) for at, a, b in zip(*spans, strict=True)]
    encoder = open_encoder("bert-base-uncased", for_uses=True)
    encoder.compute([Item.use("", "Loading", " is not timed.")])
    start = time.process_time()
    items = [Item.use(text[:a], text[a:b], text[b:]) for text, a, b in texts]
    ours = encoder.compute(items)
    our_time = time.process_time() - start

    trimmed = [(item.text, *item.span) for item in items]
    rows = [["Ours", f"{our_time:.0f}", "", ""]]
    for name, given, step in [("whole", texts, 5), ("trimmed", trimmed, 20)]:
        seconds, cosines = _plain(encoder, given, ours, 1 if "--full" in sys.argv else step)
        label = f"Plain, {name} contexts (from {len(cosines):,} uses)"
        rows.append(
            [label, f"{seconds:.0f}", f"{seconds / our_time:.1f}", f"{np.nanmean(cosines):.3f}"]
        )
    print_table([f"{len(texts):,} uses", "CPU seconds", "Times ours", "Cosine with ours"], rows)


def _plain(encoder, texts, ours, step):
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = (kind.from_pretrained(encoder.folder) for kind in (AutoTokenizer, AutoModel))
    start, cosines = time.process_time(), []
    for first in range(0, len(texts), BATCH * step):
        batch, starts, ends = zip(*texts[first : first + BATCH], strict=True)
        options = {"padding": True, "truncation": True, "return_offsets_mapping": True}
        tokens = tokenizer(batch, return_tensors="pt", **options)
        a, b = tokens.pop("offset_mapping").numpy().T
        with torch.inference_mode():
            states = model(**tokens, output_hidden_states=True).hidden_states[encoder.network.layer]
        theirs = np.einsum("tb,btd->bd", (b > starts) & (a < ends), states.numpy())
        cosines.extend(np.vecdot(unit(theirs), unit(ours[first : first + BATCH])))
    return (time.process_time() - start) * len(texts) / len(cosines), cosines


PARTS = {
    "ratings": ratings.main,
    "consensus": consensus,
    "speed": speed,
}


def main():
    warnings.simplefilter("ignore")
    for name in [word for word in sys.argv[1:] if word != "--full"] or PARTS:
        PARTS[name]()
        print()


if __name__ == "__main__":
    main()
