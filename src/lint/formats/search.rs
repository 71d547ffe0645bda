//! Goes through a whole document for what no schema names: values that look like quantities,
//! documents inside strings, and the settings of heaps.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::embedded::{self, Find};
use super::names::{Guess, guess};
use super::scope::Scope;
use crate::dialect::Resource;
use crate::document::Node;
use crate::lint::field::{Doubt, Field};
use crate::lint::found::{Found, Judge, Rank};
use crate::lint::places::{Reads, Spec};
use crate::lint::read::{Flaw, Oddity, read};
use crate::quantity::Numeral;

/// Tells whether it finds any quantity. `find_in` is for the documents inside strings, and `known`
/// has the first byte of each value that a format has found already, in order.
pub(super) fn search(
    root: &Field,
    scope: Scope,
    known: &[usize],
    find_in: Find,
    judge: Judge,
) -> bool {
    let mut search =
        Search { scope, known, find_in, judge, strings: HashSet::new(), has_found: false };
    if root.node.written_inside().any(|it| is_worth_a_look(it, known)) {
        search.visit(root);
    }
    search.has_found
}

fn is_worth_a_look(scalar: Node, known: &[usize]) -> bool {
    (has_unit(scalar) && known.binary_search(&scalar.span().start).is_err())
        || embedded::may_hold_document(scalar)
}

struct Search<'s, 'j> {
    scope: Scope<'s>,
    known: &'s [usize],
    find_in: Find,
    judge: Judge<'j>,
    /// Where each string that was read starts, since aliases may lead to it very often.
    strings: HashSet<usize>,
    has_found: bool,
}

impl Search<'_, '_> {
    fn visit(&mut self, field: &Field) {
        let known = self.known;
        for child in field.children_where(|it| it.is_collection() || is_worth_a_look(it, known)) {
            if child.node.is_collection() {
                self.visit(&child);
            } else if !embedded::may_hold_document(child.node) {
                self.value(&child);
            } else if self.strings.insert(child.node.span().start) {
                let (judge, has_found) = (&mut self.judge, &mut self.has_found);
                embedded::find(&child, self.scope, self.find_in, &mut |found| {
                    *has_found |= !found.places.is_empty();
                    judge(found);
                });
            }
        }
    }

    fn value(&mut self, field: &Field) {
        static SPECS: LazyLock<[Spec; 3]> = LazyLock::new(|| {
            [Reads::Cpu, Reads::Memory, Reads::Any].map(|reads| Spec { reads, ..Spec::default() })
        });
        let Some(guess) = field.key.and_then(|_| guess(field, self.scope.audience)) else { return };
        let text = field.text().unwrap_or_default();
        let spec = match guess {
            Guess::InBlock(resource) | Guess::Sure(resource) if resource == Resource::Cpu => {
                &SPECS[0]
            }
            Guess::Sure(Resource::Any) => &SPECS[2],
            // A JVM's or Docker's spelling shows that the guess is wrong.
            Guess::Likely if matches!(Numeral::scan(&text).suffix, "m" | "g" | "k" | "K" | "t") => {
                return;
            }
            _ => &SPECS[1],
        };
        let field = if matches!(guess, Guess::InBlock(_)) {
            field.clone()
        } else {
            field.doubted(Doubt::ByName)
        };
        self.has_found = true;
        let mut place = read(&field, spec);
        // How the server would store it matters only where the server is sure to get it.
        let is_of_storing =
            |it: &Flaw| matches!(it, Flaw::Odd(oddity) if !matches!(oddity, Oddity::WrongUnit));
        place.flaws.retain(|flaw| field.doubt().is_none() || !is_of_storing(flaw));
        (self.judge)(Found { places: vec![place], rank: Rank::Guessed, ..Found::default() });
    }
}

/// Whether a value is a number or a variable with a few letters after it. `size: 10` is no volume.
fn has_unit(node: Node) -> bool {
    let may_be = |text: &&str| {
        text.len() < 100 && text.starts_with(|c: char| c.is_ascii_digit() || "$+-.{".contains(c))
    };
    let Some(text) = node.text().filter(may_be) else { return false };
    let inside = text.trim_end_matches(['}', '"', '\'']);
    let before = inside.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let is_number = before.trim_end().parse::<f64>().is_ok()
        || before.replace(',', ".").trim_end().parse::<f64>().is_ok();
    let is_variable =
        text.starts_with(['$', '{']) && before.ends_with(|c: char| c.is_ascii_digit() || c == '}');
    (1..=5).contains(&(inside.len() - before.len())) && (is_number || is_variable)
}
