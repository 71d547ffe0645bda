//! Makes each round's cases from a seed.

use arbitrary::Unstructured;

use crate::adapter::Handler;
use crate::contract::Settled;
use crate::corpus::generate::Generator;
use crate::corpus::{Case, pair};
use crate::harness::clues;
use crate::harness::trial::Trial;

const FIRST_ROUND: usize = 64;
const LARGEST_ROUND: usize = 8192;
/// For languages that start a process for each call or batch.
const LARGEST_SLOW_ROUND: usize = 512;
/// Tries at a case that `--only` lets through, for each of a first round.
const TRIES: usize = 200;

pub(super) struct Rounds {
    generator: Generator,
    random: fastrand::Rng,
    handler: Handler,
    contract: Settled,
    size: usize,
}

impl Rounds {
    /// `known` cases are mutated.
    pub fn new(trial: &Trial, known: &[Case], seed: u64) -> Self {
        Self {
            generator: Generator::new(trial.contract.domain(), known, &clues::literals(trial)),
            random: fastrand::Rng::with_seed(seed),
            handler: trial.target.handler.clone(),
            contract: trial.contract.clone(),
            size: FIRST_ROUND,
        }
    }

    /// Rounds start small, so that the first faults are reported soon.
    pub fn next_round(&mut self) -> Vec<Case> {
        let size = self.size;
        let largest =
            if self.handler.language.is_slow { LARGEST_SLOW_ROUND } else { LARGEST_ROUND };
        self.size = largest.min(size * 2);
        let is_paired = self.contract.does.takes_pair();
        let mut bytes = vec![0; if is_paired { 128 } else { 64 }];
        let tries = (0..TRIES * FIRST_ROUND + 2 * size).filter_map(|_| {
            self.random.fill(&mut bytes);
            let mut source = Unstructured::new(&bytes);
            if is_paired {
                pair::generate(&self.generator, self.contract.domain(), &mut source)
            } else {
                self.generator.generate(&mut source)
            }
        });
        let is_usable =
            |case: &Case| self.contract.lets_through(case) && self.handler.can_carry(case);
        tries.filter(is_usable).take(size).collect()
    }
}
