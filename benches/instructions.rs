//! Instruction counts under valgrind, which repeat where the clock does not.
//! `scripts/perf-gate` compares them with those of a base revision.

#![allow(missing_docs, reason = "the macros generate public items")]

#[path = "support/values.rs"]
mod values;

use std::hint::black_box;

use gungraun::{library_benchmark, library_benchmark_group, main};
use millicore::Quantity;

const COUNT: usize = 2_000;

fn parsed() -> Vec<Quantity> {
    values::typical(COUNT).iter().map(|text| text.parse().unwrap()).collect()
}

// Each benchmark returns its input, so that freeing it is not counted.

#[library_benchmark]
#[bench::typical(values::typical(COUNT))]
#[bench::fractional_binary(values::fractional_binary(COUNT))]
#[bench::long(values::long(COUNT))]
#[bench::exponents(["1e9", "1e999999999", "1e-999999999", "0e999999999"].map(String::from).into())]
#[bench::million_digits(vec![values::million_digits()])]
fn parse(texts: Vec<String>) -> Vec<String> {
    for text in &texts {
        let _ = black_box(text.parse::<Quantity>());
    }
    texts
}

#[library_benchmark]
#[bench::typical(parsed())]
fn print(values: Vec<Quantity>) -> Vec<Quantity> {
    values.iter().for_each(|value| drop(black_box(value.to_string())));
    values
}

#[library_benchmark]
#[bench::typical(parsed())]
fn compare(values: Vec<Quantity>) -> Vec<Quantity> {
    black_box(values.iter().max());
    values
}

#[library_benchmark]
#[bench::typical(parsed())]
fn sum(values: Vec<Quantity>) -> Vec<Quantity> {
    black_box(Quantity::checked_sum(values.iter().copied()));
    values
}

library_benchmark_group!(name = quantity, benchmarks = [parse, print, compare, sum]);
main!(library_benchmark_groups = quantity);
