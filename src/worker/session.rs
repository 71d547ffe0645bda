//! One worker from its greeting to its first failure.

use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use super::lifetime::check_interrupt;
use super::once::{FULL_DISK, shows_shortage};
use super::process::{Process, TICK};
use super::protocol::{self, Greeting, Halt, Replies, Sighting};
use super::unix::ending;
use super::{Budgets, Launch, Pick, STATUS_MISSING};
use crate::contract::{Budget, Outcome};
use crate::error::{Context, Error, Obstacle, Result};
use crate::printable::printable;

/// In MiB. A line that `--pick` reads holds a whole rendered template.
const LONGEST_LINE: usize = 4;
const LONGEST_PICKED_LINE: usize = 64;
/// Growth in one tick that suggests a call is heading for the memory limit.
const FAST_GROWTH: u64 = 1 << 20;
/// In bytes.
const KEPT_STDERR: usize = 4096;
const FEW_REPLIES: usize = 16;
const MANY_REPLIES: usize = 128;
const NAP: Duration = Duration::from_micros(200);
const LEAK_CHECK: Duration = Duration::from_millis(250);
const TOO_LARGE: &str = "is over the memory limit before its first call; raise --memory-limit";

pub(super) struct Session {
    process: Process,
    name: String,
    pick: Option<Pick>,
    reader: Replies,
    pub greeting: Greeting,
    /// Replies so far.
    pub replies: u64,
    /// What probes have told, each with the place of its request in the exchange.
    pub sightings: Vec<(usize, Sighting)>,
    checked_for_leak: Instant,
}

/// What may pass between one line and the next.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// When to give up without blaming anything.
    pub deadline: Option<Instant>,
}

/// Why no line came.
pub(super) enum Silence {
    Ended(ExitStatus),
    OverBudget(Budget),
    Deadline,
}

impl Session {
    pub fn start(launch: &Launch, budgets: &Budgets) -> Result<Self> {
        let name = printable(&launch.name);
        let process = Process::spawn(launch, KEPT_STDERR)
            .context(format_args!("{name}: cannot start {}", launch.program.display()))?;
        let mut session = Self {
            process,
            name,
            pick: launch.pick.clone(),
            reader: Replies::default(),
            greeting: Greeting::default(),
            replies: 0,
            sightings: Vec::new(),
            checked_for_leak: Instant::now(),
        };
        let mut line = session.line_of_loading(launch, budgets)?;
        while let Some(sighting) = protocol::read_sighting(&line) {
            session.sightings.push((0, sighting));
            line = session.line_of_loading(launch, budgets)?;
        }
        if let Some(halt) = protocol::read_halt(line.trim_ascii_end()) {
            return Err(session.halted("did not load", halt));
        }
        session.greeting =
            protocol::read_greeting(&line).map_err(|why| session.nonsense(&line, &why))?;
        // A time would not get past the pattern.
        session.greeting.millicore_repeats &= launch.pick.is_none();
        if session.process.tree.sample().memory > budgets.memory {
            return Err(session.complaint(TOO_LARGE).into());
        }
        Ok(session)
    }

    fn line_of_loading(&mut self, launch: &Launch, budgets: &Budgets) -> Result<Vec<u8>> {
        let limits = Limits {
            cpu: Duration::MAX,
            wall: budgets.startup,
            memory: budgets.memory,
            deadline: None,
        };
        match self.wait_for_line(&mut &[][..], limits)? {
            None => {}
            Some(Silence::Ended(status)) => return Err(self.not_loaded(launch, status)),
            Some(Silence::OverBudget(Budget::Memory)) => {
                return Err(self.complaint(TOO_LARGE).into());
            }
            Some(_) => {
                let slow = format!(
                    "did not greet within {:?}; raise --startup-limit, or flush the greeting",
                    budgets.startup
                );
                return Err(self.complaint(&slow).into());
            }
        }
        let end = self.process.received.iter().position(|byte| *byte == b'\n').unwrap_or(0);
        Ok(self.process.received.drain(..=end).collect())
    }

