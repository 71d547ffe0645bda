//! Tests against real tools. `scripts/real-tools` installs those and runs these.

#![expect(clippy::disallowed_methods, reason = "tests start programs as a user would")]

mod absent;
mod adapters;
mod aws;
mod base;
mod browser;
mod compose;
mod downloads;
mod export;
mod fixing;
mod go;
mod hangs;
mod installs;
#[path = "../support/judged_cases.rs"]
#[allow(dead_code, reason = "shared with the other suite")]
mod judged_cases;
mod jvm;
mod kubernetes;
mod languages;
#[path = "../support/lifted.rs"]
mod lifted;
mod lifting;
mod loading;
mod managers;
mod nomad;
mod probes;
#[path = "../support/project.rs"]
#[allow(dead_code, reason = "shared with the other suite")]
mod project;
mod readers;
mod rendering;
#[path = "../support/repository.rs"]
#[allow(dead_code, reason = "shared with the other suites")]
mod repository;
mod rust_crates;
mod safety;
mod scan;
#[path = "../support/scanned.rs"]
mod scanned;
mod slices;
mod stand_ins;

/// `SEED` picks other inputs. The nightly run sets it, so that no pull request fails by chance.
fn random() -> fastrand::Rng {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    println!("SEED={seed}");
    fastrand::Rng::with_seed(seed)
}

/// Texts from the library's own generator, without those that would stall Go's parser.
fn generated_texts(count: usize) -> Vec<String> {
    use arbitrary::{Arbitrary, Unstructured};
    let mut random = random();
    let texts = std::iter::repeat_with(|| {
        let bytes: Vec<u8> = (0..64).map(|_| random.u8(..)).collect();
        millicore::check::Input::arbitrary(&mut Unstructured::new(&bytes))
            .unwrap()
            .as_str()
            .to_owned()
    });
    let has_long_exponent =
        |text: &str| text.split(['e', 'E']).nth(1).is_some_and(|rest| rest.len() > 4);
    texts.filter(|text| text.len() < 60 && !has_long_exponent(text)).take(count).collect()
}
