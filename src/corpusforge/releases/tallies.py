"""The figures that a datasheet and a report give."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from corpusforge.model.records import Row
from corpusforge.model.sources import SourceInfo
from corpusforge.redaction.corpus import policy_of
from corpusforge.store import outcomes, released_rows
from corpusforge.store.shards import Shards

_SHOWN_USERS = 40
"""As many bars as the report's chart has room for."""


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    """Ties go by name, so that the order does not depend on the shards'."""
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


@dataclass
class Tally:
    """Of one table or tier."""

    rows: Counter[str] = field(default_factory=Counter)
    """By source, as are the tokens."""
    tokens: Counter[str] = field(default_factory=Counter)
    user_tokens: Counter[str] = field(default_factory=Counter)
    sizes: Counter[int] = field(default_factory=Counter)
    """The bytes of JSON Lines, by shard."""
    newest: str = ""
    counts: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """Rows by users, languages, years, splits, flags, unread_dates and gaps."""

    def figures(self) -> Row:
        rows, tokens = self.rows.total(), self.tokens.total()
        users, signed_tokens = commonest_first(self.counts["users"]), self.user_tokens.total()
        sizes, top_ten_tokens = list(users.values()), sum(self.user_tokens[user] for user in list(users)[:10])
        return {
            "messages": rows,
            "tokens": tokens,
            "tokens_per_message": round(tokens / max(rows, 1), 1),
            "users": len(sizes),
            "messages_per_user": round(sum(sizes) / max(len(sizes), 1), 1),
            "tokens_per_user": round(signed_tokens / max(len(sizes), 1), 1),
            "users_with_several_messages": sum(size > 1 for size in sizes),
            "signed_messages": sum(sizes),
            "top_ten_messages": sum(sizes[:10]),
            "top_ten_tokens": top_ten_tokens,
            "top_ten_token_share": round(top_ten_tokens / max(signed_tokens, 1), 3),
            "top_ten_share": round(sum(sizes[:10]) / max(sum(sizes), 1), 3),
            "top_users": sizes[:_SHOWN_USERS],
            "languages": commonest_first(self.counts["languages"]),
            "years": dict(sorted(self.counts["years"].items())),
            "splits": dict(sorted(self.counts["splits"].items())),
        }


def tally(shards: Shards, table: str) -> defaultdict[str | None, Tally]:
    """By tier, with None for all rows."""
    tallies: defaultdict[str | None, Tally] = defaultdict(Tally)
    for shard, tiers, rows, words, size, newest in released_rows.totals(shards, table):
        source = shards.members[shard].source
        for one in (tallies[tier] for tier in (None, *tiers)):
            one.rows[source] += rows
            one.tokens[source] += words
            one.sizes[shard] += size
            one.newest = max(one.newest, newest or "")
    for tiers, counted, value, rows in released_rows.counts(shards, table):
        for tier in (None, *tiers):
            tallies[tier].counts[counted][value] += rows
    for tiers, user, words in released_rows.words_by_user(shards, table):
        for tier in (None, *tiers):
            tallies[tier].user_tokens[user] += words
    return tallies


type Funnel = dict[str, Counter[str]]
"""For pages, posts and so on: how many had each reason to be dropped, and how many had none, under ""."""


def funnels(shards: Shards, sources: Mapping[str, SourceInfo]) -> dict[str, Funnel]:
    """By source. Articles are counted as their pages."""
    names: dict[str, dict[str, str]] = {}
    for source in sources.values():
        units = policy_of(source).units
        names[source.name] = ({"units": units} if units else {}) | {
            one: one for one in source.tables if one != "articles"
        }
    found = {source: {name: Counter[str]() for name in tables.values()} for source, tables in names.items()}
    for table in dict.fromkeys(table for tables in names.values() for table in tables):
        counted = shards.of_sources(source for source, tables in names.items() if table in tables)
        for shard, reason, count in outcomes.reasons(counted, table):
            source = counted.members[shard].source
            found[source][names[source][table]][reason or ""] += count
    for shard, table, count in outcomes.excluded(shards):
        source = shards.members[shard].source
        if name := names[source].get("units" if table == "articles" else table):
            found[source][name].update({"excluded": count, "": -count})
    return found


def steps_of(*funnels: Funnel) -> list[Row]:
    """For each kind of record, how many were read and why some were dropped."""
    joined: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for funnel in funnels:
        for records, counts in funnel.items():
            joined[records].update(counts)
    return [
        {
            "records": records,
            "read": counts.total(),
            "dropped": {why: count for why, count in commonest_first(counts).items() if why},
            "kept": counts[""],
        }
        for records, counts in joined.items()
    ]
