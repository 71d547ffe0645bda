//! Makes each round's cases from a seed, and from what the scout has learnt.

use std::collections::{HashSet, VecDeque};
use std::time::Instant;

use arbitrary::Unstructured;

use super::round::Round;
use super::scout::{self, Scout};
use crate::adapter::Handler;
use crate::contract::{Outcome, Settled};
use crate::corpus::generate::Generator;
use crate::corpus::{Case, Value, is_costly, pair};
use crate::error::Result;
use crate::harness::clues;
use crate::harness::trial::Trial;

const FIRST_ROUND: usize = 64;
const LARGEST_ROUND: usize = 8192;
/// For languages that start a process for each call or batch.
const LARGEST_SLOW_ROUND: usize = 512;
/// Tries at a case that `--only` lets through, for each of a first round.
const TRIES: usize = 200;
/// The scout learns after each batch of so many.
const SCOUTED_AT_ONCE: usize = 256;
/// Its share of a round is halved each time that so many calls have shown it nothing new.
const PATIENCE: usize = 2048;
/// Fewer answers do not show whether the scout is like the handler.
const FEWEST_COMPARED: usize = 32;
const MOST_HALVINGS: usize = 7;
/// In bytes. A longer input may hang the scout, so it gets only those that the handler has answered.
const LONGEST_SCOUTED: usize = 32;

pub(super) struct Guide {
    generator: Generator,
    random: fastrand::Rng,
    handler: Handler,
    contract: Settled,
    size: usize,
    /// The cases that are each to be tried once: shapes, and what hints call for.
    listed: VecDeque<Case>,
    /// Those that the scout has found, which go to the handler before any other.
    new_seeds: Vec<Case>,
    /// The error says why there is none.
    pub scout: Result<Scout, String>,
    /// The scout's calls since it last found a new way.
    fruitless_calls: usize,
    /// How many cases had been made by then, and how many have been now.
    made_at_last_find: usize,
    made: usize,
}

impl Guide {
    /// `known` cases are mutated.
    pub fn new(trial: &Trial, known: &[Case], seed: u64) -> Result<Self> {
        let mut guide = Self {
            generator: Generator::new(trial.contract.domain(), known),
            random: fastrand::Rng::with_seed(seed),
            handler: trial.target.handler.clone(),
            contract: trial.contract.clone(),
            size: FIRST_ROUND,
            listed: VecDeque::new(),
            new_seeds: Vec::new(),
            scout: Scout::start(trial)?,
            fruitless_calls: 0,
            made_at_last_find: 0,
            made: 0,
        };
        guide.list(guide.generator.shapes());
        clues::literals(trial).iter().for_each(|word| guide.add_hint(word));
        Ok(guide)
    }

    /// Whether a new way was found in the later half of the search so far.
    pub fn is_growing(&self) -> bool {
        self.scout.as_ref().is_ok_and(|it| !it.is_done()) && self.made <= 2 * self.made_at_last_find
    }

    /// Rounds start small, so that the first faults are reported soon.
    pub fn next_round(&mut self, deadline: Option<Instant>) -> Result<Round> {
        let is_slow = self.handler.language.is_slow;
        let size = self.size;
        self.size = (size * 2).min(if is_slow { LARGEST_SLOW_ROUND } else { LARGEST_ROUND });

        // However many hints there are, half of a round is left to chance.
        let mut cases = Vec::from_iter(self.listed.drain(..self.listed.len().min(size / 2)));
        let followed = HashSet::from_iter(cases.iter().cloned());
        let halvings = (self.fruitless_calls / PATIENCE).min(MOST_HALVINGS);
        // The corpus is still being answered then, and its inputs make the better seeds.
        let share = if self.made == 0 { 0 } else { size >> halvings };
        let end = size.min(cases.len() + share);
        while cases.len() < end && self.scout.as_ref().is_ok_and(|it| !it.is_done()) {
            let batch = self.random_cases(SCOUTED_AT_ONCE.min(end - cases.len()), 3);
            let is_tame = |it: &&Case| {
                !is_costly(it) && it.values().all(|it| it.text.len() <= LONGEST_SCOUTED)
            };
            self.show(&Vec::from_iter(batch.iter().filter(is_tame).cloned()), deadline)?;
            if batch.is_empty() {
                break;
            }
            cases.extend(batch);
        }
        cases.extend(self.random_cases(size - cases.len(), 1));
        cases.splice(..0, self.new_seeds.drain(..));
        self.made += cases.len();
        Ok(Round::new(cases, followed))
    }

