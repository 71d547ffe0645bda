//! `lint --render` with Helm and kustomize, and the heaps' dialects against their runtimes.

use crate::project::{Project, placed};

fn pod(name: &str, resources: &str) -> String {
    format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec:\n  containers:\n  - name: a\n    image: a\n    resources: {resources}\n"
    )
}

#[test]
#[ignore = "needs helm: run scripts/real-tools"]
fn a_charts_findings_point_at_its_values_or_its_templates() {
    let chart = |name| format!("apiVersion: v2\nname: {name}\nversion: 0.1.0\n");
    let values = "db:\n  ram: 1GB\nweb:\n  ram: 1GB\ncount: 2\n";
    let project = Project::with(&[
        ("a/Chart.yaml", &chart("a")),
        ("a/values.yaml", values),
        (
            "a/templates/web.yaml",
            &pod("web", "\n      limits:\n        memory: {{ .Values.web.ram }}"),
        ),
        (
            "a/templates/sum.yaml",
            &pod("sum", "\n      limits:\n        cpu: {{ sub 1 .Values.count }}"),
        ),
        (
            "a/templates/literal.yaml",
            &pod(
                "'{{ 1 }}a'",
                "\n      {{- if true }}\n      limits: {memory: 2GB}\n      {{- end }}",
            ),
        ),
        ("a/charts/b/Chart.yaml", &chart("b")),
        ("a/charts/b/values.yaml", "ram: 3GB\n"),
        (
            "a/charts/b/templates/b.yaml",
            &pod("b", "\n      limits:\n        memory: {{ .Values.ram }}"),
        ),
        ("library/Chart.yaml", &(chart("c") + "type: library\n")),
    ]);
    let report = project.json(1, "lint --render");
    let expected = [
        "error invalid-quantity a/charts/b/values.yaml:1",
        "error invalid-quantity a/templates/literal.yaml:10",
        "error negative a/templates/sum.yaml:10",
        "error invalid-quantity a/values.yaml:4",
    ];
    assert_eq!(placed(&report), expected);
    assert_eq!((&report["rendered"], &report["not_rendered"]), (&1.into(), &0.into()));
    let piped = project.run("sh -c 'helm template a | millicore lint - --format json'");
    let mut piped = placed(&serde_json::from_str(&piped.stdout).unwrap());
    piped.sort_by_key(|it| it.rsplit(' ').next().map(String::from));
    assert_eq!(piped, expected);
}

#[test]
#[ignore = "needs kustomize: run scripts/real-tools"]
fn an_overlays_findings_point_at_its_patch_and_what_does_not_render_is_counted() {
    let inline = "resources: [../base]\npatches:\n- target: {name: web}\n  patch: |-\n    \
        - op: add\n      path: /spec/containers/0/resources/requests\n      value: {memory: 2Gi}\n";
    let patch =
        pod("db", "{requests: {memory: 1Gi}}") + "---\n" + &pod("web", "{requests: {memory: 1Gi}}");
    let project = Project::with(&[
        ("base/kustomization.yaml", "resources: [web.yaml, db.yaml]"),
        ("base/web.yaml", &pod("web", "{limits: {memory: 300Mi}}")),
        ("base/db.yaml", &pod("db", "{limits: {memory: 2Gi}}")),
        (
            "prod/kustomization.yaml",
            "resources: [../base]\nnamePrefix: prod-\npatches: [{path: patch.yaml}]",
        ),
        ("prod/patch.yaml", &patch),
        ("test/kustomization.yaml", inline),
        ("wrong/kustomization.yaml", "resources: [gone.yaml]"),
        ("www/kustomization.yaml", "resources: ['https://example.invalid/a.yaml']"),
    ]);
    project.expect(0, "lint --strict");
    let expected = [
        "error request-above-limit prod/patch.yaml:17",
        "error request-above-limit test/kustomization.yaml:7",
        "warning not-rendered wrong/kustomization.yaml:1",
        "warning not-rendered www/kustomization.yaml:1",
    ];
    assert_eq!(placed(&project.json(1, "lint --render")), expected);
    project
        .expect(0, "lint base wrong --render")
        .says("gone.yaml")
        .says("not checked:")
        .says("1 rendered, 1 not rendered");
    project.expect(2, "lint www --render").says("stays offline").says("nothing was rendered");
}

#[test]
#[ignore = "needs Java, Go and Node.js: run scripts/real-tools"]
fn a_heap_is_an_error_exactly_if_its_runtime_does_not_start() {
    let project = Project::new();
    for size in ["450", "450m", "450Mi", "450MiB", "450MB", "1.5g", "1G", "471859200"] {
        let commands = [
            format!("java -Xmx{size} -version"),
            format!("env GOMEMLIMIT={size} go version"),
            format!("node --max-old-space-size={size} -e 1"),
        ];
        // The JVM reads 450 as bytes, and then has no room.
        for command in commands.iter().filter(|it| !it.contains("-Xmx450 ")) {
            project.write(
                "compose.yaml",
                format!("services: {{a: {{image: a, command: '{command}'}}}}"),
            );
            let starts = project.run(command).status == Some(0);
            project.expect(i32::from(!starts), "lint");
        }
    }
}

#[test]
#[ignore = "needs kustomize: run scripts/real-tools"]
fn a_conflict_is_shown_in_each_overlay_that_brings_it_in() {
    let (overlay, patch) =
        ("resources: [../base]\npatches: [{path: a.yaml}]", pod("a", "{limits: {cpu: 500m}}"));
    let project = Project::with(&[
        ("base/kustomization.yaml", "resources: [a.yaml]"),
        ("base/a.yaml", &pod("a", "{requests: {cpu: 1}, limits: {cpu: 2}}")),
        ("one/kustomization.yaml", overlay),
        ("one/a.yaml", &patch),
        ("two/kustomization.yaml", overlay),
        ("two/a.yaml", &patch),
    ]);
    let expected = ["one", "two"].map(|it| format!("error request-above-limit {it}/a.yaml:8"));
    assert_eq!(placed(&project.json(1, "lint --render")), expected);
}
