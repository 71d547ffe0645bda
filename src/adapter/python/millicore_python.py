"""Finds the function that a `python:` handler names."""

from __future__ import annotations

import importlib
import os
import re
import sys
from types import FunctionType
from typing import Any

from millicore_import import file_of_module, import_file
from millicore_loading import Loaded, Settings, explain, give_up, missing, with_arguments


def load(settings: Settings) -> Loaded:
    try:
        function = load_function(settings)
    except Exception as error:
        advice = "--extract loads the function without running the rest of its file."
        explain(error, settings["target"], "" if settings["extract"] else advice)
    return with_arguments(function, settings)


def load_function(settings: Settings) -> Any:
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
