"""A fine-tuned transformer as a tagger. The model is a folder of safetensors and JSON."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.tagging.word_types import Sentences
from corpusforge.support.fine_tuning import BATCH, DEFAULT_BASE, NO_LABEL, RATE, fine_tune, load_base
from corpusforge.support.pretrained import DEVICE, load_pretrained, torch
from corpusforge.support.streams import batches

_MAX_PIECES, _PIECES_PER_WORD = 250, 8
"""A window stays well under a model's 512 pieces, and a link needs few."""
_ABOUT = "corpusforge.json"
type Window = tuple[list[int], list[int], range]
"""Word pieces, where each word starts among them, and the words' places in the flattened sentences."""


def _load(name: str, **settings: Any) -> tuple[Any, Any]:
    tokenizer = load_pretrained("AutoTokenizer", name, add_prefix_space=True)
    return tokenizer, load_base("AutoModelForTokenClassification", name, **settings)


def _windows(tokenizer: Any, sentences: Sentences) -> list[Window]:
    """Every word gets at least one piece, and a sentence too long for the model is cut."""
    forms = list({form for sentence in sentences for form in sentence})
    encoded = tokenizer(forms, add_special_tokens=False)["input_ids"] if forms else []
    pieces = {
        form: ids[:_PIECES_PER_WORD] or [tokenizer.unk_token_id] for form, ids in zip(forms, encoded, strict=True)
    }
    windows: list[Window] = []
    place = 0
    for sentence in sentences:
        ids, firsts = [tokenizer.cls_token_id], []
        for number, form in enumerate(sentence, 1):
            firsts.append(len(ids))
            ids += pieces[form]
            place += 1
            if number == len(sentence) or len(ids) > _MAX_PIECES:
                windows.append(([*ids, tokenizer.sep_token_id], firsts, range(place - len(firsts), place)))
                ids, firsts = [tokenizer.cls_token_id], []
    return windows


def _padded(tokenizer: Any, batch: list[Window]) -> tuple[Any, tuple[list[int], list[int]], list[int]]:
    """The model's inputs, the row and column of each word's first piece in them, and the words' places."""
    inputs = tokenizer.pad({"input_ids": [ids for ids, _, _ in batch]}, return_tensors="pt")
    rows = [row for row, (_, firsts, _) in enumerate(batch) for _ in firsts]
    columns = [first for _, firsts, _ in batch for first in firsts]
    return inputs, (rows, columns), [place for _, _, places in batch for place in places]


def train_transformer(
    path: Path, sentences: Sentences, labels: Sentences, base: str | None, epochs: int, about: Row
) -> None:
    if path.exists() and not (path / _ABOUT).exists():
        raise CorpusforgeError(
            f"{path} exists and is no transformer tagger. Choose another name for the model's folder."
        )
    if base and path.resolve() == Path(base).resolve():
        raise CorpusforgeError(f"{path} is the base, and would be replaced. Choose another name for the new model.")
    tags = sorted({tag for sentence in labels for tag in sentence})
    tokenizer, model = _load(base or DEFAULT_BASE, id2label=dict(enumerate(tags)), ignore_mismatched_sizes=True)
    # These are most of the weights, and a small treebank has few of the words.
    model.get_input_embeddings().requires_grad_(False)
    gold = torch.tensor([tags.index(tag) for sentence in labels for tag in sentence])

    def inputs_of(batch: list[Window]) -> Row:
        inputs, firsts, places = _padded(tokenizer, batch)
        wanted = torch.full_like(inputs["input_ids"], NO_LABEL)
        wanted[firsts] = gold[places]
        return {**inputs, "labels": wanted}

    windows = _windows(tokenizer, sentences)
    fine_tune(model, windows, inputs_of, length_of=lambda window: len(window[0]), epochs=epochs, rate=RATE)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, "model")
        model.save_pretrained(partial)
        tokenizer.save_pretrained(partial)
        (partial / _ABOUT).write_text(json.dumps(about), "utf-8")
        path.mkdir(exist_ok=True)
        for file in partial.iterdir():  # What else its owner keeps in the folder stays.
            file.replace(path / file.name)


def load_transformer(path: Path) -> tuple[Callable[[Sentences], Any], list[str], Row]:
    """A function from sentences to their tokens' probabilities, the tags, and what is known of the training."""
    tokenizer, model = _load(str(path))
    tags = [model.config.id2label[number] for number in range(model.config.num_labels)]

    def predict(sentences: Sentences) -> Any:
        result = np.zeros((sum(map(len, sentences)), len(tags)), np.float32)
        for batch in batches(sorted(_windows(tokenizer, sentences), key=lambda window: len(window[0])), 2 * BATCH):
            inputs, firsts, places = _padded(tokenizer, batch)
            with torch.inference_mode():
                logits = model(**inputs.to(DEVICE)).logits[firsts]
            result[places] = logits.softmax(dim=1).cpu().numpy()
        return result

    return predict, tags, json.loads((path / _ABOUT).read_bytes()) if (path / _ABOUT).exists() else {}
