//! The calls that a handler has had, kept small enough to hold the last several hundred thousand.

use std::mem;

use crate::corpus::{Case, Tag, Value};

/// In bytes, for each of the two halves.
const LARGEST_HALF: usize = 4 << 20;
/// In bytes. A longer input is left out.
const LONGEST_INPUT: usize = 1000;
/// Neither byte occurs in UTF-8.
const END_OF_VALUE: u8 = 0xFE;
const END_OF_CASE: u8 = 0xFF;

#[derive(Default)]
pub(super) struct Journal {
    older: Vec<u8>,
    newer: Vec<u8>,
}

impl Journal {
    pub fn add(&mut self, case: &Case) {
        if case.values().any(|input| input.text.len() > LONGEST_INPUT) {
            return;
        }
        if self.newer.len() > LARGEST_HALF {
            mem::swap(&mut self.older, &mut self.newer);
            self.newer.clear();
        }
        for input in case.values() {
            self.newer.push(input.tag as u8);
            self.newer.extend_from_slice(input.text.as_bytes());
            self.newer.push(END_OF_VALUE);
        }
        self.newer.push(END_OF_CASE);
    }

    /// The oldest first.
    pub fn cases(&self) -> Vec<Case> {
        let halves = [&self.older, &self.newer].into_iter();
        halves.flat_map(|half| half.split(|byte| *byte == END_OF_CASE)).filter_map(read).collect()
    }
}

fn read(entry: &[u8]) -> Option<Case> {
    let mut values = entry.split(|byte| *byte == END_OF_VALUE).filter_map(|bytes| {
        let (tag, text) = bytes.split_first()?;
        Some(Value::new(Tag::ALL[usize::from(*tag)], String::from_utf8_lossy(text)))
    });
    let input = values.next()?;
    Some(match values.next() {
        Some(other) => Case::pair(input, other),
        None => input.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_back_the_latest_cases_in_order() {
        let pair = Case::pair(Value::new(Tag::Float, "1.5"), Value::string("é\0\n"));
        let last = [Case::text(""), pair, Case::text("1Gi")];
        let mut journal = Journal::default();
        (0..20_000).for_each(|count| journal.add(&Case::text(format!("{count:0900}"))));
        last.iter().for_each(|case| journal.add(case));
        let kept = journal.cases();
        assert!(kept.ends_with(&last) && (4000..10_000).contains(&kept.len()));
    }
}
