"""Under --base, makes each side import its own revision of the project, however that is installed.

An editable install leads both sides into the working tree, and a plain one to a copy in
site-packages. So every import is looked at, and one that found the project's code is turned.
"""

from __future__ import annotations

import glob
import importlib.util
import json
import os
import re
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from typing import Any, Iterator, Sequence
from urllib.parse import unquote, urlparse

from millicore_loading import give_up

PROJECT_FILES = ("pyproject.toml", "setup.cfg", "setup.py")
PROJECT_NAME = re.compile(r"""\bname\s*=\s*["']?([\w.-]+)""")


class Mirror:
    """A finder for `sys.meta_path`."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.tree, self.is_old = settings["tree"], settings["is_old"]
        self.copy = settings["copy"]
        self.top = self.copy if self.is_old else self.tree
        with open(settings["listing"], "rb") as listing:
            self.sources = set(os.fsdecode(listing.read()).split("\0"))
        entries = [os.path.realpath(entry) for entry in sys.path]
        self.sites = [entry for entry in entries if is_site(entry)]
        self.installed = dict(self.installed_sources())
        if self.is_old:
            for index, entry in enumerate(entries):
                moved = self.in_copy(entry)
                if moved and os.path.exists(moved):
                    sys.path[index] = moved

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        others = (f for f in sys.meta_path if f is not self and hasattr(f, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path) for finder in others)), None)
        if spec is None or not spec.has_location or spec.origin is None:
            return spec
        origin = os.path.realpath(spec.origin)
        if origin in self.installed:
            return self.turned(spec, self.installed[origin])
        if self.is_old and self.in_copy(origin):
            source = os.path.relpath(origin, self.tree)
            return self.turned(spec, [source] if source in self.sources else [])
        return spec

    def turned(self, spec: ModuleSpec, sources: list[str]) -> ModuleSpec | None:
        """The module as this side has it. With no `sources`, a build or an installer made it."""
        if not sources:
            is_compiled = str(spec.origin).endswith(tuple(EXTENSION_SUFFIXES))
            # One such as `_version.py`, in a package whose own source has been found, is harmless.
            if self.is_old and (is_compiled or "." not in spec.name):
                give_up(f"{spec.name} comes from {spec.origin}, whose source no revision holds")
            return spec
        files = [os.path.join(self.top, source) for source in sources]
        file = next(filter(os.path.isfile, files), None)
        if file is None:
            raise ModuleNotFoundError(f"No module named {spec.name!r}", name=spec.name)
        folders = spec.submodule_search_locations
        folders = None if folders is None else [os.path.dirname(file), *folders]
        return importlib.util.spec_from_file_location(
            spec.name, file, submodule_search_locations=folders
        )

    def in_copy(self, path: str) -> str | None:
        """Where the copy has a path of the working tree that is not an installed dependency."""
        if not is_within(path, self.tree):
            return None
        if any(is_within(path, folder) for folder in (self.copy, *self.sites)):
            return None
        return os.path.normpath(os.path.join(self.copy, os.path.relpath(path, self.tree)))

    def installed_sources(self) -> Iterator[tuple[str, list[str]]]:
        """Each file that was installed from the project, with the sources it may be a copy of."""
        projects = dict(self.projects())
        for site in self.sites:
            for info in glob.glob(os.path.join(glob.escape(site), "*.dist-info")):
                built_from = self.built_from(info)
                folder = projects.get(normal(os.path.basename(info).split("-")[0]))
                folder = folder if built_from is None else built_from
                if folder is None:
                    continue
                own = sorted((s for s in self.sources if s.startswith(folder)), key=len)
                for module in modules_of(info):
                    sources = [s for s in own if f"/{s}".endswith(f"/{module}")]
                    # A name alone may be a coincidence, unless the file is there too.
                    if sources or built_from is not None:
                        yield os.path.join(site, module), sources

    def projects(self) -> Iterator[tuple[str, str]]:
        """Whatever a project's own files call a name, with the project's folder."""
        for source in sorted(self.sources, reverse=True):
            if os.path.basename(source) in PROJECT_FILES:
                for name in PROJECT_NAME.findall(read(os.path.join(self.tree, source))):
                    yield normal(name), source[: -len(os.path.basename(source))]

    def built_from(self, info: str) -> str | None:
        """The folder of the working tree that a plain install was made from."""
        origin = json.loads(read(os.path.join(info, "direct_url.json")) or "{}")
        if "dir_info" not in origin or origin["dir_info"].get("editable"):
            return None
        path = os.path.realpath(unquote(urlparse(origin["url"]).path))
        folder = "" if path == self.tree else os.path.relpath(path, self.tree) + "/"
        return folder if any(folder + file in self.sources for file in PROJECT_FILES) else None


def is_site(entry: str) -> bool:
    """Whether a folder on the path holds Python's own library, or what installers put there."""
    return (
        os.path.basename(entry) in ("site-packages", "dist-packages")
        or entry == os.path.realpath(os.path.dirname(os.__file__))
        or bool(glob.glob(os.path.join(glob.escape(entry), "*.dist-info")))
    )


def modules_of(info: str) -> list[str]:
    files = (line.rsplit(",", 2)[0] for line in read(os.path.join(info, "RECORD")).splitlines())
    endings = (".py", *EXTENSION_SUFFIXES)
    return [file for file in files if file.endswith(endings) and not file.startswith("__editable")]


def is_within(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def read(file: str) -> str:
    if not os.path.isfile(file):
        return ""
    with open(file, encoding="utf-8", errors="replace") as text:
        return text.read()
