"""The one way to save and load a model: a zip of JSON and plain arrays, never a pickle."""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.files import check_writable, note_input, replacing

FORMAT = 3
"""Raise it when a model's contents or features change, and keep reading the old."""
type Arrays = Mapping[str, NDArray[Any]]


def check_model_name(path: Path) -> None:
    """A model's name may end in anything, so a slip could name any file. Only a model is replaced."""
    check_writable(path)
    if path.is_file() and path.stat().st_size and not _is_model(path):
        raise CorpusforgeError(f"{path} exists and is no model. Choose another name, or delete it.")


def _is_model(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "model.json").exists()


def save_model(path: Path, kind: str, header: Row, arrays: Arrays) -> None:
    check_model_name(path)
    with replacing(path) as partial, zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("model.json", "w") as file:
            file.write(orjson.dumps({"kind": kind, "format": FORMAT, **header}))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.save(file, array, allow_pickle=False)


def load_model(path: Path, kind: str) -> tuple[Row, Arrays]:
    """`kind` is the command that trains such models: lid or tag."""
    try:
        with zipfile.ZipFile(note_input(path)) as archive:
            header = orjson.loads(archive.read("model.json"))
            if header["kind"] != kind:
                raise KeyError(kind)
            if header["format"] > FORMAT:
                raise CorpusforgeError(f"{path} was made by a newer corpusforge. Upgrade to use it.")
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            return header, {name[:-4]: np.lib.format.read_array(archive.open(name)) for name in names}
    except (zipfile.BadZipFile, IsADirectoryError, KeyError, TypeError, ValueError, EOFError, zlib.error) as error:
        raise CorpusforgeError(f"{path} is no model of this kind. Make one with `corpusforge {kind} train`.") from error
