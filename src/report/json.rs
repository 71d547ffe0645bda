//! One JSON object. Programs rely on its keys, so a change to one goes in `CHANGELOG.md`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::section::sections;
use super::{CommandName, Examined, Results, not_run_words, replay, scan_words};
use crate::contract::Outcome;
use crate::corpus::{Case, Value};
use crate::finding::{Finding, Lowered, Subject, Waypoint};
use crate::harness::coverage::Coverage;
use crate::harness::run::{Detail, Run, Version};
use crate::lint::PassedOver;
use crate::patch::{FileChange, Patch};
use crate::scan::{Entry, Scanned, Status};

const VERSION: u64 = 1;

#[derive(Serialize)]
struct Top<'a> {
    version: u64,
    findings: Vec<FindingObject<'a>>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<String>,
    #[serde(flatten)]
    totals: Totals<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Totals<'a> {
    Handlers {
        #[serde(skip_serializing_if = "Option::is_none")]
        calls: Option<u64>,
        handlers: Vec<HandlerObject<'a>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        rows: Vec<RowObject<'a>>,
    },
    Repository {
        calls: u64,
        files: usize,
        dismissed: usize,
        accepted: usize,
        silenced: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        patches: Option<Vec<PatchObject<'a>>>,
        handlers: Vec<EntryObject<'a>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        rows: Vec<RowObject<'a>>,
    },
    Files {
        checked: usize,
        templates: usize,
        fixed: usize,
        quantities: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        rendered: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        not_rendered: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        passed_over: Option<Vec<PassedOverObject<'a>>>,
    },
}

#[derive(Serialize)]
struct PatchObject<'a> {
    files: Vec<String>,
    diff: String,
    applied: bool,
    mends: Vec<MendObject<'a>>,
}

#[derive(Serialize)]
struct MendObject<'a> {
    name: &'a str,
    file: &'a str,
    line: usize,
    moves: &'a [String],
    inputs: usize,
    newly_refused: Vec<CaseObject<'a>>,
}

#[derive(Serialize)]
struct PassedOverObject<'a> {
    #[serde(flatten)]
    location: LocationKeys<'a>,
    value: &'a str,
    reason: &'static str,
}

#[derive(Serialize)]
struct HandlerObject<'a> {
    handler: &'a str,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    inferred: BTreeMap<&'static str, String>,
    #[serde(flatten)]
    figures: Figures<'a>,
}

#[derive(Serialize)]
struct EntryObject<'a> {
    name: &'a str,
    file: &'a str,
    line: usize,
    #[serde(flatten)]
    handler: HandlerObject<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'a str>,
    command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fed_by: Option<&'static str>,
    sources: &'a [Waypoint],
    sinks: &'a [Waypoint],
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    inherits: &'a [String],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Figures<'a> {
    Called {
        calls: u64,
    },
    Fuzzed {
        calls: u64,
        seed: u64,
        coverage: Option<CoverageObject<'a>>,
    },
    Benched {
        nanoseconds: f64,
        noise: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        ratio: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ratio_noise: Option<f64>,
        growth: Vec<PointObject<'a>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        history: Vec<VersionObject<'a>>,
    },
}

#[derive(Serialize)]
struct VersionObject<'a> {
    commit: Option<&'a str>,
    subject: Option<&'a str>,
    ratio: f64,
    noise: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    slowdown: Option<f64>,
}

#[derive(Serialize)]
struct CoverageObject<'a> {
    reached: usize,
    total: usize,
    unreached: Vec<LineObject<'a>>,
}

#[derive(Serialize)]
struct LineObject<'a> {
    file: &'a str,
    line: usize,
}

#[derive(Serialize)]
struct PointObject<'a> {
    input: &'a str,
    nanoseconds: Option<f64>,
}

#[derive(Serialize)]
struct RowObject<'a> {
    handler: &'a str,
    input: &'a Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<&'a Value>,
    before: &'a Outcome,
    after: &'a Outcome,
    change: &'static str,
}

#[derive(Serialize)]
struct FindingObject<'a> {
    rule: &'a str,
    severity: &'static str,
    message: &'a str,
    why: &'a str,
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lowered: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspect: Option<LineObject<'a>>,
    #[serde(flatten)]
    location: Option<LocationKeys<'a>>,
    #[serde(flatten)]
    subject: SubjectKeys<'a>,
}

