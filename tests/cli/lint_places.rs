//! Places that the user or a definition declares, and values inside strings, templates and pipes.

use crate::project::{Project, errors, placed};

#[test]
fn a_field_is_declared_by_its_path_and_narrowed_by_kind_files_and_dialect() {
    let config = r#"
        dialects.hub.suffixes = { "" = "1", G = "1Gi" }
        [[lint.fields]]
        path = "workers[].arena"
        reads = "memory"
        files = "app/*.yaml"
        [[lint.fields]]
        path = "spec.**.{share,burst}"
        reads = "cpu"
        kind = "Widget"
        [[lint.fields]]
        path = "resources.limits.memory"
        reads = "memory"
        dialect = "hub"
    "#;
    let workers = "workers: [{arena: 2GiB}, {arena: 2Gi}, {arena: }]";
    let object =
        |kind| format!("apiVersion: a.test/v1\nkind: {kind}\nspec: {{a: [{{share: half}}]}}\n");
    let project = Project::with(&[
        ("millicore.toml", config),
        ("app/a.yaml", workers),
        ("b.yaml", workers),
        ("c.yaml", &[object("Widget"), object("Gadget")].join("---\n")),
        ("d.yaml", "resources: {limits: {memory: 1Gi}}"),
    ]);
    let expected = ["workers[0].arena", "spec.a[0].share", "resources.limits.memory"];
    assert_eq!(
        errors(&project.json(1, "lint")),
        expected.map(|it| format!("invalid-quantity {it}"))
    );
    project.expect(0, "lint app --fix");
    assert_eq!(project.read("app/a.yaml"), workers.replace("2GiB", "2Gi"));
}

#[test]
fn a_faulty_declaration_says_where_and_what_to_write() {
    let project = Project::new();
    let faults = [
        ("path = 'a'", "has no `reads`"),
        ("path = 'a..b'\nreads = 'cpu'", "not a path"),
        ("path = 'a'\nreads = 'memroy'", "memory"),
        ("path = 'a'\nreads = 'cpu'\ndialect = 'sprak'", "spark"),
        ("path = 'a'\nreads = 'cpu'\nfile = 'a'", "files"),
    ];
    for (field, words) in faults {
        project.write("millicore.toml", format!("[[lint.fields]]\n{field}"));
        project.expect(2, "lint").says("millicore.toml:").says(words);
    }
}

#[test]
fn a_definition_among_the_files_teaches_its_fields() {
    let widget = "apiVersion: example.test/v1\nkind: Widget\n\
        spec: {label: 1GB, pools: [{arena: 1GB}], budget: {cpu: 0.5}}\n";
    let project = Project::with(&[("a.yaml", widget), ("b.yaml", &widget.replace("/v1", "/v2"))]);
    project.expect(0, "lint");
    project.copy("tests/fixtures/widget-definition.yaml", ".");
    let expected = ["invalid-quantity spec.pools[0].arena", "wrong-type spec.budget.cpu"];
    assert_eq!(errors(&project.json(1, "lint")), expected);
    project.write("piped", format!("{widget}---\n{}", project.read("widget-definition.yaml")));
    project.run("sh -c 'millicore lint - <piped'").says("2 errors");
}

#[test]
fn a_value_in_a_string_or_a_template_is_shown_on_its_own_line_and_not_repaired() {
    let files = [
        (
            "a.yaml",
            "apiVersion: a.test/v1\nkind: A\nvalues: >\n  resources:\n    limits:\n      memory: 1GiB\n",
        ),
        (
            "b.yaml",
            "apiVersion: a.test/v1\nkind: A\npatch: \"resources:\\n  limits:\\\n  \\ {\\\"memory\\\": 1GiB}\"\n",
        ),
        (
            "c.yml.j2",
            "{% if a %}\r\nresources:\r\n  limits:\r\n    memory: 1GiB\r\n{% endif %}\r\n",
        ),
        (
            "d.json.tpl",
            "[\n  {\n    \"name\": \"${name}\",\n    \"image\": \"a\",\n    \"cpu\": ${cpu},\n    \"memory\": \"512\"\n  }\n]\n",
        ),
        (
            "e.tpl",
            "{{- define \"a\" }}\n    - name: a\n{{- end }}\nresources:\n  limits:\n    memory: 1GiB\n",
        ),
    ];
    let project = Project::with(&files);
    let report = project.json(1, "lint --fix");
    let expected = [
        "error invalid-quantity a.yaml:6",
        "error invalid-quantity b.yaml:4",
        "warning invalid-quantity c.yml.j2:4",
        "error wrong-type d.json.tpl:6",
        "warning invalid-quantity e.tpl:6",
    ];
    assert_eq!(placed(&report), expected);
    assert_eq!([0, 1].map(|index| report["findings"][index]["column"].clone()), [15, 18]);
    assert!(files.iter().all(|(name, text)| project.read(name) == *text));
}

