//! The top-level names of a Python or JavaScript file, where any statement can change any of them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::aliases::ANY_VARIABLE;
use super::callees::Callees;
use super::chain::{is_self, names_to};
use super::effects::Effects;
use super::file::SourceFile;
use super::locals::Locals;
use super::logging;
use super::outline::{Key, Part, Remark};
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{BUILT_IN_MEMBERS, LAUNCHERS, MUTATORS, SETTINGS};

/// Where an imported name comes from.
#[derive(Clone)]
pub(super) enum Imported {
    /// A whole file of the repository.
    Module(PathBuf),
    /// One name of such a file.
    Item(PathBuf, String),
    Package(String),
}

pub(super) struct Namespace<'a> {
    pub path: &'a Path,
    pub locals: Locals<'a>,
    pub imports: HashMap<&'a str, Vec<Imported>>,
    /// Where any name that is not found here may come from.
    pub stars: Vec<Imported>,
    pub defined: HashSet<&'a str>,
    /// The names of functions, classes, texts and numbers, which no call can change.
    pub unchangeable: HashSet<&'a str>,
    pub classes: HashSet<&'a str>,
    /// `row = TABLE["a"]` makes `row` an alias of `TABLE`.
    pub aliases: HashMap<&'a str, &'a str>,
    pub callees: Callees<'a>,
    /// The file that a name leads to from a package, in a language that has such packages.
    pub submodule: fn(&Path, &str) -> Option<PathBuf>,
}

impl<'a> Namespace<'a> {
    pub fn new(file: &'a SourceFile, locals: Locals<'a>) -> Self {
        let mut callees = Callees::default();
        callees.note_variables(file.root(), &locals);
        Self {
            path: &file.path,
            locals,
            imports: HashMap::new(),
            stars: Vec::new(),
            defined: HashSet::new(),
            unchangeable: HashSet::new(),
            classes: HashSet::new(),
            aliases: HashMap::new(),
            callees,
            submodule: |_, _| None,
        }
    }

    /// Takes note of a top-level `name = value`.
    pub fn assign(&mut self, name: &'a str, value: Node<'a>) {
        self.defined.insert(name);
        if matches!(value.role(), Role::Text | Role::Number | Role::Function) {
            self.unchangeable.insert(name);
        }
        let names = names_to(value);
        let Some(root) = names.first().copied() else { return };
        // What a call gives is new, unless a package hands out its own state.
        let is_package = self.origins(root).iter().any(|origin| origin.file().is_none());
        if self.is_whole_scope(&names) && names.len() < 3 && names.last() != Some(&"get") {
            self.aliases.insert(name, ANY_VARIABLE);
        } else if is_package || !value.descendants().any(Node::is_call) {
            self.aliases.insert(name, root);
        }
    }

    /// Whether the file defines or imports a name.
    pub fn has(&self, name: &str) -> bool {
        self.defined.contains(name) || self.imports.contains_key(name)
    }

    /// What is needed to read a dotted name.
    pub fn needs(&self, chain: &[&str]) -> Vec<Key> {
        let mut needs = vec![Key::name(self.path, chain[0])];
        for origin in self.origins(chain[0]) {
            match origin {
                Imported::Module(module) => match self.descend(&module, &chain[1..], &mut needs) {
                    (module, Some(name)) => needs.push(Key::export(&module, name)),
                    (module, None) => needs.push(Key::Everything(module)),
                },
                Imported::Item(module, name) => needs.push(Key::export(&module, &name)),
                Imported::Package(_) => {}
            }
        }
        needs
    }

    /// What a statement provides by filling it, and then needs to be run.
    pub fn add_effects(&self, statement: Node<'a>, part: &mut Part) {
        let filled =
            self.filled_through(self.callees.first_step(Effects::of(statement, &self.locals)));
        let is_own = |key: &Key| matches!(key, Key::Name(scope, _) | Key::AnyName(scope) if scope == self.path);
        if !filled.iter().all(is_own) {
            part.needs.push(Key::Effect(self.path.to_owned()));
        }
        part.provides.extend(filled);
    }

