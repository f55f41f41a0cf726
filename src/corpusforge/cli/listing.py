"""How --help lists the commands: by job, and with no summary cut off."""

from typing import Any

from typer.core import TyperGroup

JOBS = {
    "Build a corpus": ("init", "build", "dropped", "exclude", "release", "serve"),
    "Study it": ("explore", "search", "count", "variants", "keywords", "collocations", "distribution"),
    "Annotate it": ("annotate", "agreement"),
    "Share it": ("export", "publish", "rejoin"),
    "Run one step on a file": ("talk", "articles", "tweets", "lid", "tokenize", "tag"),
    "Compare varieties": ("align", "translate", "atlas"),
}


class Listing(TyperGroup):
    """Wraps a long summary, which Typer would end with three dots."""

    def sections(self) -> dict[str, list[str]]:
        return {"Commands": list(self.commands)}

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, names in self.sections().items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), self._summary(name)) for name in names])

    def _summary(self, name: str) -> str:
        return (self.commands[name].help or "").partition("\n\n")[0]


class ListingByJob(Listing):
    def sections(self) -> dict[str, list[str]]:
        return {job: [name for name in names if name in self.commands] for job, names in JOBS.items()}
