"""Which texts a tagger for the corpus's language should see. On others its tags would be noise."""

from dataclasses import dataclass

from corpusforge.model.languages import UNDECIDED
from corpusforge.model.released import Labelled, ReleasedPost, ReleasedRecord, ReleasedSentence
from corpusforge.redaction.corpus import RedactedCorpus


@dataclass(frozen=True)
class InLanguage:
    tier: str | None
    """Of posts and tweets. None takes all, as `sentence_labels` does."""
    sentence_labels: list[str] | None

    @classmethod
    def of(cls, corpus: RedactedCorpus) -> InLanguage:
        tier = corpus.recipe.tagger.tier
        if tier == "unfiltered" or not corpus.account.get("voters"):
            return cls(None, None)
        # Otherwise the sentences in other languages are dropped already.
        has_others = "other language" in corpus.recipe.sentences.keep
        return cls(tier, [*corpus.account["targets"], UNDECIDED] if has_others else None)

    def __call__(self, record: ReleasedRecord) -> bool:
        if isinstance(record, ReleasedPost) and record.flag:
            return False
        if isinstance(record, Labelled):
            return not self.tier or self.tier in record.tiers
        if isinstance(record, ReleasedSentence) and record.lang and self.sentence_labels:
            return record.lang in self.sentence_labels
        return True
