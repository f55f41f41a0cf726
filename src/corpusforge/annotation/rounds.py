"""A round as the store holds it: frozen items, and each person's current word on them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from corpusforge.records import Row, Token
from corpusforge.store import Store

Role = Literal["annotator", "adjudicator"]
OK, SKIPPED, FOREIGN_EDIT = "ok", "skipped", "edited by another person"


@dataclass
class Verdict:
    """One submission."""

    status: str
    """OK, SKIPPED, or why it is set aside."""
    labels: list[str] = field(default_factory=list)
    """One for each token; or one for the text, with several languages joined by +."""
    offsets: list[list[int]] | None = None
    """The tokens, where an adjudicator changed them."""
    flagged: bool = False
    note: str = ""
    seconds: float | None = None
    link: str = ""


@dataclass
class Item:
    """A text as its annotators saw it."""

    id: str
    round: str
    text_id: str
    source_ids: list[str]
    """Its own id and its article's. Like `author`, for exclusions only."""
    author: str | None
    text: str
    sentences: list[list[Token]]
    fields: Row
    annotators: list[str] = field(default_factory=list)
    blind: bool = False
    """It went out without pre-tags."""

    @property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence]


@dataclass
class Round:
    name: str
    task: str
    labels: list[str]
    items: list[Item]
    verdicts: dict[tuple[str, Role], dict[str, Verdict]] = field(default_factory=dict)
    """By item and role, then by person: the latest submission."""
    foreign_edits: dict[tuple[str, Role, str], Verdict] = field(default_factory=dict)

    @property
    def annotators(self) -> list[str]:
        return sorted({name for item in self.items for name in item.annotators})

    def valid(self, item: Item, role: Role = "annotator") -> dict[str, Verdict]:
        latest = self.verdicts.get((item.id, role), {})
        return {name: latest[name] for name in sorted(latest) if latest[name].status == OK}

    def set_aside(self) -> Iterator[tuple[str, Verdict]]:
        """With the name of the person whose project it is in."""
        for latest in self.verdicts.values():
            yield from ((name, verdict) for name, verdict in latest.items() if verdict.status not in (OK, SKIPPED))
        yield from ((name, verdict) for (_, _, name), verdict in self.foreign_edits.items())


def save_round(store: Store, round_: Round) -> None:
    with store.db:
        store.insert("rounds", [{"name": round_.name, "task": round_.task, "labels": round_.labels}])
        store.insert("items", list(map(vars, round_.items)))


def load_rounds(store: Store) -> dict[str, Round]:
    rounds = {row["name"]: Round(**row, items=[]) for row in store.rows("SELECT * FROM rounds ORDER BY rowid")}
    for row in store.rows("SELECT * FROM items ORDER BY rowid"):
        row["sentences"] = [[Token(**token) for token in sentence] for sentence in row["sentences"]]
        rounds[row["round"]].items.append(Item(**row))
    query = """SELECT round, item, role, annotator, status, labels, offsets, flagged, note, seconds, link
               FROM annotations JOIN items ON item = items.id ORDER BY updated, number"""
    for name, item, role, person, *values in store.db.execute(query):
        verdict, latest = Verdict(*values), rounds[name].verdicts.setdefault((item, role), {})
        if verdict.status == FOREIGN_EDIT:  # It does not undo what the annotator had submitted.
            rounds[name].foreign_edits[item, role, person] = verdict
        elif verdict.status != SKIPPED or person not in latest:
            latest[person] = verdict
            rounds[name].foreign_edits.pop((item, role, person), None)
    return rounds