    /// For a statement such as `main()`, which is dropped whatever it fills.
    pub fn doubt_about(&self, statement: Node) -> Option<Part> {
        let call = statement.children().next().filter(|_| statement.role() == Role::Statement)?;
        let name = names_to(call).into_iter().find(|name| LAUNCHERS.contains(name))?;
        let doubt = format!(
            "`{name}()` was left out as the program's start, but it may change what the function reads"
        );
        Some(Part {
            remark: Some(Remark::Doubt(doubt)),
            ..Part::link(vec![Key::filler(name)], Vec::new())
        })
    }

    /// The parts that tell other files what is worth filling here, and which functions do so.
    pub fn fillers(&self) -> Vec<Part> {
        let function = |name| {
            Part::link(
                self.filled_through(self.callees.first_step_of(name)),
                vec![Key::filler(name)],
            )
        };
        let variable =
            |name: &&str| Part::link(vec![Key::name(self.path, name)], vec![Key::filler(name)]);
        let variables = self.defined.difference(&self.unchangeable).map(variable);
        let names = self.defined.iter().map(|name| Key::name(self.path, name));
        let any_name = Part::link(names.collect(), vec![Key::AnyName(self.path.to_owned())]);
        self.callees.names().map(function).chain(variables).chain([any_name]).collect()
    }

    /// The fields and the variables that a statement of a constructor sets.
    pub fn set_by(&self, statement: Node<'a>) -> Vec<Key> {
        let own = Effects::of(statement, &Locals::default());
        let variables = own.changed().filter(|chain| !is_self(chain[0]));
        let mut keys: Vec<Key> = variables.map(|chain| Key::Local(chain[0].to_owned())).collect();
        let through_methods = self.callees.follow(own);
        let on_self = through_methods.changed().filter(|chain| is_self(chain[0]));
        keys.extend(on_self.filter_map(|chain| Some(Key::member(chain.get(1)?))));
        keys
    }

    /// The variables that such a statement reads, which may be an earlier one's.
    pub fn variables_in(&self, statement: Node<'a>) -> Vec<Key> {
        let mut keys = Vec::new();
        statement.walk(|node| {
            if node.is_variable() && self.locals.has(node) {
                keys.push(Key::Local(node.text().to_owned()));
            }
            logging::call_in(node).is_none()
        });
        keys
    }

    /// Of what a logger's arguments need, the keys that could bring something in.
    pub fn costs(&self, mut needs: Vec<Key>) -> Vec<Key> {
        needs.retain(|key| match key {
            Key::Name(_, name) => self.has(name),
            Key::Member(name) => !BUILT_IN_MEMBERS.contains(name) && !MUTATORS.contains(name),
            Key::Constructed(name) => {
                self.defined.contains(&**name) && name.starts_with(char::is_uppercase)
            }
            Key::MembersOf(_) => false,
            _ => true,
        });
        needs
    }

    /// The files of the repository that it imports.
    pub fn imported_files(&self) -> Vec<PathBuf> {
        let origins = self.imports.values().flatten().chain(&self.stars);
        let mut files: Vec<PathBuf> =
            origins.filter_map(Imported::file).map(Path::to_owned).collect();
        files.sort();
        files
    }

    /// Whether a dotted name leads into the table of the file's own names.
    fn is_whole_scope(&self, names: &[&str]) -> bool {
        match names {
            [name @ (ANY_VARIABLE | "globals" | "locals" | "vars"), ..] => !self.has(name),
            _ => names.starts_with(&["sys", "modules"]),
        }
    }

    fn origins(&self, name: &str) -> Vec<Imported> {
        if let Some(origins) = self.imports.get(name) {
            return origins.clone();
        }
        let through_star = |star: &Imported| match star {
            Imported::Module(module) => Imported::Item(module.clone(), name.to_owned()),
            other => other.clone(),
        };
        self.stars.iter().filter(|_| !self.defined.contains(name)).map(through_star).collect()
    }

    /// Follows names through packages, to the file that they lead to and the name within it.
    fn descend<'n>(
        &self,
        module: &Path,
        names: &[&'n str],
        passed: &mut Vec<Key>,
    ) -> (PathBuf, Option<&'n str>) {
        let mut module = module.to_owned();
        for name in names {
            let Some(inner) = (self.submodule)(&module, name) else { return (module, Some(name)) };
            passed.push(Key::export(&module, name));
            module = inner;
        }
        (module, None)
    }

