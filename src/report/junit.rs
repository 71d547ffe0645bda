//! JUnit XML: a suite for each handler, and a case for each finding.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Results;
use super::section::{Section, Verdict, sections};
use super::words::paragraph;
use crate::finding::{Finding, Subject};
use crate::printable::printable;

pub(super) fn render(results: &Results) -> String {
    let command = format!("millicore {}", results.command);
    let mut junit = quick_junit::Report::new(command.as_str());
    for section in sections(results) {
        let name = section.title.as_ref().unwrap_or(&command);
        let mut suite = TestSuite::new(name.as_str());
        for finding in section.findings {
            let mut case = test_case(results, &section, finding);
            case.set_classname(name.as_str());
            suite.add_test_case(case);
        }
        // A run with no case at all is an error to many readers.
        if section.findings.is_empty() {
            let mut case = TestCase::new(results.command.name(), TestCaseStatus::success());
            if section.verdict == Verdict::Failed {
                case.status = TestCaseStatus::non_success(NonSuccessKind::Error);
            }
            case.set_classname(name.as_str()).set_system_out(section.summary.as_str());
            suite.add_test_case(case);
        }
        junit.add_test_suite(suite);
    }
    junit.to_string().expect("writing to memory cannot fail")
}

fn test_case(results: &Results, section: &Section, finding: &Finding) -> TestCase {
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
        if section.verdict == Verdict::Unchecked {
            case.status = TestCaseStatus::skipped();
        }
    }
    // A case that passes has none of these.
    case.status.set_type(finding.rule()).set_message(finding.headline());
    case.status.set_description(paragraph(finding));
    case
}
