"""Which tasks a person's project lacks, and which it should no longer have."""

from corpusforge.annotation.gold import State, dispute_task, state_of
from corpusforge.annotation.projects import Project, basis_of
from corpusforge.annotation.rounds import FOREIGN_EDIT, Item, Role, Round, Submission
from corpusforge.annotation.submissions import tags_so_far
from corpusforge.annotation.tasks import pretags, task_of
from corpusforge.model.records import Row


def due_items(round_: Round, rule: str, role: Role, person: str) -> list[Item]:
    """Those that the person has yet to submit in a valid form."""
    if role == "adjudicator":
        return [item for item in round_.items if state_of(round_, item, rule) is State.DISPUTED]
    return [item for item in round_.items if person in item.annotators and person not in round_.valid(item)]


def first_task(round_: Round, item: Item, role: Role) -> Row:
    if role == "adjudicator":
        return dispute_task(round_, item)
    return task_of(item, pretags(item) if round_.task == "pos" else None)


def _trouble(round_: Round, item: Item, project: Project) -> Submission | None:
    """Why the person's task looks done although nothing of theirs counts."""
    if own := round_.latest(item, project.role).get(project.person):
        return own if own.is_set_aside else None
    foreign = round_.standing(item.id, project.role, project.person).foreign.values()
    return next((submission for submission in foreign if submission.status == FOREIGN_EDIT), None)


def tasks_to_send_back(round_: Round, rule: str, project: Project) -> list[Row]:
    """What was set aside comes round again as a new task, with the reason and with the tags that were in order."""
    tasks = []
    for item in due_items(round_, rule, project.role, project.person):
        present = project.tasks.get(item.id, [])
        if present and all(task["annotations"] for task in present) and (trouble := _trouble(round_, item, project)):
            task = first_task(round_, item, project.role)
            if round_.task == "pos" and trouble.status != FOREIGN_EDIT:
                task = task_of(item, tags_so_far(trouble.raw, item, round_.labels)) | {"data": task["data"]}
            task["data"]["notice"] = f"This text is back because it could not be used: {trouble.status}."
            tasks.append(task)
    return tasks


def outdated_tasks(round_: Round, rule: str, project: Project) -> list[Row]:
    """Disputes that have changed or ended, and texts that were sent back but have been mended where they were."""
    due = {item.id for item in due_items(round_, rule, project.role, project.person)}
    outdated = []
    for item in round_.items:
        for task in project.tasks.get(item.id, []):
            is_open, is_ruling = not task["annotations"], project.role == "adjudicator"
            if is_ruling and not round_.rests_on_current_view(item.id, basis_of(task)):
                outdated.append(task)
            elif is_open and "notice" in task["data"]:
                if item.id not in due or not _trouble(round_, item, project):
                    outdated.append(task)
            elif is_open and is_ruling and item.id not in due:
                outdated.append(task)
    return outdated
