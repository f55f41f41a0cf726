"""Whose each source's texts are, and what that makes of the release as a whole."""

from corpusforge.model.records import Row
from corpusforge.redaction.corpus import RedactedCorpus, policy_of
from corpusforge.releases.licences import spdx_name


def _spelt(licence: str | None) -> str | None:
    return licence and (spdx_name(licence) or licence)


def _rights(name: str, licence: str | None, credit: str | None, url: str | None, is_personal: bool = False) -> Row:
    credit = credit or (url and f"The contributors to {url}")
    return {"name": name, "licence": _spelt(licence), "credit": credit, "restricted": is_personal or not licence}


def rights_of_sources(corpus: RedactedCorpus) -> list[Row]:
    found = []
    for source, entry in zip(corpus.sources.values(), corpus.entries.values(), strict=True):
        policy = policy_of(source)
        found.append(
            _rights(source.name, entry.licence or policy.licence, entry.credit, source.url, policy.is_personal)
        )
    return found


def rights_of_translations(corpus: RedactedCorpus) -> Row | None:
    """Of the other side of its pairs."""
    if not (about := corpus.translations):
        return None
    given = corpus.recipe.parallel
    rights = _rights(given.name or about["name"], given.licence or about["licence"], given.credit, about["url"])
    return about | rights | {"language": given.lang or about["language"]}


def rights_of_release(corpus: RedactedCorpus) -> Row:
    """`licence` is that of all its rows, if there is one such. `licences` has every one that applies to some."""
    sources, stated = rights_of_sources(corpus), _spelt(corpus.recipe.release.licence)
    translations = rights_of_translations(corpus)
    all_rights = [*sources, translations] if translations else sources
    own = list(dict.fromkeys(one["licence"] for one in all_rights))
    return {
        "licence": stated or (own[0] if len(own) == 1 else None),
        "licences": [stated] if stated else list(filter(None, own)),
        "restricted": any(one["restricted"] for one in all_rights),
        "rights": sources,
    } | ({"translations": translations} if translations else {})
