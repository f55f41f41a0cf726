"""What the training data says of a word, of its relatives and of its near spellings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np

from corpusforge.nlp.tagging.features import normalised
from corpusforge.nlp.tagging.spellings import Hashes, HashTable, Integers, Spellings

type Entries = dict[str, tuple[str, int]]
"""Each word's usual tags, and its frequency. The words are in order."""
WORD, CASE, SUFFIX, KNOWN, RELATIVE, VARIANT, STYLE = range(7)
"""The columns of tokens' attributes. All are 0 beyond a sentence's edge."""
TITLE, UPPER, LOWER, _MIXED, _OTHER, _HANDLE_OR_HASHTAG = range(1, 7)
"""The values in the column CASE."""
_COMMONNESS = (3, 20)
"""From these frequencies on, a word is no longer rare, and is common."""
_MIN_STEM, _MAX_ENDING, _MIN_SHARE = 3, 3, 0.15
"""Words are relatives if they share a stem and differ in short endings. A rarer tag is not a usual one."""
_COMPARED = 32
"""Letters. Longer words are hardly inflected ones."""
_MAX_VARIANT = 15
"""Letters. A longer word has enough n-grams to be known by."""


def entries_of(counts: Counter[tuple[str, str]]) -> Entries:
    """From the number of times that each form has each tag."""
    tags_of: dict[str, dict[str, int]] = {}
    for word, ((_, tag), count) in zip(normalised([form for form, _ in counts]), counts.items(), strict=True):
        tags = tags_of.setdefault(word, {})
        tags[tag] = tags.get(tag, 0) + count
    entries = {}
    for word, tags in sorted(tags_of.items()):
        total = sum(tags.values())
        entries[word] = " ".join(sorted(tag for tag, count in tags.items() if count >= _MIN_SHARE * total)), total
    return entries


def _hashed(values: Iterable[str]) -> Hashes:
    """Never 0, which stands for a sentence's edge."""
    return np.fromiter(map(crc32, map(str.encode, values)), np.uint64) + np.uint64(1)


def _case(form: str) -> int:
    if form[0] in "@#":
        return _HANDLE_OR_HASHTAG
    if form.istitle():
        return TITLE
    if form.isupper():
        return UPPER
    if form.islower():
        return LOWER
    return _MIXED if form.isalpha() else _OTHER


def _near_spellings(words: Sequence[str]) -> tuple[Integers, Hashes]:
    """Words that are one edit apart share one of these: the word itself, or the word less a letter."""
    numbers = np.array([n for n, word in enumerate(words) if 1 < len(word) <= _MAX_VARIANT and word.isalpha()], np.intp)
    spellings = Spellings([words[number] for number in numbers.tolist()])
    owners, shortened = spellings.deletions()
    return np.concatenate([numbers, numbers[owners]]), np.concatenate([spellings.whole(), shortened])


class Dictionary:
    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self._words = np.array(list(entries) or [""], f"U{_COMPARED}")
        self._lengths = np.strings.str_len(self._words)
        # The last of each is for a word that is not found.
        self._tags = [*(tags for tags, _ in entries.values()), ""]
        self._counts = np.array([*(count for _, count in entries.values()), 0])
        commonness = np.digitize(self._counts, _COMMONNESS)
        self._as_variant = _hashed(map("{} {}".format, self._tags, commonness.tolist(), strict=True))
        owners, hashes = _near_spellings(list(entries))
        commonest_first = np.lexsort((owners, self._counts[owners]))[::-1]
        hashes, firsts = np.unique(hashes[commonest_first], return_index=True)
        self._near, self._owner_of_near = HashTable(hashes), np.append(owners[commonest_first][firsts], -1)

    def attributes(self, forms: Sequence[str]) -> Hashes:
        """A row for each form."""
        whole = normalised(forms)
        words = [word.lstrip("#") or word for word in whole]
        known = [self.entries.get(word, ("", 0))[0] for word in words]
        rows = np.zeros((len(forms), STYLE + 1), np.uint64)
        rows[:, WORD], rows[:, CASE] = _hashed(whole), list(map(_case, forms))
        rows[:, SUFFIX], rows[:, KNOWN] = _hashed([word[-2:] for word in words]), _hashed(known)
        rows[:, RELATIVE], rows[:, VARIANT] = self._relatives(words), _hashed(["known"])
        unknown = [number for number, tags in enumerate(known) if not tags]
        rows[unknown, VARIANT] = self._as_variant[self._variants([words[number] for number in unknown])]
        return rows

    def _variants(self, words: list[str]) -> Integers:
        """The place of the commonest word that is one edit away, as ikke is from ikkje."""
        owners, hashes = _near_spellings(words)
        near = self._owner_of_near[self._near.places(hashes)]
        owners, near = owners[near >= 0], near[near >= 0]
        commonest_first = np.argsort(-self._counts[near], kind="stable")
        owners, firsts = np.unique(owners[commonest_first], return_index=True)
        variants = np.full(len(words), -1)
        variants[owners] = near[commonest_first][firsts]
        return variants

    def _relatives(self, words: list[str]) -> Hashes:
        """The tags of the known word with the longest common stem, and the ending that this one has instead."""
        sought = np.array(words, self._words.dtype)
        around = (np.searchsorted(self._words, sought)[:, None] + np.arange(-2, 3)).clip(0, len(self._words) - 1)
        letters = self._words.view(np.uint32).reshape(-1, _COMPARED)[around]
        stems = (letters != sought.view(np.uint32).reshape(-1, 1, _COMPARED)).argmax(axis=2)  # 0 for the word itself.
        longer = np.maximum(self._lengths[around], np.strings.str_len(sought)[:, None])
        stems[stems < np.maximum(longer - _MAX_ENDING, _MIN_STEM)] = 0
        best = np.arange(len(words)), stems.argmax(axis=1)
        found = zip(words, around[best].tolist(), stems[best].tolist(), strict=True)
        return _hashed([f"{self._tags[place]} {word[stem:]}" if stem else "" for word, place, stem in found])
