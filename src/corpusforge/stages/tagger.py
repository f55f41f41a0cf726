"""The recipe's tokenizer and tagger. One that has to be trained is kept beside the store until its inputs change."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from corpusforge import __version__
from corpusforge.annotation.layers import checked_columns, tagged_sentences
from corpusforge.annotation.shareable import gold_tags
from corpusforge.model.recipe import Tagger as TaggerOptions
from corpusforge.model.recipe import Tokenizer
from corpusforge.model.records import PROSE_TABLES, Row
from corpusforge.nlp.tagging.apply import Pretagger
from corpusforge.nlp.tagging.conllu import ConlluSentence, conllu_sentence
from corpusforge.nlp.tagging.taggers import Tagger, load_tagger
from corpusforge.nlp.tagging.tokenizers import load_tokenizer
from corpusforge.nlp.tagging.training import MAX_UNLABELLED, train_tagger
from corpusforge.nlp.tagging.treebanks import Treebank, read_treebank
from corpusforge.nlp.text.conventions import Habits, conventions
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.redaction.masks import anonymous_tokens
from corpusforge.stages.in_language import InLanguage
from corpusforge.support.digests import checksum, digest
from corpusforge.support.pickling import fields_only
from corpusforge.support.running import Runner


@dataclass
class CorpusTagger:
    language: str
    habits: Habits | None
    tokenizer: Tokenizer
    model: str | None
    """None tags only what is certain."""
    fingerprint: str
    """Changes whenever the pre-tags would."""
    options: TaggerOptions

    __getstate__ = fields_only

    @cached_property
    def _loaded(self) -> Tagger:
        return load_tagger(self.model)

    def sources(self) -> list[Row]:
        """What it was trained on."""
        return list(self._loaded.about.get("sources", []))

    def with_tagger(self, tagger: Tagger) -> Pretagger:
        tokenize = load_tokenizer(self.tokenizer.engine, self.language, self.tokenizer.exceptions, self.habits)
        return Pretagger(conventions(self.language).with_habits(self.habits), tokenize, tagger)

    @cached_property
    def pretagger(self) -> Pretagger:
        return self.with_tagger(self._loaded)

    @property
    def has_own_threads(self) -> bool:
        """Neural models use all cores or a GPU by themselves, and do not outlive a fork."""
        return self.tokenizer.engine.startswith("stanza") or bool(self.model and not Path(self.model).is_file())


def _gold(corpus: RedactedCorpus, options: TaggerOptions) -> list[Treebank]:
    """One for each round, since an earlier one may have left whole the tokens that a later one cuts."""
    rounds: dict[str, list[ConlluSentence]] = {}
    for gold in gold_tags(corpus) if options.gold and not options.model else []:
        comments = {"checked": checked_columns(gold.submission)}
        sentences = tagged_sentences(gold.item, gold.submission)
        rounds.setdefault(gold.item.round, []).extend(conllu_sentence(one, comments) for one in sentences)
    return [
        Treebank(blocks, {"name": f"this corpus's gold of round {name}", "licence": None}, is_own_variety=True)
        for name, blocks in rounds.items()
    ]


def without_gold(corpus: RedactedCorpus) -> TaggerOptions:
    """For the tagger that the gain from each round is measured against."""
    options = corpus.recipe.tagger
    return options.model_copy(update={"gold": False, "full": False}) if _gold(corpus, options) else options


def tagger_of(corpus: RedactedCorpus, options: TaggerOptions | None = None) -> CorpusTagger:
    """Its model may not exist until `train_if_needed` has run."""
    options, tokenizer, habits = options or corpus.recipe.tagger, corpus.recipe.tokenizer, corpus.store.get("habits")
    files = [checksum(Path(name)) for name in (*options.train, options.model or "") if Path(name).is_file()]
    gold = [str(block) for treebank in _gold(corpus, options) for block in treebank.sentences]
    is_trained = not options.model and bool(options.train or gold)
    # Learning anew after every edit would tag every text anew. A corpus that has doubled has something to teach.
    size = [list(corpus.sources), len(corpus.shards.members).bit_length()]
    own_text = [size, list(map(str, corpus.exclusion_entries))] if is_trained and options.unlabelled else []
    settings = [options.model_dump(exclude={"texts"}), tokenizer.model_dump(), corpus.language, habits]
    fingerprint = digest([__version__, settings, files, gold, own_text])
    model = str(corpus.store.folder.absolute() / f"tagger-{fingerprint}.model") if is_trained else options.model
    return CorpusTagger(corpus.language, habits, tokenizer, model, fingerprint, options)


def _own_sentences(tagger: CorpusTagger, corpus: RedactedCorpus) -> list[list[str]]:
    split, is_wanted = tagger.with_tagger(load_tagger(None)).split, InLanguage.of(corpus)
    rows = (one for table in corpus.tables if table not in PROSE_TABLES for one in corpus.rows(table))
    texts = islice((one.shown.text for one in rows if one.shown and is_wanted(one.shown)), MAX_UNLABELLED)
    return [[token.form for token in sentence] for text in texts for sentence in split(text)]


def train_if_needed(tagger: CorpusTagger, corpus: RedactedCorpus, runner: Runner) -> None:
    options = tagger.options
    if not tagger.model or options.model or Path(tagger.model).exists():
        return
    in_use = {tagger_of(corpus).model, tagger_of(corpus, without_gold(corpus)).model}
    for path in corpus.store.folder.absolute().glob(f"tagger-{'[0-9a-f]' * 16}.model"):
        if str(path) not in in_use:
            path.unlink()
    sources = [*map(read_treebank, options.train), *_gold(corpus, options)]
    unlabelled = _own_sentences(tagger, corpus) if options.unlabelled else []
    train = partial(train_tagger, language=tagger.language, anonymous=anonymous_tokens, full=options.full)
    runner.run(partial(train, Path(tagger.model), sources, unlabelled=unlabelled))
