"""What a release's maker should know, and its readers must not: it may name people."""

from corpusforge.public.corpus import Public
from corpusforge.public.tweets import PublicTweets
from corpusforge.redaction.stored_exclusions import entries_of
from corpusforge.releases.folders import release_folders


def private_remarks(public: Public) -> list[str]:
    """Call it once the tables are written, so that every exclusion has met every text."""
    remarks = [_unmatched(public), _no_longer_in_recipe(public), _idle_corrections(public)]
    if isinstance(public.source, PublicTweets):
        remarks.append(public.source.categories.notice() if public.recipe.tweets.keep is None else None)
        remarks.append(_texts_and_ids(public))
    return list(filter(None, remarks))


def _unmatched(public: Public) -> str | None:
    entries = [str(entry) for entry in public.exclusion_entries if entry not in public.exclusions.matched]
    return f"These exclusions match nothing; check their spelling: {', '.join(entries)}." if entries else None


def _idle_corrections(public: Public) -> str | None:
    ids = sorted(public.human_labels.corrections.keys() - public.human_labels.used)
    if not ids:
        return None
    return f"Corrections whose id names no released text: {len(ids)}, such as {ids[0]}. An edited post has a new id."


def _no_longer_in_recipe(public: Public) -> str | None:
    listed = set(map(str, entries_of(public.recipe.exclude)))
    if count := sum(str(entry) not in listed for entry in public.exclusion_entries):
        return f"The store keeps exclusions that the recipe does not list: {count}. `corpusforge exclude` shows them."
    return None


def _texts_and_ids(public: Public) -> str | None:
    kinds = {}
    for release in release_folders(public.store.folder):
        if (table := release / "tweets-unfiltered.jsonl").is_file():
            with table.open("rb") as file:
                kinds[b'"text":' in file.readline()] = release.name
    if len(kinds) < 2:
        return None
    return f"{kinds[True]} has masked texts and {kinds[False]} has ids. Together they undo the masks: share only one."
