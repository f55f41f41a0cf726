"""The state of one expansion: a template's arguments, and what the page may still spend."""

from collections.abc import Callable
from dataclasses import dataclass, field

from corpusforge.wikitext.page import Page

MAX_DEPTH = 100
"""Templates, functions and parameters inside one another."""
MAX_CALL_COST = 2_000_000
"""In characters made. It is MediaWiki's own limit on a page after expansion."""
MAX_PAGE_COST = 20_000_000
"""Ten such calls."""
STEP_COST = 20
"""Cost is counted in characters produced; each step counts as this many besides."""

type Code = Callable[[Frame], str]
type Expand = Callable[[str, Frame], str]


def constant(text: str) -> Code:
    return lambda frame: text


class OverLimitError(Exception):
    """An expansion is too deep or too large. The page keeps a gap in its place."""


@dataclass(slots=True)
class Run:
    """The expansion of one call that is typed on a page."""

    page: Page
    depth: int = 0
    cost: int = 0
    sources: set[str] = field(default_factory=set)
    """The templates and modules that the result depends on."""
    used_page: bool = False
    """Whether the result could be different on another page."""


class Frame:
    __slots__ = ("arguments", "caller", "origin", "run", "title", "values")

    def __init__(
        self, run: Run, arguments: dict[str, Code], caller: Frame | None, origin: str | None, title: str = ""
    ) -> None:
        self.run = run
        self.arguments = arguments
        self.caller = caller
        self.origin = origin
        """The template typed on the page. Gaps bear its name, as that is what a recipe can replace."""
        self.title = title
        """Of its template or module. The page's own frame has none."""
        self.values: dict[str, str] = {}

    def argument(self, name: str) -> str | None:
        """Arguments are expanded when first used, in the frame where they were written."""
        if name not in self.arguments or self.caller is None:
            return None
        if name not in self.values:
            self.values[name] = self.arguments[name](self.caller)
        return self.values[name]
