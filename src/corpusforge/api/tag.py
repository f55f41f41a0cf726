"""Train, apply and score taggers."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.languages import language
from corpusforge.model.records import Row
from corpusforge.nlp.tagging.apply import Pretagger, conllu_sentences
from corpusforge.nlp.tagging.conllu import ConlluSentence, is_conllu, read_conllu
from corpusforge.nlp.tagging.evaluation import score_tagger
from corpusforge.nlp.tagging.retagging import BATCH, reanalysed
from corpusforge.nlp.tagging.taggers import load_tagger
from corpusforge.nlp.tagging.tokenizers import load_tokenizer
from corpusforge.nlp.tagging.treebanks import read_treebank
from corpusforge.nlp.text.conventions import Habits, conventions
from corpusforge.support.files import one_or_several, protecting_inputs
from corpusforge.support.progress import track
from corpusforge.support.streams import batches
from corpusforge.support.tables.texts import Texts, extended, rows_of

type Name = str | Path


@protecting_inputs()
def tag_train(
    sources: Name | Sequence[Name],
    output: Name,
    *,
    engine: str = "crf",
    lang: str = "und",
    full: bool = False,
    unlabelled: Texts | None = None,
    base: str | None = None,
    epochs: int = 5,
) -> Row:
    """Train on CoNLL-U files or treebanks. Returns what the model records of its training.

    A `full` model also learns multiword tokens, lemmas, features and trees.
    """
    # These are slow to load, and predicting needs neither.
    from corpusforge.nlp.tagging.training import MAX_UNLABELLED, train_tagger
    from corpusforge.redaction.masks import anonymous_tokens

    split = Pretagger(conventions(language(lang)), load_tokenizer("rules", language(lang)), load_tagger(None)).split
    texts = islice(rows_of(unlabelled or []), MAX_UNLABELLED)
    sentences = [[token.form for token in sentence] for row in texts for sentence in split(row["text"])]
    read = [read_treebank(source) for source in one_or_several(sources)]
    return train_tagger(
        Path(output),
        read,
        engine=engine,
        full=full,
        language=language(lang),
        anonymous=anonymous_tokens,
        unlabelled=sentences,
        base=base,
        epochs=epochs,
    )


def tagged(
    texts: Texts,
    model: Name | None,
    lang: str | None,
    tokenizer: str,
    exceptions: Sequence[str],
    habits: Habits | None = None,
) -> Iterator[tuple[Row, Iterator[ConlluSentence]]]:
    """Each text's row, and its sentences as CoNLL-U."""
    tagger = load_tagger(model)
    if isinstance(texts, str | Path) and is_conllu(Path(texts)):
        for block, words in reanalysed(read_conllu(Path(texts)), tagger):
            block.fill(words)
            yield {"id": block.meta.get("sent_id"), "text": block.text, "tokens": list(map(vars, words))}, iter([block])
        return
    code = language(lang or tagger.about.get("language", "und"))
    pretag = Pretagger(
        conventions(code).with_habits(habits), load_tokenizer(tokenizer, code, exceptions, habits), tagger
    )
    for batch in batches(enumerate(track(rows_of(texts), "Tagging"), 1), BATCH):
        for (number, row), sentences in zip(batch, pretag([row["text"] for _, row in batch]), strict=True):
            meta = {"source_id": row.get("id"), "variety": row.get("variety")}
            tokens = [vars(token) for sentence in sentences for token in sentence]
            yield extended(row, {"tokens": tokens}), conllu_sentences(number, sentences, meta)


def tag_predict(
    texts: Texts,
    model: Name | None = None,
    *,
    lang: str | None = None,
    tokenizer: str = "rules",
    exceptions: Sequence[str] = (),
) -> Iterator[Row]:
    """One row for each text, or for each sentence of a CoNLL-U file, with tagged tokens."""
    return (row for row, _ in tagged(texts, model, lang, tokenizer, exceptions))


def tag_evaluate(gold: Name | Sequence[Name], models: Name | Sequence[Name], *, by: str = "variety") -> dict[str, Row]:
    """Each model's scores on the gold files' words. A sentence without the comment `by` counts under its file."""
    paths = list(map(Path, one_or_several(gold)))
    files = [list(read_conllu(path)) for path in paths]
    groups = [block.meta.get(by, path.stem) for path, blocks in zip(paths, files, strict=True) for block in blocks]
    if all(tag == "_" for blocks in files for block in blocks for tag in block.tags):
        raise CorpusforgeError(f"{paths[0]} has no UPOS tags to score against.")
    return {str(model): score_tagger(model, files, groups) for model in one_or_several(models)}
