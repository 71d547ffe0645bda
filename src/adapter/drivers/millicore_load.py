"""Finds the function that a handler's spelling names."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import os
import re
import sys
from types import FunctionType, ModuleType
from typing import Any, Callable, NoReturn

STATUS_MISSING = 3


def give_up(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def load(settings: dict[str, Any]) -> tuple[Callable[[Any], Any], dict[str, Any]]:
    """A function of the input alone, and where it is defined."""
    sys.path.append(os.getcwd())
    if settings["moved"]:
        use_copy(*settings["moved"])
    try:
        if settings["language"] == "jinja":
            import millicore_jinja

            return millicore_jinja.load(settings)
        function = (load_filter if settings["language"] == "ansible" else load_function)(settings)
    except Exception as error:
        explain(error, settings)
    args, kwargs = settings["args"], settings["kwargs"]
    check_arguments(function, len(args), kwargs)
    handler = (lambda value: function(value, *args, **kwargs)) if args or kwargs else function
    return handler, definition(function, settings["target"])


def use_copy(tree: str, copy: str) -> None:
    """Makes an editable install or PYTHONPATH import the older revision, not the working tree."""
    for index, entry in enumerate(sys.path):
        relative = os.path.relpath(os.path.realpath(entry), tree)
        if not relative.startswith("..") and os.path.exists(os.path.join(copy, relative)):
            sys.path[index] = os.path.join(copy, relative)


def explain(error: Exception, settings: dict[str, Any]) -> NoReturn:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not re.search(r"millicore_\w+\.py$|importlib", f.filename)]
    lines = traceback.format_list(theirs[-3:]) + traceback.format_exception_only(type(error), error)
    if isinstance(error, ImportError):
        lines.append(f"Install it for {sys.executable}, or pick another Python with --python.\n")
    if settings["language"] == "python" and theirs and not settings["extract"]:
        lines.append("--extract loads the function without running the rest of its file.")
    is_missing = getattr(error, "name", None) == settings["target"]
    give_up("".join(lines), STATUS_MISSING if is_missing else 1)


def load_function(settings: dict[str, Any]) -> Any:
    target, path = settings["target"], settings["name"].split(".")
    owner: Any
    if not os.path.isabs(target):
        sys.path.insert(0, os.getcwd())
    if settings["extract"]:
        import millicore_extract

        file = target if os.path.isabs(target) else file_of_module(target)
        owner = import_file(file, lambda module: millicore_extract.run(module, file, path))
    else:
        owner = import_file(target) if os.path.isabs(target) else importlib.import_module(target)
    for name in path:
        if isinstance(owner, type):
            name = f"_{owner.__name__.lstrip('_')}{name}" if re.match("__.*[^_]$", name) else name
            member = next((vars(c)[name] for c in owner.__mro__ if name in vars(c)), None)
            owner = instance_of(owner) if isinstance(member, FunctionType) else owner
        if not hasattr(owner, name):
            missing("function", name, functions_in(target, owner))
        owner = getattr(owner, name)
    if not callable(owner):
        give_up(f"{settings['name']} is a {type(owner).__name__}, not a function")
    return owner


def functions_in(target: str, owner: Any) -> list[str]:
    """What could have been meant. A file is read for them, since --extract has run none."""
    if not os.path.isabs(target):
        return [name for name in dir(owner) if not name.startswith("__")]
    import ast

    with open(target, "rb") as source:
        top = ast.parse(source.read()).body
    scopes = [("", top), *((f"{n.name}.", n.body) for n in top if isinstance(n, ast.ClassDef))]
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef)
    return [lead + node.name for lead, body in scopes for node in body if isinstance(node, kinds)]


def instance_of(owner: Any) -> Any:
    """Constructed if that takes no arguments. Few parsers use what a constructor sets."""
    try:
        return owner()
    except TypeError:
        return owner.__new__(owner)


def load_filter(settings: dict[str, Any]) -> Any:
    # Imported first, so that a missing ansible-core is reported as that.
    importlib.import_module("ansible.errors")
    with open(settings["target"], "rb") as source:
        if b"ansible_collections" in source.read():
            importlib.import_module("ansible.plugins.loader").init_plugin_loader()
    module = import_file(settings["target"])
    if not hasattr(module, "FilterModule"):
        give_up("the file has no FilterModule class; for a plain function, write python:FILE:NAME")
    name, filters = settings["name"], module.FilterModule().filters()
    if name not in filters:
        missing("filter", name, list(filters))
    if not hasattr(filters[name], "jinja_pass_arg"):
        return filters[name]
    environment = importlib.import_module("jinja2").Environment()
    environment.filters[name] = filters[name]
    context = environment.from_string("").new_context()
    return lambda value, *args, **kwargs: environment.call_filter(
        name, value, args, kwargs, context
    )


def missing(what: str, name: str, known: list[str]) -> NoReturn:
    import difflib

    near = difflib.get_close_matches(name, known, 1)
    hint = f"did you mean {near[0]}?" if near else f"it has: {', '.join(known[:12]) or 'none'}"
    give_up(f"there is no {what} {name}; {hint}", STATUS_MISSING)


def file_of_module(name: str) -> str:
    for folder in sys.path:
        for end in (".py", "/__init__.py"):
            file = os.path.join(folder, *name.split(".")) + end
            if os.path.isfile(file):
                return os.path.abspath(file)
    raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def import_file(file: str, run: Callable[[ModuleType], None] | None = None) -> ModuleType:
    """Imports a file, inside its package if it has relative imports."""
    with open(file, "rb") as source:
        dots = re.findall(rb"^\s*from\s+(\.+)[\w.]*\s+import", source.read(), re.MULTILINE)
    depth = max(map(len, dots), default=0)
    folder = top = os.path.dirname(file)
    packages: list[str] = []
    while top != "/" and (len(packages) < depth or os.path.exists(f"{top}/__init__.py")):
        top, package = os.path.split(top)
        packages.insert(0, package)
    sys.path[:0] = [folder, top]
    name = os.path.splitext(os.path.basename(file))[0]
    if depth:
        name = ".".join([enter_packages(top, packages, runs_init=run is None), name])
        if name in sys.modules and run is None:
            return sys.modules[name]
    elif name in sys.modules:
        name += "_handler"
    loader = importlib.machinery.SourceFileLoader(name, file)
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if run:
        run(module)
    else:
        # Compiled afresh: cached bytecode misses a same-size edit made within the same second.
        exec(loader.source_to_code(loader.get_data(file), file), vars(module))
    return module


def enter_packages(folder: str, packages: list[str], *, runs_init: bool) -> str:
    """Loads each package from its own folder, whatever else on the path has its name."""
    name = ""
    for package in packages:
        folder = os.path.join(folder, package)
        name += "." * bool(name) + package.replace(".", "_")
        init = os.path.join(folder, "__init__.py")
        spec = importlib.util.spec_from_file_location(
            name, init, submodule_search_locations=[folder]
        )
        assert spec is not None and spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        if runs_init and os.path.exists(init):
            spec.loader.exec_module(sys.modules[name])
    return name


def check_arguments(function: Any, count: int, kwargs: dict[str, Any]) -> None:
    """A wrong number of arguments would otherwise be reported as a crash on every input."""
    is_plain = isinstance(function, FunctionType) and function.__code__.co_argcount == 1
    if is_plain and not (count or kwargs or function.__code__.co_kwonlyargcount):
        return
    import inspect

    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*[None] * (1 + count), **kwargs)
    except TypeError as error:
        give_up(f"it takes {signature}: {error}. Arguments after the input go in --arg or --kwarg")


def definition(function: Any, target: str) -> dict[str, Any]:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    if code and os.path.isfile(code.co_filename) and code.co_filename != __file__:
        return {"file": os.path.abspath(code.co_filename), "line": code.co_firstlineno}
    return {"file": target, "line": 1} if os.path.isabs(target) else {}
