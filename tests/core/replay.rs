//! The fuzz targets' laws, on the whole corpus and on seeded random inputs.

use crate::laws;
use crate::repository::{files_in, json_lines};

fn texts(target: &str) -> Vec<Vec<u8>> {
    let mut texts = files_in(&format!("corpus/seeds/{target}"));
    for answers in ["corpus/answers/kubernetes.jsonl", "corpus/answers/compose.jsonl"] {
        texts.extend(json_lines(answers).iter().map(|row| row["input"].as_str().unwrap().into()));
    }
    for file in files_in("corpus/cases") {
        for group in serde_json::from_slice::<Vec<serde_json::Value>>(&file).unwrap() {
            let strings = |key: &str| {
                let items = group[key].as_array().into_iter().flatten();
                items.filter_map(|item| item.as_str()).collect::<Vec<_>>()
            };
            for suffix in strings("suffixes").into_iter().chain([""]) {
                texts.extend(
                    strings("values").iter().map(|value| format!("{value}{suffix}").into()),
                );
            }
        }
    }
    texts
}

fn random_bytes(target: &str) -> Vec<Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut inputs = files_in(&format!("corpus/seeds/{target}"));
    inputs.extend((0..2000).map(|_| (0..52).map(|_| random.u8(..)).collect()));
    inputs
}

#[test]
fn any_bytes() {
    texts("any_bytes").iter().for_each(|text| laws::any_bytes(text));
}

#[test]
fn no_allocation() {
    let stretched =
        files_in("corpus/seeds/bounded_work").into_iter().flat_map(|text| laws::stretched(&text));
    let plain = texts("bounded_work").into_iter().map(|text| String::from_utf8_lossy(&text).into());
    stretched.chain(plain).for_each(|text| laws::no_allocation(&text));
}

/// Work that grew with the square of the length would never end.
#[test]
fn every_dialect_gets_through_a_million_digits() {
    laws::no_allocation(&format!("0.{}Gi", "1".repeat(1_000_000)));
}

#[test]
fn agrees_with_model() {
    texts("model").iter().for_each(|text| laws::agrees_with_model(text));
}

#[test]
fn short_texts_agree_with_model() {
    let mut random = fastrand::Rng::with_seed(2);
    let suffixes = [
        &laws::model::DECIMAL[..],
        &laws::model::BINARY,
        &["i", "e3", "mi", "Ii", "B", "gb", "KB", " MiB", "TiB"],
    ]
    .concat();
    let characters: Vec<char> = "00112233445566778899...../:é\0i".chars().collect();
    for _ in 0..20_000 {
        let length = random.usize(0..=10);
        let number: String = (0..length).map(|_| random.choice(&characters).unwrap()).collect();
        let text = number + random.choice(&suffixes).unwrap();
        laws::agrees_with_model(text.as_bytes());
    }
}

#[test]
fn round_trip() {
    random_bytes("round_trip").iter().for_each(|data| laws::round_trip(data));
}

#[test]
fn arithmetic() {
    random_bytes("arithmetic").iter().for_each(|data| laws::arithmetic(data));
}
