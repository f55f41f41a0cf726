"""Whole corpora: build one, and release it."""

import re
from collections.abc import Sequence
from pathlib import Path

from corpusforge.errors import CorpusforgeError
from corpusforge.languages import language
from corpusforge.parallel import Processes
from corpusforge.pipeline import build as pipeline
from corpusforge.recipe import Recipe, load_recipe, make_recipe, name_from
from corpusforge.releases.release import Released
from corpusforge.store import open_store

Name = str | Path


def recipe_for(source: Name | Sequence[Name] | Recipe) -> Recipe:
    if isinstance(source, Recipe):
        return source
    first, *more = map(Path, [source] if isinstance(source, str | Path) else source)
    if first.suffix.lower() == ".toml" and not more:
        return load_recipe(first)
    wiki = re.match(r"[a-z_]+wiki[a-z]*(?=-|$)", first.name)
    name = wiki[0] if wiki else name_from(first.absolute().name.partition(".")[0])
    return make_recipe({"name": name, "source": [str(path) for path in (first, *more)]})


def folder_for(recipe: Recipe, out: Name | None) -> Path:
    return Path(out) if out else Path("output", recipe.name)


def build(
    source: Name | Sequence[Name] | Recipe,
    *,
    out: Name | None = None,
    lang: str | None = None,
    workers: int = 1,
    refit: bool = False,
    date: str | None = None,
    mirror: str | None = None,
    contact: str | None = None,
) -> Released:
    """The whole job, from a recipe, a dump, a file of tweets or a wiki's name."""
    recipe = recipe_for(source)
    if lang:
        recipe = recipe.model_copy(update={"lang": language(lang)})
    if download := {key: value for key, value in {"date": date, "mirror": mirror, "contact": contact}.items() if value}:
        settings = {"name": recipe.name, "source": recipe.source, "download": recipe.download.model_dump() | download}
        recipe = recipe.model_copy(update={"download": make_recipe(settings).download})
    if recipe.service.dask:
        from corpusforge.pipeline.orchestration import build_in_flow

        return build_in_flow(recipe, folder_for(recipe, out), workers, refit=refit)
    return pipeline.build(recipe, folder_for(recipe, out), Processes(workers), refit=refit)


def locate(corpus: Name, out: Name | None = None) -> tuple[Path, Recipe]:
    """A built corpus and its recipe, from either. A folder knows the recipe file that it was built from."""
    path = Path(corpus)
    if path.suffix.lower() == ".toml":
        recipe = load_recipe(path)
        folder = folder_for(recipe, out)
    else:
        folder, recipe = path.parent if path.name == "corpus.db" else path, None
    with open_store(folder, lock=False) as store:
        built_with, file = store.get("recipe"), store.get("recipe file")
    if built_with is None:
        raise CorpusforgeError(f"The first build of {folder} did not finish. Run `corpusforge build` again.")
    built = make_recipe(built_with)
    recipe = recipe or (load_recipe(Path(file)) if file and Path(file).exists() else built)
    # New exclusions and metadata count at once; what only a build can change stays as it was built.
    lid = built.lid.model_copy(update={"authors": recipe.lid.authors})
    return folder, recipe.model_copy(
        update={"lang": built.lang, "wiki": built.wiki, "sentences": built.sentences, "lid": lid}
    )


def release(corpus: Name, *, out: Name | None = None) -> Released:
    """A release of the store as it is, with the recipe's current exclusions and metadata."""
    folder, recipe = locate(corpus, out)
    with open_store(folder) as store:
        return pipeline.release(store, recipe, Processes())
