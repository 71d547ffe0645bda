//! Terraform and Nomad.

use crate::project::{Project, placed};

/// Each line that ends with `# SEVERITY RULE` must have that finding, and no other line any.
#[track_caller]
fn assert_finds_what_is_marked(files: &[(&str, &str)]) {
    let mut expected = Vec::new();
    for (name, text) in files {
        let marks = text
            .lines()
            .zip(1..)
            .filter_map(|(line, number)| Some((line.split_once("  # ")?.1, number)));
        expected.extend(marks.map(|(mark, number)| format!("{mark} {name}:{number}")));
    }
    for line_end in ["\n", "\r\n"] {
        let project = Project::new();
        files.iter().for_each(|(name, text)| project.write(name, text.replace('\n', line_end)));
        assert_eq!(placed(&project.json(1, "lint")), expected);
    }
}

#[test]
fn terraform_converts_its_own_arguments_and_nothing_in_json() {
    let main = r#"
resource "aws_ecs_task_definition" "a" {
  requires_compatibilities = ["FARGATE"]
  cpu                      = 512
  memory                   = var.sizes.small  # warning fargate-size
  ephemeral_storage {
    size_in_gib = "20"  # error out-of-range
  }
  container_definitions = jsonencode([
    { name = "a", memory = "512" },  # error wrong-type
    { name = "b", memory = var.text, cpu = var.number },  # warning wrong-type
    { name = "c", memory = local.size, cpu = var.unset },  # error invalid-quantity
    { image = "e", memory = 512, environment = [{ name = "A", value = "-Xmx1g" }] },  # warning heap-above-limit
    { name = "d", memory = var.large ? 512 : 256, cpu = "${var.number}", stopTimeout = null },
  ])
}
resource "aws_ecs_task_definition" "b" {
  memory                = "1 GB"
  container_definitions = <<-JSON
    [{"name": "a", "cpu": ${var.cpu},
      "memory": "512"}]  # error wrong-type
  JSON
}
resource "aws_ecs_service" "a" {
  desired_count = "2"
  dynamic "load_balancer" {
    for_each = var.balancers
    content {
      container_port = "http"  # error wrong-type
    }
  }
}
resource "aws_lambda_function" "a" {
  memory_size = 64  # error out-of-range
}
resource "aws_batch_job_definition" "a" {
  platform_capabilities = ["FARGATE"]
  container_properties = jsonencode({ resourceRequirements = [
    { type = "VCPU", value = "0.25" },
    { type = "MEMORY", value = "4096" },  # error fargate-size
  ] })
}
"#;
    let variables = r#"
variable "sizes" { default = { small = 512 } }
variable "text" {
  type    = string
  default = 128
}
variable "number" {
  type    = number
  default = "128"
}
variable "unset" { default = null }
locals { size = "1GB" }
"#;
    assert_finds_what_is_marked(&[("main.tf", main), ("variables.tf", variables)]);
}

#[test]
fn kubernetes_in_terraform_is_read_in_blocks_manifests_and_values() {
    let main = r#"
resource "kubernetes_deployment_v1" "a" {
  spec {
    container {
      resources {
        limits = { memory = "1GB" }  # error invalid-quantity
      }
    }
    container {
      resources {
        limits   = { cpu = 0.5, memory = "${var.size}Gi" }
        requests = { cpu = "1" }  # error request-above-limit
      }
    }
    empty_dir { size_limit = "1GB" }  # error invalid-quantity
    container {
      image = "a"
      env {
        name  = "GOMEMLIMIT"
        value = "1Gi"  # error invalid-quantity
      }
    }
  }
}
resource "kubernetes_limit_range" "a" {
  spec {
    limit {
      type    = "Container"
      default = { memory = "1GB" }  # error invalid-quantity
      min     = { cpu = 2 }  # error conflict
      max     = { cpu = 1 }
    }
  }
}
resource "kubernetes_manifest" "a" {
  manifest = { apiVersion = "v1", kind = "ResourceQuota", spec = { hard = { memroy = "1Gi" } } }  # error unknown-key
}
resource "helm_release" "a" {
  values = [<<-YAML
    resources:
      limits:
        memory: 1GB  # error invalid-quantity
  YAML
  ]
  set {
    name  = "persistence.size"
    value = "8GB"  # warning invalid-quantity
  }
}
resource "google_sql_database_instance" "a" {
  resources { limits = { memory = "1GB" } }
}
"#;
    assert_finds_what_is_marked(&[("main.tf", main)]);
}

