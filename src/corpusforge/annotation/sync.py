"""Push and pull. The server and the store are compared each time, so either may be interrupted and run again."""

from dataclasses import dataclass

from corpusforge.annotation.client import Client, login_of
from corpusforge.annotation.rounds import Role, Round
from corpusforge.annotation.tasks import project_settings, verdict_of
from corpusforge.digests import digest
from corpusforge.progress import bar, track
from corpusforge.records import Row
from corpusforge.store import Store
from corpusforge.streams import batches

_IMPORT_BATCH = 1000
_MAX_TITLE = 50


@dataclass(frozen=True)
class Sync:
    client: Client
    store: Store
    corpus: str

    def _prefix(self, round_: Round) -> str:
        """A project's description is this, a role and a name. The server may hold other corpora's projects."""
        return f"Do not change this line: corpus {digest(self.store.get('secret'))}, round {round_.name}, "

    def link(self, project: int) -> str:
        return f"{self.client.url}/projects/{project}/data?labeling=1"

    def push(self, round_: Round, role: Role, person: str, tasks: list[Row]) -> Row:
        """Add the tasks that the person's project lacks."""
        description = f"{self._prefix(round_)}{role} {person}"
        if project := self.client.projects().get(description):
            present = self.client.item_ids(project["id"])
        else:
            job = "adjudicate" if role == "adjudicator" else "round"
            title = f"{person.partition('@')[0]}: {job} {round_.name}, {self.corpus}"
            settings = project_settings(round_, role) | {"title": title[:_MAX_TITLE], "description": description}
            project, present = self.client.call("POST", "/api/projects/", json=settings), set()
        new = [task for task in tasks if task["data"]["item"] not in present]
        with bar(f"Pushing to {person}", len(new)) as advance:
            for batch in batches(new, _IMPORT_BATCH):
                self.client.call("POST", f"/api/projects/{project['id']}/import", json=batch)
                advance(len(batch))
        return {"person": person, "added": len(new), "there before": len(present), "link": self.link(project["id"])}

    def pull(self, round_: Round) -> int:
        """Store the submissions that are new, and say how many they are."""
        prefix, items, users = self._prefix(round_), {item.id: item for item in round_.items}, self.client.users()
        ours = [
            (text, project["id"]) for text, project in self.client.projects().items() if (text or "").startswith(prefix)
        ]
        before = self.store.db.total_changes
        for description, project in track(ours, "Pulling", len(ours)):
            role_name, _, person = description.removeprefix(prefix).partition(" ")
            role: Role = "adjudicator" if role_name == "adjudicator" else "annotator"
            rows = []
            for task in self.client.export(project):
                item = items.get(task["data"].get("item"))
                for annotation in task["annotations"] if item else []:
                    assert item
                    verdict = verdict_of(
                        annotation, task["data"].get("text"), item, round_, role, users.get(login_of(person))
                    )
                    verdict.link = f"{self.client.url}/projects/{project}/data?task={task['id']}"
                    raw = {
                        key: annotation.get(key)
                        for key in ("id", "result", "was_cancelled", "completed_by", "updated_by", "updated_at")
                    }
                    row = {
                        "item": item.id,
                        "annotator": person,
                        "role": role,
                        "updated": annotation["updated_at"],
                        "raw": raw,
                    }
                    rows.append(row | vars(verdict) | {"digest": digest(row)})
            with self.store.db:
                self.store.insert("annotations", rows, "INSERT OR IGNORE")
        return self.store.db.total_changes - before
