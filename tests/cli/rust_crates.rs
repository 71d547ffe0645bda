//! Rust handlers whose crates are not installed.

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;

use crate::project::Project;
use crate::scanned::{assert_replays, verdicts};

#[path = "../../src/adapter/rust/stand_ins/k8s_openapi.rs"]
mod stand_in;

const CHECK: &str = "--extract --returns millicores --strict";

/// Each dependency is at a version that Cargo cannot have.
fn project(dependencies: &str, source: &str) -> Project {
    let dependencies: String =
        dependencies.split(' ').map(|it| format!("{it} = '9999'\n")).collect();
    let manifest =
        format!("[package]\nname = 'app'\nedition = '2021'\n[dependencies]\n{dependencies}");
    Project::with(&[("Cargo.toml", &manifest), ("src/lib.rs", source)])
}

#[test]
fn a_scan_runs_handlers_on_stand_ins_and_its_replays_work() {
    let source = r#"
use anyhow::{Context, Result};
pub fn parse_cpu(text: &str) -> Result<u64> {
    let found = regex::Regex::new(r"([0-9]+)(m?)$")?.captures(text).context("no CPU limit")?;
    Ok(found[1].parse::<u64>()? * if &found[2] == "m" { 1 } else { 1000 })
}
pub fn cpu_millicores(text: &str, field: String) -> Result<u64, tonic::Status> {
    let (digits, factor) = text.strip_suffix('m').map_or((text, 1000.0), |it| (it, 1.0));
    let number: f64 = digits.parse().map_err(|_| tonic::Status::invalid_argument(field))?;
    Ok((number * factor).round() as u64)
}
"#;
    let project = project("anyhow regex tonic", source);
    let report = project.json(1, "scan");
    assert_eq!(verdicts(&report), ["parse_cpu faulty", "cpu_millicores ok"]);
    // The other parameter is a `String`, which a bare `""` is not.
    assert!(report["handlers"][1]["command"].as_str().unwrap().contains(r#""".into()"#));
    assert_replays(&project, &report);
}

#[test]
fn a_pattern_that_the_stand_in_does_not_know_gives_no_verdict() {
    let source = r#"
fn cpu(text: &str) -> Option<u64> {
    let pattern = std::panic::catch_unwind(|| regex::Regex::new(r"\p{Nd}+")).ok()?.ok()?;
    Some(pattern.find(text)?.as_str().parse::<u64>().ok()? * 1000)
}
"#;
    project("regex", source)
        .expect(2, &format!("test rust:src/lib.rs:cpu {CHECK}"))
        .says(r"does not know the pattern \p{Nd}+");
}

#[test]
fn code_that_needs_an_absent_crate_halts_only_if_it_is_reached() {
    let source = r#"
fn cpu(text: &str) -> Option<u64> {
    if let Some(digits) = text.strip_suffix('m') {
        return digits.parse().ok();
    }
    match text {
        "all" => Some(num_cpus::get() as u64 * 1000),
        "half" => half(),
        _ => Some(text.parse::<u64>().ok()? * 1000),
    }
}
fn half() -> Option<u64> {
    let system = sysinfo::System::new_all();
    Some(system.cpus().len() as u64 * 500)
}
"#;
    let project = project("num_cpus sysinfo", source);
    let test = |status, inputs| {
        project.expect(status, &format!("test rust:src/lib.rs:cpu {CHECK} {inputs}"))
    };
    test(0, "--input 2 --input 250m").says("was left out");
    test(2, "--input all").says("uses num_cpus, which is not installed");
    test(2, "--input half").says("uses sysinfo, which is not installed");
}

#[test]
fn a_scan_gives_no_verdict_on_a_handler_that_halts() {
    let source = "
pub fn parse_cpu(text: &str) -> Option<u64> {
    match text.strip_suffix('m') {
        Some(digits) => digits.parse().ok(),
        None => fixed::thousandths(text),
    }
}
";
    let report = project("fixed", source).json(2, "scan");
    assert_eq!(verdicts(&report), ["parse_cpu not-run"]);
    assert!(report["handlers"][0]["reason"].as_str().unwrap().contains("it uses fixed"));
}

#[test]
fn a_plain_call_wraps_its_input() {
    let source = r#"
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
#[derive(serde::Deserialize)]
struct Limit(String);
struct Request { cores: u64 }
trait Cpu { fn milli(&self) -> Option<u64>; fn of(pod: &Pod) -> Self; }
impl Cpu for Quantity {
    fn milli(&self) -> Option<u64> { Some(self.0.parse::<u64>().ok()? * 1000) }
    fn of(pod: &Pod) -> Self { todo!() }
}
fn optional(cpu: Option<&Quantity>) -> Option<u64> { cpu?.milli() }
fn own(cpu: Limit) -> Option<u64> { Quantity(cpu.0).milli() }
fn lent(cpu: &Option<String>) -> Option<u64> { Quantity(cpu.clone()?).milli() }
fn fields(cpu: &Request) -> u64 { cpu.cores }
fn whole_pod(cpu: &Pod) -> u64 { 0 }
"#;
    let project = project("k8s-openapi serde", source);
    let test = |status, call| {
        project.expect(status, &format!("test rust:src/lib.rs:{call} {CHECK} --input 2"))
    };
    for call in ["milli", "optional", "optional --expr 'optional(value)'", "own", "lent"] {
        test(0, call);
    }
    test(2, "fields").says("it takes a Request, which is no plain text or number");
    test(2, "whole_pod").says("uses k8s-openapi, which is not installed");
}

#[test]
fn the_stand_in_for_quantity_shows_what_the_real_one_does() {
    use stand_in::apimachinery::pkg::api::resource as own;
    assert_eq!(
        format!("{:?}", [own::Quantity("1.0".into()), Default::default()]),
        format!("{:?}", [Quantity("1.0".into()), Default::default()])
    );
}

#[test]
fn derives_that_are_written_out_parse_and_move_no_line() {
    let fixture = Project::in_repository("tests/fixtures/rust_crates");
    for file in fixture.must("find . -name '*.rs'").lines() {
        for language in 0..8 {
            millicore::laws::any_source(&[&[language], fixture.read(file).as_bytes()].concat());
        }
    }
}

#[test]
fn a_program_is_lifted_with_its_own_library() {
    let library = "
mod error;
pub use error::Error;
pub fn factor(text: &str) -> u64 { if text.ends_with('m') { 1 } else { 1000 } }
pub fn serve() { tokio::run() }
";
    let error = r#"
use std::{env, path::PathBuf};
use thiserror::Error;
#[derive(Debug, Error)]
pub enum Error {
    #[error("no number")] Number(#[from] std::num::ParseIntError),
    #[error("no file")] File(PathBuf),
    #[error("no setting")] Setting(#[from] env::VarError),
}
"#;
    let program = "
fn parse_cpu(text: &str) -> Result<u64, app::Error> {
    Ok(text.trim_end_matches('m').parse::<u64>()? * app::factor(text))
}
fn main() { app::serve() }
";
    let project = project("thiserror tokio", library);
    project.write("src/error.rs", error);
    project.write("src/main.rs", program);
    let report = project.json(1, "scan");
    assert_eq!(verdicts(&report), ["parse_cpu faulty"]);
    assert_eq!(report["findings"][0]["rule"], "refuses-valid");
}
