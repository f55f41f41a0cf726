"""What is settled in a round, and what is disputed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from corpusforge.annotation.rounds import SKIPPED, Item, Round, Verdict
from corpusforge.annotation.tasks import OPEN, task_of
from corpusforge.records import Row, Token


@dataclass
class Gold:
    item: Item
    verdict: Verdict
    provenance: str
    """unanimous, majority, adjudicated or single."""


def tagged_sentences(item: Item, verdict: Verdict) -> list[list[Token]]:
    """The item with a person's tags, and with their tokens if they changed them."""
    offsets = verdict.offsets or [[token.start, token.end] for token in item.tokens]
    starts = [sentence[0].start for sentence in item.sentences]
    sentences: list[list[Token]] = [[] for _ in starts]
    for (start, end), tag in zip(offsets, verdict.labels, strict=True):
        sentences[bisect_right(starts, start) - 1].append(Token(item.text[start:end], start, end, tag))
    return list(filter(None, sentences))


def _agreed(verdicts: dict[str, Verdict], needed: int) -> list[str]:
    """At each place, the label that enough people chose, or OPEN."""
    votes = (
        Counter(labels).most_common(1)[0] for labels in zip(*(one.labels for one in verdicts.values()), strict=True)
    )
    return [label if count >= needed else OPEN for label, count in votes]


def _settled(round_: Round, item: Item, rule: str) -> Gold | None:
    if rulings := round_.valid(item, "adjudicator"):
        return Gold(item, next(iter(rulings.values())), "adjudicated")
    verdicts, planned = round_.valid(item), len(item.annotators)
    if len(verdicts) < planned or any(verdict.flagged for verdict in verdicts.values()):
        return None
    for provenance, needed in ("unanimous", planned), (rule, planned // 2 + 1 if rule == "majority" else planned):
        if OPEN not in (labels := _agreed(verdicts, needed)):
            return Gold(item, Verdict("ok", labels), provenance if planned > 1 else "single")
    return None


def gold_of(round_: Round, rule: str) -> list[Gold]:
    return [gold for item in round_.items if (gold := _settled(round_, item, rule))]


def disputes(round_: Round, rule: str) -> Iterator[Row]:
    """The adjudicator's tasks: unsettled items that everyone has submitted or skipped."""
    for item in round_.items:
        verdicts = round_.valid(item)
        skips = [name for name, one in round_.verdicts.get((item.id, "annotator"), {}).items() if one.status == SKIPPED]
        if not verdicts or len(verdicts) + len(skips) < len(item.annotators) or _settled(round_, item, rule):
            continue
        agreed = _agreed(verdicts, len(verdicts))
        names = {name: name.partition("@")[0] for name in item.annotators}
        forms = [token.form for token in item.tokens] if round_.task == "pos" else ["Label"]
        lines = [
            f"{forms[place]}:  " + ",  ".join(f"{names[name]} {one.labels[place]}" for name, one in verdicts.items())
            for place, label in enumerate(agreed)
            if label == OPEN or round_.task != "pos"
        ]
        lines += [f"{names[name]} skipped this text." for name in skips]
        lines += [f"{names[name]} says that the tokens are wrong." for name, one in verdicts.items() if one.flagged]
        lines += [f"{names[name]} notes: {one.note}" for name, one in verdicts.items() if one.note]
        yield task_of(item, agreed if round_.task == "pos" else None, opinions="\n".join(lines))