#[derive(Serialize)]
struct CaseObject<'a> {
    input: &'a Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<&'a Value>,
}

#[derive(Serialize)]
struct LocationKeys<'a> {
    file: &'a str,
    line: usize,
    column: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SubjectKeys<'a> {
    Handler {
        handler: &'a str,
        input: Option<&'a Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        other: Option<&'a Value>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        after: Vec<CaseObject<'a>>,
        tier: Option<&'static str>,
        count: u64,
        replay: Option<String>,
    },
    File {
        object: Option<&'a str>,
        path: &'a str,
        fixable: bool,
    },
}

pub(super) fn render(results: &Results) -> String {
    let top = Top {
        version: VERSION,
        findings: results.findings().into_iter().chain(results.waived()).map(finding).collect(),
        notes: sections(results).into_iter().flat_map(|section| section.notes).collect(),
        errors: results.errors.iter().map(ToString::to_string).collect(),
        totals: totals(results),
    };
    serde_json::to_string(&top).expect("writing to memory cannot fail") + "\n"
}

fn totals(results: &Results) -> Totals<'_> {
    match &results.examined {
        Examined::Handlers(runs) => Totals::Handlers {
            calls: (results.command != CommandName::Bench)
                .then(|| runs.iter().map(|run| run.calls).sum()),
            handlers: runs
                .iter()
                .filter(|run| !matches!(run.detail, Detail::Orphan))
                .map(handler)
                .collect(),
            rows: runs.iter().flat_map(rows).collect(),
        },
        Examined::Repository(scanned) => {
            let runs = || scanned.entries.iter().filter_map(Entry::judged).map(|it| &it.run);
            // An input whose answer is as it was says nothing, and a repository has thousands.
            let has_changed = |row: &RowObject| row.before.stable() != row.after.stable();
            Totals::Repository {
                calls: runs().map(|run| run.calls).sum(),
                files: scanned.files,
                dismissed: scanned.dismissed,
                accepted: scan_words::waived(scanned, Lowered::Accepted),
                silenced: scan_words::waived(scanned, Lowered::Silenced),
                patches: scanned.has_searched.then(|| scanned.patches.iter().map(patch).collect()),
                handlers: scanned.entries.iter().map(|it| entry(results, scanned, it)).collect(),
                rows: runs().flat_map(rows).filter(has_changed).collect(),
            }
        }
        Examined::Files(linted) => Totals::Files {
            checked: linted.checked,
            templates: linted.templates,
            fixed: linted.fixed,
            quantities: linted.quantities,
            rendered: linted.rendering.map(|it| it.rendered),
            not_rendered: linted.rendering.map(|it| it.failed),
            passed_over: linted
                .passed_over
                .as_ref()
                .map(|all| all.iter().map(passed_over).collect()),
        },
    }
}

fn passed_over(it: &PassedOver) -> PassedOverObject<'_> {
    let location = LocationKeys { file: &it.file, line: it.line, column: it.column };
    PassedOverObject { location, value: &it.value, reason: it.reason.name() }
}

fn handler(run: &Run) -> HandlerObject<'_> {
    let figures = match &run.detail {
        Detail::Fuzzed(fuzzed) => Figures::Fuzzed {
            calls: run.calls,
            seed: fuzzed.seed,
            coverage: fuzzed.coverage.as_ref().ok().map(coverage),
        },
        Detail::Benched(benched) => {
            let growth = benched.growth.iter().map(|point| PointObject {
                input: &point.label,
                nanoseconds: point.costs.last().copied().flatten(),
            });
            Figures::Benched {
                nanoseconds: benched.cost.value,
                noise: benched.cost.noise,
                ratio: benched.baseline.map(|baseline| baseline.ratio.value),
                ratio_noise: benched.baseline.map(|baseline| baseline.ratio.noise),
                growth: growth.collect(),
                history: benched.history.iter().map(version).collect(),
            }
        }
        _ => Figures::Called { calls: run.calls },
    };
    let inferred = run.inferred.iter().map(|term| (term.key(), term.text())).collect();
    let (status, reason) = match run.detail {
        Detail::Unchecked => ("not-run", run.findings.first().map(|it| it.message.clone())),
        _ => ("judged", None),
    };
    HandlerObject { handler: &run.label, status, reason, inferred, figures }
}

