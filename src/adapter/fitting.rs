//! Fits a language's recipe to a handler, by one more function that has its unit and its type.

use super::language::Language;
use crate::contract::{Does, Returns, Round, Settled};
use crate::dialect::Grammar;
use crate::source::Syntax;

pub(crate) struct Fitting {
    pub unit: Returns,
    /// `None` for an answer that may have a fraction.
    pub round: Option<Round>,
}

impl Fitting {
    pub const ROUNDINGS: [Round; 3] = [Round::Floor, Round::Ceil, Round::Nearest];

    /// The command that prints the recipe for a contract. `None` if no recipe does what it does.
    pub fn command(language: &Language, contract: &Settled, is_whole: bool) -> Option<String> {
        let is_parser = contract.dialect == Grammar::default()
            && contract.does == Does::Convert
            && contract.writes.is_none();
        let plain = format!(
            "millicore recipe {}",
            language.recipe.and(Some(language.name)).filter(|_| is_parser)?
        );
        let round = match contract.round {
            Round::Floor | Round::Trunc => Round::Floor,
            Round::Nearest => Round::Nearest,
            _ => Round::Ceil,
        };
        let fitting = Self { unit: contract.unit, round: is_whole.then_some(round) };
        let round = fitting.round.map(|round| format!(" --round {round}")).unwrap_or_default();
        let fits = contract.scale.is_none() && fitting.recipe(language).is_some();
        Some(if fits { format!("{plain} --returns {}{round}", fitting.unit) } else { plain })
    }

    /// `None` for a language or a unit to which no recipe is fitted.
    pub fn recipe(&self, language: &Language) -> Option<String> {
        let (recipe, syntax) = (language.recipe?, language.syntax.filter(|_| language.can_lift())?);
        // A recipe's `scaled` gives whole nanocores or bytes, which are then divided.
        let (tens, twos) = self.unit.powers()?;
        let shift = if self.unit.resource().has_memory() { 0 } else { 9 };
        let scale = 10_u64.pow(shift);
        let divisor =
            10_u64.pow(u32::try_from(tens + i64::from(shift)).ok()?) << u32::try_from(twos).ok()?;
        let unit = self.unit.name();
        let (snake, camel) =
            (format!("to_{}", unit.to_lowercase()), unit[..1].to_uppercase() + &unit[1..]);
        let function = match syntax {
            Syntax::Python => {
                let exact = format!("parse_quantity(value) * Fraction({scale}, {divisor})");
                let (result, cast) = match self.round {
                    None => ("float", "float"),
                    Some(Round::Floor) => ("int", "math.floor"),
                    Some(Round::Nearest) => ("int", "round"),
                    Some(_) => ("int", "math.ceil"),
                };
                format!("\n\ndef {snake}(value: object) -> {result}:\n    return {cast}({exact})\n")
            }
            Syntax::JavaScript => {
                let exact = format!("scaled(value, {shift}) / {divisor}");
                let body = match self.round {
                    None => exact,
                    Some(Round::Nearest) => format!("Math.round({exact})"),
                    Some(round) => format!("Math.{round}({exact})"),
                };
                format!(
                    "\n/** @type {{(value: unknown) => number}} */\nexport const to{camel} = (value) => {body};\n"
                )
            }
            Syntax::Go => {
                let (result, body) = match self.round {
                    None => ("float64", format!("float64(count) / {divisor}")),
                    Some(_) => ("int64", self.divided(divisor, "")),
                };
                format!(
                    "\n// To{camel} gives a quantity in {unit}.\nfunc To{camel}(text string) ({result}, error) {{\n\tcount, err := scaled(text, {scale})\n\treturn {body}, err\n}}\n"
                )
            }
            Syntax::Java => {
                let (result, body) = match self.round {
                    None => ("double", format!("count / {divisor}.0")),
                    Some(_) => ("long", self.divided(divisor, "L")),
                };
                return Some(format!(
                    "{}\n\n    public static {result} to{camel}(String text) {{\n        long count = scaled(text, {shift});\n        return {body};\n    }}\n}}\n",
                    recipe.trim_end().strip_suffix('}')?.trim_end()
                ));
            }
            Syntax::Rust => {
                let (result, body) = match self.round {
                    None => ("f64", format!("count as f64 / {divisor}.0")),
                    Some(_) => ("i64", self.divided(divisor, "")),
                };
                format!(
                    "\npub fn {snake}(text: &str) -> Option<{result}> {{\n    let count = scaled(text, {shift})?;\n    Some({body})\n}}\n"
                )
            }
            _ => return None,
        };
        Some(recipe.to_owned() + &function)
    }

    /// An integer `count` over a divisor, with no sum that could overflow.
    fn divided(&self, divisor: u64, long: &str) -> String {
        let carry = match self.round {
            _ if divisor == 1 => return "count".to_owned(),
            Some(Round::Floor) => return format!("count / {divisor}{long}"),
            Some(Round::Nearest) => divisor / 2,
            _ => divisor - 1,
        };
        format!(
            "count / {divisor}{long} + (count % {divisor}{long} + {carry}{long}) / {divisor}{long}"
        )
    }
}
