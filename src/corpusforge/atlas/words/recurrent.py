"""The listener of Zaitova, Abdullah and Klakow (2022): an LSTM from sounds to meanings. It needs torch."""

from pathlib import Path
from typing import Any

import numpy as np

from corpusforge.atlas.tables import Floats, plain_key
from corpusforge.atlas.words.listeners import Listener
from corpusforge.atlas.words.lists import Integers, WordList
from corpusforge.atlas.words.sounds import features_of
from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.support.streams import batches
from corpusforge.support.tables.lines import read_lines

torch: Any = import_extra("torch", "transformer")
_MEMORY, _MEANING = 96, 96
"""The sizes of the LSTM and of a random meaning. A list has hundreds of words, where the paper had thousands."""
_EPOCHS, _BATCH, _LEARNING_RATE = 100, 64, 0.01
"""By then a listener knows its own words."""
_NOISE = 0.7
"""Added to the features, as no word is said twice alike. Without it, a listener knows only its exact forms."""


def meanings_of(concepts: list[str], vectors: Path | None) -> Floats:
    """A vector for each concept: from a file in fastText's text format, or random, so that no two are related."""
    if vectors is None:
        return np.random.default_rng(0).normal(size=(len(concepts), _MEANING))
    wanted = {plain_key(concept).replace(" ", "_"): concept for concept in concepts}
    found: dict[str, list[str]] = {}
    for _, line in read_lines(vectors):
        word, _, numbers = line.partition(" ")
        if plain_key(word) in wanted and " " in numbers.strip():  # The first line has only two counts.
            found.setdefault(plain_key(word), numbers.split())
    if missing := [name for name in wanted if name not in found]:
        raise CorpusforgeError(f"{vectors} lacks {len(missing)} of the concepts: {', '.join(missing[:5])}. Add them.")
    try:
        return np.array([found[plain_key(concept).replace(" ", "_")] for concept in concepts], float)
    except ValueError as error:
        raise CorpusforgeError(f"{vectors}: each line must be a word and equally many numbers.") from error


def train_recurrent_listener(meanings: Floats, words: WordList, own: Integers) -> Listener:
    features = torch.tensor(np.array([features_of(sound) for sound in words.sounds]), dtype=torch.float32)
    targets = torch.nn.functional.normalize(torch.tensor(meanings[words.concept_of[own]], dtype=torch.float32))
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        memory = torch.nn.LSTM(features.shape[1], _MEMORY, batch_first=True)
        output = torch.nn.Linear(_MEMORY, targets.shape[1])

        def understood(heard: Integers, noise: float) -> Any:
            lengths = words.lengths[heard]
            sounds = features[words.codes[heard, : lengths.max()]]
            states, _ = memory(sounds + noise * torch.randn_like(sounds) if noise else sounds)
            return torch.nn.functional.normalize(output(states[np.arange(len(heard)), lengths - 1]))

        optimizer = torch.optim.Adam([*memory.parameters(), *output.parameters()], _LEARNING_RATE)
        for _ in range(_EPOCHS):
            for batch in batches(torch.randperm(len(own)).tolist(), _BATCH):
                optimizer.zero_grad()
                torch.nn.functional.mse_loss(understood(own[batch], _NOISE), targets[batch]).backward()
                optimizer.step()

    def listen(heard: Integers) -> Floats:
        with torch.inference_mode():
            return (understood(heard, 0) @ targets.T).double().numpy()

    return listen
