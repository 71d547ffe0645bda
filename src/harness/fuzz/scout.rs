//! The copy of a handler that has probes. It tells which inputs go a new way, and what they were
//! compared with. None of its answers is judged, so a probe cannot cause a finding.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use super::round::Round;
use crate::adapter::Options;
use crate::contract::Outcome;
use crate::corpus::Case;
use crate::error::{Error, Result};
use crate::files;
use crate::harness::coverage::{Branch, Coverage, Listing};
use crate::harness::target::Target;
use crate::harness::trial::Trial;
use crate::printable::printable;
use crate::source::{self, Depth, Mark};
use crate::worker::Skip;
use crate::worker::protocol::Sighting;

/// An operand that has had so many values is the input, and no constant. The probes stop there too.
const MOST_VALUES: usize = 8;

pub(super) struct Scout {
    copy: Trial,
    /// For each mark, the place in `seeds` of the case that reached it first.
    first_to_reach: Vec<Option<usize>>,
    seeds: Vec<Seed>,
    /// The values that each operand has had.
    operands: BTreeMap<usize, BTreeSet<String>>,
}

struct Seed {
    case: Case,
    /// Whether the untouched handler has had it too. Until then its branches have not been checked.
    is_judged: bool,
}

/// What some calls have shown for the first time.
#[derive(Default)]
pub(super) struct News {
    pub seeds: Vec<Case>,
    pub constants: Vec<String>,
}

impl Scout {
    /// The inner error says why the handler can have none.
    pub fn start(trial: &Trial) -> Result<Result<Self, String>> {
        let Target { handler, options, place, .. } = &trial.target;
        let liftable = trial.definition().and_then(|it| handler.liftable(place, &it));
        let Some(handler) = liftable.filter(|it| it.language.syntax.is_some_and(source::can_probe))
        else {
            return Ok(Err(format!(
                "probes cannot be put in this {}: handler",
                handler.language.name
            )));
        };
        let mut why = String::new();
        for depth in [Depth::MarksAndOperands, Depth::Marks] {
            let options = Options { extract: true, probes: Some(depth), ..options.clone() };
            let target = Target { handler: handler.clone(), options, ..trial.target.clone() };
            match Trial::start(&target) {
                Ok(copy) => return Ok(Ok(Self::of(copy))),
                Err(error) => why = failure("did not start", error)?,
            }
        }
        Ok(Err(why))
    }

    fn of(copy: Trial) -> Self {
        let first_to_reach = vec![None; copy.prepared.marks.len()];
        Self { copy, first_to_reach, seeds: Vec::new(), operands: BTreeMap::new() }
    }

    /// Gives the outcomes that came before the deadline too.
    pub fn ask(
        &mut self,
        cases: &[Case],
        deadline: Option<Instant>,
    ) -> Result<(News, Vec<Outcome>)> {
        let (mut news, mut outcomes, mut changed) = (News::default(), Vec::new(), BTreeSet::new());
        self.copy.runner.call_until(cases, Skip::LikelyHangs, deadline, &mut outcomes)?;
        for (case, sighting) in self.copy.runner.take_sightings() {
            match sighting {
                Sighting::Mark { number } => news.seeds.extend(self.reach(number, case)),
                Sighting::Operand { number, words } => {
                    self.operands.entry(number).or_default().insert(words);
                    changed.insert(number);
                }
            }
        }
        let values = changed.iter().map(|number| &self.operands[number]);
        let constants = values.filter(|values| values.len() < MOST_VALUES).flatten();
        news.constants = constants.flat_map(|it| it.split_whitespace()).map(String::from).collect();
        Ok((news, outcomes))
    }

    /// Gives the case back if it is a new seed.
    fn reach(&mut self, mark: usize, case: Case) -> Option<Case> {
        let first = self.first_to_reach.get_mut(mark).filter(|first| first.is_none())?;
        let known = self.seeds.iter().position(|seed| seed.case == case);
        *first = known.or(Some(self.seeds.len()));
        known.is_none().then(|| {
            self.seeds.push(Seed { case: case.clone(), is_judged: false });
            case
        })
    }

    /// Takes note of the calls that the untouched handler has had.
    pub fn confirm(&mut self, round: &Round) {
        for seed in self.seeds.iter_mut().filter(|seed| !seed.is_judged) {
            seed.is_judged = round.calls().any(|(case, _)| *case == seed.case);
        }
    }

    /// Whether there is nothing left for it to find, or it has hung so often that it is no use.
    pub fn is_done(&self) -> bool {
        self.first_to_reach.iter().all(Option::is_some) || self.copy.runner.has_given_up()
    }

    pub fn shortcoming(&self) -> Option<String> {
        let note = "its copy builds only without the probes on operands (--verbose says why), so \
                    the constants that it computes were not tried";
        (self.copy.target.options.probes == Some(Depth::Marks)).then(|| note.to_owned())
    }

    pub fn rest(&mut self) {
        self.copy.runner.rest();
    }

    /// The seeds that have come to a condition which has so far gone only one way, the latest last.
    pub fn frontier(&self) -> Vec<&Case> {
        let is_one_sided =
            |mark: &Mark| mark.opposite.is_some_and(|it| self.first_to_reach[it].is_none());
        let marks = self.copy.prepared.marks.iter().zip(&self.first_to_reach);
        let places = marks.filter_map(|(mark, first)| first.filter(|_| is_one_sided(mark)));
        BTreeSet::from_iter(places).into_iter().map(|place| &self.seeds[place].case).collect()
    }

    /// In the order in which they were found.
    pub fn seeds(&self) -> Vec<&Case> {
        self.seeds.iter().map(|seed| &seed.case).collect()
    }

    pub fn coverage(&self) -> Coverage {
        let marks = || self.copy.prepared.marks.iter().zip(&self.first_to_reach);
        let branch = |(mark, first): (&Mark, &Option<usize>)| Branch {
            file: files::shown(&mark.file),
            line: mark.line,
            is_reached: first.is_some_and(|place| self.seeds[place].is_judged),
        };
        let branches = marks().filter(|(mark, _)| mark.is_branch);
        let functions =
            branches.clone().map(|(it, _)| (&it.file, *it.function.start(), *it.function.end()));
        let listings =
            BTreeSet::from_iter(functions).into_iter().map(|(file, first_line, last)| {
                let text = source::read(file).unwrap_or_default();
                let lines =
                    text.lines().take(last).skip(first_line - 1).map(String::from).collect();
                Listing { file: files::shown(file), first_line, lines }
            });
        Coverage { branches: branches.map(branch).collect(), listings: listings.collect() }
    }
}

/// Why there is no coverage. Whatever is wrong with the copy costs no more than that.
pub(super) fn failure(what: &str, error: Error) -> Result<String> {
    if matches!(error, Error::Interrupted) {
        return Err(error);
    }
    log::debug!("the copy with probes {what}: {}", printable(&error.to_string()));
    Ok(format!("its copy with probes {what} (--verbose says why)"))
}
