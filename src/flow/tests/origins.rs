//! Where an input comes from.

use super::tracing::{assert_rows, destinations, origins, with_function};

const STATUS: &str = "a node's status";
const POD: &str = "a pod's resources";
const METRICS: &str = "the metrics API";

#[test]
fn what_a_platform_wrote_is_told_in_each_language() {
    assert_rows(
        &[
            ("py", "for n in api.list_node().items: f(n.status.allocatable['cpu'])", STATUS),
            (
                "py",
                "limits = pod['spec']['containers'][0]['resources'].get('limits', {})\nf(limits.get('cpu', '0'))",
                "'0', a pod's resources",
            ),
            (
                "py",
                "def g(item): return sum(f(c['usage']['cpu']) for c in item['containers'])",
                METRICS,
            ),
            (
                "py",
                "out = subprocess.check_output(['kubectl', 'top', 'pod']).decode()\nfor line in out.splitlines(): f(line.split()[2])",
                "kubectl top",
            ),
            (
                "py",
                "cmd = 'sacct -n -o MaxRSS'\nf(subprocess.run(cmd, shell=True).stdout.strip())",
                "Slurm",
            ),
            (
                "py",
                "f(ecs.describe_task_definition(taskDefinition=n)['taskDefinition']['cpu'])",
                "an ECS task",
            ),
            (
                "py",
                "pods = yaml.safe_load(run('kubectl get pod -o yaml'))\nf(pods['spec']['containers'][0]['resources']['limits']['cpu'])",
                POD,
            ),
            ("py", "out = run('docker stats --no-stream')\nf(out.split()[3])", "docker stats"),
            (
                "js",
                "nodes.map(({ status: { capacity } }) => f(capacity?.memory ?? '0'))",
                "'0', a node's status",
            ),
            ("js", "_.sumBy(pod.containers, (c) => f(_.get(c, 'usage.cpu')))", METRICS),
            (
                "js",
                "const size = (pvc) => pvc.spec.resources.requests.storage;\nf(size(claim))",
                "a volume's size",
            ),
            ("js", "Object.values(quota.status.hard).map(f)", "a quota's status"),
            (
                "js",
                "function g(kind) { const parse = kind ? f : h; return parse(node.status.capacity[kind]); }",
                "a node's or a volume's status",
            ),
            (
                "js",
                "const row = { a: node.status.capacity.cpu, b: process.env.CPU };\nf(row.a)",
                STATUS,
            ),
            (
                "tsx",
                "const Cell = ({ size }) => <b>{f(size)}</b>;\nconst a = <Cell size={node.status.capacity.memory} />;",
                STATUS,
            ),
            (
                "go",
                "for _, n := range nodes.Items { f(n.Status.Allocatable.Memory().String()) }",
                STATUS,
            ),
            (
                "go",
                "q := pod.Spec.Containers[0].Resources.Limits[v1.ResourceCPU]\nf(q.String())",
                POD,
            ),
            ("java", "f(node.getStatus().getCapacity().get(\"memory\").toString());", STATUS),
            (
                "rs",
                "let all = node.status.as_ref().unwrap().allocatable.clone().unwrap();\nprintln!(\"{}\", f(&all.get(\"cpu\").unwrap().0));",
                STATUS,
            ),
            (
                "sh",
                "size=$(kubectl get node a -o jsonpath='{.status.allocatable.memory}')\nf \"$size\"",
                STATUS,
            ),
            ("sh", "f $(kubectl get node a -o json | jq -r .status.capacity.memory)", STATUS),
            (
                "sh",
                "sacct -n -o JobID,MaxRSS | while read -r job rss; do f \"$rss\"; done",
                "Slurm",
            ),
        ],
        origins,
    );
}