#[test]
fn piped_helm_output_is_placed_by_its_source_lines() {
    let pod = |memory| {
        format!(
            "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - resources:\n      limits:\n        memory: {memory}\n"
        )
    };
    let project = Project::with(&[(
        "out",
        &format!("---\n# Source: web/templates/pod.yaml\n{}", pod("1GB")),
    )]);
    let piped = || {
        placed(
            &serde_json::from_str(
                &project.run("sh -c 'millicore lint - --format json <out'").stdout,
            )
            .unwrap(),
        )
    };
    assert_eq!(piped(), ["error invalid-quantity web/templates/pod.yaml:7"]);
    project.write("charts/a/Chart.yaml", "name: web");
    project.write("charts/a/templates/pod.yaml", format!("# one\n{}", pod("{{ .Values.ram }}")));
    assert_eq!(piped(), ["error invalid-quantity charts/a/templates/pod.yaml:8"]);
    project.write("charts/a/values.yaml", "other: 1GB\nram: 1GB\n");
    assert_eq!(piped(), ["error invalid-quantity charts/a/values.yaml:2"]);
}

#[test]
fn a_missing_tool_is_said_and_counted_and_does_not_pass() {
    let project = Project::with(&[
        ("a/Chart.yaml", "apiVersion: v2\nname: a"),
        ("b/kustomization.yaml", "resources: []"),
    ]);
    let ran = project
        .run(&format!("env PATH=/nowhere '{}' lint --render", env!("CARGO_BIN_EXE_millicore")));
    ran.says("`helm` is not installed")
        .says("install it or kubectl")
        .says("0 rendered, 2 not rendered");
    assert_eq!(ran.status, Some(2));
}

#[test]
fn equal_rendered_values_are_each_traced_to_their_own_line() {
    let pod = |name, resources: &str| {
        format!(
            "apiVersion: v1\nkind: Pod\nmetadata:\n  name: {name}\nspec:\n  containers:\n  - resources:\n{resources}\n"
        )
    };
    let limited = |name, memory| pod(name, &format!("      limits:\n        memory: {memory}"));
    let template = [
        limited("a", "{{ .Values.a.memory }}"),
        limited("b", "{{ .Values.b.memory }}"),
        limited("c", "{{ .Values.set }}"),
        limited("d", "{{ .Values.count }}GB"),
    ];
    let values = "a:\n  memory: 1GB # millicore: ignore\nb:\n  memory: 1GB\n\
        unused: {resources: {limits: {memory: 1GB}}}\nweb: {resources: {limits: {memory: 1GB}}}\n";
    let rendered =
        |template, name| format!("---\n# Source: x/templates/{template}\n{}", limited(name, "1GB"));
    let output = ["a", "b", "c", "d"].map(|name| rendered("a.yaml", name)).concat()
        + &rendered("b.yaml", "e");
    let project = Project::with(&[
        ("Chart.yaml", "name: x"),
        ("values.yaml", values),
        ("templates/a.yaml", &template.join("---\n")),
        ("templates/b.yaml", &pod("e", "{{ toYaml .Values.web.resources | indent 6 }}")),
        ("out", &output),
    ]);
    let ran = project.run("sh -c 'millicore lint - --format json <out'");
    let expected = ["templates/a.yaml:29", "templates/a.yaml:39", "values.yaml:4", "values.yaml:6"];
    assert_eq!(
        placed(&serde_json::from_str(&ran.stdout).unwrap()),
        expected.map(|it| format!("error invalid-quantity {it}"))
    );
}

#[test]
fn a_fraction_that_a_definition_refuses_is_a_warning_beside_its_groups_mutating_webhook() {
    let definition = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition
spec:
  group: example.test
  names: {kind: Model}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          cpu:
            pattern: ([KMGTPE]i)|[numkMGTPE]
            x-kubernetes-int-or-string: true
";
    let model = "apiVersion: example.test/v1\nkind: Model\ncpu: 0.1\n";
    let project = Project::with(&[("definition.yaml", definition), ("model.yaml", model)]);
    for (group, status, severity) in [("other.test", 1, "error"), ("example.test", 0, "warning")] {
        let webhook = format!(
            "kind: MutatingWebhookConfiguration\nwebhooks:\n- {{clientConfig: {{}}, rules: [{{apiGroups: [{group}]}}]}}\n"
        );
        project.write("webhook.yaml", webhook);
        assert_eq!(
            placed(&project.json(status, "lint")),
            [format!("{severity} wrong-type model.yaml:3")]
        );
    }
}

#[test]
fn each_of_very_many_equal_rendered_values_is_traced_to_its_own_line() {
    let pod = |number: usize, size: &str| {
        format!(
            "apiVersion: v1\nkind: Pod\nmetadata: {{name: p{number}}}\nspec:\n  overhead:\n    memory: {size}\n"
        )
    };
    let all = |one: &dyn Fn(usize) -> String| String::from_iter((1..=200).map(one));
    let project = Project::with(&[
        ("Chart.yaml", "name: app\n"),
        ("values.yaml", &all(&|number| format!("size{number}: 1GB\n"))),
        (
            "templates/a.yaml",
            &all(&|it| format!("---\n{}", pod(it, &format!("{{{{ .Values.size{it} }}}}")))),
        ),
        ("out", &all(&|it| format!("---\n# Source: app/templates/a.yaml\n{}", pod(it, "1GB")))),
    ]);
    let ran = project.run("sh -c 'millicore lint - --format json <out'");
    let expected = (1..=200).map(|line| format!("error invalid-quantity values.yaml:{line}"));
    assert_eq!(placed(&serde_json::from_str(&ran.stdout).unwrap()), Vec::from_iter(expected));
}
