//! Traces through source that is given here. In each row `f` is the function that is traced.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Destination, Input, Origin, OriginKind, Repository, Site, Tracer};
use crate::source::tests::parsed;
use crate::source::{Linked, SourceFile};

struct InMemory {
    paths: Vec<PathBuf>,
    files: Vec<(Arc<SourceFile>, String)>,
}

impl Repository for InMemory {
    fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn naming(&self, word: &str) -> Vec<usize> {
        (0..self.files.len()).filter(|file| self.names(*file, word)).collect()
    }

    fn names(&self, file: usize, word: &str) -> bool {
        self.files[file].1.split(|c: char| !c.is_alphanumeric() && c != '_').any(|own| own == word)
    }

    fn open(&self, file: usize) -> Option<Arc<SourceFile>> {
        Some(self.files[file].0.clone())
    }

    fn link(&self, _: &SourceFile, _: &str, _: &[&str]) -> Linked {
        Linked::Unknown
    }
}

/// Of the last function that is called `f` in the first file.
fn sites(files: &[(&str, &str)]) -> Vec<Site> {
    let open = |(name, text): &(&str, &str)| (Arc::new(parsed(name, text)), (*text).to_owned());
    let mut files = Vec::from_iter(files.iter().map(open));
    let first = files[0].0.clone();
    assert!(files.iter().all(|(file, _)| file.model().gaps.is_empty()), "{}", files[0].1);
    files.sort_by(|a, b| a.0.path.cmp(&b.0.path));
    let paths = files.iter().map(|(file, _)| file.path.clone()).collect();
    let function = first.model().functions.iter().rfind(|function| function.own_name == "f");
    Tracer::new(InMemory { paths, files }).sites(function.unwrap(), &Input::default())
}

/// One file that has a private `f`, and then some code.
fn with_function(extension: &str, code: &str) -> Vec<Site> {
    let text = match extension {
        "py" => format!("def f(text): return text\n{code}"),
        "js" | "tsx" => format!("function f(text) {{ return text; }}\n{code}"),
        "go" => {
            format!("package a\nfunc f(text string) int {{ return 0 }}\nfunc main() {{\n{code}\n}}")
        }
        "java" => format!(
            "class A {{ private int f(String text) {{ return 0; }}\nvoid main(String[] args) {{\n{code}\n}} }}"
        ),
        "rs" => format!("fn f(text: &str) -> u64 {{ 0 }}\nfn main() {{\n{code}\n}}"),
        "sh" => format!("#!/bin/bash\nf() {{ echo \"$1\"; }}\n{code}\n"),
        _ => format!("{{{{ define \"f\" }}}}{{{{ . }}}}{{{{ end }}}}\n{code}\n"),
    };
    sites(&[(&format!("a.{extension}"), &text)])
}

fn listed(mut words: Vec<String>) -> String {
    words.sort();
    words.dedup();
    words.join(", ")
}

fn origins(sites: &[Site]) -> String {
    let words = |origin: &Origin| {
        let what = match &origin.kind {
            OriginKind::Row(row) => row.what.clone(),
            OriginKind::Literal(literal) => format!("'{}'", literal.text()),
            OriginKind::Unknown => "?".to_owned(),
        };
        what + &origin.guard.as_ref().map(|guard| format!(" {guard}")).unwrap_or_default()
    };
    listed(sites.iter().flat_map(|site| &site.origins).map(words).collect())
}

fn destinations(sites: &[Site]) -> String {
    let words = |it: &Destination| match (it.row, it.reader) {
        (Some(row), _) => format!("{} {}", row.what, it.suffix).trim().to_owned(),
        (None, Some(reader)) => format!("{reader:?}"),
        (None, None) => "?".to_owned(),
    };
    listed(sites.iter().flat_map(|site| &site.destinations).map(words).collect())
}

/// Each row is a language, some code and what is expected. All that differ are shown at once.
fn assert_rows(rows: &[(&str, &str, &str)], found_in: fn(&[Site]) -> String) {
    let differs = |(extension, code, expected): &(&str, &str, &str)| {
        let found = found_in(&with_function(extension, code));
        (found != *expected).then(|| format!("{code}\n  gives {found}, not {expected}"))
    };
    let differing = Vec::from_iter(rows.iter().filter_map(differs));
    assert!(differing.is_empty(), "\n{}", differing.join("\n"));
}