#[test]
fn what_people_wrote_is_told_in_each_language() {
    assert_rows(
        &[
            ("py", "options = parser.parse_args()\nf(options.reserve)", "a flag"),
            ("py", "parser.add_argument('--memory', type=f)", "a flag"),
            (
                "py",
                "@click.command()\n@click.option('--memory')\ndef main(memory): f(memory)",
                "a flag",
            ),
            ("py", "f(os.environ.get('MEMORY', '1Gi'))", "'1Gi', the environment"),
            (
                "py",
                "for c in yaml.safe_load(file)['spec']['containers']: f(c['resources']['limits']['cpu'])",
                "a YAML file",
            ),
            (
                "py",
                "class A:\n    def __init__(self, size): self.size = size\n    def g(self): return f(self.size)\nA(sys.argv[1])",
                "a flag",
            ),
            ("py", "class FilterModule:\n    def filters(self): return {'cores': f}", "a playbook"),
            (
                "py",
                "def g(body): return f(body['spec']['resources']['limits']['memory'])",
                "a custom resource",
            ),
            ("js", "input.onchange = (event) => f(event.target.value)", "a form"),
            (
                "js",
                "f(pod.metadata.annotations['example.invalid/memory'])",
                "an annotation or a ConfigMap",
            ),
            ("go", "size := flag.String(\"size\", \"1Gi\", \"\")\nf(*size)", "a flag"),
            (
                "go",
                "var size string\nflag.StringVar(&size, \"size\", \"1Gi\", \"\")\nf(size)",
                "a flag",
            ),
            ("java", "f(System.getenv(\"MEMORY\")); f(args[0]);", "a flag, the environment"),
            ("rs", "f(&std::env::var(\"MEMORY\").unwrap());", "the environment"),
            ("sh", "f \"$1\"", "a flag"),
            (
                "tpl",
                "{{ with .Values.resources }}{{ include \"f\" .limits.cpu }}{{ end }}",
                "a chart's values",
            ),
        ],
        origins,
    );
}

#[test]
fn a_value_that_is_made_anew_or_too_far_away_is_unknown() {
    assert_rows(
        &[
            ("py", "f(node.status.capacity['memory'][:-2])", "?"),
            ("py", "f(node.status.capacity['memory'].lower())", "?"),
            ("py", "f(convert(node.status.capacity['memory']))", "?"),
            ("py", "f(f'{node.status.capacity.memory}i')", "?"),
            ("py", "f(requests.get(url).json()['memory'])", "?"),
            ("js", "const row = { usage: parseInt(node.status.capacity.cpu) };\nf(row.usage)", "?"),
            ("js", "table = { a: f }", "?"),
            ("sh", "x=$(kubectl top node)\nf \"${x%Mi}\"", "?"),
            ("py", "def a(x): return f(x)\na(node.status.capacity['cpu'])", STATUS),
            (
                "py",
                "def a(x): return f(x)\ndef b(x): return a(x)\nb(node.status.capacity['cpu'])",
                "?",
            ),
            ("py", "f(node.status.capacity['cpu'])\nf(other())", "?, a node's status"),
            ("py", "for x in pod.status.hard: pass\nfor x in sys.argv: f(x)", "a flag"),
            ("py", "x = y\ny = x\nf(x)", "?"),
        ],
        origins,
    );
}

#[test]
fn literals_are_all_that_comes_only_if_nobody_else_can_call() {
    assert_rows(
        &[
            ("go", "f(\"1Gi\")\nfor _, s := range []string{\"2Gi\"} { f(s) }", "'1Gi', '2Gi'"),
            (
                "js",
                "const PLANS = { a: { size: '1Gi', name: 'A' }, b: { size: '2Gi' } };\nf(PLANS[plan].size)",
                "'1Gi', '2Gi'",
            ),
            ("js", "f('1Gi');\nmodule.exports = { f };", "'1Gi', ?"),
            ("js", "f('1Gi');\nexport { f };", "'1Gi', ?"),
            ("js", "export function g(size) { return f(size); }\ng('1Gi');", "'1Gi', ?"),
            ("py", "f('1Gi')", "'1Gi', ?"),
            ("java", "f(\"1Gi\");", "'1Gi'"),
            ("rs", "f(\"1Gi\");", "'1Gi'"),
            ("sh", "f 1Gi", "'1Gi'"),
        ],
        origins,
    );
}

