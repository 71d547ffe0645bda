//! `lint --fix`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::project::{Project, errors};
use crate::repository::assert_snapshot;

#[test]
fn the_two_payload_faults_before_and_after() {
    for file in ["task-definition.json", "service.yaml"] {
        let project = Project::new();
        project.copy(&format!("examples/payloads/{file}"), ".");
        let (before, findings) = (project.read(file), project.expect(1, "lint").stdout);
        let summary = project.expect(0, "lint --fix").stdout;
        let after = project.read(file);
        let changed = before.lines().zip(after.lines()).filter(|(old, new)| old != new);
        let rows: String = changed
            .map(|(old, new)| format!("| `{}` | `{}` |\n", old.trim(), new.trim()))
            .collect();
        assert_snapshot(
            &format!("payload-{file}"),
            &format!("{findings}\n| Before | After |\n|---|---|\n{rows}\n{summary}"),
        );
    }
}

#[test]
fn only_repairs_with_one_meaning_are_made() {
    let cases = [
        (" 1GiB  # why", " 1Gi  # why", 0),
        (" '512mi'", " '512Mi'", 0),
        (" \"1 Gi\"", " \"1Gi\"", 0),
        (" [ 1GiB, ]", " 1Gi", 0),
        ("\n      - 1Gi # why", " 1Gi # why", 0),
        (" # why\n    - 1Gi", " # why\n      1Gi", 0),
        ("\n    - # a-b\n      1Gi", "\n      # a-b\n      1Gi", 0),
        (" 1GB", " 1GB", 1),
        (" 1,5Gi", " 1,5Gi", 1),
        (" 512 m", " 512 m", 1),
        (" 512m", " 512m", 1),
        (" [1Gi, 2Gi]", " [1Gi, 2Gi]", 1),
        (" &shared 1GiB", " &shared 1GiB", 1),
        (" 1GiB # millicore: ignore", " 1GiB # millicore: ignore", 0),
    ];
    let project = Project::new();
    let file = |value| {
        format!(
            "# é\napiVersion: v1\nkind: ResourceQuota\nspec:\n  hard:\n    memory:{value}\n    cpu: 1"
        )
    };
    for (before, after, status) in cases {
        project.write("values.yaml", file(before));
        for _ in 0..2 {
            project.expect(status, "lint --fix");
            assert_eq!(project.read("values.yaml"), file(after));
        }
    }
}

#[test]
fn what_a_repair_would_uncover_is_reported_beforehand_and_remains() {
    let project = Project::with(&[(
        "values.yaml",
        "resources: {limits: {memory: 1GiB}, requests: {memory: 2Gi}}",
    )]);
    let remains = "request-above-limit resources.requests.memory";
    assert_eq!(
        errors(&project.json(1, "lint")),
        ["invalid-quantity resources.limits.memory", remains]
    );
    assert_eq!(errors(&project.json(1, "lint --fix")), [remains]);
}

#[test]
fn encoding_line_ends_permissions_and_links_are_kept() {
    let encoded = |value: &str| -> Vec<u8> {
        let text = format!("\u{feff}# 😀\r\nresources:\r\n  limits:\r\n    memory: {value}\r\n");
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let project = Project::new();
    let (real, link) = (project.root.join("real.yaml"), project.root.join("link.yaml"));
    project.write("real.yaml", encoded("1GiB"));
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    symlink("real.yaml", &link).unwrap();
    // Only root can give a file away. For anyone else the owner is their own, and must stay so.
    let _ = chown(&real, Some(1234), Some(1234));
    let owner = || real.metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let first_owner = owner();
    project.expect(0, "lint --fix link.yaml");
    assert_eq!(fs::read(&real).unwrap(), encoded("1Gi"));
    assert_eq!(owner(), first_owner);
    assert!(link.is_symlink() && real.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    assert_eq!(project.must("ls -A"), "link.yaml\nreal.yaml\n");
}

#[test]
fn a_type_is_not_changed_where_that_could_change_a_meaning() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {labels: &l {containerPort: '80'}}\n\
        spec: {containers: [{ports: [*l], env: [{value: [a]}]}]}\n";
    let project = Project::with(&[("pod.yaml", pod)]);
    assert_eq!(errors(&project.json(1, "lint --fix")).len(), 2);
    assert_eq!(project.read("pod.yaml"), pod);
}

#[test]
fn a_size_that_is_too_large_to_respell_is_left_as_it_is() {
    let text = "services: {a: {image: a, mem_limit: 99999Pi}}";
    let project = Project::with(&[("compose.yaml", text)]);
    project.expect(1, "lint --fix");
    assert_eq!(project.read("compose.yaml"), text);
}

#[test]
fn an_unsafe_repair_stops_no_other_and_is_not_excused_by_another_document() {
    let document = |memory: &str| format!("---\nresources: {{limits: {{memory: {memory}}}}}\n");
    // In canonical form, 0.5 would be `500m`, which the first document already has a finding for.
    let text =
        |repairable| document("500m") + &(document("0.5") + &document(repairable)).repeat(200);
    let config = "[lint]\nenable = ['non-canonical']";
    let project = Project::with(&[("millicore.toml", config), ("values.yaml", &text("1024MiB"))]);
    project.expect(1, "lint --fix").says("400 fixed");
    assert_eq!(project.read("values.yaml"), text("1Gi"));
}

#[test]
fn a_write_that_fails_keeps_the_file_and_its_findings() {
    let text = format!("resources: {{limits: {{memory: 1GiB}}}}\n{}", "# padding\n".repeat(500));
    let project = Project::with(&[("values.yaml", &text)]);
    let ran = project.run("sh -c 'trap \"\" XFSZ; ulimit -f 1; millicore lint --fix'");
    ran.says("cannot write values.yaml")
        .says("invalid-quantity")
        .says("incomplete: 1 file checked");
    assert_eq!((ran.status, project.read("values.yaml")), (Some(2), text));
    assert_eq!(project.must("ls -A"), "values.yaml\n");
}
