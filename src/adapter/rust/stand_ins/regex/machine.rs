//! Finds the leftmost match, with earlier options first. It backtracks, but never tries a step twice
//! at one place in the text, so a search takes time in proportion to the text's length.

use super::classes::{Class, halt, is_word};
use super::syntax::{Pattern, Place};

const MOST_STEPS: usize = 2000;

/// Where each group starts and ends, in turn.
pub type Slots = Vec<Option<usize>>;

#[derive(Clone, Debug)]
enum Step {
    Take(Class),
    Check(Place),
    Save(usize),
    Jump(usize),
    /// Goes to the first, and to the second if that fails.
    Fork(usize, usize),
}

enum Task {
    Try { step: usize, at: usize },
    Restore { slot: usize, to: Option<usize> },
}

#[derive(Clone, Debug)]
pub struct Machine {
    steps: Vec<Step>,
    groups: usize,
}

impl Machine {
    pub fn new(pattern: &Pattern, groups: usize) -> Self {
        let mut machine = Self { steps: Vec::new(), groups };
        machine.add(pattern);
        machine
    }

    pub fn search(&self, text: &str, from: usize) -> Option<Slots> {
        let (mut slots, mut tasks) = (vec![None; 2 * self.groups], Vec::new());
        let mut tried = Tried::default();
        for start in (from..=text.len()).filter(|at| text.is_char_boundary(*at)) {
            tasks.push(Task::Try { step: 0, at: start });
            while let Some(task) = tasks.pop() {
                let (mut step, mut at) = match task {
                    Task::Try { step, at } => (step, at),
                    Task::Restore { slot, to } => {
                        slots[slot] = to;
                        continue;
                    }
                };
                while tried.insert((at - from) * (self.steps.len() + 1) + step) {
                    let Some(current) = self.steps.get(step) else { return Some(slots) };
                    step += 1;
                    match *current {
                        Step::Take(ref class) => match text[at..].chars().next() {
                            Some(letter) if class.has(letter) => at += letter.len_utf8(),
                            _ => break,
                        },
                        Step::Check(place) if is_at(place, text.split_at(at)) => {}
                        Step::Check(_) => break,
                        Step::Save(slot) => {
                            tasks.push(Task::Restore { slot, to: slots[slot].replace(at) })
                        }
                        Step::Jump(to) => step = to,
                        Step::Fork(first, second) => {
                            tasks.push(Task::Try { step: second, at });
                            step = first;
                        }
                    }
                }
            }
        }
        None
    }

    /// Gives its place.
    fn push(&mut self, step: Step) -> usize {
        if self.steps.len() == MOST_STEPS {
            halt("so large a pattern");
        }
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Room for a step whose target is not yet known.
    fn reserve(&mut self) -> usize {
        self.push(Step::Jump(0))
    }

    fn add(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::One(class) => _ = self.push(Step::Take(class.clone())),
            Pattern::Place(place) => _ = self.push(Step::Check(*place)),
            Pattern::Sequence(parts) => parts.iter().for_each(|part| self.add(part)),
            Pattern::Choice(options) => self.add_choice(options),
            Pattern::Group(number, body) => {
                self.push(Step::Save(2 * number));
                self.add(body);
                self.push(Step::Save(2 * number + 1));
            }
            Pattern::Repeat { body, least, most, is_greedy } => {
                (0..*least).for_each(|_| self.add(body));
                self.add_optional(body, most.map(|most| most - least), *is_greedy);
            }
        }
    }

    fn add_choice(&mut self, options: &[Pattern]) {
        let Some((last, earlier)) = options.split_last() else { return };
        let mut exits = Vec::new();
        for option in earlier {
            let fork = self.reserve();
            self.add(option);
            exits.push(self.reserve());
            self.steps[fork] = Step::Fork(fork + 1, self.steps.len());
        }
        self.add(last);
        for exit in exits {
            self.steps[exit] = Step::Jump(self.steps.len());
        }
    }

    /// Up to so many rounds, or any number.
    fn add_optional(&mut self, body: &Pattern, rounds: Option<usize>, is_greedy: bool) {
        let mut forks = Vec::new();
        for _ in 0..rounds.unwrap_or(1) {
            forks.push(self.reserve());
            self.add(body);
        }
        if rounds.is_none() {
            self.push(Step::Jump(forks[0]));
        }
        let end = self.steps.len();
        for fork in forks {
            self.steps[fork] =
                if is_greedy { Step::Fork(fork + 1, end) } else { Step::Fork(end, fork + 1) };
        }
    }
}

fn is_at(place: Place, (before, after): (&str, &str)) -> bool {
    match place {
        Place::Start => before.is_empty(),
        Place::End => after.is_empty(),
        Place::LineStart => before.is_empty() || before.ends_with('\n'),
        Place::LineEnd => after.is_empty() || after.starts_with('\n'),
        Place::WordEdge(wanted) => {
            (before.ends_with(is_word) != after.starts_with(is_word)) == wanted
        }
    }
}

/// A set of numbers. It grows as a search goes on, so an early match in a long text costs little.
#[derive(Default)]
struct Tried(Vec<u64>);

impl Tried {
    /// Whether it is new.
    fn insert(&mut self, number: usize) -> bool {
        let (word, bit) = (number / 64, 1 << (number % 64));
        if word >= self.0.len() {
            self.0.resize(2 * word + 1, 0);
        }
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }
}
