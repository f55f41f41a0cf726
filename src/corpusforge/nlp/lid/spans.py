"""Languages inside a text: the cheapest path through its words, where a change of language has a price."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from corpusforge.model.records import Span
from corpusforge.nlp.lid.batch import NOISE, WORD, Batch, Labels, Scores
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble
from corpusforge.nlp.text.conventions import conventions
from corpusforge.nlp.text.sentences import sentence_spans
from corpusforge.support.lockstep import lockstep
from corpusforge.support.streams import batches

# Noise, or else a word as the first group: @kari, or vilatge
_PIECE = re.compile(rf"(?:{NOISE.pattern})|({WORD.pattern})")
# Between two words, anything but a space, an apostrophe or a hyphen: the comma in "òc, oui"
_PAUSE = re.compile(r"[^\s'’-]")
# The next six are in units of log probability. They were chosen on a part of the Corsican and French words.
_SWITCH, _SWITCH_AT_PAUSE = 2.0, 0.8
"""The price of a change of language, which people make more readily at a punctuation mark."""
_WORST_WORD = 8.0
"""No one word, which may be a name or a slip, counts for more against a language."""
_LOANWORD = 0.5
"""What each word pays for being in another language than its text."""
_COMMON_LOANWORD, _RARE_LOANWORD = 0.2, 0.4
"""The same once the batch has shown which languages mix: the least, and what each factor of e in rarity adds."""
_SCALE = 1.8
"""The identifiers are made for texts, and too unsure of single words by about this factor."""
_MIN_SENTENCE_WORDS, _MIN_SENTENCE_SCORE = 4, -2
"""A shorter or less certain sentence does not bring its language into a text."""
_SENTENCE_LANGUAGES = 3
"""Hardly any text has sentences in more languages besides its own and the usual lenders."""
_WORDS_TO_LEARN, _LEARNING_ROUNDS = 2000, 3
"""A language with fewer words in the batch cannot be learnt from it. Little moves after so many rounds."""
_SENTENCES_AT_ONCE = 10_000
"""Each holds a score for every label."""


@dataclass
class _Words:
    """All the words of a batch of texts, in order."""

    forms: list[str]
    places: list[tuple[int, int]]
    switch_costs: list[float]
    counts: list[int]


def _words(texts: Sequence[str]) -> _Words:
    words = _Words([], [], [], [])
    for text in texts:
        before, end = len(words.forms), 0
        for piece in _PIECE.finditer(text):
            if piece[1]:
                words.switch_costs.append(_SWITCH_AT_PAUSE if _PAUSE.search(text, end, piece.start()) else _SWITCH)
                words.forms.append(piece[1])
                words.places.append(piece.span())
                end = piece.end()
        words.counts.append(len(words.forms) - before)
    return words


def _best_paths(gains: Scores, switch_costs: Scores, counts: NDArray[np.int64]) -> Labels:
    """Viterbi for all texts at once: step n advances every text that has an nth word."""
    starts, alive = lockstep(counts)
    totals = np.zeros((len(counts), gains.shape[1]), np.float32)
    stayed, leader = np.zeros(gains.shape, bool), np.zeros(len(gains), np.intp)
    for step, size in enumerate(alive):
        at, so_far = starts[:size] + step, totals[:size]
        leader[at] = so_far.argmax(axis=1)
        switched = (so_far.max(axis=1) - switch_costs[at])[:, None]
        stayed[at] = so_far >= switched
        totals[:size] = np.maximum(so_far, switched) + gains[at]
    state, path = totals.argmax(axis=1), np.zeros(len(gains), np.intp)
    for step in reversed(range(len(alive))):
        at, now = starts[: alive[step]] + step, state[: alive[step]]
        path[at] = now
        now[:] = np.where(stayed[at, now], now, leader[at])
    return path


def _candidates(texts: Sequence[str], main: Labels, lenders: list[int], ensemble: IdentifierEnsemble) -> Labels:
    """For each text, the labels that its words may have: its own, a few that win its sentences, and the lenders."""
    split = [sentence_spans(text, conventions("und")) for text in texts]
    found = [
        (owner, texts[owner][start:end]) for owner, spans in enumerate(split) if len(spans) > 1 for start, end in spans
    ]
    winners: list[Counter[int]] = [Counter() for _ in texts]
    for chunk in batches(found, _SENTENCES_AT_ONCE):
        doubts = ensemble.doubts([text for _, text in chunk], [ensemble.labels[main[owner]] for owner, _ in chunk])
        if not doubts:
            continue
        sentences = Batch([chunk[place][1] for place in doubts])
        scores = ensemble.scores(sentences)
        for place, label, best, size in zip(doubts, scores.argmax(1), scores.max(1), sentences.lengths, strict=True):
            if size >= _MIN_SENTENCE_WORDS and best > _MIN_SENTENCE_SCORE and label not in lenders:
                winners[chunk[place][0]][label] += size
    rows = []
    for own, won in zip(main.tolist(), winners, strict=True):
        others = [label for label, _ in won.most_common(_SENTENCE_LANGUAGES)]
        rows.append([own, *others, *[own] * (_SENTENCE_LANGUAGES - len(others)), *lenders])
    return np.array(rows, np.int16)


def _gains(opinions: Iterable[Scores], rows: Labels, options: Labels) -> Scores:
    """How much better each option fits a word than its text's own language, to the identifiers that know both."""
    total, votes = np.zeros(options.shape, np.float32), np.zeros(options.shape, np.float32)
    for opinion in opinions:
        scores = opinion[rows[:, None], options]
        scores -= scores[:, :1]
        votes += ~np.isnan(scores)
        total += np.nan_to_num(scores)
    gains = np.where(votes > 0, _SCALE * total / np.maximum(votes, 1), -_WORST_WORD)
    return np.maximum(gains - gains.max(axis=1, keepdims=True), np.float32(-_WORST_WORD))


