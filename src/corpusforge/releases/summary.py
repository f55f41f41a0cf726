"""All that a release says of itself: the contents of release.json, from which the other papers are made."""

from collections import Counter
from pathlib import Path

from corpusforge import __version__
from corpusforge.public import Public
from corpusforge.records import Row
from corpusforge.releases.data import Table
from corpusforge.releases.statistics import changes, funnel, wiki_findings
from corpusforge.text.splits import count_leaks
from corpusforge.wiki.notices import gaps_notice, missing_talk_notice, unread_notice

_SHOWN_FINDINGS = 20


def identity(public: Public) -> Row:
    """What makes two releases of the same data differ."""
    recipe, source = public.recipe, public.store.get("source")
    about = recipe.release
    made_of = "tweets" if public.is_social else " and ".join(recipe.wiki.content)
    origin = "" if public.is_social else f" from {source['name']}"
    return {
        "name": recipe.name,
        "title": about.title or f"{recipe.name}: a corpus of {made_of}",
        "description": about.description or f"A corpus of {made_of}{origin}, cleaned and labelled by language.",
        "creators": [creator.model_dump(exclude_none=True) for creator in about.creators],
        "licence": about.licence or (None if public.is_social else "CC-BY-SA-4.0"),
        "keywords": about.keywords,
        "formats": ["jsonl", *dict.fromkeys(about.formats)],
        "language": recipe.lang or source.get("language"),
        "restricted": public.is_social,
    }


def summarise(public: Public, tables: list[Table], folder: Path, previous: Path | None) -> Row:
    store = public.store
    findings = {} if public.is_social else wiki_findings(public)
    whole = {table.kind: table for table in tables}
    newest = """SELECT max(timestamp) FROM (SELECT timestamp FROM tweets UNION ALL SELECT timestamp FROM articles
                UNION ALL SELECT page_timestamp FROM posts)"""
    return identity(public) | {
        "tool": f"corpusforge {__version__}",
        "source": store.get("source"),
        "newest_text": (store.value(newest) or "")[:10] or None,
        "recipe": _shareable(public.recipe.model_dump(mode="json", exclude_defaults=True)),
        "identifiers": store.get("identifiers"),
        "tagger": store.get("tagger") if public.pretagged_kinds else None,
        "tables": {
            table.name: {"kind": table.kind, "columns": table.columns} | table.tally.figures() for table in tables
        },
        "funnel": funnel(public),
        "findings": {name: dict(counts.most_common(_SHOWN_FINDINGS)) for name, counts in findings.items()},
        "leaks": _leaks(whole["sentences"], folder, public.recipe.splits.by) if "sentences" in whole else None,
        "previous": previous and previous.name,
        "changes": previous
        and {kind: changes(previous / f"{t.name}.jsonl", folder / f"{t.name}.jsonl") for kind, t in whole.items()},
        "notices": _notices(public, findings),
    }


def _leaks(sentences: Table, folder: Path, by: str) -> Row:
    group = "page_id" if by == "page" else "author"
    groups = count_leaks((row[group], row["split"]) for row in sentences.rows(folder) if row[group] is not None)
    texts = count_leaks((row["text"].casefold(), row["split"]) for row in sentences.rows(folder))
    return {"by": by, "groups": groups, "texts": texts}


def _shareable(settings: Row) -> Row:
    """The recipe without people's names, addresses of servers, and this machine's folders."""
    private = {"exclude", "authors", "annotators", "adjudicator", "url", "contact", "dask", "mirror"}

    def shared(value: object) -> object:
        if isinstance(value, dict):
            return {key: "(not shown)" if key in private else shared(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(shared, value))
        return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value

    return shared(settings)  # type: ignore[return-value]


def _notices(public: Public, findings: dict[str, Counter[str]]) -> list[str]:
    store, notices = public.store, []
    if "posts" in public.kinds:
        notices.append(
            missing_talk_notice(store.get("source")["name"], store.column("SELECT DISTINCT namespace FROM pages"))
        )
    if findings.get("unread_dates"):
        notices.append(unread_notice(findings["unread_dates"]))
    if "articles" in public.kinds and findings["gaps"]:
        notices.append(gaps_notice(findings["gaps"]))
    language, identifiers = identity(public)["language"], store.get("identifiers")
    if identifiers and not language:
        notices.append("No target language is given (--lang), so only the unfiltered version is released.")
    elif identifiers and not identifiers["voters"]:
        notices.append(
            f"No identifier knows {language}, and there were too few articles to teach it. So only the unfiltered "
            "version is released. Name a dump to learn from under [lid] wikis in a recipe."
        )
    return list(filter(None, notices))
