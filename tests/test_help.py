import os

import pytest
import typer
from helpers import run

import corpusforge
from corpusforge.cli import app

TOP = typer.main.get_command(app)
GROUPS = {"": TOP} | {name: command for name, command in TOP.commands.items() if hasattr(command, "commands")}


def test_the_version():
    assert run("--version").stdout == f"corpusforge {corpusforge.__version__}\n"


@pytest.mark.parametrize("group", GROUPS)
def test_every_command_is_listed_with_its_whole_summary(group):
    """A new command needs a place in `JOBS`, and a new group of commands needs `cls=Listing`."""
    shown = "".join(run(*group.split(), "--help", env=os.environ | {"COLUMNS": "60"}).stdout.split())
    entries = {name: name + command.help.partition("\n\n")[0] for name, command in GROUPS[group].commands.items()}
    assert [name for name, entry in entries.items() if shown.count("".join(entry.split())) != 1] == []


def test_commands_are_grouped_by_job():
    assert "\n\nAnnotate it:\n  annotate  " in run("--help").stdout
