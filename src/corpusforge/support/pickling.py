"""What of an object travels to a worker."""

from dataclasses import fields
from typing import Any


def fields_only(instance: Any) -> dict[str, Any]:
    """A dataclass's `__getstate__`. What it has cached, such as a model or a connection, a worker makes for itself."""
    return {one.name: getattr(instance, one.name) for one in fields(instance)}
