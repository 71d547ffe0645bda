"""Kubernetes quantities, exactly and in bounded time. Free to copy, with no notice needed."""

import math
import re
from fractions import Fraction

# Every repetition is bounded, so no input can ask for a huge number.
QUANTITY = re.compile(
    r"([+-]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30}))"
    r"(?:[eE]([+-]?[0-9]{1,2})|([KMGTPE]i|[numkMGTPE]?))"
)
DECIMAL = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]
BINARY = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]
FACTORS = {suffix: Fraction(1000) ** (index - 3) for index, suffix in enumerate(DECIMAL)}
FACTORS.update({suffix: Fraction(1024) ** (index + 1) for index, suffix in enumerate(BINARY)})


def parse_quantity(value: object) -> Fraction:
    match = QUANTITY.fullmatch(str(value))
    if not match:
        raise ValueError(f"not a quantity: {value!r:.40}")
    factor = Fraction(10) ** int(match[2]) if match[2] else FACTORS[match[3]]
    return Fraction(match[1]) * factor


def cpu_millicores(value: object) -> int:
    """Rounded up, as the API server does."""
    return math.ceil(parse_quantity(value) * 1000)


def memory_bytes(value: object) -> int:
    """Rounded up to a whole byte."""
    return math.ceil(parse_quantity(value))
