"""What others may see of a sentence with its translation."""

from collections.abc import Iterable, Iterator

from corpusforge.model.records import Row, Translation
from corpusforge.model.released import ReleasedPair, ReleasedSentence
from corpusforge.model.sources import Genre
from corpusforge.redaction.redactor import Redacted
from corpusforge.redaction.rules import Rules
from corpusforge.wikitext.site import page_url


def shown_pairs(
    sentences: Iterable[Redacted], translations: Iterable[Translation], rules: Rules, own: Row, other: Row
) -> Iterator[ReleasedPair]:
    """`own` and `other` say whose the two sides are. A pair goes if either side is excluded."""
    by_sentence = {one.sentence: one for one in translations}
    genre: Genre = "article" if other["url"] else "document"
    masks, excluded = rules.masks[genre], rules.exclusions[genre]
    for one in sentences:
        if not isinstance(shown := one.shown, ReleasedSentence) or not (found := by_sentence.pop(one.own.text, None)):
            continue
        text, title = masks(found.text), found.title and masks(found.title)
        if (
            excluded.has_passage(found.text, text, found.title, title, found.url)
            or excluded.has_part_of_passage(found.text)
            or excluded.has_part_of_passage(text)
            or (found.id and excluded.has_id(found.id, found.id.rpartition("-s")[0]))
        ):
            continue
        url = page_url(other["url"], title) if other["url"] and title else found.url and masks(found.url)
        yield ReleasedPair(
            id=shown.id,
            text=shown.text,
            translation=text,
            score=found.score,
            split=shown.split,
            source=shown.source,
            lang=shown.lang,
            title=shown.title,
            url=shown.url,
            revision_id=shown.revision_id,
            licence=own["licence"],
            credit=own["credit"],
            translation_source=other["name"],
            translation_lang=other["language"],
            translation_title=title,
            translation_url=url,
            translation_revision_id=found.revision_id,
            translation_licence=other["licence"],
            translation_credit=other["credit"],
        )
