//! Where an answer goes.

use super::tracing::{assert_rows, destinations};

const CONTAINER: &str = "a container's resources";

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
