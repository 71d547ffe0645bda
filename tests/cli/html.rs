//! The page, as text. `tests/real_tools/browser.rs` has a browser look at it.

use crate::project::{Project, SOUND};

#[test]
fn every_command_gives_one_page_with_its_verdict_first_and_users_text_escaped() {
    let faulty = SOUND.replace("1000", "1024").replace("not a CPU value", "<img src=x>");
    let pod = "kind: Pod\napiVersion: v1\nspec:\n  containers:\n  - resources: {limits: {cpu: 1GB}} # <img src=x>\n";
    let project = Project::with(&[("<img src=x>.py", &faulty), ("<img src=x>.yaml", pod)]);
    let handler = "'python:<img src=x>.py:cpu' --returns millicores";
    let commands = [
        (1, "scan".to_owned()),
        (1, "lint".to_owned()),
        (1, "explain '<img src=x>' 1Gi".to_owned()),
        (1, format!("test {handler}")),
        (1, format!("fuzz {handler} --runs 100")),
        (0, format!("diff 'python:<img src=x>.py:cpu' {handler} --input 1")),
        (2, "test 'python:<img src=x>.py:absent'".to_owned()),
    ];
    for (status, command) in commands {
        let page = project.expect(status, &format!("{command} --format html")).stdout;
        let verdict = if status == 0 { "passed" } else { "failed" };
        let body = page.split_once("<body>").unwrap().1;
        assert!(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"), "{command}");
        assert!(
            body.trim_start().starts_with(&format!("<header data-verdict=\"{verdict}\">")),
            "{command}"
        );
        assert!(page.contains("&lt;img src=x&gt;") && !page.contains("<img"), "{command}");
        assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("url("));
    }
}
