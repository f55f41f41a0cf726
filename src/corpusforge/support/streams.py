"""Helpers for streams of records."""

from collections.abc import Iterable, Iterator
from itertools import batched


def batches[T](items: Iterable[T], size: int) -> Iterator[list[T]]:
    """As lists, since numpy and torch take a tuple for one index on each axis."""
    return map(list, batched(items, size, strict=False))
