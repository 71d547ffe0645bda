"""Writes what a handler returned or raised as the protocol's reply."""

from __future__ import annotations

import itertools
import json
import math
import numbers
import sys
from decimal import Decimal
from json.encoder import encode_basestring_ascii as quoted
from types import CoroutineType
from typing import Any

LONGEST_ANSWER = 4096
MOST_FIELDS = 8
TOO_LONG = '{"too_long":true}'
CLASS_NAMES: dict[type, str] = {}


class WholeText(str):
    """A text that is sent whatever its length, for --pick to find the answer in."""


def whole_text(result: Any) -> Any:
    if isinstance(result, CoroutineType):
        import asyncio

        result = asyncio.run(result)
    is_data = isinstance(result, (dict, list, tuple, bool, type(None)))
    return WholeText(json.dumps(result, default=str) if is_data else result)


def tagged(tag: str, text: str) -> str:
    return TOO_LONG if len(text) > LONGEST_ANSWER else f'{{"type":"{tag}","value":{quoted(text)}}}'


def encode(result: Any) -> str:
    # The three commonest answers come first, since the fuzzer waits for this.
    if type(result) is int:
        if result.bit_length() > 13600:
            return TOO_LONG
        return f'{{"type":"integer","value":"{result}"}}'
    if type(result) is float and math.isfinite(result):
        return f'{{"type":"float","value":"{result!r}"}}'
    if type(result) is str and result.isascii():
        return tagged("string", result)
    if isinstance(result, float):
        text = float.__repr__(result) if math.isfinite(result) else json.dumps(result)
        return f'{{"type":"float","value":"{text}"}}'
    if isinstance(result, str):
        text = result.encode(errors="replace").decode()
        if isinstance(result, WholeText):
            return f'{{"type":"string","value":{quoted(text)}}}'
        return tagged("string", text)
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
        reply = tagged("list", json.dumps(result, default=lambda item: type(item).__name__))
        # A named tuple is a list to a snapshot, and an object to a person.
        names = getattr(result, "_fields", None)
        if names and reply != TOO_LONG:
            return with_fields(reply, dict(zip(names, result)))
        return reply
    if isinstance(result, CoroutineType):
        import asyncio

        return encode(asyncio.run(result))
    return encode_object(result)


def encode_object(result: Any) -> str:
    members = result if isinstance(result, dict) else getattr(result, "__dict__", {})
    return with_fields(tagged("other", type(result).__name__), members)


def with_fields(reply: str, members: dict[Any, Any]) -> str:
    """Adds the first plain members, which show a person what an object holds."""
    fields = [
        {"name": name.encode(errors="replace").decode()[:100], **json.loads(encode(value))}
        for name, value in itertools.islice(members.items(), MOST_FIELDS)
        if isinstance(name, str) and isinstance(value, (str, numbers.Real, Decimal))
    ]
    return json.dumps({**json.loads(reply), "millicore_fields": fields})


def encode_fraction(numerator: int, denominator: int) -> str:
    places = denominator.bit_length()
    if numerator.bit_length() + 4 * places > 13600:
        return TOO_LONG
    digits, remainder = divmod(numerator * 10**places, denominator)
    if remainder:
        return encode(numerator / denominator)
    sign, (whole, fraction) = "-" * (digits < 0), divmod(abs(digits), 10**places)
    return tagged("decimal", f"{sign}{whole}.{fraction:0{places}}".rstrip("0").rstrip("."))


def encode_error(error: BaseException) -> str:
    kind = type(error)
    names = CLASS_NAMES.get(kind) or CLASS_NAMES.setdefault(kind, class_names(kind))
    return f'{{"error":{quoted(message_of(error))},"classes":{names}}}'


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
        message = str(error)[:200]
        return message if message.isascii() else message.encode(errors="replace").decode()
    except Exception:
        return ""
