"""The arithmetic of {{#expr:}} and {{#ifexpr:}}."""

import math
import operator
import re
from collections.abc import Callable

# Each piece of 2.5 round 0 <= 3
_TOKEN = re.compile(r"[\d.]+|[a-z]+|<=|>=|<>|!=|\S")
_MAX_TOKENS = 400
"""Longer than real formulas, and short enough for Python's stack."""
_CONSTANTS = {"e": math.e, "pi": math.pi}


def _round(number: float, digits: float) -> float:
    scale = 10.0 ** int(digits)
    return math.copysign(math.floor(abs(number) * scale * (1 + 1e-15) + 0.5), number) / scale


_UNARY: dict[str, tuple[int, Callable[[float], float]]] = {
    "-": (10, operator.neg),
    "+": (10, operator.pos),
    "not": (9, operator.not_),
    "abs": (9, abs),
    "ln": (9, math.log),
    **{name: (9, getattr(math, name)) for name in "ceil floor trunc exp sqrt sin cos tan asin acos atan".split()},
}
_BINARY: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "e": (10, lambda a, b: a * math.pow(10, b)),
    "^": (8, math.pow),
    "*": (7, operator.mul),
    "/": (7, operator.truediv),
    "div": (7, operator.truediv),
    "mod": (7, lambda a, b: math.fmod(int(a), int(b))),
    "fmod": (7, math.fmod),
    "+": (6, operator.add),
    "-": (6, operator.sub),
    "round": (5, _round),
    "=": (4, operator.eq),
    "<>": (4, operator.ne),
    "!=": (4, operator.ne),
    "<": (4, operator.lt),
    ">": (4, operator.gt),
    "<=": (4, operator.le),
    ">=": (4, operator.ge),
    "and": (3, lambda a, b: bool(a and b)),
    "or": (2, lambda a, b: bool(a or b)),
}
"""In both tables, the number is how tightly the operator binds in MediaWiki."""


def evaluate(expression: str) -> float | None:
    """The value, or None where MediaWiki shows an error."""
    tokens = _TOKEN.findall(expression.lower().replace("&minus;", "-").replace("−", "-"))[::-1]

    def parse(binding: int) -> float:
        token = tokens.pop()
        if token == "(":
            value = parse(0)
            if tokens.pop() != ")":
                raise ValueError(token)
        elif token in _UNARY:
            strength, unary = _UNARY[token]
            value = float(unary(parse(strength)))
        else:
            value = _CONSTANTS.get(token) or float(token)
        while tokens and tokens[-1] in _BINARY and _BINARY[tokens[-1]][0] > binding:
            strength, binary = _BINARY[tokens.pop()]
            value = float(binary(value, parse(strength)))
        return value

    if len(tokens) > _MAX_TOKENS:
        return None
    try:
        value = parse(0)
    except ArithmeticError, IndexError, ValueError:
        return None
    return None if tokens or not math.isfinite(value) else value + 0.0