const STATUS: &str = "a node's or a volume's status";
const POD: &str = "a pod's resources";
const METRICS: &str = "the metrics API";
const CONTAINER: &str = "a container's resources";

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
                "'0', a node's or a volume's status",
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
                STATUS,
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
            (
                "py",
                "f(node.status.capacity['cpu'])\nf(other())",
                "?, a node's or a volume's status",
            ),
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
fn a_pattern_guards_only_the_code_that_its_match_leads_to() {
    assert_rows(
        &[
            ("js", "if (!/^\\d+Mi$/.test(x)) throw 1;\nf(x)", r"? ^\d+Mi$"),
            ("js", "if (x && /^\\d+Mi$/.test(x)) f(x)", r"? ^\d+Mi$"),
            ("js", "a = x.match(/\\d+Mi/i) ? f(x) : 0", r"? ^.*(?i:\d+Mi).*$"),
            ("js", "const valid = (s) => /^1$/.test(s);\nif (valid(x)) f(x)", "? ^1$"),
            ("js", "function g(x) { if (/^\\d+$/.test(x)) return 1; return f(x); }", "?"),
            ("js", "if (!/^1$/.test(x)) console.log(x);\nf(x)", "?"),
            ("js", "if (!/^1$/.test(x) && strict) throw 1;\nf(x)", "?"),
            ("js", "if (!/^1$/.test(y)) throw 1;\nf(x)", "?"),
            ("js", "if (strict) { if (!/^1$/.test(x)) throw 1; }\nf(x)", "?"),
            ("js", "const valid = (s) => !/^1$/.test(s);\nif (valid(x)) f(x)", "?"),
            ("js", "if (!/^1|2$/.test(x)) throw 1;\nf(x)", "? ^1|2$"),
            (
                "py",
                "SIZE = re.compile(r'\\d+Mi')\nm = SIZE.fullmatch(x)\nif m is None: raise E\nf(x)",
                r"? ^(?:\d+Mi)$",
            ),
            ("py", "assert re.match('1', x)\nf(x)", "? ^(?:1).*$"),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): raise E\ncheck(x)\nf(x)",
                "? ^(?:1)$",
            ),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): raise E\nif a: check(x)\nf(x)",
                "?",
            ),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): return\n    log(s)\ncheck(x)\nf(x)",
                "?",
            ),
            ("py", "if not re.fullmatch('1', x): parser.error('no')\nf(x)", "? ^(?:1)$"),
            ("py", "if not re.fullmatch('1', x): log.error('no')\nf(x)", "?"),
            (
                "py",
                "def g(x):\n    if not re.fullmatch('1', x): x = '2'\n    f(x)",
                "'2' ^(?:1)$, ? ^(?:1)$",
            ),
            (
                "py",
                "m = re.fullmatch('1', x) or re.fullmatch('2', x)\nif not m: raise E\nf(x)",
                "?",
            ),
            ("py", "m = re.fullmatch('1', x)\nif a: m = other(x)\nif not m: raise E\nf(x)", "?"),
            ("py", "if not (re.fullmatch('1', x) if strict else True): raise E\nf(x)", "?"),
            ("py", "if any([re.fullmatch('1', x), loose]): f(x)", "?"),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): raise E\ntry: check(x)\nexcept E: pass\nf(x)",
                "?",
            ),
            (
                "py",
                "def check(s):\n    if a: return\n    if not re.fullmatch('1', s): raise E\ncheck(x)\nf(x)",
                "?",
            ),
            ("py", "if not re.fullmatch('1', x): raise E\nx = other()\nf(x)", "?"),
            (
                "go",
                "r := regexp.MustCompile(`^1$`)\nif !r.MatchString(x) { log.Fatal(x) }\nf(x)",
                "? ^1$",
            ),
            ("java", "if (!x.matches(\"\\\\d+Mi\")) { throw new E(); }\nf(x);", r"? ^(?:\d+Mi)$"),
            (
                "rs",
                "let r = Regex::new(r\"^1$\").unwrap();\nif !r.is_match(x) { return; }\nf(x);",
                "? ^1$",
            ),
            ("sh", "[[ $x =~ ^1$ ]] || exit 1\nf \"$x\"", "? ^1$"),
            ("sh", "if [[ ! $x =~ ^1$ ]]; then exit 1; fi\nf \"$x\"", "? ^1$"),
            ("sh", "if [[ $x =~ ^1$ ]]; then exit 1; fi\nf \"$x\"", "?"),
            (
                "tpl",
                "{{ if not (regexMatch \"^1$\" .x) }}{{ fail \"no\" }}{{ end }}{{ include \"f\" .x }}",
                "? ^1$",
            ),
        ],
        origins,
    );
}

