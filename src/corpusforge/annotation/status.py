"""How far each annotator has come."""

from statistics import median

from corpusforge.annotation.rounds import SKIPPED, Round
from corpusforge.records import Row


def progress_of(round_: Round, person: str) -> Row:
    items = [item for item in round_.items if person in item.annotators]
    done = [(item, verdict) for item in items if (verdict := round_.valid(item).get(person))]
    latest = [round_.verdicts.get((item.id, "annotator"), {}).get(person) for item in items]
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
        "set aside": sum(name == person for name, _ in round_.set_aside()),
        "median seconds": round(median(times)) if times else None,
        "pre-tags changed": sum(changed) / len(changed) if changed else None,
    }
