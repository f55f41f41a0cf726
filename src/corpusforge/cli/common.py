"""Options and output that several commands share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        help="A .jsonl, .csv, .tsv, .xlsx or .parquet file. Without it, JSON Lines go to standard output.",
    ),
]
Workers = Annotated[int | None, Option(min=1, help="Processes to use. Default: one for each core.")]
RecipeOption = Annotated[Path | None, Option("--recipe", help="Take the settings from this recipe.")]
Base = Annotated[str | None, Option(help="The transformer to fine-tune. Default: FacebookAI/xlm-roberta-base.")]
ModelOutput = Annotated[Path, Option("--output", "-o", help="Where to write the model.")]
TextsArgument = Annotated[Path, Argument(help="A .txt file with a text on each line, or a table with a text column.")]
AsJson = Annotated[bool, Option("--json", help="Print all figures as JSON.")]
Picture = Annotated[Path | None, Option(help="Draw the confusion matrix to this .svg file.")]
CorpusArgument = Annotated[Path, Argument(help="A recipe, or the folder that `build` wrote.")]
Out = Annotated[Path | None, Option(help="The corpus's folder. Default: output/NAME.")]


def show_json(value: object) -> None:
    import orjson

    echo(orjson.dumps(value, str, orjson.OPT_SERIALIZE_NUMPY))


def printable(text: str) -> str:
    """Users' text must not move the terminal's cursor."""
    # Control characters, such as the \x1b of an escape sequence
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else "–" if value is None else printable(str(value))


def show_table(caption: str, columns: Sequence[str], rows: Iterable[Sequence[object]], *, aside: bool = False) -> None:
    """A table for people. With `aside` it is a message, not the command's result, and goes to standard error."""
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table

    rows = list(rows)
    table = Table(box=SIMPLE_HEAD)
    for place, name in enumerate(columns):
        is_figure = any(isinstance(row[place], int | float) for row in rows)
        table.add_column(name, justify="right" if is_figure else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    console = Console(stderr=aside, markup=False, emoji=False, highlight=False)
    if rows:
        console.print(table)
    if caption:
        console.print(caption, soft_wrap=True)


def show_rows(caption: str, rows: Sequence[Mapping[str, object]], *, aside: bool = False) -> None:
    show_table(caption, list(rows[0]) if rows else [], [list(row.values()) for row in rows], aside=aside)
