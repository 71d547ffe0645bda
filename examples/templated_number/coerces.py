"""The fix: digits become the integer that the API wants, and anything else is refused."""

import re


def container_memory(value: object) -> int:
    if type(value) not in (int, str) or not re.fullmatch(r"[0-9]{1,10}", str(value)):
        raise ValueError("not a whole number of MiB")
    return int(str(value))
