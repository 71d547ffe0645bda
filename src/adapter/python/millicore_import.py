"""Imports a user's file as Python itself would."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
import re
import sys
from types import ModuleType


def import_file(file: str, *, may_be_script: bool = True, is_lifted: bool = False) -> ModuleType:
    """Imports a file, inside its package if it imports from that."""
    with open(file, "rb") as source:
        text = source.read()
    dots = re.findall(rb"^\s*from\s+(\.+)[\w.]*\s+import", text, re.MULTILINE)
    depth = max(map(len, dots), default=0)
    folder = top = os.path.dirname(file)
    packages: list[str] = []
    while top != "/" and (len(packages) < depth or os.path.exists(f"{top}/__init__.py")):
        top, package = os.path.split(top)
        packages.insert(0, package)
    name = os.path.splitext(os.path.basename(file))[0]
    is_script = may_be_script and not packages
    if packages or is_script:
        sys.path.insert(0, top)
    imported = re.findall(rb"^(?:from|import) +(\w+)", text, re.MULTILINE)
    is_taken = name in sys.modules or (not is_script and is_importable(name))
    if not is_script and not is_taken and os.fsencode(name) in imported:
        # A package's `traitlets.py` that imports traitlets does not mean itself.
        is_taken = True
    elif not is_script:
        # Only a script's siblings come before the standard library and what is installed.
        sys.path.append(folder)
    # A file that imports its own package may be imported by it in turn, and must not run twice.
    if depth or (packages and os.fsencode(packages[0]) in imported):
        name = ".".join([enter_packages(top, packages), name])
        if name in sys.modules:
            return sys.modules[name]
    elif is_taken:
        name += "_handler"
    loader = importlib.machinery.SourceFileLoader(name, file)
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if is_lifted:
        loader.exec_module(module)
    else:
        # Compiled afresh: cached bytecode misses a same-size edit made within the same second.
        exec(loader.source_to_code(loader.get_data(file), file), vars(module))
    return module


def is_importable(name: str) -> bool:
    return "." not in name and importlib.util.find_spec(name) is not None


def enter_packages(folder: str, packages: list[str]) -> str:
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
        if os.path.exists(init):
            spec.loader.exec_module(sys.modules[name])
    return name
