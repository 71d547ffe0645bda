"""The first fix: it reads fractions and refuses NaN, but puts no limit on the exponent."""

import math
from collections.abc import Callable
from decimal import Decimal, InvalidOperation

from ansible.errors import AnsibleFilterError


def whole_cores(value: object) -> int:
    if not isinstance(value, str):
        raise AnsibleFilterError("not a CPU value")
    try:
        cores = Decimal(value[:-1]) / 1000 if value.endswith("m") else Decimal(value)
    except InvalidOperation:
        raise AnsibleFilterError("not a CPU value") from None
    if not cores.is_finite():
        raise AnsibleFilterError("not a CPU value")
    return math.floor(cores)


class FilterModule:
    def filters(self) -> dict[str, Callable[[object], int]]:
        return {"whole_cores": whole_cores}
