"""Serves one Python, Ansible or Jinja handler: requests on descriptor 3, replies on 4.

Usage: python millicore_driver.py LOADER_MODULE SETTINGS
"""

from __future__ import annotations

import builtins
import gc
import importlib
import json
import os
import sys
import time
from decimal import Decimal
from types import CoroutineType
from typing import Any, Callable, Iterator

from millicore_loading import Loaded, Settings, explain
from millicore_reply import encode, encode_error, whole_text

REQUESTS, REPLIES = 3, 4
# Replies are sent in batches, but often enough that slow calls do not add up to look like a hang.
FLUSH_SECONDS = 0.004


def decode(request: dict[str, str]) -> Any:
    tag, text = request["type"], request["value"]
    if tag == "string":
        return text
    if tag == "integer":
        return int(Decimal(text))
    return float(text) if tag == "float" else json.loads(text)


def cpu_nanoseconds(handler: Callable[[Any], Any], value: Any, count: int) -> int:
    start = time.process_time_ns()
    for _ in range(count):
        try:
            result = handler(value)
            if type(result) is CoroutineType:
                encode(result)
        except BaseException:
            pass
    return time.process_time_ns() - start


def batches() -> Iterator[list[Any]]:
    pending = b""
    while chunk := os.read(REQUESTS, 1 << 16):
        lines, _, pending = (pending + chunk).rpartition(b"\n")
        yield json.loads(b"[" + lines.replace(b"\n", b",") + b"]")


def serve(handler: Callable[[Any], Any], greeting: dict[str, Any], settings: Settings) -> None:
    stream = os.fdopen(REPLIES, "w", encoding="ascii")
    replies = [json.dumps({"millicore": 1, "millicore_repeats": True, "pairs": True, **greeting})]
    clock, is_paired = time.perf_counter, settings["is_paired"]
    # Probes write at once, so no reply may be held back behind their lines.
    patience = -1.0 if settings["is_probed"] else FLUSH_SECONDS

    def flush() -> float:
        if replies:
            stream.write("\n".join(replies) + "\n")
            stream.flush()
            replies.clear()
        return clock() + patience

    # Each batch makes enough objects to start the collector, which need not visit what is loaded.
    gc.freeze()
    flush()
    for batch in batches():
        due = clock() + patience
        for request in batch:
            value = request["value"] if request["type"] == "string" else decode(request)
            if is_paired:
                value = (value, decode(request.get("other", request)))
            try:
                if "repeat" in request:
                    replies.append(encode(cpu_nanoseconds(handler, value, request["repeat"])))
                else:
                    replies.append(encode(handler(value)))
            except BaseException as error:
                replies.append(encode_error(error))
            if clock() > due:
                due = flush()
        flush()


def load(loader: str, settings: Settings) -> Loaded:
    sys.path.append(os.getcwd())
    if settings["mirror"]:
        from millicore_mirror import Mirror

        sys.meta_path.insert(0, Mirror(settings["mirror"]))
    if settings["is_probed"]:
        vars(builtins)["millicore_probes"] = importlib.import_module("millicore_probes")
    try:
        loaded: Loaded = importlib.import_module(loader).load(settings)
    except Exception as error:
        explain(error, settings["target"])
    return loaded


def of_one_argument(handler: Callable[..., Any], settings: Settings) -> Callable[[Any], Any]:
    """Most handlers need no wrapper, and the fuzzer would wait for one."""

    def unpacking(pair: tuple[Any, Any]) -> Any:
        return handler(*pair)

    call = unpacking if settings["is_paired"] else handler
    return (lambda value: whole_text(call(value))) if settings["is_picked"] else call


def main() -> None:
    for descriptor in (REQUESTS, REPLIES):
        os.set_inheritable(descriptor, False)
    # The default differs between versions, and an answer must not.
    getattr(sys, "set_int_max_str_digits", int)(4300)
    settings, loader = json.loads(sys.argv.pop()), sys.argv.pop()
    handler, greeting = load(loader, settings)
    serve(of_one_argument(handler, settings), greeting, settings)


if __name__ == "__main__":
    main()
