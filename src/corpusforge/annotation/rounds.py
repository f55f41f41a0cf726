"""A round as the store holds it: frozen items, and each person's current word on them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, Literal

from corpusforge.model.records import Row, Token
from corpusforge.model.sources import Genre
from corpusforge.support.digests import digest

if TYPE_CHECKING:  # Agreement on a table needs no store, whose library loads pandas wherever that is installed.
    from corpusforge.store.database import Store

type Role = Literal["annotator", "adjudicator"]
OK, SKIPPED = "ok", "skipped"
FOREIGN_EDIT, FOREIGN_DELETION = "edited by another person", "deleted by another person"
WITHDRAWN, FOREIGN_EDIT_GONE = "withdrawn", "no longer edited by another person"


@dataclass
class Submission:
    """One submission, or what later became of it."""

    status: str
    """One of the constants above, or why it is set aside."""
    labels: list[str] = field(default_factory=list)
    """One for each token; or one for the text, with several languages joined by +."""
    offsets: list[list[int]] | None = None
    """The tokens, where an adjudicator changed them."""
    columns: dict[str, list[Any]] = field(default_factory=dict)
    """Those of lemma, feats, head and deprel that the person has checked, each with a value for each word."""
    flagged: bool = False
    note: str = ""
    """The annotator's remark; or, of another person's doing, who that was."""
    seconds: float | None = None
    link: str = ""
    updated: str = ""
    raw: Row = field(default_factory=dict)
    """The annotation as the server gave it. For a ruling also the `view` that it rests on, or when it was `asked`."""

    @property
    def is_set_aside(self) -> bool:
        return self.status not in (OK, SKIPPED)


@dataclass
class Item:
    """A text as its annotators saw it."""

    id: str
    round: str
    text_id: str
    source_ids: list[str]
    """Its own id, and its article's or document's. Like `author` and `own_text`, for masks and exclusions only."""
    author: str | None
    text: str
    sentences: list[list[Token]]
    fields: Row
    annotators: list[str] = field(default_factory=list)
    blind: bool = False
    """It went out without pre-tags."""
    own_text: str | None = None
    kind: str = "tweets"
    """The table that it came from."""
    genre: Genre = "social"
    tags_without_gold: list[str | None] | None = None
    """What its pre-tags would be if the tagger had learnt from no earlier round."""

    @property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence]


@dataclass
class Standing:
    """What one person's history on one item comes to. The keys are the ids of the annotations."""

    own: dict[int | str, Submission] = field(default_factory=dict)
    """Oldest first."""
    foreign: dict[int | str, Submission] = field(default_factory=dict)

    @classmethod
    def after(cls, history: Iterable[Submission]) -> Standing:
        standing = cls()
        for submission in history:
            annotation = submission.raw["id"]
            standing.foreign.pop(annotation, None)
            if submission.status in (FOREIGN_EDIT, FOREIGN_DELETION):  # It does not undo what the owner had submitted.
                standing.foreign[annotation] = submission
            elif submission.status != FOREIGN_EDIT_GONE:
                standing.own.pop(annotation, None)
                if submission.status != WITHDRAWN:
                    standing.own[annotation] = submission
        return standing


def _last_word(submissions: Iterable[Submission]) -> Submission | None:
    """The latest. A skip does not outweigh a valid submission that its owner has left standing."""
    last = None
    for submission in submissions:
        if submission.status != SKIPPED or not last or last.status != OK:
            last = submission
    return last


@dataclass
class Round:
    name: str
    task: str
    labels: list[str]
    items: list[Item]
    submissions: dict[tuple[str, Role], dict[str, Submission]] = field(default_factory=dict)
    """By item and role, then by person: what they now mean."""
    planned_for: list[str] = field(default_factory=list)
    """The recipe's annotators when the round began."""
    history: dict[tuple[str, Role], dict[str, list[Submission]]] = field(default_factory=dict)

    @property
    def annotators(self) -> list[str]:
        return sorted({name for item in self.items for name in item.annotators})

    def latest(self, item: Item, role: Role = "annotator") -> dict[str, Submission]:
        return dict(sorted(self.submissions.get((item.id, role), {}).items()))

    def valid(self, item: Item, role: Role = "annotator") -> dict[str, Submission]:
        return {name: submission for name, submission in self.latest(item, role).items() if submission.status == OK}

    def standing(self, item_id: str, role: Role, person: str) -> Standing:
        return Standing.after(self.history.get((item_id, role), {}).get(person, ()))

    def view(self, item_id: str, until: str | None = None) -> str:
        """A digest of what the annotators say of an item, or said at a time. A ruling holds while this stays."""
        opinions = {}
        for person, history in self.history.get((item_id, "annotator"), {}).items():
            standing = Standing.after(one for one in history if until is None or one.updated <= until)
            if submission := _last_word(standing.own.values()):
                opinions[person] = [submission.status, submission.labels, bool(submission.flagged)]
        return digest(opinions)

    def rests_on_current_view(self, item_id: str, basis: Row) -> bool:
        """`basis` has the view that an adjudicator's task showed or, from format 1, the time when it was asked."""
        return (basis.get("view") or self.view(item_id, basis["asked"])) == self.view(item_id)

    def set_aside(self) -> Iterator[tuple[str, Submission]]:
        """With the name of the person whose project it is in."""
        roles: tuple[Role, Role] = "annotator", "adjudicator"
        for item, role in ((item, role) for item in self.items for role in roles):
            yield from ((name, one) for name, one in self.latest(item, role).items() if one.is_set_aside)
            for name in self.history.get((item.id, role), {}):
                yield from ((name, one) for one in self.standing(item.id, role, name).foreign.values())


def save_round(store: Store, round_: Round) -> None:
    about = {"name": round_.name, "task": round_.task, "labels": round_.labels, "annotators": round_.planned_for}
    store.add_round(about, list(map(vars, round_.items)))


def load_rounds(store: Store) -> dict[str, Round]:
    rounds = {
        row["name"]: Round(row["name"], row["task"], row["labels"], [], planned_for=row["annotators"])
        for row in store.rounds()
    }
    for row in store.items():
        row["sentences"] = [[Token(**token) for token in sentence] for sentence in row["sentences"]]
        rounds[row["round"]].items.append(Item(**row))
    for row in store.annotations():
        people = rounds[row["round"]].history.setdefault((row["item"], row["role"]), {})
        submission = Submission(**{one.name: row[one.name] for one in fields(Submission)})
        submission.columns = submission.columns or {}
        people.setdefault(row["annotator"], []).append(submission)
    for round_ in rounds.values():
        _settle_history(round_)
    return rounds


def _settle_history(round_: Round) -> None:
    for (item, role), people in round_.history.items():
        for person in people:
            standing = [
                one
                for one in round_.standing(item, role, person).own.values()
                if role == "annotator" or round_.rests_on_current_view(item, {"asked": one.updated} | one.raw)
            ]
            if submission := _last_word(standing):
                # Label Studio shows tags only, so correcting one there does not undo a file's other columns.
                columns = next((one.columns for one in standing if one.columns and not submission.offsets), {})
                round_.submissions.setdefault((item, role), {})[person] = replace(submission, columns=columns)