#[test]
fn nomad_counts_in_whole_mebibytes_and_megahertz() {
    let job = r#"
variable "memory" { default = 4 }
job "a" {
  group "a" {
    ephemeral_disk { size = 5 }  # error out-of-range
    task "a" {
      resources {
        cpu    = "500m"  # error wrong-type
        memory = "1Gi"  # error invalid-quantity
      }
    }
    task "b" {
      resources {
        cpu        = 100
        cores      = 1  # error conflict
        memory     = "512"  # error request-above-limit
        memory_max = 256
      }
    }
    task "c" {
      resources {
        memory     = var.memory  # warning out-of-range
        memory_max = -1
      }
    }
  }
}
"#;
    let pack = r#"
job [[ template "name" . ]] {
  [[- if var "a" . ]]
  task "a" {
    resources {
      cpu    = [[ var "cpu" . ]]
      memory = "1GB"  # warning invalid-quantity
    }
  }
  [[- end ]]
}
"#;
    assert_finds_what_is_marked(&[("a.nomad", job), ("b.nomad.tpl", pack)]);
}

#[test]
fn a_packs_markers_have_the_defaults_of_its_variables() {
    let variables = "variable \"sizes\" { default = { cpu = 200, memory = 4 } }\n";
    let template = r#"
job "a" {
  task "a" {
    resources {
      cpu    = [[ var "sizes.cpu" . ]]
      memory = [[ .my.sizes.memory ]]  # warning out-of-range
      memroy = [[ var "other" . ]]  # warning unknown-key
    }
  }
}
"#;
    let job = "job a {\n  task a {\n    resources { memory = 9 }  # error out-of-range\n  }\n}\n";
    assert_finds_what_is_marked(&[
        ("a.nomad", job),
        ("templates/a.nomad.tpl", template),
        ("variables.hcl", variables),
    ]);
}

#[test]
fn json_and_opentofus_files_are_one_module_with_the_rest() {
    let json = r#"{
  "locals": {"small": 64},
  "resource": {
    "aws_lambda_function": {"a": {"//": "note", "ephemeral_storage": [{"size": "${local.tiny}"}]}},
    "aws_ecs_task_definition": [{"a": {
      "cpu": "${var.unknown}",
      "container_definitions": "[{\"name\": \"${var.name}\", \"memory\": \"512\"}]"
    }}]
  }
}"#;
    let tofu = "locals { tiny = 1 }\nresource \"aws_lambda_function\" \"b\" { memory_size = local.small }\n";
    let project = Project::with(&[("a.tf.json", json), ("b.tofu", tofu)]);
    assert_eq!(
        placed(&project.json(1, "lint")),
        [
            "error out-of-range a.tf.json:4",
            "error wrong-type a.tf.json:7",
            "error out-of-range b.tofu:2"
        ]
    );
}

#[test]
fn a_local_module_is_checked_with_the_inputs_of_each_call() {
    let main = r#"
locals { large = "4096" }
module "sound" {
  source = "./task"
  cpu    = 512
  memory = local.large
}
module "faulty" {
  source = "./task"
  cpu    = 256
  memory = local.large  # error fargate-size
}
module "computed" {
  source = "./task"
  cpu    = 256
  memory = max(512, 1024)
}
module "nested" {  # warning out-of-range
  source = "./outer"
  size   = 64
}
"#;
    let outer = r#"
variable "size" {}
module "function" {
  source = "../function"
  size   = var.size
}
module "circle" { source = "./" }
"#;
    let function = r#"
variable "size" { type = number }
resource "aws_lambda_function" "a" {
  count       = var.is_wanted ? 1 : 0
  memory_size = var.size
  ephemeral_storage { size = 1 }  # error out-of-range
}
"#;
    let task = r#"
variable "cpu" {}
variable "memory" { default = 512 }
resource "aws_ecs_task_definition" "a" {
  requires_compatibilities = ["FARGATE"]
  cpu                      = var.cpu
  memory                   = var.memory
}
"#;
    assert_finds_what_is_marked(&[
        ("function/main.tf", function),
        ("main.tf", main),
        ("outer/main.tf", outer),
        ("task/main.tf", task),
    ]);
}

#[test]
fn depth_is_refused_and_what_is_just_within_it_is_read() {
    let project = Project::new();
    let shapes = [
        ("[", "]"),
        ("(", ")"),
        ("{a=", "}"),
        ("\"${", "}\""),
        ("f(", ")"),
        ("!", ""),
        ("a ? b : ", ""),
        ("a[", "]"),
    ];
    for (index, (open, close)) in shapes.into_iter().enumerate() {
        for (folder, count) in [("within", 45), ("beyond", 100_000)] {
            let value = format!("{}1{}", open.repeat(count), close.repeat(count));
            project.write(
                &format!("{folder}/{index}.hcl"),
                format!("job \"a\" {{\n  a = {value}\n}}\n"),
            );
        }
    }
    assert_eq!(project.json(0, "lint within --strict")["checked"], shapes.len());
    let found = placed(&project.json(2, "lint beyond"));
    assert_eq!(found.iter().filter(|it| it.contains("over-limit")).count(), shapes.len());
}
