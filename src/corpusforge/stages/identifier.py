"""A corpus's own identifier: its layers, what they were taught, and the languages that it looks for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Lid
from corpusforge.model.records import Prediction, Row
from corpusforge.nlp.lid.batch import Batch
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble
from corpusforge.nlp.lid.layers import in_batches, predict
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.nlp.lid.loading import load_identifiers
from corpusforge.nlp.lid.panel import SAMPLED_FROM, Panel, sample_of
from corpusforge.nlp.lid.screening import uniform_texts
from corpusforge.nlp.lid.targets import model_labels, target_labels
from corpusforge.nlp.lid.tiers import nested_tiers, paper_tiers, share_of
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.store.samples import some_messages
from corpusforge.store.shards import Shards
from corpusforge.support.pickling import fields_only

_SAMPLED_CHARACTERS = 1000
"""Enough that a text's start is left once its links are gone."""


@dataclass
class CorpusIdentifier:
    options: Lid
    languages: list[str]
    is_named: bool
    """Whether the recipe names the languages. If not, they are a wiki's."""
    fitted: Row
    """Its `training_texts`, the words that adaptation has `absorbed`, and the languages of its `teachers`."""
    saved_panel: Row | None = None

    __getstate__ = fields_only

    @cached_property
    def ensemble(self) -> IdentifierEnsemble:
        return IdentifierEnsemble(load_identifiers(self.options.identifiers), self.fitted["training_texts"])

    @cached_property
    def labels(self) -> list[str]:
        """Those that count as the target."""
        if self.ensemble.model:
            return model_labels(self.ensemble, self.languages, self.options.targets)
        return target_labels(self.ensemble, self.languages, is_wikis=not self.is_named)

    @cached_property
    def panel(self) -> Panel | None:
        return Panel.restored(self.ensemble, self.labels, self.saved_panel) if self.saved_panel else None

    def fit_panel(self, shards: Shards, more_texts: Sequence[str] = ()) -> Batch:
        """Group the corpus's texts, together with any more that are to be judged. Returns those that were sampled."""
        if self.ensemble.model or not self.labels:
            return Batch([])
        members = sample_of([*some_messages(shards, SAMPLED_FROM, _SAMPLED_CHARACTERS), *more_texts])
        self.panel = Panel.fit(self.ensemble, self.labels, members)
        self.saved_panel = self.panel.saved() if self.panel else None
        return members

    @cached_property
    def _absorbed(self) -> Lexicon | bool:
        return Lexicon(self.fitted["absorbed"]) if self.fitted["absorbed"] else False

    def predictions(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """No text's depends on the others that are given with it."""
        target = self.panel or self.labels
        judge = partial(predict, self.ensemble, target=target, adaptation=self._absorbed, words=True, independent=True)
        for batch in in_batches(texts, adapting=False):
            # The paper's tiers rest on what the identifiers say of whole texts.
            uniform = uniform_texts(self.ensemble, batch, self.labels) if self.options.tiers == "nested" else {}
            found = dict(enumerate(judge(batch, uniform={place: one.start for place, one in uniform.items()})))
            if disputed := [place for place, one in uniform.items() if found[place].lang != one.label]:
                found.update(zip(disputed, judge([batch[place] for place in disputed]), strict=True))
            yield from found.values()

    def share_and_tiers(self, prediction: Prediction) -> tuple[float, list[str]]:
        share = share_of(self.labels, prediction)
        if self.options.tiers == "paper":
            return share, paper_tiers(set(self.labels), prediction, *(one.name for one in self.ensemble.identifiers))
        return share, nested_tiers(prediction.target_confidence or 0, share, is_main=prediction.lang in self.labels)


def identifier_of(corpus: RedactedCorpus, more_texts: Sequence[str]) -> CorpusIdentifier:
    """As its build left it; or, with more texts, grouped anew together with those."""
    if not (fitted := corpus.store.get("fitted")):
        raise CorpusforgeError(f"{corpus.store.folder} has no posts or tweets, and so no identifier of its own.")
    saved = corpus.store.get("panel", {}).get("saved")
    identifier = CorpusIdentifier(corpus.recipe.lid, corpus.languages, bool(corpus.recipe.lang), fitted, saved)
    if more_texts or not saved:
        identifier.fit_panel(corpus.shards, more_texts)
    return identifier
