//! The places at which some code scales a number, and how to make one scale it otherwise.

use super::casts;
use super::extent::Extent;
use super::factor::{Factor, Style, value_of};
use super::nodes::{called, first_of, holder, operation, setting, without_brackets};
use crate::edit::Edit;
use crate::source::syntax::Syntax;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;

const PRODUCTS: [&str; 4] = ["*", "/", "//", "<<"];
/// The calls whose argument may be a table's factor or a function's answer.
const CARRIERS: [&str; 7] = ["put", "set", "insert", "of", "entry", "Some", "Ok"];

#[derive(Clone, Copy)]
pub(super) struct Scaling<'a> {
    pub node: Node<'a>,
    form: Form<'a>,
    /// What its numbers come to. Named constants are not among them.
    pub constant: f64,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    /// A factor by itself, as in a table.
    Value,
    /// The numbers follow this, if there are any.
    After(Node<'a>),
    /// As in `size *= 1024`, with the target.
    InPlace(Node<'a>),
}

/// Those that have numbers come first.
pub(super) fn scalings_in<'a>(extent: &Extent, roots: &[Node<'a>]) -> Vec<Scaling<'a>> {
    let mut all = Vec::new();
    for root in roots {
        root.walk(|node| {
            let scaling = scaling_at(extent, node);
            all.extend(scaling);
            scaling.is_none() && value_of(node).is_none()
        });
    }
    all.sort_by_key(|it| (!it.has_numbers(), it.node.role() == Role::Name));
    all
}

fn scaling_at<'a>(extent: &Extent, node: Node<'a>) -> Option<Scaling<'a>> {
    let unscaled = Scaling { node, form: Form::After(node), constant: 1.0 };
    if let Some(constant) = value_of(node) {
        is_factors_place(node).then_some(Scaling { node, form: Form::Value, constant })
    } else if let Some((target, value)) = setting(node) {
        let constant = by_sign(node.sign().strip_suffix('=')?, value_of(value)?)?;
        Some(Scaling { node, form: Form::InPlace(target), constant })
    } else if let Some((sign, left, _)) = operation(node, &PRODUCTS) {
        let leading = value_of(left).filter(|_| sign == "*");
        let leading = leading.map(|constant| Scaling { node: left, form: Form::Value, constant });
        Some(leading.unwrap_or_else(|| with_numbers_peeled(unscaled)))
    } else {
        let has_product = || node.descendants().any(|it| operation(it, &PRODUCTS).is_some());
        let is_returned = node.role() == Role::Name
            && (holder(node).role() == Role::Return || is_carried(node))
            && (node.parent().role() != Role::Group || first_of(node.parent()) == node);
        // Go's and Rust's calls give an error too, so no arithmetic can follow them.
        let is_call = !matches!(extent.syntax(), Syntax::Go | Syntax::Rust)
            && casts::gives_number(extent, node);
        let is_in_table = node.role() == Role::Name
            && node.field_name() != "key"
            && (node.parent().passage() == Passage::Entry || node.parent().is("literal_element"));
        (is_returned || is_in_table || (is_call && !has_product())).then_some(unscaled)
    }
}

fn with_numbers_peeled(mut scaling: Scaling<'_>) -> Scaling<'_> {
    while let Form::After(subject) = scaling.form
        && let Some((sign, left, right)) = operation(without_brackets(subject), &PRODUCTS)
        && let Some(constant) = value_of(right).and_then(|value| by_sign(sign, value))
    {
        (scaling.form, scaling.constant) = (Form::After(left), scaling.constant * constant);
    }
    scaling
}

fn by_sign(sign: &str, value: f64) -> Option<f64> {
    match sign {
        "*" => Some(value),
        "/" | "//" => Some(value.recip()),
        "<<" => Some(value.exp2()),
        _ => None,
    }
}

/// Any other number is an index, a radix or a bound.
fn is_factors_place(node: Node) -> bool {
    let outer = holder(node);
    matches!(outer.role(), Role::Bind(..) | Role::Assign(..) | Role::Return | Role::Container)
        || matches!(outer.passage(), Passage::Entry | Passage::Arm | Passage::Statements)
        || outer.is_any(&["literal_element", "tuple_expression", "expression_statement"])
        || is_carried(node)
}

fn is_carried(node: Node) -> bool {
    node.parent().field_name() == "arguments"
        && called(node.parent().parent()).is_some_and(|name| CARRIERS.contains(&name))
}

impl Scaling<'_> {
    pub fn has_numbers(&self) -> bool {
        !matches!(self.form, Form::After(subject) if subject == self.node)
    }

    pub fn is_value(&self) -> bool {
        matches!(self.form, Form::Value)
    }

    /// Whether it multiplies by a name, and so may by anything.
    pub fn has_names(&self) -> bool {
        matches!(self.form, Form::After(subject) if operation(subject, &PRODUCTS).is_some())
    }

    /// Makes its numbers come to about `value`, if that is a factor between two units.
    pub fn edit_to(&self, extent: &Extent, value: f64) -> Option<Edit> {
        let factor = Factor::near(value)?;
        let (node, style) = (self.node, Style::of(extent.syntax(), self.node, extent.nodes()));
        let division = if node.sign().starts_with("//") { "//" } else { "/" };
        Some(match self.form {
            Form::Value if factor.only_divides() && node.parent().role() == Role::Operator => {
                Edit::new(node.span(), format!("({})", style.value(factor)))
            }
            Form::Value => Edit::new(node.span(), style.value(factor)),
            Form::After(subject) => {
                let shifts = node.sign() == "<<" && factor.thousands == 0 && factor.kibis > 0;
                // As in `(size * 1000) / 1024`.
                let closing =
                    ")".repeat(extent.text()[node.start()..subject.start()].matches('(').count());
                let tail = match shifts {
                    true => format!("{closing} << {}", 10 * factor.kibis),
                    false => {
                        style.multiplying(factor) + &closing + &style.dividing(factor, division)
                    }
                };
                Edit::new(subject.end()..node.end(), tail)
            }
            Form::InPlace(target) => {
                let tail = match factor.only_divides() {
                    true => format!(" {division}= {}", style.value(factor.inverse())),
                    false => format!(" *= {}", style.value(factor)),
                };
                Edit::new(target.end()..node.end(), tail)
            }
        })
    }
}
