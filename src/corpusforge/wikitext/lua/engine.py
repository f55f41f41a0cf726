"""The Lua 5.1 that runs a dump's modules. A dump is a stranger's code, so they get nothing but `library/`."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from corpusforge.wikitext.frame import MAX_CALL_COST, Expand, Frame, OverLimitError
from corpusforge.wikitext.lua.host import Host, UnknownError
from corpusforge.wikitext.names import NameResolver

_MOST_BYTES = 200 << 20
"""Twice the limit in limits.lua, so that an answer from Python always finds room."""
_MOST_KEPT_BYTES = 40 << 20
"""Compiled modules and their data. Past this, Lua starts anew."""
_INSTRUCTIONS_PER_COST = 10
"""So a call that runs to its limit costs the page as much as a template that does."""
# Half a character, or one of the cleaner's own marks that no argument brings: \ufffd, \x01
_FORBIDDEN = re.compile("[\x00-\x02\x05-\x08\x0b\x0c\x0e-\x1f\ufffd]")
# How modules show that they were called wrongly: class="cs1-visible-error", or the note that Convert adds
_ERROR = re.compile(r"""class\s*=\s*["']?[^"'<>=]{0,99}?(?<!hidden-)error|<span title="Convert:""")


def _library_file(name: bytes) -> bytes:
    return (Path(__file__).parent / "library" / f"{name.decode()}.lua").read_bytes()


def _refuse_attributes(*_: object) -> None:
    raise AttributeError


class Engine:
    def __init__(self, names: NameResolver, expand: Expand) -> None:
        self._names, self._expand = names, expand
        self._start()

    def _start(self) -> None:
        from lupa.lua51 import LuaRuntime

        self._lua: Any = LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_refuse_attributes,
            max_memory=_MOST_BYTES,
        )
        self._host = Host(self._names, self._expand)
        self._interruption: BaseException | None = None
        self._invoke = self._lua.execute(_library_file(b"start"), _library_file, self._answer)

    def invoke(self, module: str, function: str, frame: Frame, parent: Frame) -> str | None:
        """None if the module fails, or needs what is not known here."""
        is_outermost = not self._host.frames
        if is_outermost and self._lua.get_memory_used() > _MOST_KEPT_BYTES:
            self._start()
        with self._host.invoking(frame, parent) as number:
            result, failure, spent = self._invoke(module.encode(), function.encode(), number, is_outermost)
        if interruption := self._interruption:
            self._interruption = None
            raise interruption
        if failure == b"limit" or len(result or b"") > 4 * MAX_CALL_COST:
            frame.run.cost = max(frame.run.cost, MAX_CALL_COST)
            raise OverLimitError
        frame.run.cost += int(spent) // _INSTRUCTIONS_PER_COST
        if result is None:
            return None
        text = unicodedata.normalize("NFC", result.decode(errors="replace"))
        return None if _FORBIDDEN.search(text) or _ERROR.search(text) else text

    def _answer(self, question: bytes, *arguments: Any) -> tuple[Any, ...]:
        """Whether it is known, and then the answer. Only plain values pass, and no exception."""
        try:
            plain = [one.decode() if isinstance(one, bytes) else one for one in arguments]
            answer = getattr(self._host, question.decode())(*plain)
            return True, *map(self._for_lua, answer if isinstance(answer, tuple) else [answer])
        except UnknownError, ArithmeticError, AttributeError, RecursionError, TypeError, ValueError:
            return (False,)  # Or the module gave an argument of the wrong kind.
        except BaseException as error:  # Ctrl+C, or a limit of the templates. It is raised once Lua has returned.
            self._interruption = error
            return (False,)

    def _for_lua(self, value: Any) -> Any:
        if isinstance(value, str):
            return value.encode()
        if isinstance(value, dict):
            return self._lua.table_from({self._for_lua(key): self._for_lua(item) for key, item in value.items()})
        if isinstance(value, list):
            return self._lua.table_from(list(map(self._for_lua, value)))
        if value is None or isinstance(value, bool | int | float):
            return value
        raise TypeError(value)
