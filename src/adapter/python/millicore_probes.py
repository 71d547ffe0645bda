"""What the probes in the fuzzer's copy of a handler call. Each tells a thing only once."""

from __future__ import annotations

import numbers
import os
import re
from collections import Counter
from typing import TypeVar

REPLIES = 4
# An operand is no longer looked at after so many visits, or so many different values.
MOST_VISITS, MOST_VALUES = 128, 8
LONGEST_TEXT = 2000
PLAIN_TYPES = (str, numbers.Number, dict, set, frozenset, list, tuple, range)

Value = TypeVar("Value")
marked: set[int] = set()
visits: Counter[int] = Counter()
told: dict[int, set[str]] = {}


def mark(number: int) -> None:
    if number not in marked:
        marked.add(number)
        os.write(REPLIES, b'{"millicore_mark":%d}\n' % number)


def test(number: int, condition: Value) -> Value:
    way = number if condition else number + 1
    if way not in marked:
        mark(way)
    return condition


def operand(number: int, value: Value) -> Value:
    if visits[number] < MOST_VISITS:
        visits[number] += 1
        known, words = told.setdefault(number, set()), words_of(value)
        if words not in known and len(known) < MOST_VALUES:
            known.add(words)
            os.write(REPLIES, f'{{"millicore_operand":{number},"words":"{words}"}}\n'.encode())
    return value


def words_of(value: object) -> str:
    try:
        text = str(value) if isinstance(value, PLAIN_TYPES) else ""
    except ValueError:  # An integer with too many digits to print.
        text = ""
    return re.sub(r"[^A-Za-z0-9.+-]", " ", text[:LONGEST_TEXT])
