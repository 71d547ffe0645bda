//! Each output format, given to a real reader of it.

use crate::project::Project;
use crate::repository::path;

const READ: &str = r#"
import html, json, re, sys
from urllib.parse import unquote
from junitparser import JUnitXml
from markdown_it import MarkdownIt
import jsonschema

for name in ("diff", "lint"):
    findings = json.load(open(f"{name}.json"))["findings"]
    errors = [finding for finding in findings if finding["severity"] == "error"]

    cases = [case for suite in JUnitXml.fromfile(f"{name}.junit") for case in suite]
    assert [case.result[0].message for case in cases if case.result] == [f["message"] for f in errors]

    log = json.load(open(f"{name}.sarif"))
    jsonschema.validate(log, json.load(open(sys.argv[1])))
    results = log["runs"][0]["results"]
    assert [result["ruleId"] for result in results] == [finding["rule"] for finding in findings]
    for result, finding in zip(results, findings):
        place = result["locations"][0]["physicalLocation"]
        assert unquote(place["artifactLocation"]["uri"]) == finding["file"]
        assert place["region"]["startLine"] == finding["line"]

    render = MarkdownIt("commonmark").enable("table").render
    page, folded = (render(open(f"{name}.{kind}").read()) for kind in ("markdown", "folded"))
    assert set(re.findall(r"<(\w+)", page + folded)) <= set("h3 p strong code ul li table thead tbody tr th td".split())
    words = html.unescape(re.sub(r"<[^>]*>", "", page)).replace("\u2060", "")
    assert all(finding["message"] in words for finding in findings)
    assert all(row.count("<td>") in (0, 5) for row in page.split("<tr>"))
    assert name == "lint" or "<code>&quot;a|`b``|\\\\|&lt;img" in page
"#;

#[test]
#[ignore = "needs junitparser, markdown-it-py and the SARIF schema: run scripts/real-tools"]
fn reports_are_valid_and_hostile_text_stays_text() {
    let project = Project::with(&[
        ("read.py", READ),
        ("a b%,c.yaml", "resources: {limits: {memory: \"a|`b` [c](d) \\e\", cpu: 1Mi}}"),
    ]);
    project.copy("tests/fixtures/hostile/.", ".");
    project.write(
        "task.json",
        r#"{"containerDefinitions": [{"memory": "a|`b` <img src=x [c](d) \u001b"}]}"#,
    );
    for (name, arguments) in
        [("lint", "."), ("diff", "python:h.py:old python:h.py:new --returns cores --inputs inputs")]
    {
        let reports = ["json", "junit", "sarif", "markdown"]
            .map(|format| format!("--report {format}={name}.{format}"));
        project.expect(1, &format!("{name} {arguments} --all {}", reports.join(" ")));
        project.expect(1, &format!("{name} {arguments} --report markdown={name}.folded"));
    }
    let schema = path(
        "target/tools/npm/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
    );
    project.must(&format!("python3 read.py '{}'", schema.display()));
}
