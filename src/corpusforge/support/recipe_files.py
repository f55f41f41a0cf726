"""Read a recipe, and say what is wrong with it in the recipe's own terms."""

import difflib
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Recipe, name_from
from corpusforge.model.records import Row
from corpusforge.support.files import note_input


def load_recipe(path: Path) -> Recipe:
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CorpusforgeError(
            f"{path}: {error}. Texts need straight quotes; put a Windows path in 'single' ones."
        ) from error
    except UnicodeDecodeError as error:
        raise CorpusforgeError(f"{path} is not in UTF-8. Save it again with that encoding.") from error
    recipe = make_recipe({"name": name_from(path.absolute().parent.name)} | settings, path.parent, str(path))
    recipe._file = str(path.absolute())
    other_files = [recipe.lid.corrections, *recipe.parallel.path, recipe.parallel.links]
    for name in filter(None, (str(path), *recipe.paths, *recipe.tagger.train, *other_files)):
        note_input(Path(name))
    return recipe


def make_recipe(settings: Row, folder: Path = Path(), origin: str = "The settings") -> Recipe:
    try:
        return Recipe.model_validate(settings, context={"folder": folder})
    except ValidationError as error:
        raise CorpusforgeError(f"{origin}: {' '.join(map(_explain, error.errors()))}") from error


def folder_for(recipe: Recipe, out: str | Path | None) -> Path:
    """output/NAME here; or beside the recipe, if the corpus is there and not here."""
    if out:
        return Path(out)
    here = Path("output", recipe.name)
    beside = Path(recipe.file).parent / here if recipe.file else here
    return beside if (beside / "corpus.db").exists() and not (here / "corpus.db").exists() else here


def recipe_keys() -> dict[str, Row]:
    """Every key, as "section.key", with its schema."""
    schema = Recipe.model_json_schema()
    keys = {}
    for name, field in schema["properties"].items():
        keys[name] = field
        if reference := field.get("items", field).get("$ref"):
            section = schema["$defs"][reference.rpartition("/")[2]]
            keys[name] = section
            keys |= {f"{name}.{key}": value for key, value in section["properties"].items()}
    return keys


def _explain(error: Any) -> str:
    key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
    if error["type"] not in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"{key}: {error['msg'].removeprefix('Value error, ')}.".removeprefix(": ")
    keys = list(recipe_keys())
    elsewhere = [known for known in keys if known.rpartition(".")[2] == str(error["loc"][-1]).lower()]
    close = elsewhere or difflib.get_close_matches(key.lower(), keys, 1, 0.5)
    return f'"{key}" is no key.' + (f' Did you mean "{close[0]}"?' if close else "")
