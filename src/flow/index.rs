//! A file's model, turned round: for each name, call and function, what holds its value.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use crate::source::{
    Expr, Import, Model, Setting, SourceFile, Span, Syntax, default_export, exported_apart,
    imports_of,
};

/// Something that has values in it, by its place in the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Binding(usize),
    Call(usize),
    /// What a scope returns.
    Answer(usize),
}

pub(super) struct Indexed {
    pub place: usize,
    pub source: Arc<SourceFile>,
    pub imports: Vec<Import>,
    pub default_export: Option<String>,
    /// Each with a name that it has outside.
    pub exported_apart: HashSet<(String, String)>,
    /// In the order of the source.
    readers: HashMap<String, Vec<Holder>>,
    /// The bindings, by each variable and field that they set.
    setters: HashMap<String, Vec<usize>>,
    /// The bindings that take a value apart, by each key that they take, with its variable.
    takers: HashMap<String, Vec<(usize, String)>>,
    of_calls: HashMap<usize, Holder>,
    of_functions: HashMap<usize, Holder>,
    scopes: HashMap<String, Vec<usize>>,
}

/// A place in the code.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub file: &'a Indexed,
    pub scope: Option<usize>,
    pub at: usize,
}

/// The same, as it is shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Whereabouts {
    pub file: PathBuf,
    pub line: usize,
}

impl Indexed {
    pub fn new(place: usize, source: Arc<SourceFile>) -> Self {
        let mut own = Self {
            place,
            imports: imports_of(&source),
            default_export: default_export(&source).map(String::from),
            exported_apart: exported_apart(&source)
                .into_iter()
                .map(|(own, outer)| (own.into(), outer.into()))
                .collect(),
            source: source.clone(),
            readers: HashMap::new(),
            setters: HashMap::new(),
            takers: HashMap::new(),
            of_calls: HashMap::new(),
            of_functions: HashMap::new(),
            scopes: HashMap::new(),
        };
        let model = source.model();
        for (place, binding) in model.bindings.iter().enumerate() {
            own.add(Holder::Binding(place), &binding.value);
            for name in within(&binding.target).flat_map(Expr::names) {
                add_once(own.setters.entry(name.to_owned()).or_default(), place);
            }
            for entry in binding.target.parts() {
                if let Expr::Keyed(key, inner) = entry
                    && let Some(variable) = inner.variable()
                {
                    own.takers.entry(key.clone()).or_default().push((place, variable.to_owned()));
                }
            }
        }
        for (place, call) in model.calls.iter().enumerate() {
            call.operands().for_each(|operand| own.add(Holder::Call(place), operand));
        }
        for (place, scope) in model.scopes.iter().enumerate() {
            scope.returned.iter().for_each(|value| own.add(Holder::Answer(place), value));
            if let Some(name) = &scope.own_name {
                own.scopes.entry(name.clone()).or_default().push(place);
            }
        }
        own.readers.values_mut().for_each(|all| all.sort_by_key(|it| start_of(model, *it)));
        own
    }

    pub fn model(&self) -> &Model {
        self.source.model()
    }

    /// Those that read a variable or a field.
    pub fn readers(&self, name: &str) -> &[Holder] {
        self.readers.get(name).map_or(&[], Vec::as_slice)
    }

    /// Those of them that start in a span.
    pub fn readers_in(&self, span: &Span, name: &str) -> &[Holder] {
        let (model, all) = (self.model(), self.readers(name));
        let rest = &all[all.partition_point(|it| start_of(model, *it) < span.start)..];
        &rest[..rest.partition_point(|it| start_of(model, *it) < span.end)]
    }

