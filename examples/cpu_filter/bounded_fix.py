"""The second fix: the text is matched against a bounded pattern before any arithmetic."""

import math
import re
from fractions import Fraction

CPU = re.compile(r"([+-]?(?:[0-9]{1,19}(?:\.[0-9]{0,19})?|\.[0-9]{1,19}))(m?)")


def whole_cores(value: object) -> int:
    match = CPU.fullmatch(value) if isinstance(value, str) else None
    if not match:
        raise ValueError("not a CPU value")
    return math.floor(Fraction(match[1]) / (1000 if match[2] else 1))