fn version(Version { commit, ratio, slowdown }: &Version) -> VersionObject<'_> {
    let (commit, subject) = commit.as_ref().map(|it| (&*it.id, &*it.subject)).unzip();
    VersionObject { commit, subject, ratio: ratio.value, noise: ratio.noise, slowdown: *slowdown }
}

fn coverage(coverage: &Coverage) -> CoverageObject<'_> {
    let unreached = coverage.unreached().into_iter().map(|(file, line)| LineObject { file, line });
    let (reached, total) = (coverage.reached(), coverage.branches.len());
    CoverageObject { reached, total, unreached: unreached.collect() }
}

fn patch(patch: &Patch) -> PatchObject<'_> {
    let files = patch.files.iter().map(FileChange::name).collect();
    let mends = patch.mends.iter().map(|mend| MendObject {
        name: &mend.name,
        file: &mend.file,
        line: mend.line,
        moves: &mend.moves,
        inputs: mend.inputs,
        newly_refused: mend.newly_refused.iter().map(case).collect(),
    });
    PatchObject { files, diff: patch.diff(), applied: patch.is_applied, mends: mends.collect() }
}

fn entry<'a>(results: &Results, scanned: &Scanned, entry: &'a Entry) -> EntryObject<'a> {
    let unjudged = |status, reason| HandlerObject {
        handler: &entry.spelling,
        status,
        reason,
        inferred: BTreeMap::new(),
        figures: Figures::Called { calls: 0 },
    };
    let flag = |key| entry.flags.iter().find(|flag| flag.key == key)?.value.as_deref();
    EntryObject {
        name: &entry.name,
        file: &entry.file,
        line: entry.line,
        handler: match &entry.status {
            Status::Candidate | Status::Unconfirmed => unjudged("candidate", None),
            Status::NotRun(why) => unjudged("not-run", Some(not_run_words::reason(why))),
            Status::Unchanged { .. } => unjudged("unchanged", None),
            Status::Judged(judged) => handler(&judged.run),
        },
        verdict: entry
            .judged()
            .map(|it| scan_words::verdict(results, scanned, it).text().to_string()),
        from: flag("from"),
        to: flag("to"),
        command: scan_words::command(entry).join(" "),
        fed_by: entry.judged().map(|judged| judged.contract.fed_by.name()),
        sources: &entry.trace.sources,
        sinks: &entry.trace.sinks,
        doubt: entry.judged().and_then(|judged| Some(&*judged.doubt.as_ref()?.suspicion.words)),
        inherits: entry.judged().map_or(&[], |judged| &judged.inherits_from),
    }
}

fn rows(run: &Run) -> impl Iterator<Item = RowObject<'_>> {
    let rows = match &run.detail {
        Detail::HeldToSnapshot { changed: rows, .. } | Detail::Compared { rows, .. } => &rows[..],
        _ => &[],
    };
    rows.iter().map(|row| RowObject {
        handler: &run.label,
        input: &row.case.input,
        other: row.case.other.as_deref(),
        before: &row.before.outcome,
        after: &row.after.outcome,
        change: row.change.name(),
    })
}

fn case(case: &Case) -> CaseObject<'_> {
    CaseObject { input: &case.input, other: case.other.as_deref() }
}

fn finding(finding: &Finding) -> FindingObject<'_> {
    let subject = match &finding.subject {
        Subject::Handler { handler, case, tier, count, .. } => {
            let replay = replay::command(finding);
            SubjectKeys::Handler {
                handler,
                input: Some(&case.input),
                other: case.other.as_deref(),
                after: case.after.iter().map(self::case).collect(),
                tier: Some(tier.name()),
                count: *count,
                replay,
            }
        }
        Subject::Run { handler } => SubjectKeys::Handler {
            handler,
            input: None,
            other: None,
            after: Vec::new(),
            tier: None,
            count: 0,
            replay: None,
        },
        Subject::File { object, path, is_fixable, .. } => {
            SubjectKeys::File { object: object.as_deref(), path, fixable: *is_fixable }
        }
    };
    let location = finding.location.as_ref();
    FindingObject {
        rule: finding.rule(),
        severity: finding.severity.name(),
        message: &finding.message,
        why: &finding.why,
        help: finding.help.as_deref(),
        lowered: finding.lowered.map(Lowered::name),
        suspect: finding.suspect.as_ref().map(|it| LineObject { file: &it.file, line: it.line }),
        location: location.map(|at| LocationKeys {
            file: &at.file,
            line: at.line,
            column: at.column,
        }),
        subject,
    }
}
