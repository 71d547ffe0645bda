"""Prints the conformance page from report.json and the snapshots in the working directory."""

import json
from pathlib import Path

PARSERS = {
    "kubernetes": "PyPI kubernetes 37.0.3, `parse_quantity`",
    "lightkube": "PyPI lightkube 1.0.2, `parse_quantity`",
    "client-node": "npm @kubernetes/client-node 2.0.2, `quantityToScalar`",
    "kubernetes-resource-parser": "npm kubernetes-resource-parser 0.1.0, `memoryParser`",
    "kube_quantity": "crate kube_quantity 0.9.0, `to_bytes_i64`",
    "k8s_quantity_parser": "crate k8s_quantity_parser 0.1.0, `to_bytes`",
}
INPUTS = ["1.5Gi", "129e6", "3060164198400m", "250000n", "1Ei", "1E3", "0x10", "NaN"]
INTRODUCTION = """# Conformance of published parsers

`scripts/conformance` installs these parsers, runs `millicore test` on each with no input given, and
writes this page. The contracts are in `scripts/parsers/millicore.toml`: the first three parsers are
held to CPU and memory, and the others to memory.

Each cell is an answer that millicore judges wrong: an error in bold, or else a warning.
"""


def verdicts(name: str) -> dict[str, str]:
    cells = {}
    for line in Path(f".millicore/snapshots/{name}.md").read_text().splitlines():
        if line.startswith("| `"):
            text, answer, verdict = (cell.strip(" `") for cell in line.split("|")[1:4])
            answer = "refuses" if answer.startswith("raises") else answer.removeprefix("decimal ")
            styled = f"**{answer}**" if verdict.startswith("error") else answer
            cells[text] = "" if verdict == "ok" else styled
    return cells


def main() -> None:
    findings = json.loads(Path("report.json").read_text())["findings"]
    print(INTRODUCTION)
    print("| Parser |", " | ".join(f"`{text}`" for text in INPUTS), "|")
    print("|---" * (len(INPUTS) + 1) + "|")
    for name in PARSERS:
        cells = verdicts(name)
        print(f"| {name} |", " | ".join(cells[json.dumps(text)] for text in INPUTS), "|")
    for name, title in PARSERS.items():
        print(f"\n## {title}\n\n| Error | Simplest input | Inputs |\n|---|---|---|")
        for finding in findings:
            if finding["handler"] == name and finding["severity"] == "error":
                print(f"| {finding['rule']} | `` {finding['message']} `` | {finding['count']} |")


if __name__ == "__main__":
    main()
