//! JUnit XML: a suite for each handler, and a case for each finding.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::section::{Verdict, sections};
use super::words::paragraph;
use super::{Examined, Results, not_run_words, scan_words};
use crate::finding::{Finding, Subject};
use crate::printable::printable;
use crate::scan::{Entry, Status};

pub(super) fn render(results: &Results) -> String {
    let command = format!("millicore {}", results.command);
    let mut junit = quick_junit::Report::new(command.as_str());
    if let Examined::Repository(scanned) = &results.examined {
        junit.add_test_suites(scanned.entries.iter().map(|entry| of_entry(results, entry)));
    }
    for section in sections(results) {
        let name = section.title.as_ref().unwrap_or(&command);
        let mut suite = TestSuite::new(name.as_str());
        for finding in section.findings {
            let mut case = test_case(results, section.verdict, finding);
            case.set_classname(name.as_str());
            suite.add_test_case(case);
        }
        // A run with no case at all is an error to many readers.
        let has_broken_down = !results.errors.is_empty() && section.title.is_none();
        if section.findings.is_empty() || has_broken_down {
            let mut case = TestCase::new(results.command.name(), TestCaseStatus::success());
            if has_broken_down {
                case.status = TestCaseStatus::non_success(NonSuccessKind::Error);
                case.status.set_message(printable(&results.errors[0].to_string()));
            }
            case.set_classname(name.as_str()).set_system_out(section.summary.as_str());
            suite.add_test_case(case);
        }
        junit.add_test_suite(suite);
    }
    junit.to_string().expect("writing to memory cannot fail")
}

/// One that `scan` did not judge is skipped.
fn of_entry(results: &Results, entry: &Entry) -> TestSuite {
    let name = format!("{} {}", scan_words::place(entry), printable(&entry.name));
    let mut cases: Vec<TestCase> = entry
        .findings()
        .iter()
        .map(|finding| test_case(results, Verdict::Passed, finding))
        .collect();
    if cases.is_empty() {
        let mut case = TestCase::new("scan", TestCaseStatus::success());
        let why = match &entry.status {
            Status::Judged(_) => None,
            Status::NotRun(why) => Some(not_run_words::reason(why)),
            Status::Unchanged { .. } => Some("it has not changed".to_owned()),
            Status::Candidate | Status::Unconfirmed => Some("it was only listed".to_owned()),
        };
        if let Some(why) = why {
            case.status = TestCaseStatus::skipped();
            case.status.set_message(why).set_description(scan_words::command(entry).join(" "));
        }
        cases.push(case);
    }
    let mut suite = TestSuite::new(name.as_str());
    for mut case in cases {
        case.set_classname(name.as_str());
        suite.add_test_case(case);
    }
    suite
}

fn test_case(results: &Results, verdict: Verdict, finding: &Finding) -> TestCase {
    let what = match (&finding.subject, &finding.location) {
        (Subject::Handler { case, .. }, _) => case.to_string(),
        (Subject::Run { handler }, _) => printable(handler),
        (Subject::File { .. }, Some(at)) => {
            format!("{}:{}:{}", printable(&at.file), at.line, at.column)
        }
        (Subject::File { path, .. }, None) => path.clone(),
    };
    let mut case = TestCase::new(format!("{} {what}", finding.rule()), TestCaseStatus::success());
    if finding.is_breakdown() {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Error);
    } else if results.fails(finding) {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    } else {
        case.set_system_out(format!("warning: {}", paragraph(finding)));
        if verdict == Verdict::Unchecked {
            case.status = TestCaseStatus::skipped();
        }
    }
    // A case that passes has none of these.
    case.status.set_type(finding.rule()).set_message(finding.headline());
    case.status.set_description(paragraph(finding));
    case
}
