"""The first fix: it reads fractions and refuses NaN, but puts no limit on the exponent."""

import math
from decimal import Decimal, InvalidOperation


def whole_cores(value: object) -> int:
    if not isinstance(value, str):
        raise ValueError("not a CPU value")
    try:
        cores = Decimal(value[:-1]) / 1000 if value.endswith("m") else Decimal(value)
    except InvalidOperation:
        raise ValueError("not a CPU value") from None
    if not cores.is_finite():
        raise ValueError("not a CPU value")
    return math.floor(cores)
