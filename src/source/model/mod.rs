//! What a file says, in the same terms for every language.
//!
//! It knows no scopes beyond functions, no order of execution and no types but those written.

mod expr;
mod file;
mod function;
mod import;
#[cfg(test)]
mod tests;

pub(crate) use expr::{Access, Expr, Literal, Root, Route};
pub(crate) use file::{
    Binding, Branch, CallSite, Check, Code, Constant, Mention, Model, Scope, Setting, Span,
    TypeDefinition,
};
pub(crate) use function::{Declared, Function, Parameter, Type};
pub(crate) use import::Import;
