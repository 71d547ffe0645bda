//! Which files are read, and what becomes of bad ones.

use serde_json::Value;

use crate::project::{Project, errors, of_severity};
use crate::repository::{assert_snapshot, json_lines, path};

const FAULTY: &str = "apiVersion: v1\nkind: ResourceQuota\nspec:\n  hard:\n    memory: 1GB\n";

#[test]
fn encodings_and_line_ends_give_the_same_findings() {
    let report = |encode: &dyn Fn(String) -> Vec<u8>| {
        let project = Project::new();
        for row in json_lines("tests/fixtures/manifests/verdicts.jsonl") {
            let file = row["file"].as_str().unwrap();
            project.write(
                file,
                encode(
                    std::fs::read_to_string(path("tests/fixtures/manifests").join(file)).unwrap(),
                ),
            );
        }
        project.json(1, "lint")
    };
    let clean = report(&String::into_bytes);
    let utf16 =
        |text: String| format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
    assert_eq!(report(&|text| format!("\u{feff}{text}").into()), clean);
    assert_eq!(report(&|text| text.replace('\n', "\r\n").into()), clean);
    assert_eq!(report(&|text| utf16(text).flat_map(u16::to_le_bytes).collect()), clean);
    assert_eq!(report(&|text| utf16(text).flat_map(u16::to_be_bytes).collect()), clean);
    let tabbed =
        report(&|text| if text.starts_with('{') { text.replace("  ", "\t") } else { text }.into());
    assert_eq!(
        (errors(&tabbed), of_severity(&tabbed, "warning")),
        (errors(&clean), of_severity(&clean, "warning"))
    );
}

#[test]
fn a_folder_is_walked_by_content_and_gitignore() {
    let project = Project::with(&[
        (".aws/a.yml", FAULTY),
        ("build/b.yaml", FAULTY),
        (".gitignore", "build/\n"),
        ("chart/templates/c.yaml", "apiVersion: v1\n{{- if .Values.x }}\nkind: Pod\n{{- end }}\n"),
        ("chart/templates/d.yaml", &FAULTY.replace("1GB", "{{ .Values.memory }}")),
        ("task.json", "[{\"name\": \"a\", \"cpu\": ${cpu}}]"),
        ("tsconfig.json", "{\n  // a comment\n  \"a\": [1,]\n  /* b */ }"),
        ("other.yaml", "memory: 1GB\n"),
    ]);
    let report = project.json(1, "lint . .aws/a.yml");
    let finding = &report["findings"][0];
    assert_eq!(
        (report["findings"].as_array().unwrap().len(), report["templates"].as_u64()),
        (1, Some(3))
    );
    assert_eq!(
        format!("{}:{}:{}", finding["file"], finding["line"], finding["column"]),
        "\".aws/a.yml\":5:13"
    );
    project.expect(1, "lint build/b.yaml");
    project.expect(2, "lint chart").says("helm template");
    project.expect(2, "lint other.yaml").says("nothing to check");
    project.expect(0, "lint other.yaml --allow-empty");
    project.expect(2, "lint nowhere").says("nowhere");
    assert_eq!(
        project.run("sh -c 'millicore lint - <build/b.yaml'").says("<stdin>:5:13").status,
        Some(1)
    );
}

#[test]
fn a_broken_document_is_reported_and_the_others_are_checked() {
    let project =
        Project::with(&[("a.yaml", &format!("kind: [Pod\n---\n{FAULTY}")), ("b.yaml", FAULTY)]);
    project.write("c.yaml", b"apiVersion: v1\n# caf\xe9\n");
    project.write("d.yaml", "apiVersion: v1\nspec:\n\thard: {}\n");
    project.write("e.yaml", format!("{FAULTY}---\n\u{feff}{FAULTY}"));
    project.write("f.yaml", FAULTY.replace("kind: ", "kind:\u{a0}"));
    project.write("g.json", "// the task\n{\n  \"containerDefinitions\": []\n}\n");
    assert_snapshot("lint-broken-files", &project.expect(1, "lint").stdout);
}

#[test]
fn bombs_cycles_depth_and_size_are_refused() {
    let bomb: String =
        (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    let merges: String =
        (1..60).map(|n| format!("a{n}: &a{n} {{<<: [*a{0}, *a{0}]}}\n", n - 1)).collect();
    let chain: String = (1..5000).map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1)).collect();
    let texts = [
        format!("a0: &a0 x\n{bomb}"),
        format!("a0: &a0 {{x: 1}}\n{merges}"),
        format!("a0: &a0 x\n{chain}"),
        "&a [*a]".into(),
        "[".repeat(100_000),
        "- ".repeat(100_000),
    ];
    let project = Project::new();
    let rule = || project.json(1, "lint a.yaml")["findings"][0]["rule"].clone();
    for text in texts {
        project.write("a.yaml", &text);
        assert_eq!(rule(), Value::from("over-limit"), "{}", &text[..7]);
    }
    std::fs::File::create(project.root.join("a.yaml")).unwrap().set_len(1 << 30).unwrap();
    assert_eq!(rule(), "over-limit");
}

