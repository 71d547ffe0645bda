"""An ECS container's memory, handed on as it came. A template has made 1920 into "1920"."""


def container_memory(value: object) -> object:
    return value
