"""What each short run of symbols becomes, and how often."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf, log

from corpusforge.nlp.translation.blocks import Pair
from corpusforge.nlp.translation.symbols import BREAK, UNKNOWN

type Phrases = dict[str, list[tuple[str, float]]]
"""For each run, what it may become, each with a score: a logarithm, 0 at best."""
LONGEST = 4
"""Symbols of a phrase. Longer ones seldom come again."""
_LONGEST_BLOCK = 3
"""A longer piece with no link in it is rephrased or missing, more often than translated."""
_CHOICES = 6
"""For each phrase."""
_BACKWARDS, _ONCE, _UNSURE = 0.3, 0.5, 1.0
"""The weight of the chance of a phrase given its translation; what is taken from each count, since once may be a slip;
and how many unseen uses are added to each phrase's."""
_EVEN_USES = 5
"""Added to a symbol's count on both sides, so that a rare one favours neither."""


def _phrases_in(blocks: list[Pair]) -> Iterator[str]:
    """Each as the phrase, a break, and its translation."""
    for start in range(len(blocks)):
        source = target = ""
        for own, other in blocks[start : start + LONGEST + 1]:
            source, target = source + own, target + other
            if len(own) > _LONGEST_BLOCK or len(other) > _LONGEST_BLOCK or len(source) > LONGEST:
                break
            if source:
                yield source + BREAK + target


def _least_count(source: str, target: str) -> float:
    """A loose pair makes words seem to vanish, and losing words is the worst that a translation can do."""
    if len(target) >= len(source):
        return 1 if len(target) == 1 else 2
    return 4 if target else inf


def learn_phrases(aligned: Iterable[list[Pair]], without: str = UNKNOWN) -> Phrases:
    """No phrase has the symbol `without`."""
    counts = Counter(phrase for blocks in aligned for phrase in _phrases_in(blocks))
    sources, targets, kept = Counter[str](), Counter[str](), []
    for both, count in counts.items():
        source, _, target = both.partition(BREAK)
        sources[source] += count
        targets[target] += count
        if count >= _least_count(source, target) and without not in both:
            kept.append((source, target, count))
    phrases = defaultdict(list)
    for source, target, count in kept:
        forwards, backwards = ((count - _ONCE) / (total + _UNSURE) for total in (sources[source], targets[target]))
        phrases[source].append((target, round(log(forwards) + _BACKWARDS * log(backwards), 2)))
    return {source: sorted(own, key=lambda one: -one[1])[:_CHOICES] for source, own in phrases.items()}


def favouring_the_target(phrases: Phrases, aligned: list[list[Pair]]) -> Phrases:
    """Writers of a small variety often lapse into the large one's words. Their own words then get the benefit."""
    sources, targets = (Counter("".join(block[side] for blocks in aligned for block in blocks)) for side in (0, 1))
    leaning = {
        one: log(2 * (count + _EVEN_USES) / (count + sources[one] + 2 * _EVEN_USES)) for one, count in targets.items()
    }
    return {
        source: [(target, round(score + sum(map(leaning.__getitem__, target)), 2)) for target, score in own]
        for source, own in phrases.items()
    }
