"""How far a round has come, and what in it needs a person."""

from collections import Counter
from statistics import median

from corpusforge.annotation.gold import State, state_of
from corpusforge.annotation.rounds import FOREIGN_DELETION, FOREIGN_EDIT, SKIPPED, Role, Round, Verdict
from corpusforge.records import Row

_SKIPPED_BY: dict[State, Role] = {State.SKIPPED_BY_ALL: "annotator", State.SKIPPED_BY_ADJUDICATOR: "adjudicator"}


def status_of(round_: Round, rule: str) -> Row:
    """Gold, disputed, waiting and skipped add up to the items."""
    states = [(item, state_of(round_, item, rule)) for item in round_.items]
    counts = Counter(state for _, state in states)
    set_aside = [{"person": name, "why": _why(one), "link": one.link} for name, one in round_.set_aside()]
    return {
        "round": round_.name,
        "items": len(round_.items),
        "gold": counts[State.GOLD],
        "disputed": counts[State.DISPUTED],
        "waiting": counts[State.WAITING],
        "skipped": [
            {"why": state.value, "text": item.text, "link": verdict.link}
            for item, state in states
            if state in _SKIPPED_BY
            for verdict in list(round_.latest(item, _SKIPPED_BY[state]).values())[:1]
        ],
        "annotators": [_progress(round_, person, set_aside) for person in round_.annotators],
        "set_aside": set_aside,
        "notes": [
            {"person": name, "note": verdict.note, "link": verdict.link}
            for item in round_.items
            for name, verdict in [*round_.latest(item).items(), *round_.latest(item, "adjudicator").items()]
            if verdict.note
        ],
    }


def _why(verdict: Verdict) -> str:
    is_foreign = verdict.status in (FOREIGN_EDIT, FOREIGN_DELETION)
    return f"{verdict.status}: {verdict.note}" if is_foreign and verdict.note else verdict.status


def _progress(round_: Round, person: str, set_aside: list[Row]) -> Row:
    items = [item for item in round_.items if person in item.annotators]
    done = [(item, verdict) for item in items if (verdict := round_.valid(item).get(person))]
    latest = [round_.latest(item).get(person) for item in items]
    times = [verdict.seconds for _, verdict in done if verdict.seconds]
    changed = [
        token.upos != tag
        for item, verdict in done
        if round_.task == "pos" and not item.blind
        for token, tag in zip(item.tokens, verdict.labels, strict=True)
        if token.upos
    ]
    return {
        "annotator": person,
        "planned": len(items),
        "done": len(done),
        "skipped": sum(verdict is not None and verdict.status == SKIPPED for verdict in latest),
        "set aside": sum(row["person"] == person for row in set_aside),
        "median seconds": round(median(times)) if times else None,
        "pre-tags changed": sum(changed) / len(changed) if changed else None,
    }
