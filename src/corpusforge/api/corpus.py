"""Whole corpora: build one, and release it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from corpusforge.annotation.shareable import redacted_corpus
from corpusforge.model.recipe import Recipe, name_of_file
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.releases.folders import Released
from corpusforge.runners.cluster import runner_for
from corpusforge.stages import order
from corpusforge.stages.recipes import current_recipe
from corpusforge.store.database import open_store
from corpusforge.support.files import note_input, one_or_several
from corpusforge.support.recipe_files import folder_for, load_recipe, make_recipe

type Name = str | Path


def recipe_for(source: Name | Sequence[Name] | Recipe) -> Recipe:
    if isinstance(source, Recipe):
        return source
    first, *more = map(Path, one_or_several(source))
    if first.suffix.lower() == ".toml" and not more:
        return load_recipe(first)
    return make_recipe({"name": name_of_file(first), "source": [str(path) for path in (first, *more)]})


def build(
    source: Name | Sequence[Name] | Recipe,
    *,
    out: Name | None = None,
    lang: str | Sequence[str] | None = None,
    workers: int = 1,
    refit: bool = False,
    date: str | None = None,
    mirror: str | None = None,
    contact: str | None = None,
) -> Released:
    """The whole job, from a recipe, a dump, a wiki's name, files of tweets or a folder of documents."""
    recipe = recipe_for(source)
    given = {key: value for key, value in {"date": date, "mirror": mirror, "contact": contact}.items() if value}
    settings = {"lang": lang or recipe.lang, "download": recipe.download.model_dump() | given}
    checked = make_recipe({"name": recipe.name, "source": recipe.paths} | settings)
    recipe = recipe.model_copy(update={key: getattr(checked, key) for key in settings})
    folder = folder_for(recipe, out)
    with runner_for(recipe, folder, workers) as runner:
        return order.build(recipe, folder, runner, refit=refit)


def locate(corpus: Name, out: Name | None = None) -> tuple[Path, Recipe]:
    """A built corpus and its recipe, from either. A folder knows the recipe file that it was built from."""
    path = Path(corpus)
    if path.suffix.lower() == ".toml":
        recipe = load_recipe(path)
        folder = folder_for(recipe, out)
    else:
        folder, recipe = path.parent if path.name == "corpus.db" else path, None
    with open_store(folder, lock=False) as store:
        recipe = current_recipe(store, recipe)
    for name in recipe.paths:
        note_input(Path(name))
    return folder, recipe


@contextmanager
def opened(corpus: Name, out: Name | None, *, lock: bool = True) -> Iterator[RedactedCorpus]:
    folder, recipe = locate(corpus, out)
    with open_store(folder, lock=lock) as store:
        yield redacted_corpus(store, recipe)


def release(corpus: Name, *, out: Name | None = None, workers: int = 1) -> Released:
    """A release of the store as it is, with the recipe's current exclusions and metadata."""
    folder, recipe = locate(corpus, out)
    with open_store(folder) as store, runner_for(recipe, folder, workers) as runner:
        return order.release(store, recipe, runner)
