"""Renders a template with Ansible: a file as its template module does, a text as a playbook's."""

from __future__ import annotations

import importlib
import os
import re
import traceback
from typing import Any, Callable, Dict

import jinja2

Variables = Dict[str, Any]
Render = Callable[[Variables], Any]
PLUGIN_KINDS = ("filter", "test", "lookup")


def with_ansible(
    source: str, file: str | None, top: str, vars_file: str | None
) -> tuple[Render, Any]:
    """`top` is the highest folder in which the template's playbook may be."""
    compile_once()
    folders = folders_around(file, top)
    add_plugins(folders)
    templating = importlib.import_module("ansible.template")
    loader = importlib.import_module("ansible.parsing.dataloader").DataLoader()
    templar = templating.Templar(loader=loader).copy_with_new_env(searchpath=search_path(folders))
    # From 2.19, only a text that is marked as trusted is rendered.
    needs_trust = hasattr(templating, "trust_as_template")
    template = templating.trust_as_template(source) if needs_trust else source
    trust = {"trusted_as_template": True} if needs_trust else {}
    # These are `ansible_managed` and `template_path` with its kin.
    given = templating.generate_ansible_template_vars(file, file, "") if file else {}

    def render(variables: Variables) -> Any:
        templar.available_variables = {**given, **variables}
        try:
            # In a playbook, YAML has already had its turn at the backslashes.
            return templar.template(
                template, preserve_trailing_newlines=False, escape_backslashes=file is None
            )
        except Exception as error:
            raise unwrapped(error) from None

    return render, (vars_file and loader.load_from_file(vars_file, **trust)) or {}


def folders_around(file: str | None, top: str) -> list[str]:
    """Where its role or playbook may be: from the template upwards, then the working directory."""
    folders = [os.path.dirname(file) if file else os.getcwd()]
    while len(folders) < 2 or folders[-1].startswith(os.path.join(top, "")) and folders[-1] != top:
        folders.append(os.path.dirname(folders[-1]))
    folders.append(os.getcwd())
    # Many projects keep their playbooks in a folder beside `roles`.
    folders += [os.path.join(folder, "playbooks") for folder in folders]
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]


def add_plugins(folders: list[str]) -> None:
    plugins = importlib.import_module("ansible.plugins.loader")
    getattr(plugins, "init_plugin_loader", list)()
    # A playbook's folders are added before those of its roles.
    for folder in reversed(folders):
        for kind in PLUGIN_KINDS:
            if os.path.isdir(os.path.join(folder, f"{kind}_plugins")):
                loader = getattr(plugins, f"{kind}_loader")
                loader.add_directory(os.path.join(folder, f"{kind}_plugins"))


def search_path(folders: list[str]) -> list[str]:
    """The role's and the playbook's folders come before the template's own."""
    owners = [folder for folder in folders if os.path.isdir(os.path.join(folder, "templates"))]
    paths = [path for folder in owners for path in (os.path.join(folder, "templates"), folder)]
    return [*paths, *folders]


def compile_once() -> None:
    """Ansible compiles a template each time that it renders it, which is most of the cost."""
    original, compiled = jinja2.Environment.compile, {}

    def cached(environment: jinja2.Environment, source: Any, *args: Any, **kwargs: Any) -> Any:
        key = (type(environment), source, args, tuple(kwargs.items()))
        if key not in compiled:
            compiled[key] = original(environment, source, *args, **kwargs)
        return compiled[key]

    jinja2.Environment.compile = cached  # type: ignore[method-assign, assignment]


def unwrapped(error: BaseException) -> BaseException:
    """The template's own exception, from inside those that the templar raises around it."""
    while cause := error.__cause__ or error.__context__:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        if frames and not re.search(
            r"/ansible/(template|_internal)/", frames[-1].f_code.co_filename
        ):
            break
        error = cause
    return error
