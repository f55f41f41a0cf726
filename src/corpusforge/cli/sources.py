"""Commands that read a source."""

from pathlib import Path
from typing import Annotated

import typer

from corpusforge.cli.common import Output, RecipeOption, Workers
from corpusforge.options import WikiOptions
from corpusforge.parallel import cores

app = typer.Typer()
Dumps = Annotated[list[Path], typer.Argument(metavar="DUMP...", help="A dump, its parts, or a folder of them.")]


def _wiki_options(recipe: Path | None) -> WikiOptions:
    if recipe is None:
        return WikiOptions()
    from corpusforge.recipe import load_recipe

    return load_recipe(recipe).wiki


@app.command()
def talk(dump: Dumps, output: Output = None, workers: Workers = None, recipe: RecipeOption = None) -> None:
    """Discussion posts with their authors, times and threads.

    Example: corpusforge talk ocwiki-20270101-pages-meta-current.xml.bz2 -o posts.csv
    """
    from corpusforge.api.wiki import talk
    from corpusforge.tables.write import write_table

    write_table(output, talk(dump, workers=workers or cores(), options=_wiki_options(recipe)))


@app.command()
def articles(dump: Dumps, output: Output = None, workers: Workers = None, recipe: RecipeOption = None) -> None:
    """The prose of every article, with templates expanded.

    Example: corpusforge articles furwiki-20270101-pages-articles.xml.bz2 -o articles.parquet
    """
    from corpusforge.api.wiki import articles
    from corpusforge.tables.write import write_table

    write_table(output, articles(dump, workers=workers or cores(), options=_wiki_options(recipe)))
