"""What a store remembers of its recipe, so that a corpus's folder can stand for it."""

import logging
import os
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Recipe
from corpusforge.store.database import Store
from corpusforge.support.recipe_files import load_recipe, make_recipe

log = logging.getLogger(__name__)


def remember_recipe(store: Store, recipe: Recipe) -> None:
    """Exclusions have a table of their own: from here, one that was taken back would return."""
    with store.together():
        store.set("recipe", recipe.model_dump(mode="json", exclude_defaults=True, exclude={"exclude"}))
        if recipe.file:
            store.set("recipe file", recipe.file)
            store.set("recipe file from here", os.path.relpath(recipe.file, store.folder))


def recipe_places(store: Store) -> list[Path]:
    """Where the recipe is if it was moved or copied together with the corpus, and where it was."""
    if not (file := store.get("recipe file")):
        return []
    beside = store.folder.absolute() / store.get("recipe file from here", f"../../{Path(file).name}")
    return [Path(os.path.normpath(beside)), Path(file)]


def _recipe_files(store: Store) -> list[Path]:
    return list(filter(Path.is_file, recipe_places(store)))


def is_own_recipe(store: Store, recipe: Recipe) -> bool:
    """Whether the store was built from this recipe's file."""
    return any(path.samefile(recipe.file) for path in _recipe_files(store)) if recipe.file else False


def has_same_files(store: Store, recipe: Recipe) -> bool:
    """Whether each source that the store was built from has a path that the recipe names too."""
    settings, now = store.get("recipe"), {Path(name).resolve() for name in recipe.paths}
    before = make_recipe(settings).source_entries if settings else []
    return all(any(Path(name).resolve() in now for name in entry.path) for entry in before)


def current_recipe(store: Store, given: Recipe | None) -> Recipe:
    """New exclusions and metadata count at once; what only a build can change stays as it was built."""
    if (settings := store.get("recipe")) is None:
        raise CorpusforgeError(f"The first build of {store.folder} did not finish. Run `corpusforge build` again.")
    built = make_recipe(settings)
    recipe = given or _found_recipe(store, built)
    fixed = {name: getattr(built, name) for name in ("source", "lang", "wiki", "sentences")}
    lid = built.lid.model_copy(update=recipe.lid.model_dump(include={"authors", "corrections"}))
    live = {tuple(entry.path): entry.model_dump(include={"licence", "credit", "keep"}) for entry in recipe.sources}
    sources = [entry.model_copy(update=live.get(tuple(entry.path))) for entry in built.sources]
    parallel = recipe.parallel if recipe.parallel.path in (built.parallel.path, []) else built.parallel
    return recipe.model_copy(update=fixed | {"lid": lid, "sources": sources, "parallel": parallel})


def _found_recipe(store: Store, built: Recipe) -> Recipe:
    recipe = None
    for recipe in map(load_recipe, _recipe_files(store)):
        if recipe.name == built.name:  # Beside a corpus that was moved alone may lie another one's recipe.
            break
    if recipe is None and (file := store.get("recipe file")):
        log.warning("%s is gone, so its last settings and exclusions count. If it has moved, name it instead.", file)
    return recipe or built
