//! The core beside its peers, in one run. Read the ratios, not the times.

#[path = "support/values.rs"]
mod values;

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use kube_quantity::ParsedQuantity;
use millicore::Quantity;
use rust_decimal::Decimal;

const COUNT: usize = 200_000;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(COUNT as u64)).sample_size(20);
    group
}

fn each<T, R>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    items: &[T],
    call: impl Fn(&T) -> R,
) {
    group.bench_function(name, |bencher| {
        bencher.iter(|| items.iter().for_each(|item| drop(black_box(call(item)))));
    });
}

fn parse(criterion: &mut Criterion) {
    let sets = [
        ("parse/typical", values::typical(COUNT)),
        ("parse/fractional-binary", values::fractional_binary(COUNT)),
        ("parse/long", values::long(COUNT)),
    ];
    for (name, texts) in sets {
        // These two read no suffix, so they get less to do: they show the floor.
        let only = |keep: fn(&char) -> bool| -> Vec<String> {
            texts.iter().map(|text| text.chars().filter(keep).collect()).collect()
        };
        let numbers = only(|c| c.is_ascii_digit() || *c == '.');
        let digits = only(char::is_ascii_digit);
        let group = &mut group(criterion, name);
        each(group, "millicore", &texts, |text| text.parse::<Quantity>());
        each(group, "kube_quantity", &texts, |text| ParsedQuantity::try_from(text.as_str()));
        each(group, "rust_decimal", &numbers, |text| text.parse::<Decimal>());
        each(group, "u64", &digits, |text| text.parse::<u64>());
    }
}

fn hostile(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parse/hostile");
    let million = values::million_digits();
    let texts = ["1e9", "1e999999999", "1e-999999999", "0e999999999"].map(|text| (text, text));
    for (name, text) in texts.into_iter().chain([("million-digits", million.as_str())]) {
        group.bench_function(name, |bencher| bencher.iter(|| black_box(text).parse::<Quantity>()));
    }
}

fn print(criterion: &mut Criterion) {
    let texts = values::typical(COUNT);
    let ours = |text: &String| text.parse::<Quantity>().unwrap();
    let theirs = |text: &String| ParsedQuantity::try_from(text.as_str()).unwrap();
    {
        let group = &mut group(criterion, "parse-and-print");
        each(group, "millicore", &texts, |text| ours(text).to_string());
        each(group, "kube_quantity", &texts, |text| theirs(text).to_string());
    }
    let group = &mut group(criterion, "print");
    each(group, "millicore", &texts.iter().map(ours).collect::<Vec<_>>(), ToString::to_string);
    each(
        group,
        "kube_quantity",
        &texts.iter().map(theirs).collect::<Vec<_>>(),
        ToString::to_string,
    );
}

fn compare_and_sum(criterion: &mut Criterion) {
    let texts = values::typical(COUNT);
    let ours: Vec<Quantity> = texts.iter().map(|text| text.parse().unwrap()).collect();
    let theirs: Vec<ParsedQuantity> =
        texts.iter().map(|t| t.as_str().try_into().unwrap()).collect();
    let decimals: Vec<Decimal> = ours.iter().map(|&value| value.try_into().unwrap()).collect();
    fn rises<T: PartialOrd>(values: &[T]) -> usize {
        black_box(values).windows(2).filter(|pair| pair[0] < pair[1]).count()
    }
    group(criterion, "compare")
        .bench_function("millicore", |bencher| bencher.iter(|| rises(&ours)))
        .bench_function("kube_quantity", |bencher| bencher.iter(|| rises(&theirs)))
        .bench_function("rust_decimal", |bencher| bencher.iter(|| rises(&decimals)));
    group(criterion, "sum")
        .bench_function("millicore", |b| b.iter(|| Quantity::checked_sum(ours.iter().copied())))
        .bench_function("kube_quantity", |b| b.iter(|| theirs.iter().cloned().reduce(|a, b| a + b)))
        .bench_function("rust_decimal", |b| b.iter(|| decimals.iter().sum::<Decimal>()));
}

criterion_group!(benches, parse, hostile, print, compare_and_sum);
criterion_main!(benches);
