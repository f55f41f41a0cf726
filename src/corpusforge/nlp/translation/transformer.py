"""A fine-tuned sequence-to-sequence model. This needs the transformer extra."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.fine_tuning import BATCH, NO_LABEL, fine_tune, from_arrays, load_base, to_arrays
from corpusforge.support.model_files import Arrays
from corpusforge.support.pretrained import DEVICE, load_pretrained, torch
from corpusforge.support.streams import batches

DEFAULT_BASE, DEFAULT_EPOCHS = "google/byt5-small", 3
"""It reads bytes, so no script or spelling is strange to it."""
_KIND = "AutoModelForSeq2SeqLM"
_RATE = 5e-4
"""The usual one for T5 and its relatives."""
_MOST_PIECES = 1024
"""As many as ByT5 was trained on. Memory grows with their square."""
_SORTED_TOGETHER = 512
"""Texts, so that a batch has texts of one length."""
log = logging.getLogger(__name__)


@dataclass
class TransformerTranslator:
    tokenizer: Any
    model: Any

    @classmethod
    def train(cls, pairs: Sequence[tuple[str, str]], base: str | None, epochs: int | None) -> TransformerTranslator:
        own = cls(load_pretrained("AutoTokenizer", base or DEFAULT_BASE), load_base(_KIND, base or DEFAULT_BASE))
        own._add_unknown_characters(text for pair in pairs for text in pair)
        short = [pair for pair in pairs if max(map(own._length, pair)) <= _MOST_PIECES]
        if not short:
            raise CorpusforgeError(f"Each pair has over {_MOST_PIECES:,} pieces. Put one sentence on each row.")
        if len(short) < len(pairs):
            log.warning("Left out %s pairs of over %s pieces.", len(pairs) - len(short), _MOST_PIECES)
        epochs = epochs or DEFAULT_EPOCHS
        fine_tune(own.model, short, own._inputs, length_of=lambda pair: own._length(pair[0]), epochs=epochs, rate=_RATE)
        return own

    def _length(self, text: str) -> int:
        return len(self.tokenizer(text, verbose=False).input_ids)

    def _add_unknown_characters(self, texts: Iterable[str]) -> None:
        """The model could otherwise neither read nor write them."""
        characters, unknown = sorted({one for text in texts for one in text}), self.tokenizer.unk_token_id
        if self.tokenizer.add_tokens([one for one in characters if unknown in self.tokenizer(one).input_ids]):
            self.model.resize_token_embeddings(max(len(self.tokenizer), self.model.config.vocab_size))

    def _inputs(self, pairs: list[tuple[str, str]]) -> dict[str, Any]:
        sources, targets = map(list, zip(*pairs, strict=True))
        inputs = dict(self.tokenizer(sources, text_target=targets, padding=True, return_tensors="pt"))
        inputs["labels"][inputs["labels"] == self.tokenizer.pad_token_id] = NO_LABEL
        return inputs

    def translate(self, texts: Iterable[str]) -> Iterator[str]:
        for some in batches(texts, _SORTED_TOGETHER):
            found: dict[str, str] = {}
            for batch in batches(
                sorted({text for text in some if text.strip()}, key=lambda one: (len(one), one)), BATCH
            ):
                found.update(zip(batch, self._generated(batch), strict=True))
            yield from (found.get(text, text) for text in some)

    def _generated(self, texts: list[str]) -> list[str]:
        inputs = self.tokenizer(texts, padding=True, return_tensors="pt", verbose=False).to(DEVICE)
        if (length := inputs.input_ids.shape[1]) > _MOST_PIECES:
            raise CorpusforgeError(f"A text has over {_MOST_PIECES:,} pieces. Put one sentence on each line.")
        with torch.inference_mode():
            pieces = self.model.generate(**inputs, max_new_tokens=2 * length + 10, do_sample=False)
        return list(self.tokenizer.batch_decode(pieces, skip_special_tokens=True))

    def stored(self) -> tuple[Row, Arrays]:
        return {}, to_arrays(self.tokenizer, self.model)

    @classmethod
    def restored(cls, header: Row, arrays: Arrays) -> TransformerTranslator:
        return cls(*from_arrays(_KIND, arrays))
