"""Under --extract, runs the lifted text of each file wherever Python would run the original."""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import CodeType
from typing import Any, Callable

import millicore_absent as absent
from millicore_loading import give_up

# What cannot be imported or made is missed only if the function comes to use it.
GUARD = """
try:
    pass
except __millicore__.LACKS as __lack__:
    __millicore__.stand_in(__lack__, {names!r}, globals())
"""


def install(lifted: dict[str, Any]) -> None:
    copies, read_whole = lifted["copies"], SourceFileLoader.get_code
    # Only `scan` has a list of packages to hide.
    for package in lifted["hidden"] or []:
        sys.modules.setdefault(package, None)  # type: ignore[arg-type]

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        copy = copies.get(os.path.realpath(loader.path))
        return read_whole(loader, name) if copy is None else compiled(loader.path, copy)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    vars(builtins)["__millicore__"] = absent
    sys.path.extend(lifted["roots"])
    if lifted["reads_quantities"] and find_spec("kubernetes") is None:
        import millicore_kubernetes

        millicore_kubernetes.install()


def check_syntax(file: str, lifted: dict[str, Any]) -> None:
    try:
        with open(file, "rb") as source:
            ast.parse(source.read(), file)
    except SyntaxError as error:
        if lifted["hidden"] is None:
            raise
        give_up(
            f"line {error.lineno} is not Python {sys.version.split()[0]} ({error.msg}). If it needs"
            " a newer one, put that first on the PATH: scan takes no version from the repository,"
            " whose files could name any program"
        )


def compiled(original: str, copy: str) -> CodeType:
    with open(copy, encoding="utf-8") as source:
        tree = ast.parse(source.read(), original)
    tree.body = [guarded(statement) for statement in tree.body]
    # Annotations are left unevaluated, so that a type from a heavy import costs nothing.
    code: CodeType = compile(tree, original, "exec", __future__.annotations.compiler_flag, True)
    return code


def guarded(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        names = [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        names = [target.id for target in targets if isinstance(target, ast.Name)]
    else:
        names = []
    if not names:
        return statement
    guard = ast.parse(GUARD.format(names=names)).body[0]
    assert isinstance(guard, ast.Try)
    for node in ast.walk(guard):
        ast.copy_location(node, statement)
    guard.body = [statement]
    return guard


def watched(handler: Callable[..., Any]) -> Callable[..., Any]:
    """An error that comes of something absent must end the run, and not be taken for a fault."""
    absent.start_serving()

    def call(*inputs: Any) -> Any:
        try:
            answer = handler(*inputs)
        except (ModuleNotFoundError, NameError, AttributeError) as error:
            absent.halt_if_to_blame(error)
            raise
        return answer.millicore_miss() if isinstance(answer, absent.Absent) else answer

    return call
