"""Fine-tune any Hugging Face model, and keep it in one of our model files. This needs the transformer extra."""

import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from corpusforge.support.model_files import Arrays
from corpusforge.support.pretrained import DEVICE, load_pretrained, torch, transformers
from corpusforge.support.progress import track
from corpusforge.support.streams import batches

DEFAULT_BASE = "FacebookAI/xlm-roberta-base"
"""An encoder that has seen a hundred languages."""
BATCH, RATE = 16, 6e-5
"""The usual batch and rate for fine-tuning an encoder."""
NO_LABEL = -100
"""Where a label has this value, transformers counts no loss."""
_LENGTH_JITTER = 8
"""Examples whose lengths differ by fewer pieces can meet in a batch, so that each epoch has other batches."""
_FOLDER = "pretrained/"
"""Sets a transformer's files apart from a model's other arrays."""


def load_base(kind: str, name: str, **settings: Any) -> Any:
    """A model to train, whose new layers start alike in every run. `kind` is a class of transformers."""
    torch.manual_seed(0)
    return load_pretrained(kind, name, **settings).to(DEVICE)


def fine_tune[Example](
    model: Any,
    examples: Sequence[Example],
    inputs_of: Callable[[list[Example]], Mapping[str, Any]],
    *,
    length_of: Callable[[Example], int],
    epochs: int,
    rate: float,
    short_floats: bool = False,
) -> None:
    """Train in place, but for frozen weights. `inputs_of` gives the model's tensors for a batch, `labels` among them.

    A batch has examples of about one length, so that little time goes into padding. With `short_floats`, a processor
    that has instructions for bfloat16 uses them, and is about three times as fast.
    """
    shuffler = random.Random(0)
    steps: list[list[Example]] = []
    for _ in range(epochs):
        by_length = sorted(examples, key=lambda example: length_of(example) + _LENGTH_JITTER * shuffler.random())
        epoch = list(batches(by_length, BATCH))
        steps += shuffler.sample(epoch, len(epoch))
    optimiser = torch.optim.AdamW(model.parameters(), rate, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, len(steps) // 10, len(steps))
    abilities: Mapping[str, object] = getattr(torch.cpu, "get_capabilities", dict)()  # Older releases do not say.
    is_short = short_floats and DEVICE == "cpu" and bool(abilities.get("avx512_bf16"))
    model.train()
    for batch in track(steps, "Training", len(steps)):
        inputs = {name: tensor.to(DEVICE) for name, tensor in inputs_of(batch).items()}
        with torch.autocast("cpu", enabled=is_short):
            loss = model(**inputs).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    model.eval()


def to_arrays(tokenizer: Any, model: Any) -> Arrays:
    """For `save_model`: the bytes of each file that transformers would write, which are safetensors and JSON."""
    with TemporaryDirectory() as folder:
        tokenizer.save_pretrained(folder)
        model.save_pretrained(folder)
        return {_FOLDER + file.name: np.fromfile(file, np.uint8) for file in sorted(Path(folder).iterdir())}


def from_arrays(kind: str, arrays: Arrays) -> tuple[Any, Any]:
    """The tokenizer and the model again. The file may be a stranger's, so neither code nor pickles are read from it."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, array in arrays.items():
            if name.startswith(_FOLDER):
                array.tofile(Path(folder, Path(name).name))
        tokenizer = load_pretrained("AutoTokenizer", folder, trust_remote_code=False)
        return tokenizer, load_pretrained(kind, folder, trust_remote_code=False, use_safetensors=True).to(DEVICE)
