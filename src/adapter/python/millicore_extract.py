"""Runs only those statements of a file that one function depends on."""

from __future__ import annotations
import __future__

import ast
import tokenize
from types import ModuleType
from typing import Callable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MUTATORS = {"add", "append", "extend", "insert", "setdefault", "update"}


def run(module: ModuleType, file: str, path: list[str]) -> None:
    with tokenize.open(file) as source:
        tree = ast.parse(source.read(), file)
    statements = [part for node in tree.body if not is_main_guard(node) for part in split(node)]
    classes = {node.name for node in statements if isinstance(node, ast.ClassDef)}
    for node in statements:
        if isinstance(node, ast.ClassDef) and node.name == path[0] and len(path) > 1:
            prune_class(node, path[1], classes)
    tree.body = needed(statements, {path[0]}, names_used)
    # Annotations are left unevaluated, so that a type from a heavy import costs nothing.
    exec(compile(tree, file, "exec", __future__.annotations.compiler_flag), vars(module))


def needed(
    statements: list[ast.stmt], wanted: set[str], uses: Callable[[ast.AST], Iterator[str]]
) -> list[ast.stmt]:
    kept: set[ast.stmt] = set()
    while fresh := [s for s in statements if s not in kept and wanted & set(names_bound(s))]:
        kept.update(fresh)
        wanted |= {name for statement in fresh for name in uses(statement)}
    return [statement for statement in statements if statement in kept]


def is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and bool(
        {"__name__", "TYPE_CHECKING"} & {*names_used(node.test), *attributes_used(node.test)}
    )


def split(node: ast.stmt) -> Iterator[ast.stmt]:
    """One statement for each name of an import, so that each can be left out."""
    if isinstance(node, ast.Import):
        yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node)
    else:
        yield node


def names_bound(node: ast.AST) -> Iterator[str]:
    """The names that a statement assigns or fills, with `self.x` counting as `x`."""
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(getattr(node, "ctx", None), ast.Store) and not isinstance(node, ast.Tuple):
        yield from root_of(node)
    elif isinstance(node, ast.Call):
        if isinstance(node.func, ast.Attribute) and node.func.attr in MUTATORS:
            yield from root_of(node.func.value)
    elif not isinstance(node, (ast.comprehension, ast.Lambda)):
        for child in ast.iter_child_nodes(node):
            yield from names_bound(child)


def root_of(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "self":
        yield node.attr
    elif isinstance(node, (ast.Attribute, ast.Subscript)):
        yield from root_of(node.value)


def names_used(node: ast.AST) -> Iterator[str]:
    """The names that a statement reads, apart from annotations and its functions' own variables."""
    if isinstance(node, ast.Name):
        yield node.id
    own: set[str] = set()
    if isinstance(node, FUNCTIONS):
        inner = list(ast.walk(node))
        own = {n.arg for n in inner if isinstance(n, ast.arg)}
        own |= {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own -= {name for n in inner if isinstance(n, ast.Global) for name in n.names}
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from (n for n in names_used(child) if field != "body" or n not in own)


def attributes_used(node: ast.AST) -> Iterator[str]:
    return (child.attr for child in ast.walk(node) if isinstance(child, ast.Attribute))


def members_used(node: ast.AST) -> Iterator[str]:
    yield from attributes_used(node)
    yield from names_used(node)


def prune_class(node: ast.ClassDef, method: str, local_classes: set[str]) -> None:
    """Keeps the members that a method uses, and the lines of `__init__` that set them."""
    if not any(method in names_bound(member) for member in node.body):
        return
    init = next((m for m in node.body if isinstance(m, FUNCTIONS) and m.name == "__init__"), None)
    setup = init.body if init else []
    members = [member for member in node.body if member is not init]
    kept = needed(members + setup, {method}, members_used)
    node.body = [member for member in members if member in kept]
    if init and (lines := [line for line in setup if line in kept]):
        init.body = lines
        node.body.append(init)
    node.bases = [base for base in node.bases if getattr(base, "id", None) in local_classes]
    node.keywords, node.decorator_list = [], []
