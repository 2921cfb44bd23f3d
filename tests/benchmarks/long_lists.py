"""Long lists of real pairs, whose whole stands for the truth that a few of them estimate."""

from functools import cache

import numpy as np
from ratings import norms

import helpers
from helpers import Vectors
from helpers.axes import library

GLOVE = "glove-common-crawl"
# The intervals' constants were chosen on these.
TUNED = [
    *((GLOVE, name) for name in ("affluence", "morality", "borders", "whiteness")),
    *((GLOVE, form) for form in ("{}ed", "dis{}", "{}al")),
    *(("de-core-news-lg", form) for form in ("{}s", "ab{}")),
    ("twitter-small", "{}y"),
]
# These played no part in any choice.
HELD_OUT = [
    *((GLOVE, name) for name in ("cultivation", "labor", "organization", "size", "kin", "un{}")),
    *((GLOVE, scale) for scale in ("rated valence", "rated concreteness")),
    *(("de-core-news-lg", name) for name in ("Stadt", "{}in")),
    *(("wikipedia-small", name) for name in ("rated arousal", "{}ing")),
]
# Model-written.
WRITTEN = {
    "size": "big/small large/little huge/tiny giant/dwarf enormous/minute massive/slight "
    "vast/narrow immense/miniature tall/short wide/slim thick/thin bigger/smaller major/minor "
    "biggest/smallest maximum/minimum macro/micro gigantic/petite bulky/compact heavy/light "
    "colossal/microscopic grow/shrink expand/contract spacious/cramped mountain/hill ocean/pond",
    "kin": "father/mother son/daughter brother/sister uncle/aunt nephew/niece husband/wife "
    "king/queen prince/princess lord/lady actor/actress waiter/waitress monk/nun groom/bride "
    "grandfather/grandmother dad/mom boyfriend/girlfriend sir/madam hero/heroine god/goddess "
    "duke/duchess emperor/empress widower/widow lad/lass fraternity/sorority paternal/maternal",
    "Stadt": "Stadt/Dorf Städte/Dörfer städtisch/ländlich urban/dörflich Metropole/Provinz "
    "Großstadt/Kleinstadt Hochhaus/Bauernhaus Fabrik/Bauernhof Straße/Feldweg Asphalt/Acker "
    "Städter/Bauer Industrie/Landwirtschaft U-Bahn/Traktor Park/Wiese Büro/Scheune Beton/Holz "
    "Innenstadt/Umland Stadtteil/Weiler Kaufhaus/Hofladen Verkehr/Natur Wohnung/Hütte",
}


@cache
def model(name):
    """The 20,000 commonest words and the library's, without replicates: only pairs vary here."""
    whole = helpers.load_vectors(name)
    names = library.contents().query("language == 'en'").name if whole.language == "en" else []
    listed = [word for name in names for pair in library.entry(name).pairs for word in pair]
    listed += [word for text in WRITTEN.values() for word in text.replace("/", " ").split()]
    rows = np.union1d(whole.common_rows[:20_000], whole.rows(whole.known(listed)))
    return Vectors.from_matrix([whole.words[row] for row in rows], whole.matrix[rows], name=name)


@cache
def whole_axis(name, pairs, method=None):
    """Of a named list, of the ends of a scale that people rated, or of a form such as "un{}"."""
    vectors = model(name)
    known = set(vectors.words)
    if "{}" in pairs:
        found = [(pairs.format(w), w) for w in vectors.words if len(w) > 3][:20_000]
    elif pairs in WRITTEN:
        found = [tuple(pair.split("/")) for pair in WRITTEN[pairs].split()]
    elif pairs.startswith("rated "):
        rated = vectors.known(norms(pairs.split()[1]).sort_values("rating", kind="stable").word)
        found = list(zip(rated[:-61:-1], rated[:60], strict=True))
    else:
        found = library.entry(pairs).pairs
    return helpers.axis(vectors, [pair for pair in found if known >= set(pair)][:150], method)


def draw(whole, n, random):
    """An axis of n of its pairs, and the share of their error that the whole list can show."""
    chosen = random.choice(len(whole.pairs), n, replace=False)
    axis = helpers.axis(whole.model, [whole.pairs[at] for at in chosen], whole.method)
    return axis, np.sqrt(1 - n / len(whole.pairs))


def some_words(vectors, n, random):
    return [vectors.words[row] for row in random.choice(len(vectors), n, replace=False)]
