//! What the probes in the fuzzer's copy of a handler call. Each tells a thing only once.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::fs::OpenOptions;
use std::io::Write;
use std::sync::Mutex;
use std::{format, string::String};

// An operand is no longer looked at after so many visits, or so many different values.
const MOST_VISITS: usize = 128;
const MOST_VALUES: usize = 8;
const LONGEST_TEXT: usize = 2000;

static MARKED: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());
/// Each operand's visits, and what has been told of it.
static OPERANDS: Mutex<BTreeMap<usize, (usize, BTreeSet<String>)>> = Mutex::new(BTreeMap::new());

pub fn mark(number: usize) {
    if MARKED.lock().is_ok_and(|mut marked| marked.insert(number)) {
        say(format!("{{\"millicore_mark\":{number}}}\n"));
    }
}

pub fn test(number: usize, condition: bool) -> bool {
    mark(if condition { number } else { number + 1 });
    condition
}

pub struct Operand<'a, T: ?Sized>(pub &'a T);

/// A call finds this method before `Opaque`'s, which needs one more borrow.
pub trait Told {
    fn tell(&self, number: usize);
}

pub trait Opaque {
    fn tell(&self, _: usize) {}
}

impl<T: ?Sized> Opaque for &Operand<'_, T> {}

impl<T: ?Sized + Debug> Told for Operand<'_, T> {
    fn tell(&self, number: usize) {
        // To print a value may run other probes.
        let Ok(mut operands) = OPERANDS.try_lock() else { return };
        let (visits, told) = operands.entry(number).or_default();
        *visits += 1;
        if *visits > MOST_VISITS || told.len() >= MOST_VALUES {
            return;
        }
        let plain =
            |it: char| if it.is_ascii_alphanumeric() || ".+-".contains(it) { it } else { ' ' };
        let words: String = format!("{:?}", self.0).chars().take(LONGEST_TEXT).map(plain).collect();
        if told.insert(words.clone()) {
            say(format!("{{\"millicore_operand\":{number},\"words\":\"{words}\"}}\n"));
        }
    }
}

fn say(line: String) {
    let replies = OpenOptions::new().append(true).open("/dev/fd/4");
    let _ = replies.and_then(|mut replies| replies.write_all(line.as_bytes()));
}