    /// Sends `count` requests and appends their outcomes, until all have come or none comes.
    pub fn exchange(
        &mut self,
        mut requests: &[u8],
        count: usize,
        limits: Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Silence>> {
        let goal = outcomes.len() + count;
        while outcomes.len() < goal {
            let silence = self.wait_for_line(&mut requests, limits)?;
            self.check_disk()?;
            if silence.is_some() {
                return Ok(silence);
            }
            let received = &self.process.received;
            let (before, mut start) = (outcomes.len(), 0);
            for end in memchr::memchr_iter(b'\n', received) {
                let line = &received[start..end];
                start = end + 1;
                if line.trim_ascii().is_empty() {
                    continue;
                }
                if let Some(halt) = protocol::read_halt(line) {
                    return Err(self.halted("was not judged", halt));
                }
                if let Some(sighting) = protocol::read_sighting(line) {
                    self.sightings.push((outcomes.len() + count - goal, sighting));
                    continue;
                }
                if outcomes.len() == goal {
                    return Err(self.nonsense(line, "it answers no request"));
                }
                let outcome = self.reader.read(line, self.pick.as_ref());
                outcomes.push(outcome.map_err(|why| self.nonsense(line, &why))?);
                self.replies += 1;
            }
            self.process.received.drain(..start);
            // To be woken for each reply of a worker that sends them one by one costs both of us.
            if outcomes.len() - before < FEW_REPLIES && goal - outcomes.len() > MANY_REPLIES {
                thread::sleep(NAP);
            }
        }
        Ok(None)
    }

    /// Whether memory has built up over many calls, none of which is to blame.
    pub fn has_leaked(&mut self, limit: u64) -> bool {
        if self.checked_for_leak.elapsed() < LEAK_CHECK {
            return false;
        }
        self.checked_for_leak = Instant::now();
        self.process.tree.sample().memory > limit
    }

    fn wait_for_line(&mut self, unsent: &mut &[u8], limits: Limits) -> Result<Option<Silence>> {
        let has_line = |process: &Process| process.received.contains(&b'\n');
        let (mut sampled, mut waited) = (Instant::now(), Duration::ZERO);
        let (mut memory, mut grew_at) = (u64::MAX, None);
        self.process.tree.restart_clock();
        loop {
            check_interrupt()?;
            if limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Some(Silence::Deadline));
            }
            if has_line(&self.process) {
                return Ok(None);
            }
            self.process.pump(unsent);
            if has_line(&self.process) {
                return Ok(None);
            }
            let longest = if self.pick.is_some() { LONGEST_PICKED_LINE } else { LONGEST_LINE };
            if self.process.received.len() > longest << 20 {
                let why = format!("the line is longer than {longest} MiB");
                return Err(self.nonsense(&self.process.received, &why));
            }
            if let Some(status) = self.process.exit_status() {
                return Ok((!has_line(&self.process)).then_some(Silence::Ended(status)));
            }
            if sampled.elapsed() < TICK {
                continue;
            }
            // Time in which we were not running either, on a busy or suspended machine, is not counted.
            waited += sampled.elapsed().min(TICK * 10);
            sampled = Instant::now();
            let usage = self.process.tree.sample();
            if usage.memory > memory.saturating_add(FAST_GROWTH) {
                grew_at = Some(usage.cpu);
            }
            memory = usage.memory;
            // Filling memory takes CPU too. Waiting a little tells the two faults apart.
            let is_growing = grew_at.is_some_and(|cpu| usage.cpu <= cpu + TICK * 5);
            let budget = if memory > limits.memory {
                Budget::Memory
            } else if usage.cpu > limits.cpu.saturating_mul(if is_growing { 8 } else { 1 }) {
                Budget::Cpu
            } else if waited > limits.wall {
                Budget::Wall
            } else {
                continue;
            };
            return Ok(Some(Silence::OverBudget(budget)));
        }
    }

    /// Helm and Bash write files as they answer, so a full disk would pass for the handler's fault.
    fn check_disk(&self) -> Result<()> {
        let words = String::from_utf8_lossy(&self.process.stderr_so_far).to_lowercase();
        match FULL_DISK.iter().any(|sign| words.contains(sign)) {
            true => Err(self.complaint("ran out of room; set TMPDIR to a folder with more").into()),
            false => Ok(()),
        }
    }

    fn not_loaded(&self, launch: &Launch, status: ExitStatus) -> Error {
        let message = self.complaint(&format!("did not load ({})", ending(status)));
        let message = launch.with_original_paths(&message);
        let words = launch.with_original_paths(&self.process.last_words().join("\n"));
        if status.code() == Some(STATUS_MISSING) {
            Error::Missing(message)
        } else if shows_shortage(status, &words) {
            Error::Message(message)
        } else {
            let words = if words.is_empty() { ending(status) } else { words };
            Error::Obstructed(message, Obstacle::DoesNotLoad(words))
        }
    }

    fn halted(&self, what: &str, Halt { why, package }: Halt) -> Error {
        let message = format!("{} {what}: {}", self.name, printable(&why));
        let lack = package.map(|package| Obstacle::Packages(vec![package]));
        Error::Obstructed(message, lack.unwrap_or(Obstacle::Unsuited(why)))
    }

    fn nonsense(&self, line: &[u8], why: &str) -> Error {
        let words = String::from_utf8_lossy(&line[..line.len().min(200)]);
        let words = printable(words.trim_end());
        let what = format!("broke the protocol: {why}");
        let message = self.complaint(&format!("{what}. It wrote:\n    {words}\n"));
        Error::Obstructed(message, Obstacle::Unsuited(format!("it {what}")))
    }

    fn complaint(&self, what: &str) -> String {
        let words: String =
            self.process.last_words().iter().map(|line| format!("\n    {line}")).collect();
        let lead = match (words.is_empty(), what.ends_with('\n')) {
            (true, _) => "",
            (false, true) => "\nand on stderr:",
            (false, false) => ":",
        };
        format!("{} {}{lead}{words}", self.name, what.trim_end())
    }
}