#[test]
fn an_answer_is_followed_to_a_platform_with_its_suffix() {
    assert_rows(
        &[
            (
                "py",
                "containers = [{'resources': {'limits': {'memory': f'{f(x)}Mi'}}}]",
                "a container's resources Mi",
            ),
            ("py", "client.V1ResourceRequirements(limits={'cpu': f(x)})", CONTAINER),
            (
                "py",
                "def g(x): return f(x)\ncontainer['resources']['requests']['cpu'] = g(1)",
                CONTAINER,
            ),
            ("py", "run(['java', '-Xmx%dm' % f(x)])", "a JVM's heap m"),
            ("py", "run(['sbatch', '--mem', f(x)])", "Slurm"),
            ("py", "lines.append('#SBATCH --mem={}G'.format(f(x)))", "Slurm G"),
            (
                "py",
                "ecs.register_task_definition(containerDefinitions=[{'memory': f(x)}])",
                "an ECS container",
            ),
            ("py", "k8s.V1EnvVar(name='GOMEMLIMIT', value=f(x))", "GOMEMLIMIT"),
            ("py", "heap = f(x)\nheap = max(heap, 64)\nflags += f' -Xmx{heap}m'", "a JVM's heap m"),
            ("py", "conf.set('spark.executor.memory', f(x))", "Spark"),
            (
                "js",
                "const limits = { cpu: f(x) };\nsend({ containers: [{ resources: { limits } }] })",
                CONTAINER,
            ),
            ("js", "env = [{ name: 'GOMEMLIMIT', value: f(x) + 'MiB' }]", "GOMEMLIMIT MiB"),
            (
                "go",
                "c := v1.ResourceRequirements{Limits: v1.ResourceList{v1.ResourceMemory: resource.MustParse(fmt.Sprintf(\"%dMi\", f(x)))}}",
                "a Quantity Mi",
            ),
            ("java", "String flags = \"-Xms1g -Xmx\" + f(x) + \"m\";", "a JVM's heap m"),
            ("java", "builder.addToLimits(\"cpu\", new Quantity(f(x)));", CONTAINER),
            ("rs", "let flag = format!(\"-Xmx{}g\", f(x));", "a JVM's heap g"),
            ("sh", "docker run --memory \"$(f \"$x\")\" app", "Docker"),
            ("sh", "mib=$(f \"$x\")\njava \"-Xmx${mib}m\" -jar app.jar", "a JVM's heap m"),
            (
                "tpl",
                "containers:\n  - name: a\n    resources:\n      limits:\n        memory: {{ include \"f\" .x }}Mi",
                "a container's resources Mi",
            ),
            (
                "tpl",
                "env:\n  - name: GOMEMLIMIT\n    value: {{ include \"f\" .x | quote }}",
                "GOMEMLIMIT",
            ),
        ],
        destinations,
    );
}

#[test]
fn an_answer_that_is_shown_or_changed_goes_to_no_platform() {
    assert_rows(
        &[
            ("py", "print(f'peaked at {f(x)}')", "a log"),
            ("py", "logger.info('uses %s', f(x))", "a log"),
            ("py", "container['resources']['limits']['memory'] = f(x) * 2", "Sum"),
            ("py", "container['resources']['limits']['memory'] = scaled(f(x))", "?"),
            (
                "py",
                "row = {'a': f(x), 'b': 1}\ncontainer['resources']['limits']['cpu'] = row['b']",
                "?",
            ),
            ("py", "heap = f(x)\nheap //= 2**20\nflag = f'-Xmx{heap}m'", "Sum"),
            (
                "js",
                "let heap = f(x);\nheap = Math.floor(heap / 1024);\nflag = `-Xmx${heap}k`",
                "Sum",
            ),
            ("py", "flag = f'-Xmx{heap}m'\nheap = f(x)", "?"),
            ("py", "print(f'raise -Xmx to {f(x)}')", "a log"),
            ("py", "same = f(x) == f(y)", "Comparison"),
            ("tsx", "const Cell = () => <td>{f(x).toFixed(1)} GiB</td>;", "the screen"),
            ("tsx", "const Cell = () => <td>CPU & Memory: {f(x)}</td>;", "the screen"),
            ("js", "cell.textContent = `about ${f(x)} cores`", "the screen"),
            ("js", "this.form.resources.limits.memory = f(x)", "a form"),
            ("go", "fmt.Printf(\"%d\\n\", f(x))", "a log"),
        ],
        destinations,
    );
}

