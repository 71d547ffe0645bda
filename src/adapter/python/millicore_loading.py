"""What every loader shares: its result, and its ways of saying why there is none."""

from __future__ import annotations

import builtins
import os
import re
import sys
from types import CodeType, FunctionType
from typing import Any, Callable, Dict, Iterator, NoReturn, Tuple

STATUS_MISSING = 3
# In an expression, the function that the spelling names.
NAMED_FUNCTION = "millicore_handler"
Settings = Dict[str, Any]
# A function of the inputs alone, and what the greeting says of where it is defined.
Loaded = Tuple[Callable[..., Any], Dict[str, Any]]


def with_call(function: Any, scope: dict[str, Any], settings: Settings) -> Loaded:
    """`scope` is that of the function's file."""
    inputs = "value, other" if settings["is_paired"] else "value"
    if is_plain_call(settings):
        check_arguments(function, settings["expr"] or f"{NAMED_FUNCTION}({inputs})")
    handler = compiled(function, scope, inputs, settings["expr"]) if settings["expr"] else function
    return handler, definition(function, settings["target"])


def is_plain_call(settings: Settings) -> bool:
    """Whether the function is called as it is, with any --arg and --kwarg."""
    return not settings["expr"] or bool(settings["expr"].startswith(NAMED_FUNCTION))


def compiled(function: Any, scope: dict[str, Any], inputs: str, expression: str) -> Any:
    scope[NAMED_FUNCTION] = function
    try:
        compile(expression.strip(), "--expr", "eval")
        handler = eval(f"lambda {inputs}: ({expression}\n)", scope)
    except SyntaxError as error:
        give_up(f"--expr does not compile: {error.msg}\n    {(error.text or '').strip()}")
    for name in globals_read(handler.__code__):
        if name not in scope and not hasattr(builtins, name):
            give_up(f"--expr does not compile: name '{name}' is not defined in the file")
    return handler


def globals_read(code: CodeType) -> Iterator[str]:
    import dis

    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from globals_read(inner)


def check_arguments(function: Any, call: str) -> None:
    """A wrong number of arguments would otherwise be reported as a crash on every input."""
    is_plain = isinstance(function, FunctionType) and function.__code__.co_argcount == 1
    if is_plain and call.endswith("(value)") and not function.__code__.co_kwonlyargcount:
        return
    import inspect

    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return
    try:
        eval(call, {NAMED_FUNCTION: signature.bind, "value": None, "other": None})
    except (TypeError, SyntaxError) as error:
        give_up(f"it takes {signature}: {error}. Arguments after the input go in --arg or --kwarg")


def definition(function: Any, target: str) -> dict[str, Any]:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    if code and os.path.isfile(code.co_filename) and not is_ours(code.co_filename):
        return {"file": os.path.abspath(code.co_filename), "line": code.co_firstlineno}
    file = target if os.path.isabs(target) else getattr(sys.modules.get(target), "__file__", None)
    return {"file": file, "line": 1} if file else {}


def is_ours(file: str) -> bool:
    return bool(re.search(r"millicore_\w+\.py$|importlib", file))


def give_up(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def missing(what: str, name: str, known: list[str]) -> NoReturn:
    import difflib

    near = difflib.get_close_matches(name, known, 1)
    hint = f"did you mean {near[0]}?" if near else f"it has: {', '.join(known[:12]) or 'none'}"
    give_up(f"there is no {what} {name}; {hint}", STATUS_MISSING)


def explain(error: Exception, target: str, advice_for_their_code: str = "") -> NoReturn:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not is_ours(frame.filename)]
    lines = traceback.format_list(theirs[-3:]) + traceback.format_exception_only(type(error), error)
    if isinstance(error, ImportError):
        lines.append(f"Install it for {sys.executable}, or pick another Python with --python.\n")
    if theirs:
        lines.append(advice_for_their_code)
    is_missing = getattr(error, "name", None) == target
    give_up("".join(lines), STATUS_MISSING if is_missing else 1)
