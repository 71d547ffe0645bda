"""A CPU limit in whole cores, as first written: it knows no fractions."""

from collections.abc import Callable

from ansible.errors import AnsibleFilterError

__NOT_CPU = "not a CPU value"


class FilterModule:
    def filters(self) -> dict[str, Callable[[object], int]]:
        return {"whole_cores": self.whole_cores}

    def whole_cores(self, value: object) -> int:
        if not isinstance(value, str):
            # Inside a class this name is mangled, so the error path raises NameError.
            raise AnsibleFilterError(__NOT_CPU)
        return int(value[:-1]) // 1000 if value.endswith("m") else int(value)
