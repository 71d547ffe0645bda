//! What a team can change: the paths, the severities, the comments and the base.

use crate::project::{Project, errors, of_severity, placed};

fn quota(name: &str, memory: &str) -> String {
    format!(
        "---\napiVersion: v1\nkind: ResourceQuota\nmetadata: {{name: {name}}}\nspec:\n  hard:\n    memory: {memory}\n"
    )
}

#[test]
fn excluded_paths_stay_out_even_when_they_are_named() {
    let project = Project::with(&[
        ("millicore.toml", "[lint]\nexclude = ['app/fixtures/**']"),
        ("app/fixtures/a.yaml", &quota("a", "1GB")),
        ("app/old/b.yaml", &quota("b", "1GB")),
        ("app/c.yaml", &quota("c", "1Gi")),
    ]);
    let app = project.inside("app");
    assert_eq!(errors(&app.json(1, "lint")).len(), 1);
    for paths in ["", "c.yaml fixtures/a.yaml old", "../app"] {
        assert_eq!(app.json(0, &format!("lint {paths} --exclude ./old"))["quantities"], 1);
    }
    app.expect(0, "lint fixtures/a.yaml").says("left out 1 path").says("not checked");
    app.expect(2, "lint --exclude '*.yaml'").says("nothing to check");
    project.write("millicore.toml", "[lint]\nexclude = ['{a']");
    project.expect(2, "lint").says("millicore.toml:2");
}

#[test]
fn a_rule_is_denied_or_warned_of_and_flags_overrule_the_file() {
    let project = Project::with(&[("a.yaml", &(quota("a", "1GB") + &quota("b", "200")))]);
    let (misspelt, odd) = ("invalid-quantity spec.hard.memory", "missing-unit spec.hard.memory");
    assert_eq!(errors(&project.json(1, "lint --deny missing-unit")), [misspelt, odd]);
    assert_eq!(
        of_severity(&project.json(0, "lint --warn invalid-quantity"), "warning"),
        [misspelt, odd]
    );
    project.write("millicore.toml", "[lint]\ndeny = ['missing-unit']\nwarn = ['invalid-quantity']");
    assert_eq!(errors(&project.json(1, "lint")), [odd]);
    project.expect(0, "lint --warn missing-unit");
    project.expect(2, "lint --deny missing-unti").says("missing-unit");
    project.expect(2, "lint --deny octal --warn octal").says("choose one");
    project.write("millicore.toml", "[lint]\ndeny = ['octal']\nwarn = ['octal']");
    project.expect(2, "lint").says("millicore.toml:2");
}

#[test]
fn only_a_comment_that_is_spelt_right_silences_and_only_its_own_line() {
    let silencing = ["ignore", "ignore - the vendor's", "ignore[octal, invalid-quantity] why"];
    let misspelt =
        ["ignore(octal)", "ignored", "ignore octal", "ignore[octal", "ignore[invalid]", "ingore"];
    let comments = silencing.iter().chain(&misspelt).chain(&["ignore[octal]"]);
    let text: String = comments.map(|it| quota("a", &format!("1GB # millicore: {it}"))).collect();
    for line_end in ["\n", "\r\n", "\r"] {
        let project = Project::with(&[("a.yaml", &text.replace('\n', line_end))]);
        let report = project.json(1, "lint");
        assert_eq!(errors(&report).len(), misspelt.len() + 1);
        assert_eq!(report.to_string().matches("not understood").count(), misspelt.len());
    }
}

#[test]
fn with_a_base_only_what_the_change_brought_in_is_reported() {
    let (old, moved, renamed) = (quota("a", "1GB"), quota("b", "2GB"), quota("c", "3GB"));
    let project =
        Project::with(&[("app/a.yaml", &(old.clone() + &moved)), ("app/c.yaml", &renamed)]);
    project.commit();
    project.write("app/a.yaml", quota("sound", "1Gi") + &old);
    project.write("app/b.yaml", &moved);
    project.must("mv app/c.yaml app/d.yaml");
    let app = project.inside("app");
    app.expect(0, "lint --base main").says("left out 3 findings");
    app.expect(0, "lint d.yaml --base main");

    project.append("app/a.yaml", &quota("new", "1GB"));
    project.write("app/copy.yaml", &old);
    let report = app.json(1, "lint --base main");
    let findings = report["findings"].as_array().unwrap().iter();
    let found: Vec<_> = findings.map(|it| format!("{} {}", it["file"], it["object"])).collect();
    assert_eq!(found, [r#""a.yaml" "ResourceQuota new""#, r#""copy.yaml" "ResourceQuota a""#]);
    app.expect(2, "lint --base nowhere").says("does not know the revision");
    app.expect(2, "lint - --base main").says("stdin");
}

#[test]
fn code_scanning_gets_paths_from_the_top_of_the_repository() {
    let project = Project::with(&[("app/deploy/a.yaml", &quota("a", "1GB"))]);
    project.commit();
    let app = project.inside("app");
    for path in ["deploy", "../app/./deploy/a.yaml", &app.root.to_string_lossy()] {
        app.expect(1, &format!("lint '{path}' --format sarif"))
            .says(r#""uri": "app/deploy/a.yaml""#);
        app.expect(1, &format!("lint '{path}' --format github"))
            .says("file=app/deploy/a.yaml,")
            .says("In: ResourceQuota a");
    }
    assert_eq!(app.json(1, "lint deploy")["findings"][0]["file"], "deploy/a.yaml");
}

#[test]
fn a_base_tells_containers_apart_by_their_names() {
    let container =
        |name| format!("  - {{name: {name}, resources: {{limits: {{memory: 1GB}}}}}}\n");
    let head = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n".to_owned();
    let project = Project::with(&[("a.yaml", &(head.clone() + &container("old")))]);
    project.commit();
    project.write("a.yaml", head + &container("new") + &container("old"));
    assert_eq!(placed(&project.json(1, "lint --base main")), ["error invalid-quantity a.yaml:5"]);
}
