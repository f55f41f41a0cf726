"""The command line. Commands import what they need when they run, so that the others start quickly."""

import atexit
import errno
import gc
import logging
import os
import sys
from typing import Annotated, NoReturn

import typer

from corpusforge import __version__
from corpusforge.cli import annotate, atlas, corpus, lid, parallel, service, sources, study, tag
from corpusforge.cli.listing import Listing, ListingByJob
from corpusforge.model.errors import CorpusforgeError
from corpusforge.support import progress
from corpusforge.support.files import protecting_inputs

app = typer.Typer(
    help="From wikis, tweets and documents to a citable corpus. Start with: corpusforge init .",
    cls=ListingByJob,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(corpus.app)
app.add_typer(sources.app)
app.add_typer(lid.app, name="lid", cls=Listing)
app.add_typer(tag.top)
app.add_typer(tag.app, name="tag", cls=Listing)
app.add_typer(annotate.app, name="annotate", cls=Listing)
app.add_typer(annotate.top)
app.add_typer(study.app)
app.add_typer(parallel.top)
app.add_typer(parallel.app, name="translate", cls=Listing)
app.add_typer(service.app)
app.add_typer(atlas.app, name="atlas", cls=Listing)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"corpusforge {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Typer takes the options that stand before a command from this signature."""


def main() -> None:
    handler = logging.StreamHandler()
    logger = logging.getLogger("corpusforge")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    atexit.register(gc.freeze)  # A last collection would only delay the prompt.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are small: more threads only spin.
    gc.set_threshold(50_000)  # Stages make millions of small objects, and hardly any cycles.
    progress.visible.set(sys.stderr.isatty())
    try:
        with protecting_inputs():
            app()
    except CorpusforgeError as error:
        _fail(str(error))
    except MemoryError:
        _fail("The memory is full. Give smaller files, or fewer --workers.")
    except OSError as error:
        remedy = dict.fromkeys([errno.ENOSPC, errno.EFBIG, errno.EDQUOT], " Free some space and run again.")
        remedy[errno.ENOENT] = " Check the name."
        _fail(f"{error.filename or 'A file'}: {error.strerror or error}.{remedy.get(error.errno or 0, '')}")


def _fail(message: str) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(1)
