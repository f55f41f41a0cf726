"""Records to Arrow tables and back. A record's fields, with their types, are its columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from operator import attrgetter
from types import NoneType
from typing import Any, Literal, Union, get_args, get_origin

import orjson
import pyarrow as pa

from corpusforge.support.digests import digest

Table = Any
"""A pyarrow.Table, which comes without type annotations."""
_PLAIN_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


@dataclass(frozen=True)
class Column:
    name: str
    type: Any
    to_cell: Callable[[Any], Any] | None = None
    from_cell: Callable[[Any], Any] | None = None

    @property
    def is_json(self) -> bool:
        return self.to_cell is orjson.dumps


def _column(name: str, hint: Any) -> Column:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Union:
        [required] = set(arguments) - {NoneType}
        return _column(name, required)
    if origin is dict:  # Its keys are not known beforehand.
        return Column(name, pa.string(), orjson.dumps, orjson.loads)
    if origin is list and is_dataclass(arguments[0]):
        item: Any = arguments[0]
        struct = pa.struct({column.name: column.type for column in columns_of(item)})
        return Column(
            name, pa.list_(struct), lambda items: list(map(vars, items)), lambda cells: [item(**one) for one in cells]
        )
    if origin is list:
        return Column(name, pa.list_(_column(name, arguments[0]).type))
    return Column(name, _PLAIN_TYPES[str if origin is Literal else hint])


def columns_of(record_type: Any) -> list[Column]:
    return [_column(field.name, field.type) for field in fields(record_type)]


def table_of[Record](record_type: type[Record], records: Sequence[Record], **more: Any) -> Table:
    """`more` are further columns."""
    arrays = {}
    for column in columns_of(record_type):
        values = map(attrgetter(column.name), records)
        arrays[column.name] = pa.array(list(map(column.to_cell, values) if column.to_cell else values), column.type)
    return pa.table(arrays | more)


def records_of[Record](record_type: type[Record], table: Table, is_wanted: Any = None) -> list[Record]:
    """Other columns than the record's are ignored. `is_wanted` has a truth value for each row."""
    table = table.select([column.name for column in columns_of(record_type)])
    table = table if is_wanted is None else table.filter(is_wanted)
    names, values = [], []
    for column in columns_of(record_type):
        cells = values_of(table[column.name])
        names.append(column.name)
        values.append(map(column.from_cell, cells) if column.from_cell else cells)
    return [record_type(**dict(zip(names, row, strict=True))) for row in zip(*values, strict=True)]


def values_of(column: Any) -> list[Any]:
    values: list[Any] = column.to_pylist()
    return values


def bytes_of(column: Any) -> Any:
    """All the values of a column of bytes, one after the other, without a copy."""
    _, offsets, data = column.buffers()
    ends = memoryview(offsets).cast("i")
    return data[ends[column.offset] : ends[column.offset + len(column)]]


def texts(values: Sequence[str | None]) -> Any:
    """A column of texts, even when there are none."""
    return pa.array(values, pa.string())


def key_of(text: str) -> str:
    """For a row that rests on its text alone."""
    return digest(text)
