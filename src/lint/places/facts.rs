//! The facts in `platforms.toml`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::spec::Spec;
use crate::lint::field::Selector;

pub(in crate::lint) static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    toml::from_str(include_str!("platforms.toml")).expect("platforms.toml is valid")
});

#[derive(Deserialize)]
pub(in crate::lint) struct Facts {
    pub kubernetes: Kubernetes,
    pub ecs: Ecs,
    pub batch: Batch,
    pub lambda: Lambda,
    pub cloudformation: CloudFormation,
    pub terraform: Terraform,
    pub nomad: Nomad,
    pub heap: Heap,
    pub compose: Compose,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Kubernetes {
    pub container_fields: Vec<Spec>,
    pub pod_spec_fields: Vec<Spec>,
    pub claim_spec_fields: Vec<Spec>,
    /// A value in `limits` or `requests`, where nothing else is known of the document.
    pub foreign_field: Spec,
    pub kinds: HashMap<String, ObjectKind>,
    pub container_resources: Vec<String>,
    pub pod_resources: Vec<String>,
    pub quota_resources: Vec<String>,
    pub quota_counts: Vec<String>,
    pub quota_scopes: Vec<QuotaScopes>,
    pub limit_types: Vec<String>,
    pub cpu_divisors: Vec<String>,
    pub memory_divisors: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::lint) struct QuotaScopes {
    pub scopes: Vec<String>,
    pub resources: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(in crate::lint) struct ObjectKind {
    pub pod_spec: Option<Selector>,
    pub claim_spec: Option<Selector>,
    #[serde(default)]
    pub fields: Vec<Spec>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Ecs {
    pub task_fields: Vec<Spec>,
    pub container_fields: Vec<Spec>,
    pub container_override_fields: Vec<Spec>,
    pub service_fields: Vec<Spec>,
    pub load_balancer_fields: Vec<Spec>,
    pub not_on_fargate: Selector,
    pub task_cpu_range: [i64; 2],
    pub least_advised_memory: i64,
    pub fargate: Vec<FargateSize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::lint) struct FargateSize {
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
pub(in crate::lint) struct CloudFormation {
    pub types: HashMap<String, ResourceType>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::lint) struct ResourceType {
    /// What its properties are, or the part of them that is `at` a path.
    pub is: Option<Role>,
    pub at: Option<Selector>,
    #[serde(default)]
    pub fields: Vec<Spec>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) enum Role {
    Task,
    /// A task of which nothing is known to be required.
    PartOfTask,
    /// A task that always runs on Fargate, and whose sizes have defaults.
    FargateTask,
    Service,
    Overrides,
    Job,
    Function,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Compose {
    pub service_fields: Vec<Spec>,
    pub device_count: Spec,
    pub ulimit: Spec,
    pub resource_keys: BTreeMap<String, Vec<String>>,
    pub same_settings: Vec<[String; 3]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Batch {
    pub container_fields: Vec<Spec>,
    /// By type.
    pub requirements: HashMap<String, Spec>,
    pub vcpus_on_ec2: Spec,
    pub parts: Vec<String>,
    pub containers: Vec<Selector>,
    pub part_fields: Vec<Spec>,
    pub eks_resources: Vec<Selector>,
    pub eks_memory: Spec,
    pub eks_cpu: Spec,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Lambda {
    pub function_fields: Vec<Spec>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Terraform {
    pub types: HashMap<String, ResourceType>,
    pub kubernetes_prefixes: Vec<String>,
    pub kubernetes_fields: Vec<Spec>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Nomad {
    pub default_memory: i64,
    pub resource_keys: Vec<String>,
    pub disk_keys: Vec<String>,
    pub hcl: NomadForm,
    pub api: NomadForm,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct NomadForm {
    /// The keys for CPU, cores, memory, the most memory and secrets.
    pub sizes: [String; 5],
    pub resource_fields: Vec<Spec>,
    pub group_fields: Vec<Spec>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Heap {
    pub read_first: Vec<String>,
    pub read_last: Vec<String>,
    pub settings: Vec<Setting>,
    pub limit: Spec,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) struct Setting {
    /// What is written before the size.
    pub names: Vec<String>,
    pub is: Option<HeapSize>,
    pub spec: Spec,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::lint) enum HeapSize {
    Initial,
    Most,
}
