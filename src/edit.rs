//! The one way to change a text, for lifting and for `lint --fix` alike.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    /// The bytes of the original that give way.
    pub span: Range<usize>,
    pub text: String,
}

/// Two edits want the byte at this place.
#[derive(Debug, PartialEq)]
pub(crate) struct Conflict(pub usize);

impl Edit {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insertion(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// Insertions at one place keep their order, and come before what is replaced from there.
pub(crate) fn apply<'e>(
    text: &str,
    edits: impl IntoIterator<Item = &'e Edit>,
) -> Result<String, Conflict> {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits {
        edited += text.get(done..edit.span.start).ok_or(Conflict(edit.span.start))?;
        edited += &edit.text;
        done = edit.span.end;
    }
    Ok(edited + &text[done..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_may_touch_and_may_not_overlap() {
        let middle = Edit::new(1..3, "-");
        let end = Edit::new(3..4, "D");
        let edits = [&end, &middle, &Edit::insertion(1, "1"), &Edit::insertion(1, "2")];
        assert_eq!(apply("abcd", edits).unwrap(), "a12-D");
        for other in [Edit::new(2..4, ""), Edit::new(2..3, ""), Edit::insertion(2, "x")] {
            assert_eq!(apply("abcd", [&middle, &other]), Err(Conflict(2)));
        }
    }
}
