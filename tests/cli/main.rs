//! The command, end to end. These need only git and python3.

#![expect(clippy::disallowed_methods, reason = "tests start programs as a user would")]

mod accepting;
mod base;
mod bench;
mod config;
mod dialects;
mod earlier_calls;
mod explain;
mod export;
mod fixing;
mod fuzz;
mod fuzz_guidance;
mod gate;
mod git;
mod github;
mod green;
mod html;
mod in_process;
#[path = "../support/judged_cases.rs"]
#[allow(dead_code, reason = "shared with the other suite")]
mod judged_cases;
mod judging;
mod layout;
#[path = "../support/lifted.rs"]
mod lifted;
mod lifting;
mod lint_files;
mod lint_fix;
mod lint_hcl;
mod lint_places;
mod lint_rules;
mod lint_tuning;
mod loading;
mod manual;
#[path = "../../fuzz/laws/model.rs"]
#[allow(dead_code, reason = "shared with the fuzz targets")]
mod model;
mod outputs;
mod parallel;
#[path = "../support/project.rs"]
mod project;
#[path = "../support/repository.rs"]
mod repository;
mod rust_crates;
mod rust_regex;
mod safety;
mod scan;
mod scan_base;
mod scan_evidence;
mod scan_settings;
#[path = "../support/scanned.rs"]
mod scanned;
mod shapes;
mod signals;
mod slices;
mod snapshots;
mod stored;
mod supervision;
mod unchecked;
mod verdicts;