    /// What some code fills itself, and the fillers among the functions that it calls.
    fn filled_through(&self, (effects, callees): (Effects, Vec<&str>)) -> Vec<Key> {
        self.filled(&effects).into_iter().chain(callees.into_iter().map(Key::filler)).collect()
    }

    fn filled(&self, effects: &Effects) -> Vec<Key> {
        let mut filled = Vec::new();
        for chain in &effects.assigned {
            self.fill(chain, true, &mut filled);
        }
        for chain in &effects.touched {
            // What a class's own method changes is known from its body.
            let is_mutated = chain.len() > 2 || MUTATORS.contains(chain[chain.len() - 1]);
            if is_mutated || !self.unchangeable.contains(chain[0]) {
                self.fill(chain, false, &mut filled);
            }
        }
        for chain in effects.called.iter().filter(|chain| !chain.is_empty()) {
            let function = chain[chain.len() - 1];
            if chain == &["exec"] && !self.has(function) {
                filled.push(Key::AnyName(self.path.to_owned()));
            }
            // As in `add = TABLE.setdefault`.
            if chain.len() == 1 && self.aliases.contains_key(function) {
                self.fill(chain, false, &mut filled);
            }
            for origin in self.origins(chain[0]) {
                filled.extend(match origin {
                    Imported::Item(_, name) if chain.len() == 1 => Some(Key::Filler(name)),
                    Imported::Item(..) | Imported::Module(_) => Some(Key::filler(function)),
                    Imported::Package(name) => is_setting(function).then_some(Key::Package(name)),
                });
            }
        }
        filled
    }

    fn fill(&self, names: &[&str], is_assigned: bool, filled: &mut Vec<Key>) {
        let mut root = names[0];
        let mut is_alias = false;
        // To give a name another value does nothing to what it stood for.
        let is_rebound = is_assigned && names.len() == 1;
        // A few steps, since aliases may go round in a circle.
        for _ in 0..4 {
            let origins = if is_rebound { Vec::new() } else { self.origins(root) };
            let is_built_in = names.contains(&"prototype") || matches!(root, "Math" | "Number");
            if !is_rebound && self.is_whole_scope(&[&[root], &names[1..]].concat()) {
                filled.push(Key::AnyName(self.path.to_owned()));
            } else if self.classes.contains(root) && names.len() > 1 && !is_alias {
                filled.extend(names[1..].iter().map(|name| Key::member(name)));
            } else if self.defined.contains(root) || is_rebound {
                filled.push(Key::name(self.path, root));
            } else if let ["exports", name, _, ..] | ["module", "exports", name, _, ..] = names[..]
            {
                filled.push(Key::filler(name));
            } else if let ["globalThis" | "global", name, ..] = names[..] {
                filled.push(Key::name(self.path, name));
            } else if is_assigned && is_built_in {
                filled.push(Key::member(names[names.len() - 1]));
            }
            for origin in origins {
                filled.extend(match origin {
                    Imported::Item(_, name) => Some(Key::Filler(name)),
                    Imported::Module(module) => {
                        let (_, name) = self.descend(&module, &names[1..], &mut Vec::new());
                        let is_data = is_assigned || names.len() > 2;
                        name.filter(|_| is_data && !is_alias).map(Key::filler)
                    }
                    // `os.makedirs(...)` changes nothing that a function could read from `os`.
                    Imported::Package(name) => {
                        let is_mutated =
                            names.len() > 2 && MUTATORS.contains(names[names.len() - 1]);
                        let is_set = is_assigned && names.len() > 1;
                        (is_set || (is_mutated && !is_alias)).then_some(Key::Package(name))
                    }
                });
            }
            match self.aliases.get(root).filter(|_| !is_rebound) {
                Some(original) => (root, is_alias) = (original, true),
                None => break,
            }
        }
    }
}

impl Imported {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Module(file) | Self::Item(file, _) => Some(file),
            Self::Package(_) => None,
        }
    }
}

fn is_setting(function: &str) -> bool {
    SETTINGS.iter().any(|start| function.starts_with(start))
        && !matches!(function, "setup" | "set_start_method" | "setuid")
}