#[test]
fn a_literal_is_only_a_default_where_something_else_may_set_its_variable() {
    assert_rows(
        &[
            (
                "py",
                "MEM = '1Gi'\ndef g():\n    global MEM\n    MEM = sys.argv[1]\nf(MEM)",
                "'1Gi', a flag",
            ),
            (
                "js",
                "function g() { let m = '1Gi'; on(() => { m = process.env.M; }); f(m); }",
                "'1Gi', the environment",
            ),
            (
                "js",
                "function g() { let m = '1Gi'; on(() => { let m = process.env.M; }); f(m); }",
                "'1Gi'",
            ),
            ("js", "let m = '1Gi';\nf(m)", "'1Gi', ?"),
            ("js", "const m = '1Gi';\nf(m)", "'1Gi'"),
            (
                "js",
                "const c = { m: '1Gi' };\nObject.assign(c, JSON.parse(process.env.C));\nf(c.m)",
                "'1Gi', the environment",
            ),
            ("js", "class A { g() { this.m = '1Gi'; f(this.m); } }", "'1Gi', ?"),
            ("js", "function g() { let m = '1'; m += 'Gi'; f(m); }", "'1', ?"),
            ("java", "f(m); }\n@Value(\"m\") String m = \"1Gi\"; void g() {", "'1Gi', ?"),
            ("java", "f(m); }\nprivate final String m = \"1Gi\"; void g() {", "'1Gi'"),
            (
                "go",
                "f(m) }\nvar m = \"1Gi\"\nfunc init() { m = os.Getenv(\"M\")",
                "'1Gi', the environment",
            ),
            ("go", "f(m) }\nconst m = \"1Gi\"\nfunc init() {", "'1Gi'"),
            ("sh", "M=1Gi\nf \"$M\"", "'1Gi'"),
            ("sh", "M=${M:-1Gi}\nf \"$M\"", "'1Gi', ?"),
            ("sh", "if [ -z \"$M\" ]; then M=1Gi; fi\nf \"$M\"", "'1Gi', ?"),
            ("sh", "M=1Gi\n. /etc/default/app\nf \"$M\"", "'1Gi', ?"),
            ("sh", "M=1Gi\ng() { M=$(other); }\nf \"$M\"", "'1Gi', ?"),
        ],
        origins,
    );
}

#[test]
fn what_people_wrote_in_a_pods_shape_is_not_the_platforms() {
    assert_rows(
        &[
            (
                "py",
                "f(json.load(open(p))['spec']['containers'][0]['resources']['limits']['cpu'])",
                "a manifest",
            ),
            ("py", "f(request.get_json()['resources']['limits']['cpu'])", "a form"),
            ("py", "@app.post('/jobs')\ndef add(job): f(job.resources.limits.cpu)", "a request"),
            (
                "py",
                "f(run('kubectl get kafka')['spec']['kafka']['resources']['limits']['cpu'])",
                "a custom resource",
            ),
            (
                "py",
                "f(run('kubectl kustomize')['spec']['containers'][0]['resources']['limits']['cpu'])",
                "a YAML file",
            ),
            (
                "py",
                "c = k8s.V1Container(resources=k8s.R(limits={'cpu': sys.argv[1]}))\nf(c.resources.limits['cpu'])",
                "a flag",
            ),
            (
                "js",
                "const { values } = useFormikContext();\nf(values.resources.limits.cpu)",
                "a form",
            ),
        ],
        origins,
    );
}

#[test]
fn a_trace_that_would_branch_without_end_is_cut_short() {
    let doubling = (1..60).map(|step| format!("v{step} = v{0} or v{0} or [v{0}]\n", step - 1));
    let code = format!("v0 = f(v59)\n{}", doubling.collect::<String>());
    let sites = with_function("py", &code);
    assert!(origins(&sites).contains('?') && destinations(&sites).contains('?'));
}

#[test]
fn fields_that_set_each_other_end_as_unknown() {
    let method =
        |count| format!("  def m{count}(self): self.x = self.y; self.y = self.x; f(self.x)\n");
    for methods in [25, 200] {
        let sites = with_function(
            "py",
            &format!("class A:\n{}", String::from_iter((0..methods).map(method))),
        );
        assert_eq!(origins(&sites), "?");
        assert!(sites.iter().all(|site| site.origins.len() < 1000));
    }
}
