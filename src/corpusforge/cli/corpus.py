"""Commands for a whole corpus."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corpusforge.cli.common import CorpusArgument, Out, Workers, show_rows, show_table
from corpusforge.runners.local import cores

if TYPE_CHECKING:
    from corpusforge.releases.folders import Released

app = typer.Typer()


def show_release(released: Released) -> None:
    summary = released.summary
    if not released.is_new:
        return show_table(f"Nothing has changed since {released.path}.", [], [], aside=True)
    for notice in summary["notices"]:
        typer.echo(notice, err=True)
    rows = [
        [name, table["messages"], table["tokens"], table["users"] or None] for name, table in summary["tables"].items()
    ]
    caption = f"Wrote {released.path}. Open {released.path / 'report.html'} to see it."
    return show_table(caption, ["table", "texts", "tokens", "users"], rows, aside=True)


@app.command()
def init(folder: Annotated[Path, typer.Argument(help="Where to put them.")] = Path()) -> None:
    """Write a commented recipe and example data, ready to build.

    Example: corpusforge init my-corpus
    """
    from corpusforge.api.init import init

    recipe = init(folder)
    typer.echo(f"Wrote {recipe}. Build it with: corpusforge build {recipe}", err=True)


@app.command()
def build(
    source: Annotated[
        list[Path],
        typer.Argument(help="A recipe, a dump or its parts, a wiki's name, files of tweets, or a folder of documents."),
    ],
    out: Out = None,
    lang: Annotated[
        str | None, typer.Option(help="The target language, or several: nb,nn. Default: the wiki's.")
    ] = None,
    workers: Workers = None,
    refit: Annotated[bool, typer.Option("--refit", help="Learn the language's models and abbreviations anew.")] = False,
    date: Annotated[str | None, typer.Option(help="With a wiki's name: the dump's date. Default: the newest.")] = None,
    mirror: Annotated[str | None, typer.Option(help="With a wiki's name: another server than Wikimedia's.")] = None,
    contact: Annotated[
        str | None, typer.Option(help="With a wiki's name: your e-mail or web address, which Wikimedia asks for.")
    ] = None,
) -> None:
    """The whole job: from sources to a store and a release.

    Example: corpusforge build ocwiki-20270101-pages-meta-current.xml.bz2
    """
    from corpusforge.api.corpus import build

    show_release(
        build(
            source,
            out=out,
            lang=lang,
            workers=workers or cores(),
            refit=refit,
            date=date,
            mirror=mirror,
            contact=contact,
        )
    )


@app.command()
def release(corpus: CorpusArgument, out: Out = None, workers: Workers = None) -> None:
    """Release the store as it is, with its annotations and the recipe's exclusions.

    Example: corpusforge release corpus.toml
    """
    from corpusforge.api.corpus import release

    show_release(release(corpus, out=out, workers=workers or cores()))


@app.command()
def exclude(
    corpus: CorpusArgument = Path("corpus.toml"),
    author: Annotated[list[str] | None, typer.Option(help="A name or a pseudonym. Repeatable.")] = None,
    id_: Annotated[
        list[str] | None, typer.Option("--id", help="Of a post, article, document, sentence or tweet.")
    ] = None,
    text: Annotated[list[str] | None, typer.Option(help="Any text that contains this.")] = None,
    take_back: Annotated[bool, typer.Option("--take-back", help="End these exclusions.")] = False,
    out: Out = None,
) -> None:
    """Keep authors or texts out of all later releases, and list what is excluded.

    Example: corpusforge exclude corpus.toml --author "Garriga Blava"
    """
    from corpusforge.api.exclude import exclude

    entries = exclude(corpus, authors=author or [], ids=id_ or [], texts=text or [], take_back=take_back, out=out)
    is_changed = author or id_ or text
    advice = " Run `corpusforge release` for a version that follows this; earlier ones stay." if is_changed else ""
    show_rows(f"Exclusions in force: {len(entries)}.{advice}", entries)
