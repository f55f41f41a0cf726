"""What is settled in a round, and what is disputed."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from corpusforge.annotation.rounds import OK, SKIPPED, Item, Round, Submission
from corpusforge.annotation.tasks import OPEN, task_of
from corpusforge.model.records import Row

TREE = ("head", "deprel")
_SETTLED_TOGETHER = ("lemma",), ("feats",), TREE


class State(Enum):
    GOLD = "gold"
    WAITING = "waiting for an annotator"
    DISPUTED = "disputed"
    SKIPPED_BY_ALL = "skipped by all"
    SKIPPED_BY_ADJUDICATOR = "skipped by the adjudicator"


@dataclass
class Gold:
    item: Item
    submission: Submission
    provenance: str
    """unanimous, majority, adjudicated or single."""


def agreed_tags(submissions: dict[str, Submission], needed: int) -> list[str]:
    """At each place, the label that enough people chose, or OPEN."""
    votes = (
        Counter(labels).most_common(1)[0] for labels in zip(*(one.labels for one in submissions.values()), strict=True)
    )
    return [label if count >= needed else OPEN for label, count in votes]


def _needed(item: Item, rule: str) -> int:
    return len(item.annotators) // 2 + 1 if rule == "majority" else len(item.annotators)


def _ruling(round_: Round, item: Item) -> Submission | None:
    return max(round_.valid(item, "adjudicator").values(), key=lambda ruling: ruling.updated, default=None)


def _versions(round_: Round, item: Item, names: tuple[str, ...]) -> list[dict[str, list[Any]]]:
    """Those columns, from each annotator who has checked them."""
    checked = (one.columns for one in round_.valid(item).values() if names[0] in one.columns)
    return [{name: columns[name] for name in names} for columns in checked]


def _settled_columns(round_: Round, item: Item, rule: str) -> dict[str, list[Any]]:
    """Each as a whole, since heads that are voted on singly need not make a tree."""
    ruling, settled = _ruling(round_, item), Row()
    for names in () if ruling and ruling.offsets else _SETTLED_TOGETHER:
        versions = _versions(round_, item, names)
        settled |= next((one for one in versions if versions.count(one) >= _needed(item, rule)), {})
    return settled | (ruling.columns if ruling else {})


def disputed_columns(round_: Round, item: Item, rule: str) -> list[str]:
    """Besides the tags: those that all have checked, and that are not settled."""
    settled, ruling = _settled_columns(round_, item, rule), _ruling(round_, item)
    complete = (names for names in _SETTLED_TOGETHER if len(_versions(round_, item, names)) == len(item.annotators))
    return [] if ruling and ruling.offsets else [name for names in complete for name in names if name not in settled]


def _settled(round_: Round, item: Item, rule: str) -> Gold | None:
    if ruling := _ruling(round_, item):
        return Gold(item, replace(ruling, columns=_settled_columns(round_, item, rule)), "adjudicated")
    submissions, planned = round_.valid(item), len(item.annotators)
    if len(submissions) < planned or any(submission.flagged for submission in submissions.values()):
        return None
    for provenance, needed in ("unanimous", planned), (rule, _needed(item, rule)):
        if OPEN not in (labels := agreed_tags(submissions, needed)):
            agreed = Submission(OK, labels, columns=_settled_columns(round_, item, rule))
            return Gold(item, agreed, provenance if planned > 1 else "single")
    return None


def gold_of(round_: Round, rule: str) -> list[Gold]:
    return [gold for item in round_.items if (gold := _settled(round_, item, rule))]


def state_of(round_: Round, item: Item, rule: str) -> State:
    if _settled(round_, item, rule):
        return State.GOLD
    if sum(not submission.is_set_aside for submission in round_.latest(item).values()) < len(item.annotators):
        return State.WAITING
    if not round_.valid(item):
        return State.SKIPPED_BY_ALL
    is_skipped = any(ruling.status == SKIPPED for ruling in round_.latest(item, "adjudicator").values())
    return State.SKIPPED_BY_ADJUDICATOR if is_skipped else State.DISPUTED


def dispute_task(round_: Round, item: Item) -> Row:
    """The adjudicator's task, with what each annotator said."""
    submissions, latest = round_.valid(item), round_.latest(item)
    agreed = agreed_tags(submissions, len(submissions))
    names = {name: name.partition("@")[0] for name in latest}
    forms = [token.form for token in item.tokens] if round_.task == "pos" else ["Label"]
    lines = [
        f"{forms[place]}:  " + ",  ".join(f"{names[name]} {one.labels[place]}" for name, one in submissions.items())
        for place, label in enumerate(agreed)
        if label == OPEN or round_.task != "pos"
    ]
    lines += [f"{names[name]} skipped this text." for name, one in latest.items() if one.status == SKIPPED]
    lines += [f"{names[name]} says that the tokens are wrong." for name, one in submissions.items() if one.flagged]
    lines += [f"{names[name]} notes: {one.note}" for name, one in latest.items() if one.note]
    tags = agreed if round_.task == "pos" else None
    return task_of(item, tags, opinions="\n".join(lines), view=round_.view(item.id))
