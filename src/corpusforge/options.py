"""Settings of the stages. The recipe validates them; they are plain so that one-off commands start quickly."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class WikiOptions:
    """How wikitext is read."""

    headings: bool = False
    """Keep section headings in articles, each on its own line."""
    lists: bool = True
    """Keep list items in articles, each on its own line."""
    templates: dict[str, str] = field(default_factory=dict)
    """Wikitext to use in place of a template, by its name: Convert = "{{{1}}} {{{2}}}"."""
    months: dict[str, int] = field(default_factory=dict)
    """More month names for signatures, with their numbers: Genoier = 1."""
    bots: tuple[str, ...] = ()
    """Accounts to flag as bots although their names do not say so."""
