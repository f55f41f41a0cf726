"""Write files so that nothing is left half-written or lost, and find the files that ship with the package."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError

_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """One job: no file that it reads can be replaced by it."""
    token = _inputs.set(set(_inputs.get() or ()))
    try:
        yield
    finally:
        _inputs.reset(token)


def _identity(path: Path) -> tuple[int, int]:
    """The same for every name of a file: through a link, or in another letter case."""
    status = path.stat()
    return status.st_dev, status.st_ino


def note_input(path: Path) -> Path:
    inputs = _inputs.get()
    if inputs is not None and path.is_file():
        inputs.add(_identity(path))
    return path


def check_writable(path: Path) -> None:
    """Refuse an input of the running job, and anything inside a release."""
    if path.is_file() and _identity(path) in (_inputs.get() or ()):
        raise CorpusforgeError(f"{path} is an input, and would be replaced. Choose another name for the output.")
    for folder in path.resolve().parents:
        if (folder / "release.json").exists() and (folder / "SHA256SUMS").exists():
            raise CorpusforgeError(f"{folder} is a release, and must stay as it is. Write {path.name} elsewhere.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A name to write to, which becomes `path` only when the block succeeds."""
    if path.exists() and not (path.is_file() or path.is_dir()):  # A pipe or a device cannot be swapped.
        yield path
        return
    check_writable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        check_writable(path)  # A stream opens its input only once the writing has begun.
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, "utf-8", newline="\n")


def one_or_several(names: str | Path | Iterable[str | Path]) -> list[str | Path]:
    """A string is one name, not a sequence of letters."""
    return [names] if isinstance(names, str | Path) else list(names)


def natural_order(path: Path) -> list[tuple[int, str]]:
    """A key that sorts part9 before part10, in any letter case."""
    pieces = re.split(r"(\d+)", path.as_posix().casefold())
    return [*((int(piece), "") if piece.isdecimal() else (0, piece) for piece in pieces), (0, str(path))]


def shipped(folder: str) -> Path:
    """A top-level folder of the project: inside the package when installed, beside src/ in a checkout."""
    package = Path(__file__).parents[1]
    return package / "shipped" / folder if (package / "shipped").is_dir() else package.parents[1] / folder
