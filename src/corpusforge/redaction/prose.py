"""What others may see of articles, of documents, and of their sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from corpusforge.model.records import Article, Document, Gap, Languages, Sentence
from corpusforge.model.released import ReleasedArticle, ReleasedDocument, ReleasedSentence
from corpusforge.nlp.text.article_sentences import normalised
from corpusforge.nlp.text.splits import split_of
from corpusforge.redaction.hidden import Hidden, hide, moved, without_overlaps
from corpusforge.redaction.posts import shown_editor
from corpusforge.redaction.pseudonyms import keyed_document_id, keyed_sentence_id
from corpusforge.redaction.redactor import Redacted, Redactor
from corpusforge.store.columns import Table, records_of, values_of
from corpusforge.support.tables.texts import as_text
from corpusforge.wikitext.site import page_url


@dataclass
class _Head:
    """What an article or a document shares with its sentences, as it may be shown."""

    id: str
    title: str
    author: str | None
    own_author: str | None
    is_excluded: bool
    page_id: int | None = None
    revision_id: int | None = None
    url: str | None = None


class _ProseRedactor[Own: (Article, Document, Sentence)](Redactor[Own]):
    def head_of(self, own: Article | Document) -> _Head:
        excluded, title = self.excluded, self.masks(own.title)
        is_excluded = any([excluded.has_passage(own.title, title, sentences=False), excluded.has_id(own.id)])
        if isinstance(own, Article):
            editor = shown_editor(own.contributor, self.rules.masks["discussion"], excluded)
            url = page_url(self.source.url or "", title)
            return _Head(own.id, title, editor, own.contributor, is_excluded, own.page_id, own.revision_id, url)
        author, file = as_text(own.extra.get("author")) or None, self.masks(own.file)
        is_masked = (file, title) != (own.file, own.title)
        id_ = keyed_document_id(self.rules.pseudonyms, own.id, self.source.name) if is_masked else own.id
        reasons = [
            is_excluded,
            excluded.has_id(id_),
            excluded.has_document(own),
            excluded.has_author(author),
            excluded.has_passage(own.file, file, own.extra, sentences=False),
        ]
        return _Head(id_, title, author and self.masks(author), author, any(reasons))

    def hidden_in(self, own: Article | Document) -> list[Hidden]:
        return without_overlaps([*self.excluded.cuts(own.text), *self.masks.find(own.text)])

    def has_excluded_text(self, own: Article | Document, shown_text: str) -> bool:
        """Excluded sentences are cut out of it, unless they are not in it to the letter."""
        options = self.rules.recipe.sentences
        are_sentences_changed = options.normalise_digits or options.normalise_characters or options.mask_entities
        has_passage = self.excluded.has_passage(own.text, shown_text, sentences=False)
        return has_passage or bool(are_sentences_changed and self.excluded.has_uncut_sentence(own.id, own.text))


class ArticleRedactor(_ProseRedactor[Article]):
    table, own_type = "articles", Article

    def redact(self, unit: list[Article], languages: list[Languages]) -> Iterator[Redacted]:
        for own in unit:
            head, stretches = self.head_of(own), self.hidden_in(own)
            text, templates = hide(own.text, stretches), [gap.template for gap in own.gaps]
            has_excluded_name = self.excluded.has_passage(templates, own.omitted, sentences=False)
            if self.has_excluded_text(own, text) or has_excluded_name or head.is_excluded or not text:
                yield Redacted(None, own)
                continue
            offsets = moved((gap.offset for gap in own.gaps), stretches)
            shown = ReleasedArticle(
                id=own.id,
                page_id=own.page_id,
                title=head.title,
                revision_id=own.revision_id,
                timestamp=own.timestamp,
                text=text,
                gaps=list(map(Gap, offsets, map(self.masks, templates), strict=True)),
                url=head.url or "",
                contributor=head.author,
                omitted=list(map(self.masks, own.omitted)),
                source=self.source.name,
            )
            yield Redacted(shown, own, own.contributor)


class DocumentRedactor(_ProseRedactor[Document]):
    table, own_type = "documents", Document

    def redact(self, unit: list[Document], languages: list[Languages]) -> Iterator[Redacted]:
        for own in unit:
            head, text = self.head_of(own), hide(own.text, self.hidden_in(own))
            if self.has_excluded_text(own, text) or head.is_excluded or not text:
                yield Redacted(None, own)
                continue
            extra = self.other_columns.of_document(own.extra, self.source.name, self.masks)
            shown = ReleasedDocument(head.id, head.title, self.masks(own.file), text, extra, source=self.source.name)
            yield Redacted(shown, own, head.own_author)


class SentenceRedactor(_ProseRedactor[Sentence]):
    table, own_type = "sentences", Sentence

    @property
    def needs_dropped_rows(self) -> bool:
        """An excluded passage may run through one."""
        return bool(self.excluded)

    def load(self, is_wanted: NDArray[np.bool_]) -> list[Sentence]:
        """And the articles or documents that they are of."""
        wanted = self.shard["sentences"]["document_id"].filter(is_wanted).unique()
        self._parents: dict[str, Article | Document] = {}
        for table, record_type in ("articles", Article), ("documents", Document):
            if (rows := self.shard.get(table)) is not None:
                found: list[Any] = records_of(record_type, rows, pc.is_in(rows["id"], wanted))
                self._parents |= {parent.id: parent for parent in found}
        sentences = super().load(is_wanted)
        languages = values_of(self.shard["languages-sentences"]["lang"].filter(is_wanted))
        for sentence, language in zip(sentences, languages, strict=True):
            sentence.lang = language
        return sentences

    def verdicts(self) -> list[Table]:
        return [*super().verdicts(), self.shard["languages-sentences"]]

    def _shown_section(self, heading: str | None) -> str | None:
        shown = heading and self.masks(heading)
        return None if self.excluded and self.excluded.has_passage(heading, shown) else shown

    def redact(self, unit: list[Sentence], languages: list[Languages]) -> Iterator[Redacted]:
        for document_id, sentences in groupby(unit, attrgetter("document_id")):
            yield from self._of_document(self.head_of(self._parents[document_id]), list(sentences))

    def _of_document(self, head: _Head, sentences: list[Sentence]) -> Iterator[Redacted]:
        splits = self.rules.recipe.splits
        page = sentences[0].document_id if head.page_id is None else head.page_id
        is_by_page = splits.by == "page" or (head.page_id is None and not head.own_author)
        split = split_of(page if is_by_page else head.own_author, splits)
        texts = [own.text if own.dropped else self.masks(own.text) for own in sentences]
        sections = {heading: self._shown_section(heading) for heading in {own.section for own in sentences}}
        gone: set[int] = set()
        if self.excluded:
            normalise = partial(normalised, options=self.rules.recipe.sentences)
            gone = self.excluded.overlapped([own.text for own in sentences], normalise)
            gone |= self.excluded.overlapped(texts, normalise)
        for place, (own, text) in enumerate(zip(sentences, texts, strict=True)):
            if own.dropped:
                continue
            if head.is_excluded or place in gone:
                yield Redacted(None, own)
                continue
            id_ = head.id + own.id.removeprefix(own.document_id)
            if text != own.text:
                id_ = keyed_sentence_id(self.rules.pseudonyms, own.id, head.id)
            shown = ReleasedSentence(
                id_,
                head.page_id,
                head.title,
                head.revision_id,
                head.author,
                text,
                head.url,
                split,
                head.id,
                self.source.name,
                own.kind,
                sections[own.section],
                own.lang,
            )
            yield Redacted(shown, own, head.own_author)
