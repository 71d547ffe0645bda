"""Serves one Python, Ansible or Jinja handler: requests on descriptor 3, replies on 4."""

from __future__ import annotations

import json
import math
import numbers
import os
import sys
import time
from decimal import Decimal
from json.encoder import encode_basestring_ascii as quoted
from types import CoroutineType
from typing import Any, Callable, Iterator

import millicore_load

REQUESTS, REPLIES = 3, 4
LONGEST_ANSWER = 4096
HUGE = '{"type":"other","value":"huge"}'
# Replies are sent in batches, but often enough that slow calls do not add up to look like a hang.
FLUSH_SECONDS = 0.004


def tagged(tag: str, text: str) -> str:
    return HUGE if len(text) > LONGEST_ANSWER else f'{{"type":"{tag}","value":{quoted(text)}}}'


def encode(result: Any) -> str:
    if type(result) is int:
        return HUGE if result.bit_length() > 13600 else f'{{"type":"integer","value":"{result}"}}'
    if isinstance(result, float):
        text = float.__repr__(result) if math.isfinite(result) else json.dumps(result)
        return f'{{"type":"float","value":"{text}"}}'
    if isinstance(result, str):
        return tagged("string", result.encode(errors="replace").decode())
    if result is None:
        return tagged("null", "null")
    if isinstance(result, bool):
        return tagged("boolean", json.dumps(result))
    if isinstance(result, Decimal):
        return tagged("decimal", "NaN" if result.is_nan() else str(result))
    if isinstance(result, numbers.Integral):
        return encode(int(result))
    if isinstance(result, numbers.Rational):
        return encode_fraction(int(result.numerator), int(result.denominator))
    if isinstance(result, numbers.Real):
        return encode(float(result))
    if isinstance(result, (list, tuple)):
        return tagged("list", json.dumps(result, default=lambda item: type(item).__name__))
    if isinstance(result, CoroutineType):
        import asyncio

        return encode(asyncio.run(result))
    return tagged("other", type(result).__name__)


def encode_fraction(numerator: int, denominator: int) -> str:
    places = denominator.bit_length()
    if numerator.bit_length() + 4 * places > 13600:
        return HUGE
    digits, remainder = divmod(numerator * 10**places, denominator)
    if remainder:
        return encode(numerator / denominator)
    sign, (whole, fraction) = "-" * (digits < 0), divmod(abs(digits), 10**places)
    return tagged("decimal", f"{sign}{whole}.{fraction:0{places}}".rstrip("0").rstrip("."))


def class_names(exception: type) -> str:
    """Every name of every base class, so that `--refuses-with` works by inheritance."""
    bases = exception.__mro__[:-1]
    names = [base.__name__ for base in bases]
    # ansible-core 2.19 made this an alias, and it is still the name that filters are written with.
    alias = getattr(sys.modules.get("ansible.errors"), "AnsibleFilterError", None)
    if alias in bases:
        names.insert(bases.index(alias), "AnsibleFilterError")
    names += [f"{b.__module__}.{b.__name__}" for b in bases if b.__module__ != "builtins"]
    return json.dumps(list(dict.fromkeys(names)))


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:200].encode(errors="replace").decode()
    except Exception:
        return ""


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


def serve(handler: Callable[[Any], Any], greeting: dict[str, Any]) -> None:
    stream = os.fdopen(REPLIES, "w", encoding="ascii")
    replies = [json.dumps({"millicore": 1, "millicore_repeats": True, **greeting})]
    classes: dict[type, str] = {}
    clock = time.perf_counter

    def flush() -> float:
        if replies:
            stream.write("\n".join(replies) + "\n")
            stream.flush()
            replies.clear()
        return clock() + FLUSH_SECONDS

    flush()
    for batch in batches():
        due = clock() + FLUSH_SECONDS
        for request in batch:
            value = request["value"] if request["type"] == "string" else decode(request)
            try:
                if "repeat" in request:
                    replies.append(encode(cpu_nanoseconds(handler, value, request["repeat"])))
                else:
                    replies.append(encode(handler(value)))
            except BaseException as error:
                kind = type(error)
                names = classes.get(kind) or classes.setdefault(kind, class_names(kind))
                replies.append(f'{{"error":{quoted(message_of(error))},"classes":{names}}}')
            if clock() > due:
                due = flush()
        flush()


def main() -> None:
    for descriptor in (REQUESTS, REPLIES):
        os.set_inheritable(descriptor, False)
    # The default differs between versions, and an answer must not.
    getattr(sys, "set_int_max_str_digits", int)(4300)
    settings = json.loads(sys.argv.pop())
    serve(*millicore_load.load(settings))


if __name__ == "__main__":
    main()
