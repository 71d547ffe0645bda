//! A place in a document. Rules move through these and report on them; positions are kept here.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::Rule;
use super::problem::{PendingProblem, Problem};
use crate::contract::Severity;
use crate::document::{Content, Entry, Node, Schema};
use crate::printable::printable;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Platform {
    Kubernetes,
    EcsApi,
    CloudFormation,
    Ansible,
    Compose,
}

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub node: &'a Node<'a>,
    pub key: Option<&'a Node<'a>>,
    pub platform: Platform,
    pub root: &'a Node<'a>,
    pub source: &'a str,
    /// Whether it, or something that holds it, has an anchor and so may be used elsewhere.
    pub is_shared: bool,
    trail: Option<Rc<Trail<'a>>>,
    sink: &'a RefCell<Vec<Problem>>,
}

struct Trail<'a> {
    step: Result<&'a str, usize>,
    parent: Option<Rc<Trail<'a>>>,
}

impl Platform {
    pub fn schema(self) -> Schema {
        match self {
            Self::Kubernetes => Schema::GoVersion2,
            Self::Compose => Schema::GoVersion3,
            _ => Schema::Python,
        }
    }

    fn refusal(self) -> &'static str {
        match self {
            Self::Kubernetes => "Kubernetes refuses the object.",
            Self::EcsApi => "The ECS API refuses the request.",
            Self::CloudFormation => "CloudFormation fails when it creates the resource.",
            Self::Ansible => "The task fails when it calls the ECS API.",
            Self::Compose => "Compose refuses the file.",
        }
    }
}

impl<'a> Field<'a> {
    pub fn root(root: &'a Node<'a>, source: &'a str, sink: &'a RefCell<Vec<Problem>>) -> Self {
        Self {
            node: root,
            key: None,
            platform: Platform::Kubernetes,
            root,
            source,
            is_shared: false,
            trail: None,
            sink,
        }
    }

    pub fn on(&self, platform: Platform) -> Self {
        Self { platform, ..self.clone() }
    }

