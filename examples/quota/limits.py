"""Reports what a manifest's containers ask for. Two of these functions are wrong on purpose."""

import yaml  # type: ignore[import-untyped]

FACTORS = {"Ki": 1024, "Mi": 1024**2, "Gi": 1024**3, "Ti": 1024**4}
FACTORS.update({"k": 10**3, "M": 10**6, "G": 10**9, "T": 10**12})


def cpu_millis(text: str) -> int:
    if text.endswith("m"):
        return int(text[:-1])
    return int(text) * 1000


def memory_bytes(text: str) -> int:
    for suffix, factor in FACTORS.items():
        if text.endswith(suffix):
            return int(float(text.removesuffix(suffix))) * factor
    return int(text[:-1]) // 1000 if text.endswith("m") else int(text)


def format_bytes(size: float) -> str:
    for unit in ("B", "KiB", "MiB", "GiB"):
        if size < 1024:
            return f"{size:.1f} {unit}"
        size /= 1024
    return f"{size:.1f} TiB"


def timeout_seconds(text: str) -> int:
    return int(text[:-1]) * {"s": 1, "m": 60, "h": 3600}[text[-1]]


def report(manifest: str) -> None:
    for container in yaml.safe_load(manifest)["spec"]["containers"]:
        limits = container["resources"]["limits"]
        memory = format_bytes(memory_bytes(str(limits["memory"])))
        print(container["name"], cpu_millis(str(limits["cpu"])), memory)
