"""Find the index of a corpus or a release, and make it if there is none. Only making one loads the rest of us."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import orjson

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.query.index.reading import Index
from corpusforge.query.scope import Scope
from corpusforge.store.index_folders import IndexHome, states_of
from corpusforge.support.digests import checksum

if TYPE_CHECKING:
    from corpusforge.query.index.texts import Text

type Where = str | Sequence[str] | Mapping[str, object]
"""Conditions: "table=posts", a list of such, or {"table": "posts"}."""
_ABOUT = "name version title description creators language licences restricted rights funnel".split()
log = logging.getLogger(__name__)


def is_release(path: Path) -> bool:
    return (path / "release.json").is_file() and not (path / "corpus.db").exists()


def index_folder(corpus: str | Path, out: str | Path | None = None) -> Path:
    path = Path(corpus)
    if is_release(path):
        home = IndexHome.of_release(path)
        return home.stamped() or _index_release(home, path)
    folder = path.parent if path.name == "corpus.db" else path
    if path.suffix.lower() == ".toml":
        from corpusforge.support.recipe_files import folder_for, load_recipe

        folder = folder_for(load_recipe(path), out)
    home = IndexHome.of_corpus(folder, path)
    return home.stamped() or _index_corpus(home, path, out)


def conditions_in(where: Where) -> list[str]:
    if isinstance(where, Mapping):
        return [f"{name}={value}" for name, value in where.items()]
    return [where] if isinstance(where, str) else list(where)


def scope_of(corpus: str | Path, out: str | Path | None, where: Where, since: str | None, until: str | None) -> Scope:
    return Scope.of(Index(index_folder(corpus, out)), conditions_in(where), since, until)


def warn_of_ids(scope: Scope) -> None:
    """Before its texts go into a file."""
    if scope.index.about["has_ids_only"] and not scope.narrowed("table=tweets").is_empty:
        log.warning(
            "This corpus's releases have its tweets' ids, which would undo the masks. Do not share these texts."
        )


def _about(summary: Row) -> Row:
    """What an index keeps of a release's summary."""
    if "rights" not in summary:  # A release of the first format.
        source = {"name": summary["name"], "licence": summary["licence"], "credit": summary["source"].get("url")}
        summary = summary | {"rights": [source], "licences": list(filter(None, [summary["licence"]]))}
    recipe = summary["recipe"]
    return {key: summary.get(key) for key in _ABOUT} | {
        "has_paper_tiers": recipe.get("lid", {}).get("tiers") == "paper",
        "has_ids_only": recipe.get("tweets", {}).get("release") == "ids",
    }


def _write(read: Callable[[Path], Iterable[Text]], about: Row, folder: Path) -> None:
    from corpusforge.query.index.writing import write_index

    with TemporaryDirectory(dir=folder) as scratch:
        write_index(folder, read(Path(scratch)), about)


def _index_release(home: IndexHome, release: Path) -> Path:
    from corpusforge.query.index.release_texts import release_texts

    files = sorted(path for path in release.iterdir() if path.suffix in (".json", ".jsonl", ".conllu"))
    states = states_of(files)
    try:
        summary = orjson.loads((release / "release.json").read_bytes())
        write = partial(_write, partial(release_texts, release, summary), _about(summary))
        return home.renewed(states, states, files, write)
    except (orjson.JSONDecodeError, KeyError, TypeError, AttributeError) as error:
        raise CorpusforgeError(f"{release} is not as corpusforge wrote it ({error!r}). Fetch it again.") from error


def _index_corpus(home: IndexHome, named: Path, out: str | Path | None) -> Path:
    from corpusforge.annotation.shareable import redacted_corpus
    from corpusforge.api.corpus import locate
    from corpusforge.query.index.corpus_texts import CorpusTexts
    from corpusforge.releases.summary import identity
    from corpusforge.releases.tallies import funnels, steps_of
    from corpusforge.stages.recipes import recipe_places
    from corpusforge.store.database import open_store

    folder, recipe = locate(named, out)
    with open_store(folder, lock=False) as store:
        settings = [*recipe_places(store), *(Path(name) for name in (recipe.file, recipe.lid.corrections) if name)]
        states = states_of([folder / "corpus.db", folder / "corpus.db-wal", *settings])
        corpus = redacted_corpus(store, recipe)
        corpus.shards.check()
        rests_on = [
            [store.get(name) for name in ("secret", "built", "habits")],
            [shard.files for shard in corpus.shards.members],
            recipe.model_dump(exclude={"exclude"}),
            corpus.exclusion_entries,
            recipe.lid.corrections and checksum(Path(recipe.lid.corrections)),
            store.annotation_digests(),
        ]

        def write(index: Path) -> None:
            funnel = steps_of(*funnels(corpus.shards, corpus.sources).values())
            summary = identity(corpus) | {"recipe": recipe.model_dump(), "funnel": funnel}
            _write(CorpusTexts(corpus).read, _about(summary), index)

        return home.renewed(rests_on, states, [*settings, *recipe.paths, *recipe.tagger.train], write)
