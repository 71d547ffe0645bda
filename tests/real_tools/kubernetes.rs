//! The core against kubectl, and the Kubernetes rules against an API server on loopback.

use std::net::TcpListener;

use fastrand::Rng;
use millicore::{ErrorKind, Quantity};
use serde_json::{Value, json};

use crate::project::Project;
use crate::repository::path;
use crate::{generated_texts, judged_cases, random};

#[test]
#[ignore = "needs kubectl: run scripts/real-tools"]
fn generated_quantities_agree_with_kubectl() {
    let project = Project::new();
    let read = |texts: &[&String]| -> Option<Value> {
        let hard: Vec<_> =
            texts.iter().enumerate().map(|(index, text)| format!("k{index}={text}")).collect();
        let mut command = project
            .command("env KUBECONFIG=/dev/null kubectl create quota x --dry-run=client -o json");
        serde_json::from_slice(
            &command.arg(format!("--hard={}", hard.join(","))).output().unwrap().stdout,
        )
        .ok()
    };
    let texts = generated_texts(6000);
    let (valid, invalid): (Vec<_>, Vec<_>) =
        texts.iter().partition(|text| text.parse::<Quantity>().is_ok());
    for batch in valid.chunks(1500) {
        let quota = read(batch).expect("kubectl accepts what we accept");
        for (index, text) in batch.iter().enumerate() {
            let (ours, theirs) = (
                text.parse::<Quantity>().unwrap(),
                quota["spec"]["hard"][format!("k{index}")].as_str().unwrap(),
            );
            // Go echoes some texts that are not canonical, and drops the suffix of multiples of 1000E.
            let is_go_bug = theirs == *text || ours.to_string().ends_with("000E");
            assert!(
                is_go_bug || ours.to_string() == theirs,
                "{text:?}: {ours} here and {theirs} there"
            );
        }
    }
    let differs = |text: &str| {
        matches!(
            text.parse::<Quantity>().unwrap_err().kind(),
            ErrorKind::NoDigits | ErrorKind::OutOfRange
        )
    };
    for text in
        invalid.into_iter().filter(|text| !differs(text) && !text.contains([',', '\0'])).take(60)
    {
        assert_eq!(read(&[text]), None, "{text:?}");
    }
}

struct Server(Project);

