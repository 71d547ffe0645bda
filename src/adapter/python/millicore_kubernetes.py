"""Stands in for the quantities of the package `kubernetes`, where that is not installed."""

from __future__ import annotations

import sys
from decimal import Decimal, DecimalException
from types import ModuleType
from typing import Any

import millicore_absent as absent

# Each suffix as a base and a power. The package takes K too, which Kubernetes does not.
SUFFIXES = {
    **{letter: (1000, power) for power, letter in enumerate("num", -3)},
    **{letter: (1000, power) for power, letter in enumerate("KMGTPE", 1)},
    **{letter + "i": (1024, power) for power, letter in enumerate("KMGTPE", 1)},
    "k": (1000, 1),
}


def parse_quantity(quantity: Any) -> Decimal:
    if isinstance(quantity, (int, float, Decimal)):
        return Decimal(quantity)
    text = str(quantity)
    suffix = next((end for end in (text[-2:], text[-1:]) if end in SUFFIXES), "")
    try:
        number = Decimal(text[: len(text) - len(suffix)])
        return number * factor(suffix) if suffix else number
    except DecimalException:
        raise ValueError(f"{text} is not a quantity") from None


def format_quantity(quantity_value: Any, suffix: str, quantize: Decimal | None = None) -> str:
    if not suffix:
        return str(quantity_value)
    if suffix not in SUFFIXES:
        # The package lets some of these through.
        absent.halt("kubernetes")
    number = quantity_value / factor(suffix)
    return f"{number if quantize is None else number.quantize(quantize):f}{suffix}"


def factor(suffix: str) -> Decimal:
    base, power = SUFFIXES[suffix]
    return Decimal(base) ** power


def install() -> None:
    quantity = module("kubernetes.utils.quantity")
    vars(quantity).update(parse_quantity=parse_quantity, format_quantity=format_quantity)
    utils = module("kubernetes.utils")
    vars(utils).update(parse_quantity=parse_quantity, quantity=quantity)
    vars(module("kubernetes")).update(utils=utils)
    absent.doubts.append("millicore's own code stood in for kubernetes.utils.quantity")


def module(name: str) -> ModuleType:
    """A package whose other members are absent."""

    def other(member: str) -> Any:
        if member == "__all__":
            absent.absent_stars.append("kubernetes")
        return getattr(absent.Absent("kubernetes", name), member)

    made = sys.modules[name] = ModuleType(name)
    vars(made).update(__path__=[], __getattr__=other)
    return made
