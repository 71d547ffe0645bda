"""A CPU limit in whole cores, as first written: it knows no fractions."""

__NOT_CPU = "not a CPU value"


class Limits:
    def whole_cores(self, value: object) -> int:
        if not isinstance(value, str):
            # Inside a class this name is mangled, so the error path raises NameError.
            raise ValueError(__NOT_CPU)
        return int(value[:-1]) // 1000 if value.endswith("m") else int(value)


whole_cores = Limits().whole_cores