def find_spans(texts: Sequence[str], main: Labels, ensemble: IdentifierEnsemble, *, learn: bool) -> list[list[Span]]:
    """`main` is each text's label as a whole. With `learn`, the batch shows which languages mix with which."""
    words = _words(texts)
    counts, switch_costs = np.array(words.counts), np.array(words.switch_costs, np.float32)
    vocabulary = {form: number for number, form in enumerate(dict.fromkeys(map(str.lower, words.forms)))}
    if not vocabulary:
        return [[] for _ in texts]
    rows = np.array([vocabulary[form.lower()] for form in words.forms])
    common = np.flatnonzero(np.bincount(main, counts) >= _WORDS_TO_LEARN).tolist() if learn else []
    options = np.repeat(
        _candidates(texts, main, sorted({*ensemble.loanword_languages, *common}), ensemble), counts, axis=0
    )
    types, forms = Batch(list(vocabulary)), np.array(words.forms, object)
    chosen, costs = options[:, 0], np.full((len(ensemble.labels),) * 2, _LOANWORD, np.float32)
    for _ in range(_LEARNING_ROUNDS if common else 1):
        training_texts = {ensemble.labels[label]: [" ".join(forms[chosen == label])] for label in common}
        np.fill_diagonal(costs, 0)
        gains = _gains(ensemble.opinions(types, training_texts), rows, options) - costs[options[:, :1], options]
        chosen = options[np.arange(len(options)), _best_paths(gains, switch_costs, counts)]
        mixes = np.ones_like(costs)
        np.add.at(mixes, (options[:, 0], chosen), chosen != options[:, 0])
        costs[:] = _COMMON_LOANWORD + _RARE_LOANWORD * np.log(mixes.max(axis=1, keepdims=True) / mixes)
    found = zip(words.places, map(ensemble.labels.__getitem__, chosen.tolist()), strict=True)
    return [runs(islice(found, count)) for count in words.counts]


def runs(words: Iterable[tuple[tuple[int, int], str]]) -> list[Span]:
    spans: list[Span] = []
    for (start, end), label in words:
        if spans and spans[-1].lang == label:
            spans[-1].end = end
        else:
            spans.append(Span(start, end, label))
    return spans
