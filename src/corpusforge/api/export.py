"""Hand a corpus over to other tools."""

from pathlib import Path
from tempfile import TemporaryDirectory

from corpusforge.api.indexes import Where, scope_of, warn_of_ids
from corpusforge.model.errors import CorpusforgeError
from corpusforge.releases.exports import EXPORTS
from corpusforge.support.files import check_writable, write_text
from corpusforge.support.rendering import render


def export(
    corpus: str | Path,
    *,
    format: str,
    out: str | Path,
    where: Where = (),
    since: str | None = None,
    until: str | None = None,
) -> int:
    """Write txt, vrt, tei or convokit into a new or empty folder. Returns the number of texts."""
    folder = Path(out)
    if format.lower() not in EXPORTS:
        raise CorpusforgeError(f"{format} is no format. Use {', '.join(EXPORTS)}.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CorpusforgeError(f"{folder} is not an empty folder. Choose a new one for --out.")
    check_writable(folder / "README.md")
    scope = scope_of(corpus, None, where, since, until)
    if scope.is_empty:
        raise CorpusforgeError("No text passes these filters, so there is nothing to export.")
    warn_of_ids(scope)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".partial-") as partial:
        count, usage = EXPORTS[format.lower()](scope, Path(partial))
        readme = render("export.md", about=scope.index.about, count=count, usage=usage, conditions=str(scope))
        write_text(Path(partial, "README.md"), readme)
        for path in Path(partial).iterdir():
            path.rename(folder / path.name)
    return count
