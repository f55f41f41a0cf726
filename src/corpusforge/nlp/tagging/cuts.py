"""The ways in which a token might be cut into words, each with what speaks for and against it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from corpusforge.nlp.tagging.edits import Edit

type Words = tuple[str, ...]
type Entry = tuple[str, Sequence[str], Sequence[str], int]
"""A token in lower case, its words, their tags, and how often the treebank has it so."""
WHOLE: Words = ()
_HOSTS = {"VERB", "AUX", "NOUN", "PROPN", "ADJ", "ADV", "NUM"}
"""What clitics lean on. Any word of the kind can take them, while contractions of two small words are few."""
_MIN_STEM, _MAX_CLITICS = 2, 8
"""Letters: of what a host keeps, and of what follows it."""
_MIN_SHARED = 2
"""Two first words that contract with so many of the same second words likely take the same others."""
_ENDINGS, _STEMS = (2, 3, 4, 5), (4, 5, 6)
"""The lengths of the ends and starts by which a word is compared with the known ones."""
_REMEMBERED = 100_000
"""Tokens whose candidates are kept: the vocabulary of some million words."""


class _Rule(NamedTuple):
    edit: Edit
    """From the token to its host."""
    before: Words
    after: Words

    @classmethod
    def of_enclitics(cls, words: Words) -> _Rule:
        return cls(Edit("lower", "", "", "".join(words), ""), (), words)


def key_of(form: str) -> str:
    return form.lower().replace("’", "'")


def _parts(word: str) -> list[str]:
    endings = [f"…{word[-size:]}" for size in _ENDINGS]
    return [word, *endings, *(f"{word[:size]}…" for size in _STEMS)]


def _analogies(contractions: Iterable[tuple[str, Words]]) -> dict[str, Words]:
    """della is di and la, and nello is in and lo; so dello may be di and lo."""
    seconds: dict[tuple[str, str], set[str]] = defaultdict(set)
    for token, (first, second) in contractions:
        if token.endswith(second):
            seconds[token.removesuffix(second), first].add(second)
    return {
        start + second: (first, second)
        for ((start, first), own), others in product(seconds.items(), seconds.values())
        if len(own & others) >= _MIN_SHARED
        for second in sorted(others)
    }


class Cuts:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._seen: dict[str, Counter[Words]] = defaultdict(Counter)
        self._tags: dict[str, Counter[str]] = defaultdict(Counter)
        """Of the known words that have a part, as `_parts` gives them."""
        rules: dict[_Rule, set[str]] = defaultdict(set)
        contractions = []
        for token, words, tags, count in entries:
            self._seen[token][tuple(words) if len(words) > 1 else WHOLE] += count
            for word, tag in zip(words, tags, strict=True):
                for part in _parts(word):
                    self._tags[part][tag] += 1
            host = next((place for place, tag in enumerate(tags) if tag in _HOSTS), None)
            if len(words) > 1 and host is not None:
                edit = Edit.between(token, words[host])
                rules[_Rule(edit, tuple(words[:host]), tuple(words[host + 1 :]))].add(tags[host])
            elif len(words) == 2:
                contractions.append((token, tuple(words)))
        self._analogies = _analogies(contractions)
        # A small treebank has dar+me+lo and far+ne, but not all that follow from them, such as dar+me+ne.
        enclitics = [(rule.after, tags) for rule, tags in rules.items() if rule == _Rule.of_enclitics(rule.after)]
        for (clitics, hosts), (others, their_hosts) in product(enclitics, repeat=2):
            rules[_Rule.of_enclitics((*clitics[:-1], *others[-1:]))] |= hosts & their_hosts
        self._rules: dict[str, list[tuple[_Rule, set[str]]]] = defaultdict(list)
        """By what they cut from the end, with their hosts' tags."""
        for rule, host_tags in rules.items():
            if host_tags:
                self._rules[rule.edit.old_end].append((rule, host_tags))
        self._of_token = lru_cache(maxsize=_REMEMBERED)(self._cuts_of)

    def _likeness(self, word: str, tags: set[str]) -> list[str]:
        """For each part of the word, the share of the known words with that part that have one of the tags."""
        known = (self._tags.get(part, Counter()) for part in _parts(word))
        return [
            f"{place} {round(3 * sum(counts[tag] for tag in tags) / counts.total()) if counts else None}"
            for place, counts in enumerate(known)
        ]

    def _by_rule(self, token: str) -> Iterator[tuple[Words, list[str]]]:
        for size in range(min(_MAX_CLITICS, len(token) - _MIN_STEM) + 1):
            for (edit, before, after), tags in self._rules.get(token[len(token) - size :], ()):
                if len(stem := edit.stem(token)) >= _MIN_STEM and stem.replace("-", "").isalpha():
                    host = edit.new_start + stem + edit.new_end
                    features = [f"rule {len(before)} {len(after)}", f"rule {edit}", f"{edit} after {host[-1]}"]
                    features += (f"host {share}" for share in self._likeness(host, tags))
                    features += (f"token {share}" for share in self._likeness(token, tags))
                    features += f"letters {min(len(host), 8)}", *(f"ends {host[-letters:]}" for letters in (1, 2, 3))
                    yield (*before, host, *after), features

    def _cuts_of(self, token: str) -> dict[Words, list[str]]:
        seen = self._seen.get(token, Counter())
        cuts = {words: [f"seen {min(count, 4)}"] for words, count in seen.items() if words}
        if token in self._analogies:
            cuts.setdefault(self._analogies[token], []).append("analogy")
        for words, features in self._by_rule(token):
            cuts.setdefault(words, []).extend(features)
        for words, features in cuts.items():
            share = round(4 * seen[words] / seen.total()) if seen else None
            features += f"whole {min(seen[WHOLE], 3)}", f"share {share}"
        return cuts

    def _usual_tag(self, word: str) -> str:
        tags = self._tags.get(word) or self._tags.get(f"…{word[-3:]}") or Counter({"": 1})
        return tags.most_common(1)[0][0] if word else "edge"

    def candidates(self, forms: Sequence[str], place: int) -> dict[Words, list[str]]:
        """Most tokens have none. Leaving one whole has no features, and so scores 0."""
        if not (cuts := self._of_token(token := key_of(forms[place]))):
            return {}
        before, after = key_of(forms[place - 1]) if place else "", key_of("".join(forms[place + 1 : place + 2]))
        sides = [f"before {before}", f"after {after}", f"after …{after[-2:]}"]
        sides += f"before {self._usual_tag(before)}", f"after {self._usual_tag(after)}"
        candidates = {WHOLE: list[str]()}
        for words, features in cuts.items():
            kind = " ".join(map(self._usual_tag, words[1:]))
            context = [f"{what} {side}" for what in (token, kind) for side in sides]
            candidates[words] = [*features, *context, f"{kind} capital {forms[place].istitle()} {before.isalpha()}"]
        return candidates
