"""Transformers: `Vectors` for any words and phrases, and a vector for each use of a word.

torch and transformers are an optional extra, imported only when something must be encoded.
"""

import lazy_loader

# Imported on first use, so that `fetch` starts without whatlies.
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "sources": ["available", "fetch"],
        "word_vectors": ["vectors"],
    },
)
