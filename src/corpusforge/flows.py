"""The Prefect flows, and their schedules."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpusforge.api.annotate import annotate_pull, has_rounds
from corpusforge.api.corpus import folder_for, release
from corpusforge.api.publish import publish
from corpusforge.errors import CorpusforgeError
from corpusforge.parallel import cores
from corpusforge.pipeline.orchestration import Tasks, build_in_flow, prefect, show_tables
from corpusforge.prefect_settings import import_prefect
from corpusforge.recipe import Recipe, load_recipe

_stage = Tasks(1).stage


def _leave_draft(recipe: str, out: str | None) -> None:
    if load_recipe(Path(recipe)).zenodo.draft:
        _stage("Zenodo draft", lambda: publish(recipe, out=out), network=True)


@prefect.flow(name="corpusforge build")
def build_flow(recipe: str, out: str | None = None, workers: int | None = None) -> str:
    """Fetch, build and release; then leave a Zenodo draft if the recipe says so. Returns the release's folder."""
    settings = load_recipe(Path(recipe))
    released = build_in_flow(settings, folder_for(settings, out), workers or cores())
    _leave_draft(recipe, out)
    return str(released.path)


@prefect.flow(name="corpusforge release")
def release_flow(recipe: str, out: str | None = None) -> str:
    """Release the store as it is; then leave a Zenodo draft if the recipe says so."""
    released = _stage("release", lambda: release(recipe, out=out), network=True)
    show_tables(released)
    _leave_draft(recipe, out)
    return str(released.path)


@prefect.flow(name="corpusforge annotations")
def annotations_flow(recipe: str, out: str | None = None) -> int:
    """Pull annotations. The next build releases them. Returns how many are new."""
    if not has_rounds(folder_for(load_recipe(Path(recipe)), out)):
        return 0
    status = _stage("pull", lambda: annotate_pull(recipe, out=out), network=True)
    import_prefect("prefect.artifacts").create_table_artifact(status["annotators"], description="Annotators' progress")
    return int(status["new"])


def deployments(recipes: Sequence[Recipe]) -> list[Any]:
    """For each recipe: its builds, its pulls if it has annotators, and a release to start by hand."""
    if len({recipe.name for recipe in recipes}) < len(recipes):
        raise CorpusforgeError("Two recipes have the same name, and so the same folder. Rename one.")
    by_module = import_prefect("prefect.types.entrypoint").EntrypointType.MODULE_PATH
    made = []
    for recipe in recipes:
        parameters = {"recipe": recipe.file, "out": os.fspath(folder_for(recipe, None).absolute())}
        plan = [(build_flow, recipe.service.build), (release_flow, None)]
        for flow, cron in plan + [(annotations_flow, recipe.service.pull)] * bool(recipe.annotation.annotators):
            try:
                made.append(
                    flow.to_deployment(
                        recipe.name, cron=cron, parameters=parameters, concurrency_limit=1, entrypoint_type=by_module
                    )
                )
            except ValueError as error:
                raise CorpusforgeError(
                    f'{recipe.file}: "{cron}" is no cron line. Write one like "0 3 * * *".'
                ) from error
    return made
