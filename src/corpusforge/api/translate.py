"""Learn to translate between varieties, use the model, and score it."""

import logging
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.translation.rewriting import RewritingTranslator
from corpusforge.support.model_files import check_model_name, load_model, save_model
from corpusforge.support.progress import track
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import Texts, as_text, extended, rows_of

if TYPE_CHECKING:
    from corpusforge.nlp.translation.transformer import TransformerTranslator

type Pairs = str | Path | Iterable[Row]
"""A table's name, or its rows, such as those from `align`."""
ENGINES = ("rewriting", "transformer")
MAX_PAIR_CHARACTERS = 10_000
"""For either text of a pair. It is a page, and aligning it takes time in the square of its length."""
log = logging.getLogger(__name__)


def _read_pairs(pairs: Pairs, source: str, target: str) -> list[tuple[str, str]]:
    """Without those that lack a side."""
    if source.casefold() == target.casefold():
        raise CorpusforgeError(f"Both columns are {source}. Name two, with --from and --to.")
    is_file = isinstance(pairs, str | Path)
    name = pairs if is_file else "The table"
    if isinstance(pairs, str | Path):
        rows = read_table(Path(pairs), {source: (), target: ()}, [source, target])
    else:
        rows = enumerate(pairs, 1)
    found, halves = [], 0
    for number, row in rows:
        pair = as_text(row.get(source)).strip(), as_text(row.get(target)).strip()
        if max(map(len, pair)) > MAX_PAIR_CHARACTERS:
            raise CorpusforgeError(f"{name}, line {number}: over {MAX_PAIR_CHARACTERS:,} characters. Split it.")
        found += [pair] if all(pair) else []
        halves += any(pair) and not all(pair)
    if not found:
        raise CorpusforgeError(f"{name} has no row with both {source} and {target}.")
    if halves:
        log.warning("Left out %s rows that lack %s or %s.", halves, source, target)
    return found


def _transformer() -> type[TransformerTranslator]:
    from corpusforge.nlp.translation.transformer import TransformerTranslator

    return TransformerTranslator


def _loaded(model: str | Path) -> tuple[Row, RewritingTranslator | TransformerTranslator]:
    header, arrays = load_model(Path(model), "translate")
    engine = _transformer() if header["engine"] == "transformer" else RewritingTranslator
    return header, engine.restored(header, arrays)


def translate_train(
    pairs: Pairs,
    output: str | Path,
    *,
    source: str = "source",
    target: str = "target",
    engine: str = "rewriting",
    base: str | None = None,
    epochs: int | None = None,
) -> None:
    """`source` and `target` name the columns."""
    if (engine := engine.lower()) not in ENGINES:
        raise CorpusforgeError(f"{engine} is no engine. Use {' or '.join(ENGINES)}.")
    if engine != "transformer" and (base or epochs):
        raise CorpusforgeError("--base and --epochs are for --engine transformer. Add that, or remove them.")
    examples = _read_pairs(pairs, source, target)
    check_model_name(Path(output))
    model = (
        _transformer().train(examples, base, epochs) if engine == "transformer" else RewritingTranslator.train(examples)
    )
    header, arrays = model.stored()
    save_model(Path(output), "translate", {"engine": engine, "columns": [source, target], **header}, arrays)
    log.info("Learnt from %s pairs, and wrote %s.", f"{len(examples):,}", output)


def translate_predict(texts: Texts, *, model: str | Path) -> Iterator[Row]:
    """Each text's row, with its `translation`."""
    _, translator = _loaded(model)
    rows, ahead = tee(rows_of(texts))
    for row, translation in zip(rows, translator.translate(row["text"] for row in ahead), strict=True):
        yield extended(row, {"translation": translation})


def translate_evaluate(pairs: Pairs, *, model: str | Path, source: str | None = None, target: str | None = None) -> Row:
    """`chrf`, `bleu` and the share of `exact` matches, from 0 to 100; under `copy`, those of the input itself."""
    from corpusforge.nlp.translation.scores import translation_scores

    header, translator = _loaded(model)
    examples = _read_pairs(pairs, source or header["columns"][0], target or header["columns"][1])
    texts, references = [text for text, _ in examples], [reference for _, reference in examples]
    score = translation_scores(references)
    copy = score(texts)
    return score(list(track(translator.translate(texts), "Translating", len(texts)))) | {"copy": copy}
