"""Folders and files of the user's own documents as a source."""

import glob
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Recipe, SourceEntry, name_from
from corpusforge.model.records import Document, Row, Unit, numbered_id
from corpusforge.model.sources import Policy, SourceInfo
from corpusforge.sources.documents.formats import Text, is_document, is_mostly_text, read_texts
from corpusforge.sources.documents.metadata import is_metadata, metadata_in_folders, read_metadata
from corpusforge.sources.source import Piece, Reading, Source, cut
from corpusforge.support.digests import digest
from corpusforge.support.files import natural_order
from corpusforge.support.running import Runner
from corpusforge.support.tables.texts import as_text

MAX_CHARACTERS = 4_000_000
"""More than the longest novels. A longer text is released as several documents, so that tools can load its rows."""
_FORMATS = ".txt, .md, .docx, .html, .pdf and .conllu files, and tables"
_WEIGHT_OF_FILE, _WEIGHT_OF_TEXT = 5000, 2
"""In bytes of articles: for opening a file, and for each byte that is all text."""
# What is no text: control characters, soft hyphens, byte order marks, halves of emoji: \x02, \xad, \ufeff, \ud83d
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\ufeff\ud800-\udfff]")
# Typesetting, which a PDF gives back as if it were spelling: ligatures such as ﬁ, and an Arabic letter's shapes, ﺒ
_TYPESET = re.compile("[\ufb00-\ufdcf\ufe70-\ufefc]+")


@dataclass(frozen=True)
class _File:
    name: str
    path: Path
    size: int
    metadata: Row
    content: str


class DocumentSource(Source[list[_File]]):
    policy = Policy(genres={"documents": "document", "sentences": "document"}, units="files")
    keys = frozenset(["metadata", "keep"])

    def __init__(self, entry: SourceEntry, recipe: Recipe) -> None:
        paths = [Path(found).absolute() for name in entry.path for found in _expanded(name)]
        self.files = _files_in(paths, recipe)
        self._tables = {name: path for name, path in self.files.items() if is_metadata(path)}
        self._named_table = Path(entry.metadata).absolute() if entry.metadata else None
        self._documents = [
            name for name, path in self.files.items() if name not in self._tables and path != self._named_table
        ]
        if not any(is_document(self.files[name]) for name in self._documents):
            raise CorpusforgeError(f"{entry.path[0]} has no documents. They are {_FORMATS}.")
        if self._named_table and self._named_table not in self.files.values():
            self.files[f"../{self._named_table.name}"] = self._named_table
        name = name_from(paths[0].resolve().stem) if len(paths) == 1 else "documents"
        self.info = SourceInfo(name, "documents", "documents", ["sentences", "documents"])

    @staticmethod
    def claims(paths: Sequence[Path]) -> bool:
        return all(path.is_dir() or is_document(path) for path in paths)

    def pieces(self, scratch: Path, runner: Runner) -> list[Piece[list[_File]]]:
        if self._named_table:
            metadata = read_metadata(self._named_table, self._documents)
        else:
            metadata = metadata_in_folders(self._tables, self._documents)
        checked = {file.name: file for file in self.info.files}
        files = []
        for name in self._documents:
            about = metadata.get(name, {})
            content = digest([name, checked[name].sha256, about])
            files.append(_File(name, self.files[name], checked[name].bytes, about, content))
        runs = cut(files, lambda file: file.name, _weight)
        return [Piece(key, digest([file.content for file in run]), run) for key, run in runs]

    def read(self, piece: Piece[list[_File]], earlier: Mapping[str, Unit]) -> Iterator[Reading]:
        for file in piece.place:
            yield Reading(earlier[file.content], None) if file.content in earlier else self._reading(file)

    def _reading(self, file: _File) -> Reading:
        unit = Unit(file.content, file.content, self._id(file.name), file.name)
        if not is_document(file.path):
            unit.skipped, unit.error = "unknown format", f"documents are {_FORMATS}"
            return Reading(unit, [])
        try:
            texts = read_texts(file.path)
        except MemoryError:
            raise
        except Exception as error:  # Each library has its own kinds, and one file must not cost the user the rest.
            unit.skipped, unit.error = "could not be read", _cause(error, file.path)
            return Reading(unit, [])
        seen: Counter[str] = Counter()
        documents = [document for text in texts for document in self._documents_of(file, text, seen)]
        unit.skipped = None if documents else "no text"
        return Reading(unit, documents)

    def _id(self, *names: str) -> str:
        return f"{self.info.name}-{digest(names)}"

    def _documents_of(self, file: _File, text: Text, seen: Counter[str]) -> Iterator[Document]:
        extra = _filled(file.metadata) | _filled(text.fields)
        title = as_text(extra.pop("title", None)) or f"{PurePosixPath(file.name).stem} {text.name}".strip()
        for part in _within_limit([cleaned for one in text.paragraphs if (cleaned := _cleaned(one))]):
            seen[text.name] += 1
            yield Document(numbered_id(self._id(file.name, text.name), seen[text.name]), title, file.name, part, extra)


