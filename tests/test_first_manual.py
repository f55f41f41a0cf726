"""The names that the first manual shows are all still there. tests/test_format_1.py opens that version's files."""

import inspect
import json
import tomllib

import pytest
import typer
from helpers import ROOT

import corpusforge
from corpusforge.cli import app
from corpusforge.support.recipe_files import make_recipe, recipe_keys

MANUAL = tomllib.loads((ROOT / "tests/data/first-manual.toml").read_text("utf-8"))


def missing(listed, present):
    return [name for name in listed.split() if name not in present]


@pytest.mark.parametrize(("name", "listed"), MANUAL["commands"].items())
def test_a_command_takes_what_it_took_and_needs_no_more(name, listed):
    command = typer.main.get_command(app)
    for word in name.split():
        command = command.commands[word]
    options = [one for one in command.params if one.opts[0].startswith("-")]
    arguments = [one.name.upper() for one in command.params if not one.opts[0].startswith("-")]
    spellings = [spelling for one in options for spelling in (*one.opts, *one.secondary_opts)]
    assert arguments == [one for one in listed.split() if not one.startswith("-")]
    assert missing(listed, arguments + spellings) == []
    assert {one.opts[0] for one in options if one.required} <= set(listed.split())


def check_call(function, listed):
    """Every parameter by name, and then as many as can be by position."""
    by_position, _, by_name = (part.split() for part in listed.partition("*"))
    signature, every = inspect.signature(function), {name: name for name in by_position + by_name}
    assert signature.bind(**every).arguments == every
    assert signature.bind(*by_position, **{name: name for name in by_name}).arguments == every


@pytest.mark.parametrize(("name", "listed"), MANUAL["functions"].items())
def test_a_function_can_be_called_as_before(name, listed):
    check_call(getattr(corpusforge, name), listed)


@pytest.mark.parametrize(("name", "listed"), MANUAL["flows"].items())
def test_a_flow_can_be_called_as_before(name, listed):
    from corpusforge import flows

    check_call(getattr(flows, name).fn, listed)


@pytest.mark.parametrize(("schema", "records"), MANUAL["fields"].items())
def test_a_record_has_its_fields(schema, records):
    present = json.loads((ROOT / f"schemas/{schema}.json").read_text("utf-8"))["$defs"]
    for record, listed in records.items():
        assert missing(listed, present[record]["properties"]) == []


@pytest.mark.parametrize(("section", "listed"), MANUAL["recipe"].items())
def test_a_section_of_the_recipe_has_its_keys(section, listed):
    present = [key.rpartition(".")[2] for key in recipe_keys() if key.rpartition(".")[0] == section]
    assert missing(listed, present) == []


@pytest.mark.parametrize(("key", "listed"), MANUAL["choices"].items())
def test_a_key_of_the_recipe_takes_its_choices(key, listed):
    section, name = key.split(".")
    for choice in listed.split():
        value = [choice] if key in ("wiki.content", "release.formats") else choice
        recipe = make_recipe({"name": "c", "source": "w.xml", section: {name: value}})
        assert recipe.model_dump(mode="json")[section][name] == value
