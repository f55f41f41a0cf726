"""Language identification over texts and files."""

import logging
from collections.abc import Iterator, Sequence
from itertools import tee
from pathlib import Path
from zipfile import is_zipfile

from corpusforge.errors import CorpusforgeError
from corpusforge.files import protecting_inputs
from corpusforge.languages import find_language
from corpusforge.lid.adapt import MIN_BATCH
from corpusforge.lid.identifiers import Identifier, default_identifiers, load_identifier
from corpusforge.lid.layers import in_batches, predict
from corpusforge.lid.model import Model
from corpusforge.lid.stack import Stack
from corpusforge.model_files import check_model_name
from corpusforge.progress import track
from corpusforge.records import Row
from corpusforge.redaction.masks import Masks
from corpusforge.scores import confusion_of, label_scores
from corpusforge.tables.texts import Texts, extended, read_labelled, rows_of
from corpusforge.teaching import lessons_from

_ANONYMOUS = Masks("social")
"""A model holds its training text's words, and is made to be shared."""
log = logging.getLogger(__name__)


def lid_predict(
    texts: Texts,
    *,
    model: Path | str | Identifier | None = None,
    identifiers: Sequence[str] = (),
    wikis: Sequence[str | Path] = (),
    adapt: bool | None = None,
    words: bool = False,
) -> Iterator[Row]:
    """One row for each text, in order. `adapt` is on by default only when wikis are given."""
    stack = _stack(model, identifiers, wikis)
    adapt = bool(wikis) if adapt is None else adapt
    rows, ahead = tee(rows_of(texts))
    for batch in in_batches((row["text"] for row in track(ahead, "Identifying")), adapting=adapt):
        if adapt and len(batch) < MIN_BATCH:
            log.warning("Fewer than %d texts are too few to adapt to, so each is judged alone.", MIN_BATCH)
        for prediction, row in zip(predict(stack, batch, adaptation=adapt, words=words), rows, strict=False):
            spans = vars(prediction).pop("spans")
            yield extended(row, vars(prediction) | {"spans": list(map(vars, spans))} if words else vars(prediction))


def _load(model: Path | str | Identifier) -> Identifier:
    """One of ours, or anything that --identifier takes."""
    if not isinstance(model, str | Path):
        return model
    return Model.load(Path(model)) if is_zipfile(model) else load_identifier(str(model))


def _stack(model: Path | str | Identifier | None, names: Sequence[str], wikis: Sequence[str | Path]) -> Stack:
    if model is not None:
        if names or wikis:
            raise CorpusforgeError("A model of your own works alone. Leave out --wiki and --identifier, or the model.")
        return Stack([_load(model)])
    identifiers = [load_identifier(name) for name in names or default_identifiers()]
    return Stack(identifiers, lessons_from(wikis, identifiers))


@protecting_inputs()
def lid_train(
    labelled: Path | str, output: Path | str | None = None, *, engine: str = "nb", label: str | None = None
) -> Model:
    """Train on a labelled file. A text with several labels teaches each of them."""
    examples = [(name, _ANONYMOUS(text)) for names, text in read_labelled(Path(labelled), label) for name in names]
    if output:
        check_model_name(Path(output))
    model = Model.train(examples, engine)
    if output:
        model.save(Path(output))
    return model


def lid_evaluate(
    labelled: Path | str,
    *,
    model: Path | str | Identifier | None = None,
    identifiers: Sequence[str] = (),
    wikis: Sequence[str | Path] = (),
    adapt: bool | None = None,
    label: str | None = None,
) -> Row:
    """Scores against gold labels. Of several gold labels, any one counts as right."""
    examples = read_labelled(Path(labelled), label)
    if not examples:
        raise CorpusforgeError(f"{labelled} has no texts to score.")
    model = None if model is None else _load(model)
    texts = [text for _, text in examples]
    own_labels = isinstance(model, Model)
    golds = [[name if own_labels else find_language(name) or name for name in names] for names, _ in examples]
    found = list(lid_predict(texts, model=model, identifiers=identifiers, wikis=wikis, adapt=adapt))
    pairs = list(zip(golds, found, strict=True))
    # A text counts under each of its gold labels, so that a label's support is the same whatever is predicted.
    outcomes = ((name, name if row["lang"] in gold else row["lang"]) for gold, row in pairs for name in set(gold))
    scores = label_scores(confusion_of(outcomes))
    scores["accuracy"] = sum(row["lang"] in gold for gold, row in pairs) / len(pairs)
    scores["top_k"] = {
        str(k): sum(not set(gold).isdisjoint(row["top"][:k]) for gold, row in pairs) / len(pairs) for k in (1, 2, 3, 5)
    }
    scores["seen_in_training"] = model.has_seen(map(_ANONYMOUS, texts)) if isinstance(model, Model) else 0
    if scores["seen_in_training"]:
        log.warning(
            "%d of the %d texts are in the training data: the scores are too high.",
            scores["seen_in_training"],
            len(texts),
        )
    return scores
