"""All that a release says of itself: the contents of release.json, from which its other documents are made."""

import re
from collections import Counter
from dataclasses import asdict
from functools import partial
from itertools import islice
from operator import call
from pathlib import Path
from typing import Any

from corpusforge import __version__
from corpusforge.model.records import Row
from corpusforge.model.sources import SourceInfo
from corpusforge.query.dropped import unread_files
from corpusforge.redaction.corpus import RedactedCorpus, policy_of
from corpusforge.releases.formats import formats_for
from corpusforge.releases.notices import notices_of
from corpusforge.releases.rights import rights_of_release, rights_of_sources
from corpusforge.releases.tables import Table
from corpusforge.releases.tallies import Funnel, commonest_first, funnels, steps_of
from corpusforge.store import released_rows
from corpusforge.support.running import Runner
from corpusforge.support.tables.lines import suffix_of

_SHOWN_FINDINGS, _SHOWN_FILES = 20, 50
"""Longer lists would bury a datasheet's figures."""
_PRIVATE = {"authors", "annotators", "adjudicator", "url", "contact", "dask", "mirror"}
_NOT_SHOWN = "(not shown)"
# The folders of a whole path: /home/a/ in /home/a/b.conllu and in spacy:/home/a/b
_FOLDERS = re.compile(r"(?:^|(?<=spacy:)|(?<=stanza:))(?:/|[A-Za-z]:\\)(?:.*[/\\])?")


def _listed(words: list[str]) -> str:
    """a, b and c"""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def identity(corpus: RedactedCorpus) -> Row:
    """What makes two releases of the same data differ."""
    about, name = corpus.recipe.release, corpus.name
    made_of = _listed([table for table in corpus.tables if table != "sentences"])
    named = _listed([source.name for source in corpus.sources.values() if source.name != source.kind])
    labelled = " and labelled by language" if corpus.account or "articles" in corpus.tables else ""
    return {
        "name": name,
        "title": about.title or (f"A corpus of {made_of}" if name == made_of else f"{name}: a corpus of {made_of}"),
        "description": about.description or f"A corpus of {made_of}{named and f' from {named}'}, cleaned{labelled}.",
        "creators": [creator.model_dump(exclude_none=True) for creator in about.creators],
        "keywords": about.keywords,
        "formats": [one.suffix for one in formats_for(about)],
        "language": next(iter(corpus.languages), None),
        "languages": corpus.languages,
    } | rights_of_release(corpus)


def summarise(corpus: RedactedCorpus, tables: list[Table], runner: Runner) -> Row:
    whole, by = {table.kind: table for table in tables}, corpus.recipe.splits.by
    jobs: list[Any] = [partial(funnels, corpus.shards, corpus.sources), partial(released_rows.leaks, corpus.shards, by)]
    by_source, (leaked_groups, leaked_texts) = runner.map(call, jobs)
    findings = {
        name: Counter(commonest_first(sum((table.tally.counts[name] for table in whole.values()), Counter[str]())))
        for name in ("flags", "unread_dates", "gaps")
    }
    sources = [
        rights | _source(corpus, corpus.sources[rights["name"]], tables, by_source[rights["name"]])
        for rights in rights_of_sources(corpus)
    ]
    return identity(corpus) | {
        "tool": f"corpusforge {__version__}",
        "sources": sources,
        "newest_text": max(table.tally.newest for table in tables)[:10] or None,
        "recipe": _recipe(corpus),
        "identifiers": corpus.account or None,
        "tagger": _shareable(corpus.store.get("tagger"), corpus) if corpus.pretagged_tables else None,
        "habits": corpus.habits,
        "phone_country": corpus.rules.people.country,
        "tables": {
            table.name: {"kind": table.kind, "columns": table.layout.columns, "parts": list(table.files.parts)}
            | table.tally.figures()
            for table in tables
        },
        "funnel": steps_of(*by_source.values()),
        "findings": {name: dict(islice(counts.items(), _SHOWN_FINDINGS)) for name, counts in findings.items()},
        "leaks": {"by": by, "groups": leaked_groups, "texts": leaked_texts} if "sentences" in whole else None,
        "notices": notices_of(corpus, findings, sources),
    }


def _source(corpus: RedactedCorpus, source: SourceInfo, tables: list[Table], funnel: Funnel) -> Row:
    policy, files, unread = policy_of(source), source.files[:_SHOWN_FILES], _unread_files(corpus, source)
    return {
        "kind": source.kind,
        "url": source.url,
        "language": source.language,
        "terms": policy.terms,
        "is_personal": policy.is_personal,
        "files": [
            asdict(file) | {"name": name} for file, name in zip(files, _file_names(corpus, source), strict=False)
        ],
        "file_count": len(source.files),
        "bytes": sum(file.bytes for file in source.files),
        "unread": unread[:_SHOWN_FILES],
        "unread_count": len(unread),
        "tables": {
            table.name: {"messages": table.tally.rows[source.name], "tokens": table.tally.tokens[source.name]}
            for table in tables
            if table.kind in source.tables
        },
        "funnel": steps_of(funnel),
    }


def _file_names(corpus: RedactedCorpus, source: SourceInfo) -> list[str]:
    """A file of tweets is often named after an account, so only its kind is given."""
    names = [file.name for file in source.files[:_SHOWN_FILES]]
    if policy_of(source).is_personal:
        return [f"file-{number}{suffix_of(Path(name))}" for number, name in enumerate(names, 1)]
    return list(_shareable(names, corpus))


def _unread_files(corpus: RedactedCorpus, source: SourceInfo) -> list[Row]:
    """Not what their readers said, which may quote them."""
    return [{"file": _shareable(name, corpus), "cause": reason} for name, reason, _ in unread_files(corpus, source)]


def _recipe(corpus: RedactedCorpus) -> Row:
    settings = corpus.recipe.model_dump(mode="json", exclude_defaults=True, exclude={"exclude"})
    places = [(settings, "source")] if "source" in settings else []
    places += [(section, "path") for section in settings.get("sources", [])]
    for (section, key), source in zip(places, corpus.sources.values(), strict=True):
        if policy_of(source).is_personal:
            section[key] = _file_names(corpus, source)
    about = {"release": settings["release"]} if "release" in settings else {}  # Its makers' own words and names.
    return _shareable(settings | {"name": corpus.name}, corpus) | about


def _shareable(value: Any, corpus: RedactedCorpus) -> Any:
    """Settings without people's names, addresses of servers, and this machine's folders."""
    if isinstance(value, dict):
        return {key: _NOT_SHOWN if key in _PRIVATE else _shareable(item, corpus) for key, item in value.items()}
    if isinstance(value, list):
        return [_shareable(item, corpus) for item in value]
    if not isinstance(value, str):
        return value
    text = _FOLDERS.sub("", value)
    may_be_file = text != value or bool(Path(text).suffix)
    return _NOT_SHOWN if may_be_file and corpus.names_someone(text) else text
