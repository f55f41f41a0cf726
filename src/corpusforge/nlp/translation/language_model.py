"""How likely a symbol is after the few before it: an n-gram model with Kneser and Ney's smoothing."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, log

import numpy as np

from corpusforge.nlp.translation.symbols import BREAK, from_numbers, to_numbers
from corpusforge.support.model_files import Arrays

_DISCOUNT = 0.75
"""The usual one."""


@dataclass
class LanguageModel:
    order: int
    chances: dict[str, float]
    """Logarithms, for each run of symbols that was seen; under "", that of any other symbol."""
    leftovers: dict[str, float]
    """For each history, the logarithm of the chance that something new follows."""

    @classmethod
    def learn(cls, texts: Iterable[str], order: int) -> LanguageModel:
        whole = "".join([BREAK * (order - 1) + text + BREAK for text in texts])
        all_counts = [Counter(whole[start : start + order] for start in range(len(whole) - order + 1))]
        while len(all_counts) < order:  # A shorter run counts once for each symbol that it comes after.
            all_counts.append(Counter(run[1:] for run in all_counts[-1]))
        chances, leftovers = {"": -log(2 * len(all_counts[-1]) + 1)}, dict[str, float]()
        for counts in reversed(all_counts):
            totals, kinds = Counter[str](), Counter(run[:-1] for run in counts)
            for run, count in counts.items():
                totals[run[:-1]] += count
            left = {history: _DISCOUNT * kinds[history] / total for history, total in totals.items()}
            chances |= {
                run: log((count - _DISCOUNT) / totals[run[:-1]] + left[run[:-1]] * exp(chances[run[1:]]))
                for run, count in counts.items()
            }
            leftovers |= {history: log(share) for history, share in left.items()}
        return cls(order, chances, leftovers)

    @property
    def start(self) -> str:
        return BREAK * (self.order - 1)

    def score(self, history: str, symbols: str) -> tuple[float, str]:
        """The logarithm of their chance, and as much of the history after them as makes a difference."""
        total, chances, leftovers = 0.0, self.chances, self.leftovers
        for symbol in symbols:
            run = history + symbol
            while (chance := chances.get(run)) is None:
                total += leftovers.get(run[:-1], 0)
                run = run[1:]
            total += chance
            history = run[1:] if len(run) == self.order else run
        return total, history

    def to_arrays(self, prefix: str) -> Arrays:
        arrays: dict[str, np.ndarray] = {}
        for name, values in ("chances", self.chances), ("leftovers", self.leftovers):
            arrays[f"{prefix}{name}"] = np.fromiter(values.values(), np.float16)
            arrays[f"{prefix}{name}-runs"] = to_numbers("".join(values))
            arrays[f"{prefix}{name}-lengths"] = np.fromiter(map(len, values), np.uint8)
        return arrays

    @classmethod
    def from_arrays(cls, order: int, arrays: Arrays, prefix: str) -> LanguageModel:
        tables = []
        for name in f"{prefix}chances", f"{prefix}leftovers":
            symbols, ends = from_numbers(arrays[f"{name}-runs"]), arrays[f"{name}-lengths"].cumsum().tolist()
            runs = (symbols[start:end] for start, end in zip([0, *ends], ends, strict=False))
            tables.append(dict(zip(runs, arrays[name].tolist(), strict=True)))
        return cls(order, *tables)
