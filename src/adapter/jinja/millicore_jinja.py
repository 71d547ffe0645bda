"""Makes a function of a template: under Ansible where it is installed, else under plain Jinja2."""

from __future__ import annotations

import ast
import importlib.util
import json
import os
import re
import signal
from typing import Any, Callable

import jinja2
import jinja2.nodes
from millicore_loading import Loaded, Settings, give_up
from millicore_templar import Render, with_ansible

EXTENSIONS = ["jinja2.ext.do", "jinja2.ext.loopcontrols"]
HEADER = "#jinja2:"
CHECK_SECONDS = 1
MARK = "millicore-answer:"


def load(settings: Settings) -> Loaded:
    target, path = settings["target"], settings["var"]
    file = None if "{{" in target or "{%" in target else target
    source = re.sub(r"\n\Z", "", read(file)) if file else target

    if settings["expr"]:
        # After the template, where its macros and variables are known.
        source += f"{MARK}{{{{ ({settings['expr']}) }}}}"

    folder = os.path.dirname(file) if file else os.getcwd()
    options, body = split_header(source)
    loader = jinja2.FileSystemLoader(folder)
    environment = jinja2.Environment(loader=loader, extensions=EXTENSIONS, **options)
    tree = environment.parse(body)
    uses = [node for node in tree.find_all(jinja2.nodes.Name) if node.name == path[0]]
    includes = any(tree.find_all((jinja2.nodes.Include, jinja2.nodes.Extends)))
    if not (uses or includes or settings["vars"]):
        give_up(f"the template never uses `{path[0]}`; name the input's variable with --var")

    if importlib.util.find_spec("ansible"):
        render, variables = with_ansible(source, file, top_folder(settings), settings["vars"])
    else:
        render, variables = with_jinja(environment, body, settings["vars"])
    if not isinstance(variables, dict):
        give_up(f"{settings['vars']} must hold a mapping of variables")
    variables = {**variables, **settings["kwargs"]}

    def handler(value: Any, other: Any = "1") -> Any:
        given = {**variables, "other": other} if settings["is_paired"] else variables
        result = render(with_value(given, path, value))
        return str(result).rpartition(MARK)[2] if settings["expr"] else result

    check_once(handler)
    line = uses[0].lineno + (body != source) if uses else 1
    return handler, {"file": file, "line": line} if file else {}


def split_header(source: str) -> tuple[dict[str, Any], str]:
    """The options of a first line such as `#jinja2: trim_blocks: False`, and the rest."""
    if not source.startswith(HEADER):
        return {}, source
    header, _, body = source[len(HEADER) :].partition("\n")
    pairs = [option.partition(":") for option in header.split(",")]
    try:
        return {key.strip(): ast.literal_eval(value.strip()) for key, _, value in pairs}, body
    except (SyntaxError, ValueError):
        give_up(f"its {HEADER} line must have pairs such as `trim_blocks: False`, between commas")


def top_folder(settings: Settings) -> str:
    """The top of the repository, or else the working directory."""
    if mirror := settings["mirror"]:
        return str(mirror["copy"] if mirror["is_old"] else mirror["tree"])
    folder = os.getcwd()
    while folder != "/" and not os.path.exists(os.path.join(folder, ".git")):
        folder = os.path.dirname(folder)
    return os.getcwd() if folder == "/" else folder


def check_once(handler: Callable[[Any], Any]) -> None:
    """A missing variable or filter is a fault of the set-up, not of how inputs are handled."""
    marker = os.path.join(os.path.dirname(__file__), "checked")
    if os.path.exists(marker):
        return
    # A hang is for the judge to report, so it must not keep the worker from greeting.
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, CHECK_SECONDS)
    try:
        handler("1")
    except (Exception, KeyboardInterrupt) as error:
        if re.search(r"[Nn]o (filter|test) named|Could not load", str(error)):
            give_up(
                f"{error}\nInstall its collection, or set ANSIBLE_FILTER_PLUGINS to its folder."
            )
        if re.search("Undefined|Marker", type(error).__name__) or "is undefined" in str(error):
            give_up(f"{error}\nOther variables go in a file named with --vars.")
        if "TemplateOverrides" in str(error):
            give_up(f"its {HEADER} line is wrong: {error}")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
    open(marker, "w").close()


def read(file: str) -> str:
    with open(file, encoding="utf-8-sig") as text:
        return text.read()


def with_value(variables: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    changed = dict(variables) if isinstance(variables, dict) else {}
    changed[path[0]] = with_value(changed.get(path[0]), path[1:], value)
    return changed


def with_jinja(
    environment: jinja2.Environment, source: str, vars_file: str | None
) -> tuple[Render, Any]:
    template = environment.from_string(source)
    if vars_file is None:
        return template.render, {}
    parse = json.loads if vars_file.endswith(".json") else importlib.import_module("yaml").safe_load
    return template.render, parse(read(vars_file)) or {}
