"""Push and pull. The server and the store are compared each time, so either may be interrupted and run again."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from corpusforge.annotation.logins import login_of
from corpusforge.annotation.projects import Project, changes_in
from corpusforge.annotation.rounds import Role, Round
from corpusforge.annotation.tasks import project_settings
from corpusforge.model.records import Row
from corpusforge.store.database import Store
from corpusforge.support.digests import digest
from corpusforge.support.progress import bar, track
from corpusforge.support.streams import batches

if TYPE_CHECKING:
    from corpusforge.annotation.client import Client

_IMPORT_BATCH = 1000
"""Tasks. With their pre-tags, far below the 250 MB that the server takes at once."""
_MAX_TITLE = 50
"""The server's limit."""


@dataclass(frozen=True)
class Sync:
    client: Client
    store: Store
    corpus: str

    @cached_property
    def _users(self) -> dict[str, int]:
        return self.client.users()

    def _prefix(self, round_: Round) -> str:
        """A project's description is this, a role and a name. The server may hold other corpora's projects."""
        return f"Do not change this line: corpus {digest(self.store.get('secret'))}, round {round_.name}, "

    def _project(self, number: int, role: Role, person: str, tasks: Iterable[Row]) -> Project:
        owner = self._users.get(login_of(person, self._users))
        project = Project(number, f"{self.client.url}/projects/{number}", role, person, owner, {})
        for task in tasks:
            project.tasks.setdefault(str(task["data"].get("item")), []).append(task)
        return project

    def projects(self, round_: Round) -> list[Project]:
        prefix, projects = self._prefix(round_), []
        ours = [found for text, found in self.client.projects().items() if text.startswith(prefix)]
        for found in track(ours, "Reading Label Studio", len(ours)):
            role_name, _, person = found.description.removeprefix(prefix).partition(" ")
            role: Role = "adjudicator" if role_name == "adjudicator" else "annotator"
            if found.show_instruction:  # As format 1 made it, with no room for a notice and no way to draw.
                self.client.update_project(found.id, project_settings(round_, role))
            projects.append(self._project(found.id, role, person, self.client.export(found.id)))
        return projects

    def create(self, round_: Round, role: Role, person: str) -> Project:
        job = "adjudicate" if role == "adjudicator" else "round"
        title = f"{person.partition('@')[0]}: {job} {round_.name}, {self.corpus}"
        about = {"title": title[:_MAX_TITLE], "description": f"{self._prefix(round_)}{role} {person}"}
        return self._project(self.client.create_project(project_settings(round_, role) | about), role, person, [])

    def add(self, project: Project, tasks: list[Row]) -> None:
        with bar(f"Pushing to {project.person}", len(tasks)) as advance:
            for batch in batches(tasks, _IMPORT_BATCH):
                self.client.import_tasks(project.id, batch)
                advance(len(batch))

    def remove(self, project: Project, tasks: list[Row]) -> None:
        """Store their annotations first."""
        for task in tasks:
            self.client.delete_task(task["id"])
            project.tasks[task["data"]["item"]].remove(task)

    def unpulled(self, round_: Round, projects: list[Project]) -> list[Row]:
        """The rows that the store's annotations lack."""
        stored = set(self.store.annotation_digests())
        logins = {number: login for login, number in self._users.items()}
        rows = (row for project in projects for row in changes_in(project, round_, logins))
        return [row for row in rows if row["digest"] not in stored]
