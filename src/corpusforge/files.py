"""Write files so that a failure leaves nothing half-written, and find the files that ship with the package."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A name to write to, which becomes `path` only when the block succeeds."""
    if path.exists() and not (path.is_file() or path.is_dir()):  # A pipe or a device cannot be swapped.
        yield path
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, "utf-8", newline="\n")


def shipped(folder: str) -> Path:
    """A top-level folder of the project: inside the package when installed, beside src/ in a checkout."""
    package = Path(__file__).parent
    return package / "shipped" / folder if (package / "shipped").is_dir() else package.parents[1] / folder
