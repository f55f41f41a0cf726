"""The kinds of source. To add one, write its class and give it a line here."""

from collections import Counter
from pathlib import Path
from typing import Any

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Recipe, SourceEntry
from corpusforge.sources.documents.formats import is_wrapped_prose
from corpusforge.sources.documents.source import DocumentSource
from corpusforge.sources.social.source import SocialSource
from corpusforge.sources.source import Source
from corpusforge.sources.wiki.source import WikiSource

KINDS: dict[str, type[Source[Any]]] = {
    "wiki": WikiSource,
    "tweets": SocialSource,
    "documents": DocumentSource,
}
"""Unless the recipe names one, the first that claims a source's paths reads them."""


def open_sources(recipe: Recipe) -> list[Source[Any]]:
    """With names that all differ."""
    entries = recipe.source_entries
    taken = Counter(entry.name for entry in entries if entry.name)
    if twice := [name for name, count in taken.items() if count > 1]:
        raise CorpusforgeError(f'Two sources are named "{twice[0]}". Rename one.')
    sources = []
    for entry in entries:
        source = KINDS[_kind_of(entry)](entry, recipe)
        usual_name, number = source.info.name, 1
        while not entry.name and source.info.name in taken:
            number += 1
            source.info.name = f"{usual_name}-{number}"
        source.info.name, source.info.language = entry.name or source.info.name, entry.lang or source.info.language
        taken[source.info.name] += 1
        sources.append(source)
    for source in sources:
        source.siblings = [one for one in sources if source.heeds_siblings and type(one) is type(source)]
    wikis = Counter(source.info.origin for source in sources if source.info.url)
    if twice := [origin for origin, count in wikis.items() if count > 1]:
        raise CorpusforgeError(f"Two sources are {twice[0]}. Give all the parts of its dump as one list, in one path.")
    return sources


def _kind_of(entry: SourceEntry) -> str:
    kind = entry.kind.lower() if entry.kind else _claimed(list(map(Path, entry.path)))
    if kind not in KINDS:
        raise CorpusforgeError(f'"{kind}" is no kind of source. Use {", ".join(KINDS)}.')
    for other, source_type in KINDS.items():
        for key in source_type.keys - KINDS[kind].keys:
            if getattr(entry, key):
                raise CorpusforgeError(
                    f'{entry.path[0]} is read as {kind}, so it has no {key}. Remove that, or set kind = "{other}".'
                )
    return kind


def _claimed(paths: list[Path]) -> str:
    if all(map(is_wrapped_prose, paths)):  # As tweets, it would be cut in the middle of its sentences.
        return "documents"
    for kind, source_type in KINDS.items():
        if source_type.claims(paths):
            return kind
    if len(paths) > 1 and len({_claimed([path]) for path in paths}) > 1:
        raise CorpusforgeError(
            f"{paths[0]} and the paths beside it are of different kinds. Give each its own [[sources]] in a recipe."
        )
    return "wiki"  # A dump may have any name, and its reader says best what is wrong with a file.
