"""Finds the filter that an `ansible:` handler names."""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import Any

from millicore_import import import_file
from millicore_loading import Loaded, Settings, give_up, missing, with_call


def load(settings: Settings) -> Loaded:
    module = load_plugin(settings)
    function = find_filter(module, settings)
    return with_call(function, {settings["name"]: function, **vars(module)}, settings)


def load_plugin(settings: Settings) -> ModuleType:
    # Imported first, so that a missing ansible-core is reported as that.
    importlib.import_module("ansible.errors")
    with open(settings["target"], "rb") as source:
        if b"ansible_collections" in source.read():
            importlib.import_module("ansible.plugins.loader").init_plugin_loader()
    return import_file(settings["target"], may_be_script=False)


def find_filter(module: ModuleType, settings: Settings) -> Any:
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
