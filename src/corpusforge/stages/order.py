"""The order of the stages, written once for every runner. To add a stage, write its class and give it a line here."""

import logging
from dataclasses import asdict
from functools import partial
from pathlib import Path

from corpusforge import __version__
from corpusforge.annotation.open_work import check_rounds, gold_fingerprint
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Recipe
from corpusforge.redaction.stored_exclusions import add_exclusions
from corpusforge.releases.folders import Released, latest_if_whole, number_of
from corpusforge.releases.formats import formats_for
from corpusforge.releases.release import make_release
from corpusforge.releases.remarks import private_remarks
from corpusforge.sources.kinds import open_sources
from corpusforge.stages.aligning import AlignSentences
from corpusforge.stages.duplicates import FindDuplicates
from corpusforge.stages.languages import IdentifyLanguages
from corpusforge.stages.pairing import RedactPairs
from corpusforge.stages.pretags import Pretag
from corpusforge.stages.reading import ReadSources
from corpusforge.stages.recipes import remember_recipe
from corpusforge.stages.redacting import Redact
from corpusforge.stages.sentences import CutSentences
from corpusforge.stages.stage import Build, Stage, run_stage
from corpusforge.stages.tagger import tagger_of
from corpusforge.store.database import Store, open_store
from corpusforge.store.index_folders import delete_indexes
from corpusforge.support.digests import checksum, digest
from corpusforge.support.running import Runner

BUILD_STAGES: list[type[Stage]] = [
    ReadSources,
    CutSentences,
    FindDuplicates,
    IdentifyLanguages,
    AlignSentences,
]
RELEASE_STAGES: list[type[Stage]] = [
    Redact,
    RedactPairs,
    Pretag,
]
"""New annotations or exclusions call for these again. They read no source."""
log = logging.getLogger(__name__)


def build(recipe: Recipe, folder: Path, runner: Runner, *, refit: bool = False) -> Released:
    """Bring the corpus up to date with its sources, and release it if anything changed."""
    formats_for(recipe.release)  # A slip there should not wait for the last stage.
    sources = runner.stage("fetch", lambda: open_sources(recipe), network=True)
    with open_store(folder, create=True) as store, store.scratch() as scratch:
        add_exclusions(store, recipe.exclude)
        work = Build(store, recipe, runner, scratch, store.shards(), sources, refit)
        _run(BUILD_STAGES, work)
        names = {stage.name for stage in BUILD_STAGES}
        outputs = [
            [one for name, one in sorted(shard.outputs.items()) if name in names] for shard in work.shards.members
        ]
        work.state["sources"] = list(map(asdict, work.source_infos))
        work.state["built"] = digest([outputs, work.state])
        _keep(work)
        return _release(work)


def release(store: Store, recipe: Recipe, runner: Runner) -> Released:
    if not store.get("built"):
        raise CorpusforgeError(f"The last build of {store.folder} did not finish. Run `corpusforge build` again.")
    with store.scratch() as scratch:
        remember_recipe(store, recipe)
        return _release(Build(store, recipe, runner, scratch, store.shards()))


def _run(stages: list[type[Stage]], work: Build) -> None:
    for stage in stages:
        work.runner.stage(stage.name, partial(run_stage, stage, work), network=stage.uses_network)


def _keep(work: Build) -> None:
    """Until here, the corpus is as the last finished run left it."""
    store = work.store
    with store.together():
        for key, value in work.state.items():
            store.set(key, value)
        store.set_shards(work.shards)
        remember_recipe(store, work.recipe)
    work.state.clear()


def _release(work: Build) -> Released:
    store, corpus = work.store, work.corpus
    check_rounds(corpus)
    runner = work.runner if len(work.shards.members) > 1 else Runner()  # Workers would take longer to start.
    released, inputs = latest_if_whole(store.folder, runner), _release_inputs(work)
    if not released or store.get("released") != [inputs, released.path.name]:
        delete_indexes(store.folder)
        _run(RELEASE_STAGES, work)
        _keep(work)
        released = work.runner.stage("release", partial(make_release, corpus, released, runner))
        with store.together():
            store.set("released", [inputs, released.path.name])
            store.set("released gold", gold_fingerprint(corpus))
            store.set("versions", max(store.get("versions", 0), number_of(released.path)))
            store.set("remarks", private_remarks(corpus))
    store.forget_progress()
    work.shards.delete_other_files()
    for remark in store.get("remarks", []):
        log.warning(remark)
    return released


def _release_inputs(work: Build) -> str:
    corpus, corrections = work.corpus, work.recipe.lid.corrections
    return digest(
        [
            __version__,
            work.store.get("built"),
            work.recipe.model_dump(exclude={"exclude"}),
            corpus.exclusion_entries,
            corrections and checksum(Path(corrections)),
            corpus.pretagged_tables and tagger_of(corpus).fingerprint,
            len(work.store.annotation_digests()),
        ]
    )
