//! The facts in `platforms.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub(super) static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    toml::from_str(include_str!("platforms.toml")).expect("platforms.toml is valid")
});

#[derive(Deserialize)]
pub(super) struct Facts {
    pub kubernetes: Kubernetes,
    pub ecs: Ecs,
    pub compose: Compose,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Kubernetes {
    pub pod_spec_fields: Vec<Spec>,
    pub kinds: HashMap<String, ObjectKind>,
    pub container_resources: Vec<String>,
    pub pod_resources: Vec<String>,
    pub quota_resources: Vec<String>,
    pub quota_counts: Vec<String>,
    pub cpu_divisors: Vec<String>,
    pub memory_divisors: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct ObjectKind {
    pub pod_spec: Option<String>,
    pub claim_spec: Option<String>,
    #[serde(default)]
    pub fields: Vec<Spec>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Ecs {
    pub task_fields: Vec<Spec>,
    pub container_fields: Vec<Spec>,
    pub service_fields: Vec<Spec>,
    pub load_balancer_fields: Vec<Spec>,
    pub task_cpu_range: [i64; 2],
    pub least_advised_memory: i64,
    pub fargate: Vec<FargateSize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FargateSize {
    pub cpu: i64,
    /// Every size, or with `step` the first and the last.
    memory: Vec<i64>,
    step: Option<usize>,
    #[serde(default)]
    pub windows: bool,
}

impl FargateSize {
    pub fn memories(&self) -> Vec<i64> {
        match (self.step, &self.memory[..]) {
            (Some(step), [first, last]) => (*first..=*last).step_by(step).collect(),
            _ => self.memory.clone(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Compose {
    pub service_fields: Vec<Spec>,
    pub resource_keys: HashMap<String, Vec<String>>,
    pub same_settings: Vec<[String; 3]>,
}

/// One field of any platform.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub(super) struct Spec {
    pub path: String,
    pub holds: Holds,
    pub least: Option<Least>,
    pub range: Option<[i64; 2]>,
    pub coerced: bool,
    pub on_fargate: Option<bool>,
    pub numbers: Option<Numbers>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Holds {
    #[default]
    Unsaid,
    Any,
    Bytes,
    Cores,
    CpuUnits,
    Mebibytes,
    Integer,
    String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Least {
    Zero,
    Positive,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Numbers {
    FloatDropped,
    FractionCut,
    Refused,
}
