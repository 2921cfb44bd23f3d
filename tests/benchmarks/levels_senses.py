"""The rule for one sense, and the intervals of shares, of change and of the consensus' gain."""

import warnings

import numpy as np
import pandas as pd

import helpers
from helpers import compare, ratings, senses
from helpers._text.quoting import evenly
from helpers._text.terms import Uses, find_term
from helpers._text.units import units_of
from helpers.compare.consensus import YARDSTICK, gain_margins
from helpers.encoders.word_vectors import common_words
from helpers.groups.cells import Cells, Means, precision_weights, variance_ratio
from helpers.groups.layout import Layout
from helpers.groups.measure import Given, Subject
from helpers.groups.measurements import Measurements
from helpers.groups.reading import Reading
from helpers.groups.scales import ShareScale
from helpers.senses.readers import ordinary_uses, reader_of
from helpers.senses.relative_difference import relative_difference

# Model-written, before any was read: words that a dictionary gives one main sense.
PLAIN_WORDS = {
    "wikipedia-2015": "oxygen kilometres museum airport rainfall novelist election vaccine tourism "
    "hydrogen inhabitants philosopher orchestra cathedral wheat telescope unemployment glacier "
    "parliament asteroid",
    "novels": "breakfast daughter money husband window yesterday aunt garden dinner wine "
    "tomorrow sofa niece village bonnet doctor candle servant marriage gloves",
}
CHANGING = ("community", "society", "security", "energy", "education", "labor", "duty", "bank")
SIZES = (7, 12, 45)


