"""What a release's readers should know of how it came out."""

from collections import Counter

from corpusforge.model.records import Row
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.releases.rights import rights_of_translations
from corpusforge.sources.wiki.notices import gaps_notice, missing_talk_notice, unread_notice
from corpusforge.store import outcomes

_NO_LICENCE = (
    "No licence is stated for {name}, so the release's files are restricted. If you may share these texts, name their "
    "licence in the recipe's {section}."
)


def notices_of(corpus: RedactedCorpus, findings: dict[str, Counter[str]], sources: list[Row]) -> list[str]:
    notices = [
        missing_talk_notice(source.origin, outcomes.namespaces(corpus.shards.of_sources([source.name])))
        for source in corpus.sources.values()
        if "posts" in source.tables
    ]
    notices += [notice for source in sources for notice in (_unread_files(source), _no_licence(source))]
    if findings["unread_dates"]:
        notices.append(unread_notice(findings["unread_dates"]))
    if findings["gaps"]:
        notices.append(gaps_notice(findings["gaps"]))
    if (translations := rights_of_translations(corpus)) and not translations["licence"]:
        notices.append(_NO_LICENCE.format(name=translations["name"], section="[parallel]"))
    return list(filter(None, [*notices, *_unrecognised_sources(corpus), *_about_languages(corpus)]))


def _unread_files(source: Row) -> str | None:
    count = source["unread_count"]
    return f"Files of {source['name']} that were not read: {count:,}." if count else None


def _no_licence(source: Row) -> str | None:
    if source["licence"] or source["is_personal"]:
        return None
    return _NO_LICENCE.format(name=source["name"], section="[[sources]]")


def _unrecognised_sources(corpus: RedactedCorpus) -> list[str]:
    return [
        f"The identifiers take most sentences of {name} for another language than {' or '.join(rule['expected'])}, so "
        "none is dropped for its language. If they are in it, give that source a lang of its own, which teaches them."
        for name, rule in (corpus.store.get("sentence rules") or {}).get("by source", {}).items()
        if rule["is_unrecognised"]
    ]


def _about_languages(corpus: RedactedCorpus) -> list[str]:
    languages, account = corpus.languages, corpus.account
    if not account:
        return []
    if account["voters"]:
        return list(account.get("notices", []))
    if labels := account.get("model_labels"):
        return [
            f"None of the model's labels ({', '.join(labels)}) is the target, so only the unfiltered version is "
            "released. Name those to keep under [lid] targets."
        ]
    if not languages:
        return ["No target language is given (--lang), so only the unfiltered version is released."]
    return [
        f"No identifier knows {' or '.join(languages)}, and there were too few articles to teach it. So only the "
        "unfiltered version is released. Name a dump to learn from under [lid] wikis in a recipe."
    ]
