//! Why `scan` did not run a handler, in a few words.

use crate::contract::Severity;
use crate::error::Obstacle;
use crate::files;
use crate::finding::{Finding, GateRule, Location};
use crate::harness::run::{Detail, Run};
use crate::harness::unchecked::with_only;
use crate::printable::printable;
use crate::scan::{Entry, NotRun, Scanned, Status};

/// In characters.
const LONGEST: usize = 300;

pub(super) fn reason(why: &NotRun) -> String {
    let words = match why {
        NotRun::Machine(cause) => cause.clone(),
        NotRun::Obstacle(obstacle) => of_obstacle(obstacle),
        NotRun::Silenced => "a comment silences it".to_owned(),
        NotRun::Foreign(language) => format!("it is {language}, which needs a worker of your own"),
        NotRun::Unbuilt(language) => format!("it is {language}, which must be built first"),
        NotRun::TakesNoPlainInput => "it takes no plain text or number".to_owned(),
        NotRun::NoCallFits => "no likely call of it behaves as a handler".to_owned(),
        NotRun::AlwaysHangs => "it hangs on the input 2".to_owned(),
        NotRun::NotFound => "its definition cannot be reached by its name".to_owned(),
    };
    // A traceback's marks point at nothing once its lines are joined.
    let words = words.split_whitespace().filter(|word| !word.chars().all(|c| "^~".contains(c)));
    printable(&words.collect::<Vec<_>>().join(" ")).chars().take(LONGEST).collect()
}

fn of_obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Effect(what) => format!("it reaches {what}, which is more than computation"),
        Obstacle::Packages(names) => {
            format!("it uses {}, and scan loads no package", names.join(", "))
        }
        Obstacle::Outside(file) => {
            format!(
                "it needs {}, which git ignores or which leads out of the repository",
                files::shown(file)
            )
        }
        Obstacle::DoesNotBuild(words) => format!("it did not build: {words}"),
        Obstacle::DoesNotLoad(words) => format!("it did not load: {words}"),
        Obstacle::Unsuited(why) => why.clone(),
    }
}

/// For `fuzz`, a run for each handler that the scan before it could not run.
pub(crate) fn not_fuzzed(scanned: &Scanned) -> Vec<Run> {
    let run = |entry: &Entry| {
        let Status::NotRun(why) = &entry.status else { return None };
        let message = format!("{} was not fuzzed: {}", printable(&entry.name), reason(why));
        let help = "`millicore scan` shows a command to try it with".to_owned();
        let mut finding = Finding::of_run(GateRule::NotRun, &entry.spelling, message, help);
        // Nobody named it, so it fails the run no more than it fails a scan.
        finding.severity = Severity::Warning;
        finding.location =
            Some(Location { file: entry.file.clone(), line: entry.line, column: 1, end_column: 2 });
        Some(with_only(entry.spelling.clone(), finding, Detail::Unchecked))
    };
    scanned.entries.iter().filter(|entry| !entry.is_excused).filter_map(run).collect()
}
