"""The texts that a recipe's [parallel] names."""

from dataclasses import dataclass
from pathlib import Path

from corpusforge.model.recipe import Recipe
from corpusforge.model.records import Row
from corpusforge.sources.parallel.aligning import is_dump_name
from corpusforge.sources.wiki.dump import DATABASE_NAME, Dump
from corpusforge.sources.wiki.source import WikiSource
from corpusforge.support.digests import checksum


@dataclass(frozen=True)
class Translations:
    files: list[Path]
    about: Row
    """What the store keeps of them, so that a release needs no file."""

    @classmethod
    def of(cls, recipe: Recipe) -> Translations:
        """Downloaded first, if they are given by a wiki's name."""
        first, *more = names = recipe.parallel.path
        files = list(map(Path, names))
        if not more and DATABASE_NAME.fullmatch(first):
            from corpusforge.sources.wiki.download import fetch_dump

            files = fetch_dump(first, recipe.download.model_copy(update={"history": False}), with_talk=False)
        about: Row = {"name": "translations", "language": None, "url": None, "licence": None}
        if is_dump_name(files[0]):
            dump = Dump(files)
            files, site = dump.parts, dump.site
            about = {"name": site.name, "language": site.language, "url": site.base_url}
            about["licence"] = WikiSource.policy.licence
        return cls([file.absolute() for file in files], about | {"sha256": list(map(checksum, files))})