    pub fn takers(&self, key: &str) -> &[(usize, String)] {
        self.takers.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn setters(&self, name: &str) -> &[usize] {
        self.setters.get(name).map_or(&[], Vec::as_slice)
    }

    /// The scopes of the functions that have this name of their own.
    pub fn functions(&self, name: &str) -> &[usize] {
        self.scopes.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn holder_of_call(&self, call: usize) -> Option<Holder> {
        self.of_calls.get(&call).copied()
    }

    pub fn holder_of_function(&self, scope: usize) -> Option<Holder> {
        self.of_functions.get(&scope).copied()
    }

    pub fn values_of(&self, holder: Holder) -> Vec<&Expr> {
        let model = self.model();
        match holder {
            Holder::Binding(place) => vec![&model.bindings[place].value],
            Holder::Call(place) => model.calls[place].operands().collect(),
            Holder::Answer(place) => model.scopes[place].returned.iter().collect(),
        }
    }

    pub fn span_of(&self, holder: Holder) -> &Span {
        let model = self.model();
        match holder {
            Holder::Binding(place) => &model.bindings[place].span,
            Holder::Call(place) => &model.calls[place].span,
            Holder::Answer(place) => &model.scopes[place].span,
        }
    }

    pub fn spot(&self, holder: Holder) -> Spot<'_> {
        let at = start_of(self.model(), holder);
        match holder {
            Holder::Answer(place) => Spot { file: self, scope: Some(place), at },
            _ => Spot { file: self, scope: self.model().scope_at(at), at },
        }
    }

    fn add(&mut self, holder: Holder, value: &Expr) {
        for part in within(value) {
            match part {
                Expr::Call(place) => drop(self.of_calls.insert(*place, holder)),
                Expr::Function(place) => drop(self.of_functions.insert(*place, holder)),
                _ => {}
            }
            for name in part.names() {
                add_once(self.readers.entry(name.to_owned()).or_default(), holder);
            }
        }
    }
}

impl<'a> Spot<'a> {
    pub fn model(self) -> &'a Model {
        self.file.model()
    }

    pub fn whereabouts(self) -> Whereabouts {
        let source = &self.file.source;
        Whereabouts { file: source.path.clone(), line: source.line_number(self.at) }
    }

    /// The scope whose variable a name is here. `None` for the file's own.
    pub fn owner_of(self, name: &str) -> Option<usize> {
        let model = self.model();
        // A shell function seldom means another's variable, even where it does not say `local`.
        let needs_declaring = self.file.source.syntax != Syntax::Shell;
        model.scopes_around(self.scope).find(|scope| {
            model.scopes[*scope].parameters.iter().any(|pattern| binds(pattern, name))
                || self.setters_in(Some(*scope), name).any(|place| {
                    let binding = &model.bindings[place];
                    binds(&binding.target, name)
                        && !(needs_declaring && binding.setting == Setting::Assigned)
                        && model.scope_at(binding.span.start) == Some(*scope)
                })
        })
    }

    /// The bindings in a scope, or in the whole file, that set something of this name.
    pub fn setters_in(
        self,
        scope: Option<usize>,
        name: &str,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let (model, all) = (self.model(), self.file.setters(name));
        let span = self.span_of(scope);
        let first = all.partition_point(|place| model.bindings[*place].span.start < span.start);
        all[first..].iter().copied().take_while(move |it| model.bindings[*it].span.start < span.end)
    }

    /// Those that read the variable which a name means here.
    pub fn readers_of_variable(self, name: &str) -> Vec<Holder> {
        let owner = self.owner_of(name);
        let readers = self.file.readers_in(&self.span_of(owner), name).iter().copied();
        readers.filter(|holder| self.file.spot(*holder).owner_of(name) == owner).collect()
    }

    /// That of a scope, or of the whole file.
    pub fn span_of(self, scope: Option<usize>) -> Span {
        scope.map_or(0..usize::MAX, |scope| self.model().scopes[scope].span.clone())
    }
}

/// An answer is at the end of its function.
fn start_of(model: &Model, holder: Holder) -> usize {
    match holder {
        Holder::Binding(place) => model.bindings[place].span.start,
        Holder::Call(place) => model.calls[place].span.start,
        Holder::Answer(place) => model.scopes[place].span.end.saturating_sub(1),
    }
}

/// A value, and all that is written inside it.
pub(super) fn within(value: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![value];
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(next.parts().iter().rev());
        Some(next)
    })
}

/// Whether a target or a parameter has this very variable in it.
pub(super) fn binds(pattern: &Expr, name: &str) -> bool {
    within(pattern).any(|part| part.variable() == Some(name))
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.last() != Some(&item) {
        list.push(item);
    }
}
