"""Find the sentences of two files, dumps or corpora that translate each other."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from corpusforge import __version__
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.languages import find_language
from corpusforge.model.records import Row
from corpusforge.nlp.parallel.glossary import glossary
from corpusforge.runners.local import Processes
from corpusforge.sources.parallel.aligning import Pair, align_collections, open_collection
from corpusforge.sources.parallel.collections import Collection, Listed, Quoted
from corpusforge.support.files import check_writable, replacing
from corpusforge.support.tables.write import check_table_name, write_table

type Side = str | Path | Iterable[str]
"""The name of a file, a dump or a corpus; or the sentences themselves."""
_PLACES = ("line", "id", "title", "url")
_UNKNOWN_LANGUAGES = ("und-x-source", "und-x-target")
"""TMX tells its two sides apart by their languages."""


def align(
    source: Side,
    target: Side,
    *,
    encoder: str | None = None,
    links: str | Path | None = None,
    tmx: str | Path | None = None,
    lexicon: str | Path | None = None,
    languages: Sequence[str] = (),
    workers: int = 1,
) -> list[Row]:
    """The pairs that it believes, in the source's order. `tmx` and `lexicon` are files to write as well."""
    _check_languages(languages)
    sides = _opened(source, "The source", workers), _opened(target, "The target", workers)
    if tmx:
        check_writable(Path(tmx))
    if lexicon:
        check_table_name(Path(lexicon))
    pairs = align_collections(*sides, Path(links) if links else None, encoder)
    if tmx:
        own = [side.language or unknown for side, unknown in zip(sides, _UNKNOWN_LANGUAGES, strict=True)]
        _write_tmx(Path(tmx), pairs, languages or own)
    if lexicon:
        words = glossary([one.source.text for one in pairs], [one.target.text for one in pairs])
        write_table(Path(lexicon), words, ["source", "target", "count", "score"])
    return _rows(pairs)


def _check_languages(languages: Sequence[str]) -> None:
    if languages and (len(languages) != 2 or not all(find_language(code.partition("-")[0]) for code in languages)):
        raise CorpusforgeError(f"{','.join(languages)} are not two language codes. Write them as in fur,it.")


def _opened(side: Side, role: str, workers: int) -> Collection:
    if not isinstance(side, str | Path):
        return Listed(role, (Quoted(text, line) for line, text in enumerate(side, 1)))
    path = Path(side)
    is_corpus = path.suffix.lower() == ".toml" or any((path / name).exists() for name in ("corpus.db", "release.json"))
    return _of_corpus(path) if is_corpus or path.name == "corpus.db" else open_collection([path], Processes(workers))


def _of_corpus(path: Path) -> Collection:
    """Its sentences as a release has them; if it has none, its posts and tweets."""
    from corpusforge.api.indexes import scope_of, warn_of_ids

    scope = scope_of(path, None, (), None, None)
    if not (of_sentences := scope.narrowed("table=sentences")).is_empty:
        scope = of_sentences
    warn_of_ids(scope)
    rows = (row for part, is_wanted in scope.parts() for row in part.rows(is_wanted.nonzero()[0].tolist()))
    return Listed(str(path), (Quoted.of_row(row.fields) for row in rows), scope.index.about["language"])


def _rows(pairs: list[Pair]) -> list[Row]:
    """With each thing that is known of where a side's sentences are."""
    places = [
        (side, place)
        for place in _PLACES
        for side in ("source", "target")
        if any(getattr(getattr(pair, side), place) for pair in pairs)
    ]
    return [
        {"source": pair.source.text, "target": pair.target.text, "score": pair.score}
        | {f"{side}_{place}": getattr(getattr(pair, side), place) for side, place in places}
        for pair in pairs
    ]


def _write_tmx(path: Path, pairs: list[Pair], languages: Sequence[str]) -> None:
    from corpusforge.support.rendering import render_to

    with replacing(path) as partial:
        render_to(partial, "pairs.tmx.xml", pairs=pairs, languages=languages, version=__version__)
