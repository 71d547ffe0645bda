//! Where a value comes from.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Literal(Literal),
    Path(Route),
    /// The place of the call among the model's.
    Call(usize),
    /// A text with a `{}` for each of these.
    Filled(Literal, Vec<Expr>),
    /// An entry of a mapping, a named argument or an attribute.
    Keyed(String, Box<Expr>),
    /// The place of the function among the model's scopes.
    Function(usize),
    /// Something that is made of these in a way that the model does not tell apart.
    Other(Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    /// Without its quotes, and with `{}` for each expression in it. A pattern is one too, and so
    /// is the bare key of a mapping.
    Text(String),
    /// Without separators, and without a suffix for its type.
    Number(String),
}

/// As in `pod.limits["cpu"]`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    pub root: Root,
    pub steps: Vec<Access>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Root {
    Name(String),
    Value(Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Access {
    Field(String),
    Element(Expr),
}

impl Expr {
    pub const NOTHING: Self = Self::Other(Vec::new());

    pub fn name(name: &str) -> Self {
        Self::Path(Route { root: Root::Name(name.to_owned()), steps: Vec::new() })
    }

    /// The key under which an element of JSX has its children.
    pub const MARKUP: &str = "markup";

    #[must_use]
    pub fn under(self, key: &str) -> Self {
        Self::Keyed(key.to_owned(), Box::new(self))
    }

    /// What is written inside it, apart from the operands of its calls and the bodies of its functions.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Filled(_, parts) | Self::Other(parts) => parts,
            Self::Keyed(_, inner) | Self::Path(Route { root: Root::Value(inner), .. }) => {
                std::slice::from_ref(inner)
            }
            _ => &[],
        }
    }

    /// `None` unless it is a text that is written out.
    pub fn text(&self) -> Option<&str> {
        if let Self::Literal(Literal::Text(text)) = self { Some(text) } else { None }
    }

    /// `None` unless it is a name alone.
    pub fn variable(&self) -> Option<&str> {
        match self {
            Self::Path(Route { root: Root::Name(name), steps }) if steps.is_empty() => Some(name),
            _ => None,
        }
    }

    #[must_use]
    pub fn then(self, step: Access) -> Self {
        let mut route = match self {
            Self::Path(route) => route,
            value => Route { root: Root::Value(Box::new(value)), steps: Vec::new() },
        };
        route.steps.push(step);
        Self::Path(route)
    }

    /// The names along it, if it is a path: `a.b[0].c` has `a`, `b` and `c`.
    pub fn names(&self) -> Vec<&str> {
        let Self::Path(Route { root, steps }) = self else { return Vec::new() };
        let mut names = if let Root::Name(name) = root { vec![name.as_str()] } else { Vec::new() };
        for step in steps {
            if let Access::Field(name) = step {
                names.push(name);
            }
        }
        names
    }

    /// The same with the keys that are texts: `a.b["c"]` has `a`, `b` and `c`.
    pub fn keys(&self) -> Vec<&str> {
        let Self::Path(Route { root, steps }) = self else { return Vec::new() };
        let root = if let Root::Name(name) = root { Some(name.as_str()) } else { None };
        let keys = steps.iter().filter_map(|step| match step {
            Access::Field(name) => Some(name.as_str()),
            Access::Element(key) => key.text(),
        });
        root.into_iter().chain(keys).collect()
    }
}

impl Access {
    /// As Python's `[:-2]` is.
    pub fn is_slice(&self) -> bool {
        matches!(self, Self::Element(Expr::Other(_)))
    }
}

impl Literal {
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::Number(text)) = self;
        text
    }
}
