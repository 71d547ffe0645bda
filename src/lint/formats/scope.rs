//! What is known around a document, beyond the built-in places.

use crate::lint::places::{Declared, Definitions};

#[derive(Clone, Copy)]
pub(in crate::lint) struct Scope<'a> {
    /// Those of the user's fields that are for this file.
    pub fields: &'a [&'a Declared],
    pub definitions: &'a Definitions<'a>,
    pub audience: Audience,
    /// Whether the document only changes an object that is written elsewhere.
    pub is_patch: bool,
    /// How many strings the document is inside.
    pub depth: usize,
}

/// How evident it is that a document's sizes are for Kubernetes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::lint) enum Audience {
    Unknown,
    /// Its file speaks of Kubernetes, or it is a program's settings inside an object.
    Nearby,
    /// It is an object, or a chart's values or template.
    Kubernetes,
}