def _weight(file: _File) -> int:
    if not is_document(file.path):
        return 1
    return _WEIGHT_OF_FILE + file.size * (_WEIGHT_OF_TEXT if is_mostly_text(file.path) else 1)


def _cause(error: Exception, path: Path) -> str:
    """Without the file's place on this machine."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if isinstance(error, CorpusforgeError):
        return _cleaned(str(error).removeprefix(f"{path}: ").replace(str(path), "it")).rstrip(".")
    return f"it is damaged, locked, or no {path.suffix.lower()} file"


def _cleaned(paragraph: str) -> str:
    spelt = _TYPESET.sub(lambda shapes: unicodedata.normalize("NFKC", shapes[0]), paragraph)
    return " ".join(_NOT_TEXT.sub("", spelt).split())


def _filled(cells: Row) -> Row:
    """Those that have a value, without the stray spaces that would make two authors of one."""
    cleaned = {name: _cleaned(value) if isinstance(value, str) else value for name, value in cells.items()}
    return {name: value for name, value in cleaned.items() if value not in (None, "")}


def _within_limit(paragraphs: list[str]) -> Iterator[str]:
    """Cut between paragraphs where that will do, and otherwise between words."""
    text, start = "\n".join(paragraphs), 0
    while len(text) - start > MAX_CHARACTERS:
        limit = start + MAX_CHARACTERS
        end = next((found for mark in "\n " if (found := text.rfind(mark, start + 1, limit)) > 0), limit)
        yield text[start:end].strip()
        start = end
    if text:
        yield text[start:].strip()


def _expanded(name: str) -> list[str]:
    found = [name] if Path(name).exists() else glob.glob(name, recursive=True)  # noqa: PTH207
    if not found:
        raise CorpusforgeError(f"{name}: no document is there. Check the name.")
    return found


def _files_in(paths: list[Path], recipe: Recipe) -> dict[str, Path]:
    """By their paths from the folder that holds them all, in natural order."""
    root = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    found = {file for path in paths for file in (_walk(path) if path.is_dir() else [path])}
    found.discard(Path(recipe.file or ""))
    # A name that is not in UTF-8 could not be written into any release.
    return {
        os.fsencode(path.relative_to(root).as_posix()).decode(errors="backslashreplace"): path
        for path in sorted(found, key=natural_order)
    }


def _walk(folder: Path) -> Iterator[Path]:
    """Without hidden files, Word's lock files, and any corpus that was built inside the folder."""
    for parent, folders, names in os.walk(folder):
        if "corpus.db" in names and Path(parent) == folder:
            raise CorpusforgeError(f"{folder} is a corpus's folder. Keep the documents in a folder of their own.")
        folders[:] = [name for name in folders if name[0] != "." and not Path(parent, name, "corpus.db").exists()]
        paths = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
        yield from (path for path in paths if path.is_file() or not path.exists())  # Not pipes, but broken links.
