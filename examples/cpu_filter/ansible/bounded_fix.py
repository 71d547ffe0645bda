"""The second fix: the text is matched against a bounded pattern before any arithmetic."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from ansible.errors import AnsibleFilterError

CPU = re.compile(r"([+-]?(?:[0-9]{1,19}(?:\.[0-9]{0,19})?|\.[0-9]{1,19}))(m?)")


def whole_cores(value: object) -> int:
    match = CPU.fullmatch(value) if isinstance(value, str) else None
    if not match:
        raise AnsibleFilterError("not a CPU value")
    return math.floor(Fraction(match[1]) / (1000 if match[2] else 1))


class FilterModule:
    def filters(self) -> dict[str, Callable[[object], int]]:
        return {"whole_cores": whole_cores}
