"""Finds the function that a `python:` handler names."""

from __future__ import annotations

import importlib
import os
import re
import sys
from types import FunctionType
from typing import Any

from millicore_import import import_file
from millicore_loading import Loaded, Settings, explain, give_up, is_plain_call, missing, with_call


def load(settings: Settings) -> Loaded:
    if not settings["lifted"]:
        return load_whole(
            settings, "--extract loads the function without running the rest of its file."
        )
    import millicore_absent
    import millicore_lifted

    millicore_lifted.check_syntax(settings["target"], settings["lifted"])
    millicore_lifted.install(settings["lifted"])
    try:
        handler, greeting = load_whole(settings, "")
    except millicore_absent.Missed as error:
        millicore_absent.end_for_want_of(error.name)
    return millicore_lifted.watched(handler), {
        **greeting,
        "millicore_doubts": millicore_absent.doubts,
    }


def load_whole(settings: Settings, advice: str) -> Loaded:
    target = settings["target"]
    try:
        if os.path.isabs(target):
            module = import_file(target, is_lifted=bool(settings["lifted"]))
        else:
            sys.path.insert(0, os.getcwd())
            module = importlib.import_module(target)
        function = find_function(module, settings)
    except Exception as error:
        explain(error, target, advice)
    return with_call(function, vars(module), settings)


def find_function(owner: Any, settings: Settings) -> Any:
    for name in settings["name"].split("."):
        if isinstance(owner, type):
            name = f"_{owner.__name__.lstrip('_')}{name}" if re.match("__.*[^_]$", name) else name
            member = next((vars(c)[name] for c in owner.__mro__ if name in vars(c)), None)
            # The user's own expression makes its instance.
            is_called = isinstance(member, FunctionType) and is_plain_call(settings)
            owner = instance_of(owner) if is_called else owner
        if not hasattr(owner, name):
            missing("function", name, functions_in(settings["target"], owner))
        owner = getattr(owner, name)
    if not callable(owner) and not settings["expr"]:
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
