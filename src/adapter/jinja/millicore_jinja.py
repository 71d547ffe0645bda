"""Makes a function of a template: under Ansible where it is installed, else under plain Jinja2."""

from __future__ import annotations

import importlib.util
import json
import os
import re
import traceback
from typing import Any, Callable, Dict

import jinja2
import jinja2.nodes
from millicore_loading import Loaded, Settings, give_up
from millicore_reply import WholeText

Variables = Dict[str, Any]
Render = Callable[[Variables], Any]
EXTENSIONS = ["jinja2.ext.do", "jinja2.ext.loopcontrols"]


def load(settings: Settings) -> Loaded:
    target, path = settings["target"], settings["var"]
    is_inline = "{{" in target or "{%" in target
    source = target if is_inline else re.sub(r"\n\Z", "", read(target))
    folder = os.getcwd() if is_inline else os.path.dirname(target)

    tree = jinja2.Environment(extensions=EXTENSIONS).parse(source)
    uses = [node for node in tree.find_all(jinja2.nodes.Name) if node.name == path[0]]
    includes = any(tree.find_all((jinja2.nodes.Include, jinja2.nodes.Extends)))
    if not (uses or includes or settings["vars"]):
        give_up(f"the template never uses `{path[0]}`; name the input's variable with --var")

    engine = with_ansible if importlib.util.find_spec("ansible") else with_jinja
    render, variables = engine(source, folder, settings["vars"])
    if not isinstance(variables, dict):
        give_up(f"{settings['vars']} must hold a mapping of variables")
    variables = {**variables, **settings["kwargs"]}

    def handler(value: Any) -> Any:
        result = render(with_value(variables, path, value))
        if not settings["is_picked"]:
            return result
        return WholeText(result if isinstance(result, str) else json.dumps(result))

    check(handler)
    return handler, {} if is_inline else {"file": target, "line": uses[0].lineno if uses else 1}


def check(handler: Callable[[Any], Any]) -> None:
    """A missing variable or filter is a fault of the set-up, not of how inputs are handled."""
    try:
        handler("1")
    except Exception as error:
        is_undefined = re.search("Undefined|Marker", type(error).__name__)
        if is_undefined or re.search(r"is undefined|[Nn]o filter named|Could not load", str(error)):
            give_up(f"{error}\nOther variables go in a file named with --vars.")


def read(file: str) -> str:
    with open(file, encoding="utf-8-sig") as text:
        return text.read()


def with_value(variables: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    changed = dict(variables) if isinstance(variables, dict) else {}
    changed[path[0]] = with_value(changed.get(path[0]), path[1:], value)
    return changed


def with_jinja(source: str, folder: str, vars_file: str | None) -> tuple[Render, Any]:
    loader = jinja2.FileSystemLoader(folder)
    template = jinja2.Environment(loader=loader, extensions=EXTENSIONS).from_string(source)
    if vars_file is None:
        return template.render, {}
    parse = json.loads if vars_file.endswith(".json") else importlib.import_module("yaml").safe_load
    return template.render, parse(read(vars_file)) or {}


def with_ansible(source: str, folder: str, vars_file: str | None) -> tuple[Render, Any]:
    compile_once()
    plugins = importlib.import_module("ansible.plugins.loader")
    getattr(plugins, "init_plugin_loader", list)()
    for parent in (folder, os.path.dirname(folder)):
        if os.path.isdir(os.path.join(parent, "filter_plugins")):
            plugins.filter_loader.add_directory(os.path.join(parent, "filter_plugins"))
    templating = importlib.import_module("ansible.template")
    loader = importlib.import_module("ansible.parsing.dataloader").DataLoader()
    templar = templating.Templar(loader=loader).copy_with_new_env(searchpath=[folder])
    # From 2.19, only a text that is marked as trusted is rendered.
    needs_trust = hasattr(templating, "trust_as_template")
    template = templating.trust_as_template(source) if needs_trust else source
    trust = {"trusted_as_template": True} if needs_trust else {}

    def render(variables: Variables) -> Any:
        templar.available_variables = variables
        try:
            return templar.template(template, preserve_trailing_newlines=False)
        except Exception as error:
            raise unwrapped(error) from None

    return render, (vars_file and loader.load_from_file(vars_file, **trust)) or {}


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
