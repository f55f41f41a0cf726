"""The order of the stages, written once for every runner."""

import shutil
from pathlib import Path

from corpusforge import __version__
from corpusforge.digests import checksum, digest
from corpusforge.errors import CorpusforgeError
from corpusforge.languages import UNDECIDED
from corpusforge.pipeline.tweets import import_tweets
from corpusforge.social.read import is_tweets_file
from corpusforge.parallel import Runner
from corpusforge.pipeline.languages import identify
from corpusforge.pipeline.pages import drop_duplicates, link_posts, read_pages
from corpusforge.pipeline.pretags import pretag
from corpusforge.public import Public
from corpusforge.progress import track
from corpusforge.recipe import Recipe
from corpusforge.records import Row
from corpusforge.releases.release import Released, make_release
from corpusforge.store import Store, open_store
from corpusforge.wiki.dump import Dump

_BUILD_SETTINGS = {"lang", "wiki", "sentences", "tweets", "lid"}


def build(recipe: Recipe, folder: Path, runner: Runner, *, refit: bool = False) -> Released:
    """Bring the store up to date with the source, and release it if anything changed."""
    paths = [Path(name) for name in recipe.source]
    dump = None if all(map(is_tweets_file, paths)) else Dump(paths)
    with open_store(folder, create=True) as store:
        for leftover in folder.glob("shelf-*"):  # Of a run that was killed.
            shutil.rmtree(leftover)
        source: Row = {"kind": "tweets", "name": "tweets"}
        if dump:
            source = {"kind": "wiki", "name": dump.site.name, "language": dump.site.language, "url": dump.site.base_url}
        source["files"] = _described(store, dump.parts if dump else paths)
        inputs = digest([__version__, source, recipe.model_dump(include=_BUILD_SETTINGS)])
        if refit or store.get("built from") != inputs:
            _begin(store, source)
            language = recipe.lang or source.get("language")
            if dump:
                read_pages(store, dump, recipe, language or UNDECIDED, runner)
                link_posts(store)
                drop_duplicates(store, recipe.sentences)
            else:
                import_tweets(store, paths, recipe.tweets)
            identify(store, "posts" if dump else "tweets", language, recipe.lid, refit=refit)
            with store.db:
                store.set("built from", inputs)
        with store.db:
            store.set("recipe", recipe.model_dump(mode="json", exclude_defaults=True))
            store.set("recipe file", recipe.file)
        return release(store, recipe)


def release(store: Store, recipe: Recipe) -> Released:
    """The last two stages, which new annotations or exclusions call for again."""
    if not store.get("built from"):
        raise CorpusforgeError(f"The last build of {store.folder} did not finish. Run `corpusforge build` again.")
    public = Public(store, recipe)
    pretag(public)
    return make_release(public)


def _begin(store: Store, source: Row) -> None:
    held = store.get("source", source)["name"]
    if held != source["name"]:
        raise CorpusforgeError(f"{store.folder} holds a corpus of {held}, not {source['name']}. Choose another --out.")
    with store.db:
        store.set("built from", None)  # Until the last stage is through, nothing can be released.
        store.set("source", source)


def _described(store: Store, paths: list[Path]) -> list[Row]:
    """Names, sizes and checksums. A file that was not touched since the last run is not read again."""
    known, now, files = store.get("checksums", {}), {}, []
    for path in track(paths, "Checking the source", len(paths)):
        status = path.stat()
        key = f"{path.absolute()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        now[key] = known.get(key) or checksum(path)
        files.append({"name": path.name, "bytes": status.st_size, "sha256": now[key]})
    with store.db:
        store.set("checksums", now)
    return files
