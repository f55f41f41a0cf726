"""Keep Label Studio in step with the store, and say what work is still open there."""

import logging

from corpusforge.annotation.assignments import due_items, first_task, outdated_tasks, tasks_to_send_back
from corpusforge.annotation.gold import gold_of
from corpusforge.annotation.projects import Project
from corpusforge.annotation.rounds import Role, Round, load_rounds
from corpusforge.annotation.shareable import is_excluded, open_rounds
from corpusforge.annotation.status import status_of
from corpusforge.annotation.sync import Sync
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.support.digests import digest

type Projects = dict[str, list[Project]]
"""By round."""
log = logging.getLogger(__name__)


def connect(corpus: RedactedCorpus) -> Sync:
    from corpusforge.annotation.server import client_for  # A corpus without rounds needs no HTTP client.

    return Sync(client_for(corpus.store.folder, corpus.recipe.annotation), corpus.store, corpus.name)


def _survey(corpus: RedactedCorpus, sync: Sync) -> tuple[Projects, dict[str, list[Row]]]:
    """Each round's projects and unpulled rows, once the excluded texts have been taken off the server."""
    projects, unpulled = {}, {}
    for name, round_ in load_rounds(corpus.store).items():
        projects[name] = sync.projects(round_)
        rows = sync.unpulled(round_, projects[name])
        excluded = {item.id for item in round_.items if is_excluded(corpus, item)}
        # Their annotations are kept, since an exclusion can be taken back.
        corpus.store.add_annotations([row for row in rows if row["item"] in excluded])
        unpulled[name] = [row for row in rows if row["item"] not in excluded]
        for project in projects[name]:
            sync.remove(project, [task for item in excluded for task in project.tasks.get(item, [])])
    return projects, unpulled


def pull(corpus: RedactedCorpus, sync: Sync) -> tuple[int, Projects]:
    """Store what is new, and send back what cannot be used. Returns how much is new."""
    projects, unpulled = _survey(corpus, sync)
    new = [row for rows in unpulled.values() for row in rows]
    corpus.store.add_annotations(new)
    rule = corpus.recipe.annotation.gold
    for name, round_ in open_rounds(corpus).items():
        for project in projects[name]:
            sync.remove(project, outdated_tasks(round_, rule, project))
            sync.add(project, tasks_to_send_back(round_, rule, project))
    return len(new), projects


def hand_out(sync: Sync, round_: Round, rule: str, role: Role, person: str, projects: list[Project]) -> Row:
    """Add the tasks that the person's project lacks, after a pull. With nothing to do, there is no project."""
    project = next((one for one in projects if (one.role, one.person) == (role, person)), None)
    present = {item for item, tasks in project.tasks.items() if tasks} if project else set()
    new = [first_task(round_, item, role) for item in due_items(round_, rule, role, person) if item.id not in present]
    if new:
        project = project or sync.create(round_, role, person)
        sync.add(project, new)
    link = project and f"{project.url}/data?labeling=1"
    return {"person": person, "added": len(new), "there before": len(present), "link": link}


def count_unpulled(corpus: RedactedCorpus) -> dict[str, int] | None:
    """For each round; None if the server cannot be asked."""
    from corpusforge.annotation.server import has_server

    if not has_server(corpus.store.folder, corpus.recipe.annotation):
        return {}
    try:
        return {name: len(rows) for name, rows in _survey(corpus, connect(corpus))[1].items()}
    except CorpusforgeError:
        return None


def check_rounds(corpus: RedactedCorpus) -> None:
    """Take excluded texts off the server, and say what a release made now would lack."""
    if not corpus.store.rounds():
        return
    unpulled = count_unpulled(corpus)
    if unpulled is None:
        log.info("Label Studio is out of reach, so only what was pulled counts. `annotate up` drops excluded tasks.")
    for name, round_ in open_rounds(corpus).items():
        status = status_of(round_, corpus.recipe.annotation.gold)
        counts = {
            "not pulled": (unpulled or {}).get(name),
            "waiting for an annotator": status["waiting"],
            "disputed": status["disputed"],
            "with disputed lemmas, features or trees": status["disputed_columns"],
            "set aside": len(status["set_aside"]),
            "skipped": len(status["skipped"]),
            "with a note": len(status["notes"]),
        }
        if listed := ", ".join(f"{count:,} {what}" for what, count in counts.items() if count):
            gold = f"{status['gold']:,} of {status['items']:,} texts are gold"
            log.warning("Round %s: %s; %s. See `corpusforge annotate pull`.", name, gold, listed)


def gold_fingerprint(corpus: RedactedCorpus) -> str:
    rule = corpus.recipe.annotation.gold
    settled = (gold for round_ in open_rounds(corpus).values() for gold in gold_of(round_, rule))
    said = ((gold.item.id, gold.provenance, gold.submission) for gold in settled)
    return digest([[item, how, one.labels, one.offsets, one.columns] for item, how, one in said])