    /// The key that this field is under, or nothing.
    pub fn name(&self) -> &'a str {
        self.key.and_then(Node::text).unwrap_or_default()
    }

    /// The value that the platform takes for a key. CloudFormation's keys start in upper case.
    pub fn get(&self, key: &str) -> Option<Self> {
        let is_key = |name: &str| match (self.platform, name.as_bytes(), key.as_bytes()) {
            (Platform::CloudFormation, [ours, rest @ ..], [theirs, tail @ ..]) => {
                *ours == theirs.to_ascii_uppercase() && rest == tail
            }
            _ => name == key,
        };
        let entries =
            self.node.entries().iter().filter(|entry| entry.key.text().is_some_and(is_key));
        entries
            .reduce(|earlier, later| self.winner(earlier, later, true))
            .map(|entry| self.child(entry))
    }

    /// Each key's value, once.
    pub fn values(&self) -> Vec<Self> {
        self.winners(true)
    }

    /// The same for a map that may hold no quantity, whose duplicate keys are not our business.
    pub fn values_in_passing(&self) -> Vec<Self> {
        self.winners(false)
    }

    pub fn items(&self) -> impl Iterator<Item = Self> + use<'a, '_> {
        // The list of a tag such as `!If` holds its arguments.
        let items = if self.node.tag.as_deref().is_some_and(|tag| tag != "!override") {
            &[]
        } else {
            self.node.items()
        };
        items
            .iter()
            .enumerate()
            .map(|(index, node)| Self { key: None, ..self.step(node, Err(index)) })
    }

    /// Every field at a path in the notation of `platforms.toml`.
    pub fn select(&self, path: &str) -> Vec<Self> {
        let mut found = Vec::new();
        self.descend(path, &mut found);
        found
    }

    pub fn error(
        &self,
        rule: Rule,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> PendingProblem<'a> {
        self.draft(rule, Severity::Error, message.as_ref(), help.as_ref())
            .why(self.platform.refusal())
    }

    /// `why` says what the platform does with the value, which it accepts.
    pub fn warning(
        &self,
        rule: Rule,
        message: impl AsRef<str>,
        why: impl Into<String>,
        help: impl AsRef<str>,
    ) -> PendingProblem<'a> {
        self.draft(rule, Severity::Warning, message.as_ref(), help.as_ref()).why(why)
    }

    /// The same field, with its key underlined.
    pub fn at_key(&self) -> Self {
        self.with_node(self.key.unwrap_or(self.node))
    }

    /// The same path, for a value that stands inside this one.
    pub fn with_node(&self, node: &'a Node<'a>) -> Self {
        Self { node, ..self.clone() }
    }

    fn draft(
        &self,
        rule: Rule,
        severity: Severity,
        message: &str,
        help: &str,
    ) -> PendingProblem<'a> {
        let is_blank = self.node.text() == Some("") || self.node.span.is_empty();
        let is_quoted =
            self.source.get(self.node.span.clone()).is_some_and(|raw| raw.starts_with(['"', '\'']));
        let span = if is_blank && !is_quoted {
            self.at_key().node.span.clone()
        } else {
            self.node.span.clone()
        };
        let caution =
            if self.node.has_anchor { " (it has an anchor, so mind its other uses)" } else { "" };
        let (message, help) = (printable(message), printable(help) + caution);
        let problem = Problem {
            rule,
            severity,
            span,
            path: self.path(),
            message,
            why: String::new(),
            help,
            edit: None,
        };
        PendingProblem {
            problem: Some(problem),
            sink: self.sink,
            rests_on_default: self.is_default(),
        }
    }

    fn path(&self) -> String {
        let steps: Vec<_> =
            std::iter::successors(self.trail.as_deref(), |trail| trail.parent.as_deref()).collect();
        let spelt = steps.iter().rev().map(|trail| match trail.step {
            Ok(key) if key.contains(['.', '/', ' ']) => format!("[{key}]"),
            Ok(key) => format!(".{key}"),
            Err(index) => format!("[{index}]"),
        });
        printable(spelt.collect::<String>().trim_start_matches('.'))
    }

    fn descend(&self, path: &str, found: &mut Vec<Self>) {
        let path = path.strip_prefix('.').unwrap_or(path);
        if path.is_empty() {
            return found.push(self.clone());
        }
        if let Some(rest) = path.strip_prefix("[]") {
            return self.items().for_each(|item| item.descend(rest, found));
        }
        let (step, rest) =
            path.split_at(path.bytes().take_while(|byte| !b".[".contains(byte)).count());
        if step == "*" {
            self.expect_map();
            return self.values().iter().for_each(|value| value.descend(rest, found));
        }
        let Some(keys) = step.strip_prefix('{').and_then(|keys| keys.strip_suffix('}')) else {
            return self.get(step).iter().for_each(|value| value.descend(rest, found));
        };
        for key in keys.split(',') {
            self.get(key).inspect(|value| value.descend(rest, found));
        }
    }

    fn winners(&self, warns: bool) -> Vec<Self> {
        let (mut places, mut winners) = (HashMap::new(), Vec::<&Entry>::new());
        for entry in self.node.entries() {
            let Some(key) = entry.key.text() else { continue };
            let place = *places.entry(key).or_insert(winners.len());
            match winners.get(place) {
                Some(earlier) => winners[place] = self.winner(earlier, entry, warns),
                None => winners.push(entry),
            }
        }
        winners.into_iter().map(|entry| self.child(entry)).collect()
    }

    fn winner(&self, earlier: &'a Entry<'a>, later: &'a Entry<'a>, warns: bool) -> &'a Entry<'a> {
        // kubectl lets a later `<<` overwrite a key, where other readers keep the key.
        if later.merges > earlier.merges && self.platform != Platform::Kubernetes {
            return earlier;
        }
        let (lost, name) = (self.child(earlier), earlier.key.text().unwrap_or_default());
        if warns && earlier.merges == 0 && later.merges > 0 {
            let why = "kubectl uses the merged value, and this one is lost.";
            lost.at_key().warning(
                Rule::DuplicateKey,
                format!("a later `<<` overwrites `{name}`"),
                why,
                "move the `<<` line above this one",
            );
        } else if warns && earlier.merges == 0 {
            let why = "Most readers keep only the last value, and strict ones refuse the file.";
            self.child(later).at_key().warning(
                Rule::DuplicateKey,
                format!("`{name}` is given twice"),
                why,
                "remove one of them",
            );
        }
        later
    }

    fn child(&self, entry: &'a Entry<'a>) -> Self {
        let child = self.step(&entry.value, Ok(entry.key.text().unwrap_or_default()));
        Self { key: Some(&entry.key), is_shared: child.is_shared || entry.merges > 0, ..child }
    }

    fn step(&self, node: &'a Node<'a>, step: Result<&'a str, usize>) -> Self {
        let trail = Some(Rc::new(Trail { step, parent: self.trail.clone() }));
        Self { node, trail, is_shared: self.is_shared || node.has_anchor, ..self.clone() }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.node.content, Content::Map(_))
    }
}
