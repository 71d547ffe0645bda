"""Checks a team's pods against its quota. Two of these functions are wrong on purpose."""

from kubernetes import client  # type: ignore[import-not-found]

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


def report(namespace: str) -> None:
    for pod in client.CoreV1Api().list_namespaced_pod(namespace).items:
        limits = pod.spec.containers[0].resources.limits
        memory = format_bytes(memory_bytes(limits["memory"]))
        print(pod.metadata.name, cpu_millis(limits["cpu"]), memory)
