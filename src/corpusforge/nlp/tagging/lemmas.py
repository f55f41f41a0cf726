"""Lemmas: the treebank's for a word that it has, or else the likeliest of what edits and near spellings offer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import Levenshtein

from corpusforge.nlp.tagging.edits import Edit
from corpusforge.nlp.tagging.patterns import kind_of
from corpusforge.nlp.tagging.ranking import FeatureWeights, best_of
from corpusforge.nlp.tagging.respelling import VOWELS

_LONGEST = 40
"""Letters. A longer token is no inflected word."""
_MIN_WORDS, _MIN_WORDS_FOR_START, _MIN_STEM = 2, 6, 2
"""An edit that fewer different lemmas show is an exception, and one that keeps fewer letters is chance."""
_PLACEHOLDER_WORDS = 20
"""A lemma that so many numbers, links or the like have, such as NUMBER, stands for their kind."""
_REMEMBERED = 100_000
"""Words whose lemma is kept: the vocabulary of some million."""
_CLOSED = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"}
"""A treebank has nearly all such words, so an unknown one is likely a known one in another spelling."""
_MIN_VARYING = 7
"""Letters. In a word so long, another vowel seldom makes another word."""


class Word(NamedTuple):
    form: str
    upos: str
    feats: str


type Entry = tuple[str, str, str, str, int]
"""A word's form, tag, features and lemma, and how often the treebank has it."""
type Candidates = dict[str, list[str]]
"""Lemmas, with what speaks for each."""
edit_between = lru_cache(maxsize=_REMEMBERED)(Edit.between)


def has_room_to_vary(word: Word) -> bool:
    """Short nouns and verbs lie close together: with another vowel, they are other words."""
    return word.upos in _CLOSED or len(word.form) >= _MIN_VARYING


def _keys(word: str) -> set[str]:
    """Words that are one edit apart, accents aside, share one of these."""
    plain = anyascii(word).lower()
    return {plain, *(plain[:cut] + plain[cut + 1 :] for cut in range(len(plain)))} - {""}


def _difference(word: str, known: str) -> str:
    """The kind of change between two near spellings."""
    word, known = anyascii(word).lower(), anyascii(known).lower()
    edits = list(Levenshtein.editops(word, known))
    if len(edits) != 1:
        return "far" if edits else "accent"
    longer, place = max(word, known, key=len), edits[0].src_pos
    letter = longer[place]
    is_double = len(word) != len(known) and letter * 2 in longer[max(place - 1, 0) : place + 2]
    kind = "double" if is_double else "vowel" if letter in VOWELS else "glide" if letter in "hj'" else "other"
    where = "first" if not place else "last" if place == len(longer) - 1 else "inner"
    return f"{len(word) == len(known)} {kind} {where}"


def _case(form: str) -> str:
    return "lower" if form.islower() else "upper" if form.isupper() else "title" if form.istitle() else "mixed"


def _kind(form: str) -> str:
    kind = "word" if form.isalpha() else str(kind_of(form))
    return "code" if kind == "word" and any(map(str.isdigit, form)) else kind


def _regular_edits(pairs: Iterable[tuple[str, str, str]]) -> dict[tuple[str, str], list[Edit]]:
    """From forms, tags and lemmas; by the tag and the ending that they replace."""
    counts: Counter[tuple[str, Edit]] = Counter()
    for form, upos, lemma in dict.fromkeys((form.lower(), upos, lemma.lower()) for form, upos, lemma in pairs):
        edit = edit_between(form, lemma)
        counts[upos, edit] += form != lemma and len(edit.stem(form)) >= _MIN_STEM
    edits = defaultdict(list)
    for (upos, edit), count in counts.items():
        if count >= (_MIN_WORDS_FOR_START if edit.old_start or edit.new_start else _MIN_WORDS):
            edits[upos, edit.old_end].append(edit)
    return edits


