"""Language identification over texts and files. What reads dumps and corpora is slow to load, and waits until asked."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.lid.adapt import MIN_BATCH
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble
from corpusforge.nlp.lid.identifiers import Identifier
from corpusforge.nlp.lid.layers import in_batches, predict
from corpusforge.nlp.lid.loading import load_identifiers
from corpusforge.nlp.lid.model import Model
from corpusforge.nlp.lid.panel import Panel, sample_of
from corpusforge.support.files import protecting_inputs
from corpusforge.support.model_files import check_model_name
from corpusforge.support.progress import track
from corpusforge.support.tables.texts import Texts, extended, read_labelled, rows_of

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
    """One row for each text, in order. `adapt` is on by default only with wikis or a corpus.

    `model` may be a built corpus, which judges the texts as it judged its own.
    """
    if model is not None and (identifiers or wikis):
        raise CorpusforgeError("A model of your own works alone. Leave out --wiki and --identifier, or the model.")
    rows, ahead = tee(rows_of(texts))
    plain = (row["text"] for row in track(ahead, "Identifying"))
    if isinstance(model, str | Path) and is_corpus(model):
        found = _by_corpus(model, plain, adapt=adapt is not False)
    else:
        loaded = load_identifiers(identifiers) if model is None else [load_model(model)]
        found = _by_ensemble(_taught(loaded, wikis), plain, adapt=bool(wikis) if adapt is None else adapt, words=words)
    for fields, row in zip(found, rows, strict=True):
        spans = fields.pop("spans")
        if fields["target_confidence"] is None:
            del fields["target_confidence"]
        yield extended(row, fields | {"spans": list(map(vars, spans))} if words else fields)


def is_corpus(name: str | Path) -> bool:
    path = Path(name)
    return path.is_dir() or path.suffix.lower() == ".toml" or path.name == "corpus.db"


def _taught(identifiers: Sequence[Identifier], wikis: Sequence[str | Path]) -> IdentifierEnsemble:
    if not wikis:
        return IdentifierEnsemble(identifiers)
    from corpusforge.sources.wiki.teaching import training_texts_from

    return IdentifierEnsemble(identifiers, training_texts_from(wikis, identifiers))


def _by_ensemble(ensemble: IdentifierEnsemble, texts: Iterable[str], *, adapt: bool, words: bool) -> Iterator[Row]:
    for batch in in_batches(texts, adapting=adapt):
        if adapt and len(batch) < MIN_BATCH:
            log.warning("Fewer than %d texts are too few to adapt to, so each is judged alone.", MIN_BATCH)
        panel = Panel.fit(ensemble, sorted(ensemble.wikis), sample_of(batch)) if ensemble.wikis else None
        yield from map(vars, predict(ensemble, batch, panel or (), adaptation=adapt, words=words))


def _by_corpus(corpus: str | Path, texts: Iterable[str], *, adapt: bool) -> Iterator[Row]:
    from corpusforge.api.corpus import opened
    from corpusforge.stages.identifier import identifier_of

    texts, ahead = tee(texts)
    first = next(in_batches(ahead, adapting=True), []) if adapt else []
    del ahead  # Or it would hold on to every text.
    with opened(corpus, None, lock=False) as redacted:
        identifier = identifier_of(redacted, first)
        for prediction in identifier.predictions(texts):
            share, tiers = identifier.share_and_tiers(prediction)
            yield vars(prediction) | {"share": share, "tiers": tiers}


def load_model(model: Path | str | Identifier) -> Identifier:
    """One of ours, or anything that --identifier takes."""
    return load_identifiers([str(model)])[0] if isinstance(model, str | Path) else model


def training_masks() -> Callable[[str], str]:
    """A model holds its training text's words, and is made to be shared."""
    from corpusforge.redaction.masks import Masks

    return Masks("social")


@protecting_inputs()
def lid_train(
    labelled: Path | str,
    output: Path | str | None = None,
    *,
    engine: str = "auto",
    label: str | None = None,
    base: str | None = None,
    epochs: int | None = None,
) -> Model:
    """Train on a labelled file. A text with several labels teaches each of them.

    `engine` may name several, with commas between, which then vote. `base` and `epochs` are the transformer's.
    """
    masked = training_masks()
    examples = [(name, masked(text)) for names, text in read_labelled(Path(labelled), label) for name in names]
    if output:
        check_model_name(Path(output))
    model = Model.train(examples, engine, base, epochs)
    if output:
        model.save(Path(output))
    return model
