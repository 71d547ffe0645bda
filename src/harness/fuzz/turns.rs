//! Shares the time among the handlers. Under `--total-time` they take turns, and one whose coverage
//! still grows gets more of them. Otherwise each has one turn, which lasts until it is over.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::campaign::Campaign;
use super::plan::{Plan, Quarry};
use crate::error::{Error, Result};
use crate::harness::run::Run;
use crate::printable::printable;
use crate::worker::lifetime::check_interrupt;

/// A handler that had an equal share would have so many turns.
const TURNS_IN_A_SHARE: u32 = 8;
/// Each turn starts a worker, which must not take most of it.
const SHORTEST_LATER_TURN: Duration = Duration::from_secs(1);

enum Seat<'a> {
    Unstarted,
    Playing,
    Waiting(Box<Campaign<'a>>),
    Over(Result<Box<Run>>),
}

struct Table<'a> {
    quarries: &'a [Quarry<'a>],
    plan: &'a Plan<'a>,
    seats: Mutex<Vec<Seat<'a>>>,
    deadline: Option<Instant>,
}

/// A result for each handler, in their order. `progress` is told a handler's label, its calls and its
/// causes so far, and how many handlers are over.
pub(crate) fn fuzz(
    quarries: &[Quarry],
    plan: &Plan,
    progress: impl Fn(&str, u64, usize, usize) + Sync,
) -> Vec<Result<Run>> {
    let seats = Mutex::new(quarries.iter().map(|_| Seat::Unstarted).collect());
    let deadline = plan.total_time.and_then(|time| Instant::now().checked_add(time));
    let table = Table { quarries, plan, seats, deadline };
    thread::scope(|scope| {
        for _ in 0..plan.threads {
            scope.spawn(|| {
                while let Some((place, seat)) = table.next_to_play() {
                    let label = &quarries[place].target.label;
                    let tell = |calls, causes| progress(label, calls, causes, table.count_over());
                    let seat =
                        table.play(place, seat, tell).unwrap_or_else(|it| Seat::Over(Err(it)));
                    table.seats()[place] = seat;
                }
            });
        }
    });
    let seats = std::mem::take(&mut *table.seats());
    let result = |(seat, quarry): (Seat, &Quarry)| match seat {
        Seat::Over(result) => result.map(|run| *run),
        Seat::Waiting(campaign) => campaign.finish(),
        Seat::Unstarted | Seat::Playing => {
            let label = printable(&quarry.target.label);
            Err(format!("{label} was not fuzzed, since --total-time had run out; allow more")
                .into())
        }
    };
    seats.into_iter().zip(quarries).map(result).collect()
}

impl<'a> Table<'a> {
    fn seats(&self) -> MutexGuard<'_, Vec<Seat<'a>>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn count_over(&self) -> usize {
        self.seats().iter().filter(|seat| matches!(seat, Seat::Over(_))).count()
    }

    /// The one that has had the least time for its weight.
    fn next_to_play(&self) -> Option<(usize, Seat<'a>)> {
        let had = |seat: &Seat| match seat {
            Seat::Unstarted => Some(Duration::ZERO),
            Seat::Waiting(campaign) => Some(campaign.elapsed / campaign.weight()),
            Seat::Playing | Seat::Over(_) => None,
        };
        let mut seats = self.seats();
        let open = seats.iter().enumerate().filter_map(|(place, seat)| Some((had(seat)?, place)));
        let has_time = self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let (_, place) = open.min().filter(|_| has_time)?;
        Some((place, std::mem::replace(&mut seats[place], Seat::Playing)))
    }

    fn play(
        &self,
        place: usize,
        seat: Seat<'a>,
        progress: impl Fn(u64, usize),
    ) -> Result<Seat<'a>> {
        let (mut campaign, shortest) = match seat {
            Seat::Waiting(campaign) => (campaign, SHORTEST_LATER_TURN),
            _ => (Box::new(self.start(place)?), Duration::ZERO),
        };
        let (count, threads) = (self.quarries.len() as u32, self.plan.threads as u32);
        let share = self.plan.total_time.filter(|_| count > threads).map(|it| it * threads / count);
        let pause = share.map(|share| Instant::now() + shortest.max(share / TURNS_IN_A_SHARE));
        campaign.advance(pause, self.deadline, progress);
        if campaign.is_over() {
            return Ok(Seat::Over(campaign.finish().map(Box::new)));
        }
        campaign.rest();
        Ok(Seat::Waiting(campaign))
    }

    fn start(&self, place: usize) -> Result<Campaign<'a>> {
        check_interrupt()?;
        // Ctrl-C also ends compilers and git, which is no fault of the handler's.
        let blame = |error: Error| check_interrupt().err().unwrap_or(error);
        Campaign::start(&self.quarries[place], self.plan).map_err(blame)
    }
}
