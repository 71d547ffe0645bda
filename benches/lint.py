"""Times whole commands. Usage: lint.py MILLICORE [OTHER_MILLICORE FOLDER...]"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POD = "---\napiVersion: v1\nkind: Pod\nmetadata: {name: p#}\nspec:\n  overhead:\n    memory: SIZE\n"
FUNCTION = 'resource "aws_lambda_function" "f#" {\n  memory_size = SIZE\n}\n'
# For each format: the files that it starts with, those that grow, and what an item adds to each.
FORMATS: dict[str, tuple[dict[str, str], str, list[str]]] = {
    "Kubernetes": ({}, "a.yaml", [POD.replace("SIZE", "1GB")]),
    "Compose": ({"compose.yaml": "services:\n"}, "compose.yaml", ["  s#: {mem_limit: 1Gi}\n"]),
    "CloudFormation": (
        {"a.yaml": "Resources:\n"},
        "a.yaml",
        ["  F#: {Type: AWS::Lambda::Function, Properties: {MemorySize: 1}}\n"],
    ),
    "ECS": (
        {"a.yaml": "containerDefinitions:\n"},
        "a.yaml",
        ["- {name: c#, image: a, memory: 1Gi}\n"],
    ),
    "Ansible": ({}, "a.yaml", ["- ecs_taskdefinition: {family: f#, memory: 1Gi}\n"]),
    "Nomad": ({}, "a.nomad", ['job "j#" {\n  task "t" {\n    resources { memory = 1 }\n  }\n}\n']),
    "Terraform's folders": (
        {},
        "f#.tf",
        ["locals { size# = 1 }\n" + FUNCTION.replace("SIZE", "local.size#")],
    ),
    "Terraform's modules": (
        {"m/a.tf": 'variable "size" {}\n' + FUNCTION.replace("SIZE", "var.size")},
        "a.tf",
        ['module "m#" {\n  source = "./m"\n  size = 1\n}\n'],
    ),
    "Terraform's JSON": (
        {"a.tf.json": '{"resource": {"aws_lambda_function": {\n'},
        "a.tf.json",
        ['"f#": {"memory_size": 1},\n'],
    ),
    "a rendered chart": (
        {"Chart.yaml": "apiVersion: v2\nname: app\nversion: 0.1.0\n"},
        "values.yaml templates/a.yaml",
        ["size#: 1GB\n", POD.replace("SIZE", "{{ .Values.size# }}")],
    ),
}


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

    growth(millicore, scratch)


def growth(millicore: str, scratch: Path) -> None:
    """How much longer ten times the input takes. Each item has a fault, since those cost most."""
    for name, (head, file, item) in FORMATS.items():
        times = []
        for count in (500, 5000):
            folder = scratch / f"{name} {count}"
            texts = dict(head)
            for number in range(count):
                for path, text in zip(file.split(), item, strict=True):
                    path = path.replace("#", str(number))
                    texts[path] = texts.get(path, "") + text.replace("#", str(number))
            for path, text in texts.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                closing = '"end": {}}}}' if path.endswith(".tf.json") else ""
                (folder / path).write_text(text + closing)
            flags = ["--render"] if "Chart.yaml" in head else []
            times.append(measure([millicore, "lint", "--format", "json", *flags, folder], 5)[0])
        print(f"{name}: {times[0]:.3f} s, then {times[1] / times[0]:.1f} times as long")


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
