//! The `jvm` dialect and the linter's heaps, against a real JVM.

use millicore::{Dialect, Resource};
use serde_json::Value;

use crate::project::{Project, Ran};
use crate::{generated_texts, judged_cases};

/// The JVM prints its flags before it tries to make such a heap. Epsilon needs no tables for one.
fn heap_size(project: &Project, text: &str) -> Option<String> {
    let mut java = project.command("java -XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC");
    java.args([&format!("-Xmx{text}"), "-Xshare:off", "-XX:+PrintCommandLineFlags"]);
    // Too little metaspace ends it at once.
    let output = java.args(["-XX:MaxMetaspaceSize=1", "-version"]).output().unwrap();
    let flags = String::from_utf8_lossy(&output.stdout);
    let size = flags.split(' ').find_map(|flag| flag.strip_prefix("-XX:MaxHeapSize="));
    assert!(
        size.is_some() || String::from_utf8_lossy(&output.stderr).contains("maximum heap size")
    );
    size.map(String::from)
}

#[test]
#[ignore = "needs Java: run scripts/real-tools"]
fn heap_sizes_agree() {
    let chosen = "512m 2G 1t 1025K 1000001 007m 0x10M 0XfFk 1.5g 1gb 1Gi 1p +1m -1m 1e3 m 0x \
                  16777215t 16777216t 18446744073709551615 18446744073709551616";
    let texts = chosen.split(' ').map(String::from).chain(generated_texts(150));
    let project = Project::new();
    for text in texts.filter(|text| !text.contains('\0')) {
        let ours = Dialect::Jvm.parse(&text, Resource::Memory).ok();
        // Zero is a size, and no heap.
        let ours = ours.map(|size| size.to_plain_string()).filter(|size| size != "0");
        assert_eq!(ours, heap_size(&project, &text), "{text:?}");
    }
}

#[test]
#[ignore = "needs Java: run scripts/real-tools"]
fn a_jvm_starts_and_takes_its_heap_as_the_cases_say() {
    const LIMIT: u64 = 128 << 20;
    let project = Project::new();
    judged_cases::assert_all(&judged_cases::write(&project, "java.txt", "pod.yaml"), |case| {
        let pod: Value =
            serde_json::from_str(&project.inside(&case.folder).read("pod.yaml")).unwrap();
        let each = |key: &str| pod["spec"]["containers"][0][key].as_array().unwrap().iter();
        let mut java = project.command("java -XX:+PrintCommandLineFlags");
        java.args(each("command").skip(1).map(|it| it.as_str().unwrap())).arg("-version");
        java.envs(
            each("env").map(|it| (it["name"].as_str().unwrap(), it["value"].as_str().unwrap())),
        );
        let ran = Ran::from(java.output().unwrap());
        let heap = ran.stdout.split(' ').find_map(|flag| flag.strip_prefix("-XX:MaxHeapSize="));
        let is_above = ran.status == Some(0) && heap.unwrap().parse::<u64>().unwrap() > LIMIT;
        let expected = (case.is_refused, case.findings == ["warning heap-above-limit"]);
        ((ran.status != Some(0), is_above) != expected).then_some(ran.stdout + &ran.stderr)
    });
}

#[test]
#[ignore = "needs Kotlin: run scripts/real-tools"]
fn kotlin_is_called_from_its_class_path() {
    let source = "package app
        private fun millicores(text: String): Long = text.toLong() * 1000
        object Sizes { fun parse(text: String): Long = millicores(text) }
        class Limit(val unit: Long) {
            fun read(text: String): Long = text.toLong() * unit
            companion object { fun parse(text: String): Long = millicores(text) }
        }";
    let project = Project::with(&[("sizes.kt", source)]);
    let home = crate::repository::path("target/tools/conda/libexec/kotlin");
    project.must(&format!("'{}/bin/kotlinc' sizes.kt -d classes", home.display()));
    let flags = format!(
        "--classpath 'classes:{}/lib/kotlin-stdlib.jar' --returns millicores --input 2",
        home.display()
    );
    let with_state = "Limit.read --expr 'new Limit(1000).read(value)'";
    for call in ["millicores", "Sizes.parse", "Limit.parse", with_state] {
        project.expect(0, &format!("test java:sizes.kt:{call} {flags}"));
    }
    project.expect(1, &format!("test java:sizes.kt:Limit.read {flags}")).says("null or zero");
    project
        .expect(2, "test java:sizes.kt:Sizes.parse --classpath classes")
        .says("not on the class path");
}
