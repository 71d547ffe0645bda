//! Why `scan` did not run a handler, in a few words.

use crate::error::Obstacle;
use crate::files;
use crate::printable::printable;
use crate::scan::NotRun;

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