#[test]
fn templates_and_other_tools_files_pass_in_silence_even_when_they_are_named() {
    let files = [
        ("chart/Chart.yaml", "apiVersion: v2\nname: a\n"),
        ("chart/templates/a.yaml", "apiVersion: v1\ndata:\n  a: | {{- toYaml .Values.a }}\n"),
        ("chart/templates/b.yaml", "apiVersion: v1\ndata:\n  a: \"{{\n    \"b\"\n  }}\"\n"),
        ("chart/templates/c.yaml", "apiVersion: v1\nhosts: [ a.{{ .Values.host }}.org ]\n"),
        ("jinja.yaml", "apiVersion: v1\nname: a\n{% if b %}\nkind: Pod\n{% endif %}\n"),
        ("site.conf.template", "server {\n  # limits\n  location / { return 200; }\n}\n"),
        ("devcontainer.json", "{\"a\": [\"b\" // c\n], \"memory\": \"8gb\"}"),
        ("arm.json", "{\n// a\n\"apiVersion\": \"2024-01-01\", \"kind\": \"b\"}"),
        ("install.sh", "cat <<END\napiVersion: v1\nkind: Pod\nEND\n"),
        ("namespace.yaml", "apiVersion: v1\nkind: Namespace\n"),
        ("notes.yaml", "memory: @someone\n"),
    ];
    let project = Project::with(&files);
    for paths in [String::new(), files.map(|(name, _)| name).join(" ")] {
        let report = project.json(0, &format!("lint --strict {paths}"));
        assert_eq!(report["templates"], 4);
    }
}

#[test]
fn a_marker_in_a_string_hides_neither_a_syntax_error_nor_another_document() {
    let broken = "apiVersion: v1\ndata:\n  a: |\n    {{ .Labels.name }}\nmetadata:\n  name: a\n   labels: {}\n";
    let template = "apiVersion: v1\nkind: {{ kind }}\n";
    let project = Project::with(&[("a.yaml", &[FAULTY, broken, template].join("---\n"))]);
    let report = project.json(1, "lint");
    assert_eq!(errors(&report), ["invalid-quantity spec.hard.memory", "syntax "]);
    assert_eq!(report["templates"], 1);
}

#[test]
fn a_missing_path_hides_no_other_paths_findings() {
    let project = Project::with(&[("a.yaml", FAULTY)]);
    assert_eq!(
        errors(&project.json(2, "lint a.yaml b.yaml")),
        ["invalid-quantity spec.hard.memory"]
    );
}

#[test]
fn quantities_are_counted_and_the_rest_are_listed() {
    let values = "resources:\n  limits: &a {memory: '1Gi', cpu: 1}\n  requests: *a\n\
        other: {resources: {limits: {cpu: $CPU}}}\nheap: 2Gi # or: 4Gi\ntimeout: 5m\n";
    let project = Project::with(&[("values.yaml", values)]);
    project.expect(0, "lint").says("1 file checked, 2 quantities judged");
    project.expect(0, "lint --all").says("2Gi no known place values.yaml:5:7");
    let report = project.json(0, "lint --all");
    let listed = report["passed_over"].as_array().unwrap().iter();
    let listed: Vec<_> = listed.map(|it| format!("{} {}", it["value"], it["reason"])).collect();
    assert_eq!(listed, [r#""$CPU" "not-known-yet""#, r#""2Gi" "no-known-place""#]);
    assert_eq!(report["quantities"], 2);
}

#[test]
fn a_dense_document_takes_under_twenty_times_its_size() {
    let project = Project::with(&[("a.yaml", FAULTY)]);
    let peak_bytes = || -> usize {
        let script = "import resource as r, subprocess as s; s.run(['millicore', 'lint'], stdout=s.DEVNULL); \
            print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)";
        let peak: usize = project.must(&format!("python3 -c \"{script}\"")).trim().parse().unwrap();
        if cfg!(target_os = "macos") { peak } else { peak << 10 }
    };
    // The parser's buffers have a fixed size, which the smaller file already fills.
    let [small, large] = [50_000, 300_000].map(|count| {
        let data = format!("{{\"memory\": [{}1]}}", "1,".repeat(count));
        project.write("data.json", &data);
        (data.len(), peak_bytes())
    });
    assert!(large.1.saturating_sub(small.1) < 20 * (large.0 - small.0), "{small:?} {large:?}");
}

#[test]
fn loops_and_mappings_that_come_to_too_much_are_refused() {
    let items = vec!["a"; 100].join(",");
    let loops = (0..8)
        .fold("{}".to_owned(), |body, n| format!("{{Fn::ForEach::{n}: [V, [{items}], {body}]}}"));
    let task = format!("{{T: {{Type: AWS::ECS::TaskDefinition, Properties: {loops}}}}}");
    let project = Project::with(&[
        ("a.yaml", &format!("# AWS::\nResources: {loops}")),
        ("b.yaml", &format!("Resources: {task}")),
    ]);
    assert_eq!(
        of_severity(&project.json(0, "lint --allow-empty"), "warning"),
        ["over-limit ", "over-limit "]
    );
}

#[test]
fn the_column_is_that_of_the_whole_line_however_long() {
    let project = Project::with(&[(
        "values.yaml",
        &format!("{{{}resources: {{limits: {{cpu: a}}}}}}", " ".repeat(200)),
    )]);
    project.expect(1, "lint").says("values.yaml:1:228");
}
