//! What a misspelt name was meant as.

/// `did you mean …?`, or the whole choice if nothing is near.
pub(super) fn suggestion(word: &str, known: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) > 0.75 => format!("did you mean `{name}`?"),
        _ => format!("write one of {}", known.join(", ")),
    }
}
