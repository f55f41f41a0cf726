"""Progress bars and closing counts. Stages report here; only the command line turns the display on."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

visible: ContextVar[bool] = ContextVar("visible", default=False)
log = logging.getLogger(__name__)


@contextmanager
def bar(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar while the block runs; the block calls it with each amount done."""
    if not visible.get():
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(escape(label), total=total)
        yield lambda amount: display.advance(task, amount)


def track[T](items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with bar(label, total) as advance:
        for item in items:
            yield item
            advance(1)


def log_counts(records: str, reasons: Counter[str | None]) -> None:
    """Say how many records were kept, which have None as their reason, and why the others were not."""
    dropped = ", ".join(f"{why} {count:,}" for why, count in reasons.items() if why)
    log.info("Kept %s %s. Dropped: %s.", f"{reasons[None]:,}", records, dropped or "none")
