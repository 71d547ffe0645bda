"""Times whole commands. Usage: lint.py MILLICORE [OTHER_MILLICORE FOLDER...]"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def measure(command: list[str | Path], repeats: int = 5) -> tuple[float, float]:
    """The best wall time in seconds, and the peak memory in MB."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, _, usage = os.wait4(child.pid, 0)
        times.append(time.perf_counter() - start)
    return min(times), usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main(millicore: str, manifests: Path, scratch: Path) -> None:
    one, _ = measure([millicore, "lint", manifests / "k8s/pod-plain.yaml"], 50)
    print(f"one file: {one * 1e3:.1f} ms")

    peers = {"k8s": ["kubernetes-validate", "-k", "1.34", "--strict"], "cfn": ["cfn-lint"]}
    for kind, peer in peers.items():
        files = sorted((manifests / kind).iterdir())
        ours, _ = measure([millicore, "lint", *files], 20)
        theirs, _ = measure([*peer, *files], 3)
        print(f"{kind}: {ours * 1e3:.1f} ms, {theirs / ours:.0f} times as fast as {peer[0]}")

    names = ["pod-plain", "anchor-valid", "hpa-valid", "quota-valid", "divisor-valid"]
    block = "".join(f"---\n{(manifests / f'k8s/{name}.yaml').read_text()}" for name in names)
    for count, megabytes in [(1, 2), (1, 20), (10, 2), (40, 2)]:
        folder = scratch / f"{count}x{megabytes}"
        folder.mkdir()
        for index in range(count):
            with (folder / f"{index}.yaml").open("w") as file:
                file.writelines([block] * (megabytes * 10**6 // len(block)))
        seconds, memory = measure([millicore, "lint", folder], 3)
        rate = count * megabytes / seconds
        print(f"{count} x {megabytes} MB: {seconds:.2f} s, {rate:.1f} MB/s, {memory:.0f} MB peak")


def compare(millicore: str, other: str, folders: list[str]) -> None:
    ours = theirs = 0.0
    for folder in folders:
        ours += measure([millicore, "lint", folder])[0]
        theirs += measure([other, "lint", folder])[0]
    print(f"{ours:.2f} s against {theirs:.2f} s, a ratio of {ours / theirs:.2f}")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        compare(sys.argv[1], sys.argv[2], sys.argv[3:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(sys.argv[1], Path("tests/fixtures/manifests"), Path(scratch))
