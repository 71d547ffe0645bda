"""Lets Atheris compare the handler in faulty/ with the one in sound/.

`scripts/compare-fuzzers` lays out those folders, and says in the environment which inputs matter.
"""

import importlib
import os
import re
import runpy
import sys
from typing import Callable, Optional

import atheris  # type: ignore[import-untyped]

JUDGED = re.compile(os.environ["JUDGED_INPUTS"])
LARGEST = int(os.environ["LARGEST_JUDGED"])

# These show Atheris what patterns and string methods are looking for.
atheris.enabled_hooks.add("RegEx")
atheris.enabled_hooks.add("str")

sound = runpy.run_path("sound/size.py")["memory_bytes"]
sys.path.insert(0, "faulty")
with atheris.instrument_imports():
    faulty = importlib.import_module("size").memory_bytes


def answer(handler: Callable[[str], int], text: str) -> Optional[int]:
    # As in millicore, these two are refusals. Any other exception ends the run as a crash.
    try:
        return handler(text)
    except (ValueError, KeyError):
        return None


def compare(data: bytes) -> None:
    text = data.decode(errors="replace")
    got, expected = answer(faulty, text), answer(sound, text)
    if expected is not None and expected <= LARGEST and JUDGED.fullmatch(text) and got != expected:
        raise AssertionError(f"{text!r} gives {got}; expected {expected}")


atheris.Setup(sys.argv, atheris.instrument_func(compare))
atheris.Fuzz()