class Lexicon:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._exact: dict[Word, Counter[str]] = defaultdict(Counter)
        self._by_form: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        """By the form in lower case, and then by tag."""
        self._tags_of_lemma: dict[str, set[str]] = defaultdict(set)
        self._near: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        pairs: dict[tuple[str, str, str], None] = {}
        for form, upos, feats, lemma, count in entries:
            self._exact[Word(form, upos, feats)][lemma] += count
            self._by_form[form.lower()][upos][lemma] += count
            self._tags_of_lemma[lemma].add(upos)
            if len(form) <= _LONGEST and len(lemma) <= _LONGEST:
                pairs[form, upos, lemma] = None
        for form, upos, _ in pairs:
            for key in _keys(form):
                self._near[upos, key][form.lower()] = None
        self._edits = _regular_edits(pairs)
        unlike = Counter((_kind(form), lemma) for form, _, lemma in pairs if form != lemma)
        self._placeholders = {kind: lemma for (kind, lemma), count in unlike.items() if count >= _PLACEHOLDER_WORDS}
        self._placeholders.pop("word", None)

    def known(self, word: Word) -> str | None:
        lemmas = self._exact.get(word)
        if not lemmas and word.upos != "PROPN":  # A name's lemma has the name's capitals.
            lemmas = self._exact.get(word._replace(form=word.form.lower()))
        return lemmas.most_common(1)[0][0] if lemmas else None

    def candidates(self, word: Word) -> Candidates:
        found: Candidates = {}
        for lemma, features in self._offers(word) if len(word.form) <= _LONGEST else [(word.form, [])]:
            found.setdefault(lemma, []).extend(features)
        for lemma, features in found.items():
            tags = self._tags_of_lemma.get(lemma, ())
            standing = "this tag" if word.upos in tags else "another tag" if tags else "new"
            features += f"lemma {standing}", f"lemma {standing} {word.upos}", f"lemma {standing} {min(len(lemma), 6)}"
            features += (f"ends {word.upos} {lemma[-size:]}" for size in (1, 2, 3))
            features.append(f"case {word.upos} {_case(word.form)} {_case(lemma)}")
        return {lemma: list(dict.fromkeys(features)) for lemma, features in found.items()}

    def _offers(self, word: Word) -> Iterator[tuple[str, list[str]]]:
        form, upos, feats = word
        lower, kind = form.lower(), _kind(form)
        for lemma in dict.fromkeys([form, lower, form.capitalize()]):
            cases = f"{_case(form)} {_case(lemma)} {lemma == form}"
            yield lemma, [f"as is {cases}", f"as is {kind} {upos} {cases}", *_context("as is", word, lower)]
        if kind in self._placeholders:
            yield self._placeholders[kind], [f"placeholder {kind}", f"placeholder {kind} {upos}"]
        for tag, lemmas in self._by_form.get(lower, {}).items():
            for rank, (lemma, _) in enumerate(lemmas.most_common(2)):
                yield lemma, [f"seen {tag == upos} {rank}", f"seen {tag} {upos}"]
        for cut in range(1, len(lower) + 1):
            for edit in self._edits.get((upos, lower[cut:]), ()):
                if len(stem := edit.stem(form)) >= _MIN_STEM:
                    lemma = edit.new_start + stem + edit.new_end
                    features = [f"edit {upos} {feats}", f"edit {kind}", *_context(str(edit), word, stem)]
                    yield lemma, features
                    if not form.islower():
                        yield lemma.capitalize(), [*features, f"edit and capital {upos}"]
        if kind == "word":
            yield from self._respellings(lower, upos)

    def _respellings(self, lower: str, upos: str) -> Iterator[tuple[str, list[str]]]:
        """The lemmas of known words that are nearly this one."""
        for known in sorted({known for key in _keys(lower) for known in self._near.get((upos, key), ())} - {lower}):
            lemma, count = self._by_form[known][upos].most_common(1)[0]
            difference, room = _difference(lower, known), has_room_to_vary(Word(known, upos, ""))
            is_slight = any(kind in difference for kind in ("accent", "double", "last"))
            if not is_slight and (not room or len(lower) == 1):  # One letter is one change away from too many words.
                continue
            features = [f"near {difference} {room}", f"near {upos}", f"near {room} {min(count, 64).bit_length()}"]
            yield lemma, [*features, f"near {upos in _CLOSED} letters {min(len(lower), 9)}"]


def _context(edit: str, word: Word, stem: str) -> Sequence[str]:
    edit = f"{edit} {word.upos}"
    return [edit, f"{edit} {word.feats}", *(f"{edit} after {stem[-size:]}" for size in (1, 2, 3))]


class Lemmatiser:
    def __init__(self, entries: list[Entry], weights: FeatureWeights) -> None:
        self.entries, self.weights = entries, weights
        self._lexicon = Lexicon(entries)
        self.lemma_of = lru_cache(maxsize=_REMEMBERED)(self._lemma_of)

    def _lemma_of(self, word: Word) -> str:
        return self._lexicon.known(word) or best_of(self._lexicon.candidates(word), self.weights)
