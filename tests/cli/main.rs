//! The command, end to end. These need only git and python3.

mod bench;
mod config;
mod explain;
mod fuzz;
mod gate;
mod in_process;
mod judging;
mod layout;
mod lint_files;
mod lint_fix;
mod lint_rules;
mod loading;
mod manual;
#[path = "../../fuzz/laws/model.rs"]
#[allow(dead_code, reason = "shared with the fuzz targets")]
mod model;
mod outputs;
#[path = "../support/project.rs"]
mod project;
#[path = "../support/repository.rs"]
mod repository;
mod supervision;
