"""Training data: CoNLL-U files, or Universal Dependencies treebanks by name."""

import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.tagging.conllu import ConlluSentence, read_conllu

# UD_Norwegian-Nynorsk
_NAME = re.compile(r"UD_[A-Za-z_]+-[A-Za-z0-9_]+")
# no_nynorsk-ud-train.conllu, or cs_pdt-ud-train-c.conllu
_TRAINING_PART = re.compile(r"-ud-train[^/]*\.conllu$")
# no_nynorsk-ud-test.conllu
_ANY_PART = re.compile(r"-ud-\w+\.conllu$")
_ARCHIVE = "https://github.com/UniversalDependencies/{}/archive/refs/heads/master.zip"


class Treebank(NamedTuple):
    sentences: list[ConlluSentence]
    about: Row
    """Its name and licence."""
    is_own_variety: bool = False
    """It is the corpus's own gold, and so counts for more than a neighbour's treebank."""


def read_treebank(name: str | Path) -> Treebank:
    if Path(name).is_file() or not _NAME.fullmatch(str(name)):
        return Treebank(list(read_conllu(Path(name))), {"name": Path(name).name, "licence": None})
    from corpusforge.support.cache import cache_folder
    from corpusforge.support.downloads import download, http_client

    with http_client() as client:
        packed = download(client, _ARCHIVE.format(name), cache_folder("treebanks", f"{name}.zip"))
    with zipfile.ZipFile(packed) as archive:
        members = sorted(archive.namelist())
        # A small treebank has no part for training.
        files = list(filter(_TRAINING_PART.search, members)) or list(filter(_ANY_PART.search, members))
        readme = "".join(archive.read(member).decode(errors="replace") for member in members if "README" in member)
        with TemporaryDirectory() as folder:
            joined = Path(folder, f"{name}.conllu")
            joined.write_bytes(b"\n".join(map(archive.read, files)))
            blocks = list(read_conllu(joined))
    if not any(form != "_" for block in blocks for form in block.forms):
        raise CorpusforgeError(f"{name} is published without its words. Choose another treebank.")
    # License: CC BY-SA 4.0
    licence = re.search(r"^License:\s*(.+)", readme, re.MULTILINE)
    return Treebank(blocks, {"name": str(name), "licence": licence[1].strip() if licence else None})