    /// Tells the scout of a round that the handler has answered. The scout is dropped if it mostly
    /// answers otherwise, since it would then tell of other code.
    pub fn follow(&mut self, round: &Round, deadline: Option<Instant>) -> Result<()> {
        let is_followed = |(case, outcome): &(&Case, &Outcome)| {
            round.followed.contains(case) && case.after.is_empty() && outcome.has_survived()
        };
        let calls = round.calls().filter(is_followed).map(|(case, it)| (case.clone(), it));
        let (cases, real): (Vec<Case>, Vec<&Outcome>) = calls.unzip();
        let copied = self.show(&cases, deadline)?;
        // Any two programs refuse much alike, so only the answers count.
        let both = || copied.iter().zip(&real).filter(|(_, real)| real.has_returned());
        let alike = both().filter(|(copy, real)| copy.value() == real.value()).count();
        if both().count() >= FEWEST_COMPARED && 2 * alike < both().count() {
            self.scout = Err("its lifted copy gives other answers".to_owned());
        }
        self.scout.iter_mut().for_each(|scout| scout.confirm(round));
        Ok(())
    }

    /// Gives the scout's outcomes, and learns from what it tells.
    pub fn show(&mut self, cases: &[Case], deadline: Option<Instant>) -> Result<Vec<Outcome>> {
        let Ok(scout) = &mut self.scout else { return Ok(Vec::new()) };
        let (news, outcomes) = match scout.ask(cases, deadline) {
            Ok(asked) => asked,
            Err(error) => {
                self.scout = Err(scout::failure("broke down", error)?);
                return Ok(Vec::new());
            }
        };
        self.fruitless_calls += cases.len();
        if !news.seeds.is_empty() {
            self.generator.set_seeds(&scout.seeds(), &scout.frontier());
            self.new_seeds.extend(news.seeds);
            (self.fruitless_calls, self.made_at_last_find) = (0, self.made);
        }
        news.constants.iter().for_each(|word| self.add_hint(word));
        Ok(outcomes)
    }

    fn add_hint(&mut self, word: &str) {
        let inputs = self.generator.add_hint(word);
        self.list(inputs);
    }

    fn list(&mut self, inputs: Vec<Value>) {
        let cases = inputs.into_iter().map(|input| self.contract.case_of(input));
        let usable = Vec::from_iter(cases.filter(|case| self.is_usable(case)));
        self.listed.extend(usable);
    }

    fn is_usable(&self, case: &Case) -> bool {
        self.contract.lets_through(case) && self.handler.can_carry(case)
    }

    /// So many quarters of them are variations on seeds, if there are any.
    fn random_cases(&mut self, count: usize, quarters: u8) -> Vec<Case> {
        let is_paired = self.contract.does.takes_pair();
        let mut bytes = vec![0; if is_paired { 128 } else { 64 }];
        let mut cases = Vec::with_capacity(count);
        for _ in 0..TRIES * FIRST_ROUND + 2 * count {
            if cases.len() == count {
                break;
            }
            self.random.fill(&mut bytes);
            let (generator, source) = (&self.generator, &mut Unstructured::new(&bytes));
            let mutant = (self.random.u8(..4) < quarters).then(|| generator.mutant(source));
            let case = mutant.flatten().or_else(|| match is_paired {
                true => pair::generate(generator, self.contract.domain(), source),
                false => generator.generate(source),
            });
            cases.extend(case.filter(|case| self.is_usable(case)));
        }
        cases
    }
}
