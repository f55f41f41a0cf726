"""Choose among the ways to rewrite a text, from left to right."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from corpusforge.nlp.translation.language_model import LanguageModel
from corpusforge.nlp.translation.symbols import BREAK

_BEAM, _WIDTH = 6, 6.0
"""So many beginnings are kept at each place, if their scores are within so much of the best. More gain nothing."""


class Choice(NamedTuple):
    length: int
    """How many symbols it stands for."""
    symbols: str
    score: float
    new_word: str | None = None
    """If it is one word that the model has no symbol for."""


class Path(NamedTuple):
    score: float
    before: Path | None
    choice: Choice

    def choices(self) -> list[Choice]:
        found, path = [], self
        while path.before:
            found.append(path.choice)
            path = path.before
        return found[::-1]


class Weights(NamedTuple):
    language: float
    """Of the language model, beside the phrases' scores."""
    symbol: float
    """For each symbol that is written. Without it, the language model would favour leaving things out."""


def best_paths(choices: Sequence[Sequence[Choice]], model: LanguageModel, weights: Weights) -> list[Path]:
    """The best first. `choices` has those that start at each place, and one of length 1 among them."""
    stacks: list[dict[str, Path]] = [{} for _ in range(len(choices) + 2)]
    stacks[0][model.start] = Path(0, None, Choice(0, "", 0))
    for place, starting in enumerate([*choices, [Choice(1, BREAK, 0)]]):
        beam = nlargest(_BEAM, stacks[place].items(), key=lambda item: item[1].score)
        for history, path in beam:
            if path.score < beam[0][1].score - _WIDTH:
                break
            for choice in starting:
                fluency, after = model.score(history, choice.symbols)
                score = path.score + choice.score + weights.language * fluency
                score += weights.symbol * len(choice.symbols)
                stack, key = stacks[place + choice.length], after if place < len(choices) else history
                if key not in stack or stack[key].score < score:
                    stack[key] = Path(score, path, choice)
    ends = sorted(stacks[-1].values(), key=lambda path: -path.score)
    return [end.before._replace(score=end.score) for end in ends if end.before]
