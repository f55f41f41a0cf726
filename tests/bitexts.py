"""Two invented languages, with sentences that translate each other."""

import random

from helpers import NORTH, SOUTH

_CYRILLIC = str.maketrans("abegijklmnopqrstuvwyzéh", "абегийклмнопкрстувуызэх")
_SHIFT = str.maketrans("kaovz", "geubs")


def _words(syllables, count=600):
    rng, found = random.Random(syllables), {}
    while len(found) < count:
        found["".join(rng.choices(f"{syllables} ba di go".split(), k=rng.randint(2, 4)))] = None
    return list(found)


OWN = _words(NORTH)
NEIGHBOUR = [own.translate(_SHIFT) for own in OWN]
NEIGHBOUR[::3] = _words(SOUTH)[::3]
"""A third of its words are its own. The others differ by a regular shift of sounds."""
IN_CYRILLIC = [word.translate(_CYRILLIC) for word in NEIGHBOUR]


def meanings(count, seed=0):
    rng, weights = random.Random(seed), [1 / rank for rank in range(8, len(OWN) + 8)]
    return [rng.choices(range(len(OWN)), weights, k=rng.randint(6, 18)) for _ in range(count)]


def said(meaning, words):
    return " ".join(words[one] for one in meaning).capitalize() + "."


def bitext(size, pairs, words=NEIGHBOUR):
    """So many sentences a side, shuffled, and the true pairs among them."""
    every, rng = meanings(2 * size - pairs), random.Random(0)
    sources, targets = [said(one, OWN) for one in every[:size]], [said(one, words) for one in every[size - pairs :]]
    true = set(zip(sources[size - pairs :], targets, strict=False))
    return rng.sample(sources, size), rng.sample(targets, size), true