impl Server {
    fn start() -> Self {
        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [client, peer, api] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let (server, script) = (Self(Project::new()), path("scripts/start-apiserver"));
        server.0.must(&format!(
            "env ETCD_PORT={client} ETCD_PEER_PORT={peer} API_PORT={api} '{}' state",
            script.display()
        ));
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.run("sh -c 'kill -s KILL $(cat state/apiserver.pid state/etcd.pid)'");
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd: run scripts/real-tools"]
fn lint_errors_are_exactly_the_manifests_that_the_server_refuses() {
    let (server, mut random) = (Server::start(), random());
    let project = &server.0;
    let objects: Vec<Value> =
        (0..600).map(|index| object(&mut random, &format!("case-{index}"))).collect();
    for (index, object) in objects.iter().enumerate() {
        project.write(&format!("cases/case-{index}.json"), object.to_string());
    }
    for flags in ["", "--fix"] {
        // These two rules are about what the server accepts, and cannot work.
        let report =
            project.json(1, &format!("lint cases --warn wrong-unit --warn missing-unit {flags}"));
        let accepted = project.run("kubectl --kubeconfig state/kubeconfig --cache-dir state/cache create --dry-run=server -o name -f cases").stdout;
        assert!(accepted.lines().count() > objects.len() / 5, "{accepted}");
        let disagreements = (0..objects.len()).filter_map(|index| {
            let file = format!("cases/case-{index}.json");
            let error = report["findings"]
                .as_array()
                .unwrap()
                .iter()
                .find(|f| f["file"] == file && f["severity"] == "error");
            let is_accepted = accepted.contains(&format!("/case-{index}\n"));
            (error.is_some() == is_accepted).then(|| {
                format!("{} {:?}", project.read(&file), error.map(|error| &error["message"]))
            })
        });
        assert_eq!(disagreements.collect::<Vec<_>>().join("\n"), "");
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd: run scripts/real-tools"]
fn the_recorded_cases_have_the_servers_verdict() {
    let server = Server::start();
    let project = &server.0;
    judged_cases::assert_all(
        &judged_cases::write(project, "kubernetes.txt", "object.yaml"),
        |case| {
            let flag = if case.text.contains("kustomization.yaml") { "-k" } else { "-f" };
            let kubectl = "kubectl --kubeconfig state/kubeconfig --cache-dir state/cache";
            let ran =
                project.run(&format!("{kubectl} create --dry-run=server {flag} {}", case.folder));
            ((ran.status != Some(0)) != case.is_refused).then_some(ran.stderr)
        },
    );
}

#[test]
#[ignore = "needs kube-apiserver and etcd: run scripts/real-tools"]
fn a_definition_teaches_what_the_server_refuses() {
    let server = Server::start();
    let project = &server.0;
    let kubectl = "kubectl --kubeconfig state/kubeconfig --cache-dir state/cache";
    project.copy("tests/fixtures/widget-definition.yaml", ".");
    project.must(&format!("{kubectl} create -f widget-definition.yaml"));
    project.must(&format!("{kubectl} wait --for condition=Established -f widget-definition.yaml"));
    for value in ["1Gi", "2", "2.0", "0.5", "'0.5'", "1GB", "-1", "true", "null"] {
        let spec = format!("{{label: 1GB, pools: [{{arena: {value}}}], budget: {{cpu: {value}}}}}");
        project.write(
            "a.yaml",
            format!(
                "apiVersion: example.test/v1\nkind: Widget\nmetadata: {{name: a}}\nspec: {spec}"
            ),
        );
        let theirs = project.run(&format!("{kubectl} create --dry-run=server -f a.yaml"));
        let ours = project.run("millicore lint a.yaml widget-definition.yaml");
        assert_eq!(ours.status, theirs.status, "{value}\n{}{}", ours.stdout, theirs.stderr);
    }
}

fn quantity(random: &mut Rng, name: &str) -> Value {
    let usual = match name {
        "cpu" => json!(["500m", 0.5, 1, "1", 2, "0.0009", "1500u"]),
        "pods" | "nvidia.com/gpu" => json!([1, "1", "1000m", 2, "0.9999"]),
        "hugepages-2Mi" => json!(["2Mi", "2Mi", "4Mi", "3Mi"]),
        _ => json!(["1Gi", "1024Mi", "1G", "2Gi", "1.1Gi", 1073741824]),
    };
    let odd = json!([
        0,
        "-1",
        "1GB",
        "1GiB",
        "512mi",
        "512m",
        " 1 ",
        "Gi",
        "Pi",
        "",
        "1.5",
        true,
        ["1"],
        "16Ei",
        "1e3"
    ]);
    let choices = if random.u8(..12) == 0 { odd } else { usual };
    random.choice(choices.as_array().unwrap()).unwrap().clone()
}

fn list(random: &mut Rng, names: &[&str]) -> Value {
    let count = random.usize(0..=2);
    let names: Vec<_> = (0..count)
        .map(|_| names[random.usize(..names.len()).min(random.usize(..names.len()))])
        .collect();
    names.into_iter().map(|name| (name, quantity(random, name))).collect()
}

fn resources(random: &mut Rng, names: &[&str]) -> Value {
    json!({"limits": list(random, names), "requests": list(random, &names[..names.len().min(5)])})
}

fn pod_spec(random: &mut Rng) -> Value {
    let names = ["memory", "cpu", "ephemeral-storage", "nvidia.com/gpu", "hugepages-2Mi", "memroy"];
    let has_own = random.u8(..3) == 0;
    let names = if has_own { &names[..2] } else { &names };
    let container = |random: &mut Rng, name| json!({"name": name, "image": "a", "resources": resources(random, names)});
    let mut spec = json!({"containers": [container(random, "a")]});
    match random.u8(..6) {
        0 => spec["containers"] = json!([container(random, "a"), container(random, "b")]),
        1 => spec["initContainers"] = json!([container(random, "b")]),
        2 => {
            spec["initContainers"] = json!([container(random, "b")]);
            spec["initContainers"][0]["restartPolicy"] = json!("Always");
        }
        3 => {
            spec["volumes"] =
                json!([{"name": "v", "emptyDir": {"sizeLimit": quantity(random, "memory")}}])
        }
        4 => {
            let name = random.choice(["cpu", "memory"]).unwrap();
            let reference =
                json!({"resource": format!("limits.{name}"), "divisor": quantity(random, name)});
            spec["containers"][0]["env"] =
                json!([{"name": "A", "valueFrom": {"resourceFieldRef": reference}}]);
        }
        _ => {}
    }
    if has_own {
        spec["resources"] = resources(random, names);
    }
    spec
}

fn object(random: &mut Rng, name: &str) -> Value {
    let labels = json!({"app": "a"});
    let (version, kind, spec) = match random.u8(..10) {
        0..=2 => ("v1", "Pod", pod_spec(random)),
        3..=4 => {
            let template = json!({"metadata": {"labels": labels}, "spec": pod_spec(random)});
            (
                "apps/v1",
                "Deployment",
                json!({"selector": {"matchLabels": labels}, "template": template}),
            )
        }
        5 => {
            let resources = json!({"requests": {"storage": quantity(random, "storage")}, "limits": list(random, &["storage"])});
            (
                "v1",
                "PersistentVolumeClaim",
                json!({"accessModes": ["ReadWriteOnce"], "resources": resources}),
            )
        }
        6 => (
            "v1",
            "ResourceQuota",
            json!({"hard": list(random, &["requests.memory", "cpu", "pods", "limits.storage"])}),
        ),
        7 => {
            let keys = ["min", "max", "default", "defaultRequest", "maxLimitRequestRatio"];
            let mut item: Value =
                keys.into_iter().map(|key| (key, list(random, &["cpu"]))).collect();
            item["type"] = json!("Container");
            ("v1", "LimitRange", json!({"limits": [item]}))
        }
        8 => {
            let capacity = json!({"storage": quantity(random, "storage")});
            (
                "v1",
                "PersistentVolume",
                json!({"accessModes": ["ReadWriteOnce"], "hostPath": {"path": "/a"}, "capacity": capacity}),
            )
        }
        _ => {
            let target =
                json!({"type": "AverageValue", "averageValue": quantity(random, "memory")});
            let metrics =
                json!([{"type": "Resource", "resource": {"name": "memory", "target": target}}]);
            let scaled = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"});
            (
                "autoscaling/v2",
                "HorizontalPodAutoscaler",
                json!({"scaleTargetRef": scaled, "maxReplicas": 2, "metrics": metrics}),
            )
        }
    };
    json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}
