"""A round's projects as the server has them now, and what they hold that the store lacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from corpusforge.annotation.rounds import (
    FOREIGN_DELETION,
    FOREIGN_EDIT,
    FOREIGN_EDIT_GONE,
    WITHDRAWN,
    Item,
    Role,
    Round,
    Submission,
)
from corpusforge.annotation.submissions import submission_of
from corpusforge.model.records import Row
from corpusforge.support.digests import digest

_RAW_FIELDS = ("id", "result", "was_cancelled", "completed_by", "updated_by", "updated_at")


@dataclass
class Project:
    """One person's, in one role."""

    id: int
    url: str
    role: Role
    person: str
    owner: int | None
    """The person's number on the server."""
    tasks: dict[str, list[Row]]
    """By item. One that was sent back has more than one."""

    def link_to(self, task: Row) -> str:
        return f"{self.url}/data?task={task['id']}"


def basis_of(task: Row) -> Row:
    """What an adjudicator's task showed. Those of format 1 do not say."""
    return {"view": task["data"]["view"]} if "view" in task["data"] else {"asked": task["created_at"]}


def changes_in(project: Project, round_: Round, logins: dict[int, str]) -> Iterator[Row]:
    """A row of the store's annotations for each submission, and for each that has gone. Some are stored already."""
    for item in round_.items:
        submissions = [*_submitted(project, item, round_, logins), *_gone(project, item, round_, logins)]
        for submission in submissions:
            row = {"item": item.id, "annotator": project.person, "role": project.role}
            identity = digest(row | {"updated": submission.updated, "raw": submission.raw})
            yield row | vars(submission) | {"digest": identity}


def _submitted(project: Project, item: Item, round_: Round, logins: dict[int, str]) -> Iterator[Submission]:
    for task in project.tasks.get(item.id, []):
        for annotation in task["annotations"]:
            hands = {annotation.get("completed_by"), annotation.get("updated_by")} - {project.owner, None}
            if hands:
                submission = Submission(FOREIGN_EDIT, note=", ".join(sorted(logins.get(user, "?") for user in hands)))
            else:
                submission = submission_of(annotation, task["data"].get("text"), item, round_, project.role)
            raw = {key: annotation.get(key) for key in _RAW_FIELDS}
            raw |= basis_of(task) if project.role == "adjudicator" else {}
            yield replace(submission, link=project.link_to(task), updated=annotation["updated_at"], raw=raw)


def _gone(project: Project, item: Item, round_: Round, logins: dict[int, str]) -> Iterator[Submission]:
    tasks = project.tasks.get(item.id, [])
    present = {annotation["id"] for task in tasks for annotation in task["annotations"]}
    standing = round_.standing(item.id, project.role, project.person)
    for annotation, submission in standing.foreign.items():
        if annotation not in present and submission.status == FOREIGN_EDIT:
            yield _event(FOREIGN_EDIT_GONE, annotation, submission.updated, submission.link)
    for annotation, submission in standing.own.items():
        # Only a deletion from its own task counts. A task that was made anew or restored from a backup never had it.
        homes = (task for task in tasks if submission.link.endswith(f"task={task['id']}"))
        task = next((task for task in homes if task["created_at"] <= submission.updated < task["updated_at"]), None)
        if annotation in present or not task:
            continue
        if task.get("updated_by") in (project.owner, None) or submission.is_set_aside:
            yield _event(WITHDRAWN, annotation, task["updated_at"], submission.link)
        else:
            who = logins.get(task["updated_by"], "?")
            yield replace(_event(FOREIGN_DELETION, annotation, task["updated_at"], submission.link), note=who)


def _event(status: str, annotation: int | str, updated: str, link: str) -> Submission:
    return Submission(status, link=link, updated=updated, raw={"id": annotation, "event": status})