#[test]
fn callers_are_found_through_imports_and_not_by_a_bare_name() {
    let flag = "sys.argv[1]";
    let python = |caller: &str| {
        let caller = caller.replace('X', flag);
        origins(&sites(&[
            ("app/units.py", "def f(x): return x"),
            ("app/other.py", "def f(x): return x"),
            ("main.py", &caller),
        ]))
    };
    for caller in [
        "from app.units import f\nf(X)",
        "from app.units import f as g\ng(X)",
        "from app import units\nunits.f(text=1, x=X)",
        "import app.units\napp.units.f(X)",
        "from app.units import *\nf(X)",
    ] {
        assert_eq!(python(caller), "a flag", "{caller}");
    }
    for caller in [
        "from app.other import f\nf(X)",
        "f(X)",
        "def f(x): pass\nf(X)",
        "from app.units import f\ndef g(f): f(X)",
    ] {
        assert_eq!(python(caller), "", "{caller}");
    }

    let script = |units: &str, caller: &str| {
        let files = [
            ("src/lib/units.js", units),
            ("src/lib/index.js", "export * from './units';"),
            ("src/main.js", caller),
        ];
        origins(&sites(&files))
    };
    let (named, whole) =
        ("export const f = (x) => x;", "export default function f(x) { return x; }");
    assert_eq!(script(named, "import { f } from '@/lib';\nf(process.argv[2])"), "a flag");
    assert_eq!(
        script(named, "const units = require('./lib/units');\nunits.f(process.argv[2])"),
        "a flag"
    );
    assert_eq!(script(whole, "import g from './lib/units';\ng(process.argv[2])"), "a flag");
    assert_eq!(script(named, "import { f } from 'package';\nf(process.argv[2])"), "");
    for caller in [
        "function g() { const { f } = require('./lib/units'); f(process.argv[2]); }",
        "const { f: g } = await import('./lib/units');\ng(process.argv[2])",
        "import * as units from './lib/units';\nconst { f } = units;\nf(process.argv[2])",
    ] {
        assert_eq!(script(named, caller), "a flag", "{caller}");
    }
    assert_eq!(script(named, "export { f as g } from './lib/units';"), "?");
    for renamed in ["export { f as g };", "module.exports = { g: f };", "exports.g = f;"] {
        assert_eq!(
            script(&format!("function f(x) {{ return x; }}\n{renamed}"), ""),
            "?",
            "{renamed}"
        );
    }

    let java = [
        ("a/Units.java", "class Units { static int f(String x) { return 0; } }"),
        (
            "b/Main.java",
            "import a.Units;\nclass Main { void main(String[] args) { Units.f(args[0]); Other.f(y); } }",
        ),
    ];
    assert_eq!(origins(&sites(&java)), "a flag");
    assert_eq!(origins(&sites(&[java[0], ("b/Main.kt", "val size = Units.f(text)")])), "?");
    let rust = [
        ("src/units.rs", "pub fn f(x: &str) {}"),
        (
            "src/main.rs",
            "use app::units::{f as g};\nfn main() { g(env::var(\"A\")); units::f(node.status.capacity); }",
        ),
    ];
    assert_eq!(origins(&sites(&rust)), "a node's or a volume's status, the environment");
    let shell =
        [("lib/units.sh", "f() { echo $1; }"), ("run.sh", "source \"$DIR/units.sh\"\nf \"$1\"")];
    assert_eq!(origins(&sites(&shell)), "a flag");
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