def _joined(own, others):
    """Some uses of two words, as if they were one."""
    starts = np.union1d(evenly(own.starts, 200), evenly(others.starts, min(len(own), 200) // 2))
    return Uses(
        own.corpus, own.name, starts, np.ones_like(starts), np.union1d(own.covered, others.covered)
    )


def one_sense(english, quick):
    alone, mixed = [], []
    for name, listed in list(PLAIN_WORDS.items())[quick:]:
        corpus = helpers.load_corpus(name)
        uses = [find_term(corpus, word) for word in listed.split()[: 5 if quick else None]]
        uses = [own for own in uses if len(own) >= 20]
        for at, own in enumerate(uses):
            some = own.only(evenly(np.arange(len(own)), 200))
            alone.append(len(senses.find(corpus, some, base=english)) == 1)
            mixed.append(len(senses.find(corpus, _joined(own, uses[at - 1]), base=english)) > 1)
    yield {
        "what": "`senses.find`: only one sense",
        "data": "up to 200 uses of plain words, in Wikipedia and novels",
        "trials": len(alone),
        "level": np.mean(alone),
        "power": np.mean(mixed),
        "planted": "up to a third of the uses are another word's",
        "note": "A fixed rule, and no test. The words are model-chosen",
    }


def _by_president(uses):
    units = units_of(uses.corpus, "president")[uses.corpus.paragraph_of(uses.starts)]
    return [np.flatnonzero(units == unit) for unit in np.unique(units)]


def share_intervals(speeches, english, trials, random):
    """Presidents are drawn with replacement, and given a made-up group and year."""
    found = senses.find(speeches, "community", n=4, base=english)
    presidents = [np.eye(4)[found.labels[own] - 1] for own in _by_president(found.uses)]
    each = Means(
        None,
        np.array([len(own) for own in presidents]),
        np.array([own.mean(axis=0) for own in presidents]),
    )
    truth = np.average(each.values, axis=0, weights=1 / (1 + variance_ratio(each) / each.counts))
    for size in SIZES:
        texts = ["the " * (at + 1) for at in range(size)]
        table = pd.DataFrame({"text": texts, "side": np.arange(size) % 2, "year": range(size)})
        corpus = helpers.load_corpus(table, text="text", language="en")
        layout = Layout.of(corpus, "side", None)

        def ask(question, paragraphs, members, corpus=corpus, layout=layout):
            subject, scale = Subject("word", paragraphs), ShareScale(range(4))
            given = Given(corpus, "made up", subject, members, None, scale)
            return getattr(Measurements(Reading(layout, given)), question)()

        for question in ("scores", "trend"):
            covered, seen = [], []
            for _ in range(trials):
                drawn = [presidents[at] for at in random.integers(len(presidents), size=size)]
                paragraphs = np.repeat(np.arange(size), [len(own) for own in drawn])
                result = ask(question, paragraphs, members := np.concatenate(drawn))
                true = truth[result.sense]
                covered.append(np.mean((result.low <= true) & (true <= result.high)))
                members[random.random(len(members)) < 0.4] = np.eye(4)[2]
                result = ask(question, paragraphs, members)
                seen.append(np.mean(result.low[result.sense == 2] > truth[2]))
            yield {
                "what": f"`Senses.{question}`, {size} units",
                "data": "presidents' senses of *community*, random groups and years",
                "trials": trials,
                "level": np.mean(covered),
                "power": np.mean(seen),
                "planted": "a sense takes over 40% of the uses",
            }


def _change(vectors, units, groups):
    """`units` has a number for each use, and `groups` one for each unit."""
    means = Means(units, np.ones(len(units)), vectors).merged(units)
    units = means.paragraphs
    weights = precision_weights(means, units, groups[units], variance_ratio(means))
    return relative_difference(
        Cells(units, means.counts, means.values, units, weights), groups[units]
    )


def change_intervals(speeches, english, trials, random):
    reader = reader_of(speeches, base=english)
    found = [find_term(speeches, word) for word in CHANGING]
    words = [(reader.vectors(uses), _by_president(uses)) for uses in found]
    president_of = units_of(speeches, "president")
    ordinary = ordinary_uses(speeches, np.arange(len(speeches.tokens)), 10_000)
    any_word, whose = reader.vectors(ordinary), president_of[speeches.paragraph_of(ordinary.starts)]
    for size, net in [(7, False), (12, False), (30, False), (12, True)]:
        covered, seen = [], []
        for trial in range(trials):
            (vectors, presidents), (others, _) = (words[trial % len(words) - at] for at in (0, 1))
            drawn = [presidents[at] for at in random.permutation(len(presidents))[:size]]
            units = np.repeat(np.arange(len(drawn)), [len(own) for own in drawn])
            vectors, groups = vectors[np.concatenate(drawn)], np.arange(size) % 2
            if net:
                places = found[trial % len(words)].starts[[own[0] for own in drawn]]
                chosen = president_of[speeches.paragraph_of(places)]
                averages = np.array(
                    [any_word[np.isin(whose, chosen[at::2])].mean(0) for at in (0, 1)]
                )
                vectors, others = vectors - averages[units % 2], others - averages[1]
            result = _change(vectors, units, groups)
            covered.append(result.low <= 0 <= result.high)
            swapped = (units % 2 == 1) & (random.random(len(units)) < 0.75)
            vectors[swapped] = others[random.integers(len(others), size=swapped.sum())]
            seen.append(_change(vectors, units, groups).low > 0)
        yield {
            "what": f"`senses.change`{', net' * net}, {size} units",
            "data": "presidents in random groups",
            "trials": trials,
            "level": np.mean(covered),
            "power": np.mean(seen),
            "planted": "three quarters of one group's uses are another word's",
        }


def real_change_intervals(speeches, english, trials, random):
    """Where words did change. The truth is the change in all the speeches."""
    reader, labels, covered, seen = reader_of(speeches, base=english), speeches.paragraphs, [], []
    documents = units_of(speeches, "document")
    late = (labels.year >= 1920).groupby(documents).first().to_numpy(int)
    for word in ("peace", "power", "war", "nation", "people", "country", "law", "trade"):
        uses = find_term(speeches, word)
        vectors, units = reader.vectors(uses), documents[speeches.paragraph_of(uses.starts)]
        truth = _change(vectors, units, late).change
        for _ in range(trials):
            drawn = [random.permutation(np.unique(units[late[units] == at]))[:10] for at in (0, 1)]
            kept = np.isin(units, drawn)
            result = _change(vectors[kept], units[kept], late)
            covered.append(result.low <= truth <= result.high)
            seen.append(result.low > 0)
    yield {
        "what": "`senses.change`, 20 units",
        "data": "ten speeches from before 1920 and ten from after; all speeches are the truth",
        "trials": len(covered),
        "level": np.mean(covered),
        "power": np.mean(seen),
        "planted": "nothing: the real change of eight common words",
    }


def gain_intervals(english, trials, random):
    covered, seen = [], []
    for name, column in [("valence", "V.Mean.Sum"), ("dominance", "D.Mean.Sum")]:
        rated = ratings.read("warriner-norms", column).set_index("word").rating
        words = [word for word in common_words("en", YARDSTICK) if word in rated]
        table = compare.consensus(helpers.axis(english, name), words)
        both = np.c_[table[english.name], table.score, rated[words]]
        truth = np.diff(np.corrcoef(both.T)[2, :2])[0]
        for _ in range(trials):
            drawn = both[random.integers(len(both), size=59)]
            gain = np.diff(np.corrcoef(drawn.T)[2, :2])[0]
            margin = gain_margins(drawn[:, :2], drawn[:, 2])[1]
            covered.append(abs(gain - truth) <= margin)
            seen.append(gain - truth + 0.15 > margin)
    yield {
        "what": "`compare.with_ratings`: the gain",
        "data": "59 words drawn from rated ones, whose gain is the truth",
        "trials": len(covered),
        "level": np.mean(covered),
        "power": np.mean(seen),
        "planted": "a gain of 0.15",
    }


def rows(quick=False):
    random, scale = np.random.default_rng(0), 1 if quick else 10
    speeches = helpers.load_corpus("state-of-the-union")
    english = helpers.load_vectors("glove-common-crawl")
    with warnings.catch_warnings(action="ignore"):
        yield from one_sense(english, quick)
        yield from share_intervals(speeches, english, 10 * scale, random)
        yield from change_intervals(speeches, english, 40 * scale, random)
        yield from real_change_intervals(speeches, english, 5 * scale, random)
        yield from gain_intervals(english, 50 * scale, random)
