//! The quantity fields that CustomResourceDefinitions teach. One is parsed only when it is needed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use memchr::memmem;
use regex::bytes::Regex;

use super::declared::Identity;
use super::shortening::shortened;
use super::spec::{Reads, Spec, Takes};
use crate::dialect::Resource;
use crate::document::{Node, has_marker, masked, pieces, read_all};
use crate::lint::field::Selector;
use crate::pattern::pattern;
use crate::words::Words;

/// A part of the pattern that Kubernetes' generators give to a `Quantity`.
const QUANTITY_PATTERN: &str = "[KMGTPE]i)|[numkMGTPE]";

/// Gives the text of a run's file, by its number.
type Reread<'a> = &'a (dyn Fn(usize) -> String + Sync);

pub(in crate::lint) struct Definitions<'a> {
    all: Vec<Definition>,
    /// Those in which a word follows `kind:`, and which may so define it.
    by_kind: HashMap<String, Vec<usize>>,
    mutated_groups: HashSet<String>,
    reread: Reread<'a>,
}

/// What some files say about custom resources.
#[derive(Default)]
pub(in crate::lint) struct Teachings {
    definitions: Vec<Definition>,
    /// Each word with a dot in the configuration of a mutating webhook.
    mutated_groups: Vec<String>,
}

/// Its text is not kept, since a repository may have a hundred megabytes of these.
struct Definition {
    file: usize,
    piece: Range<usize>,
    /// Whatever follows `kind:` or `group:` in it.
    names: HashSet<String>,
    lessons: OnceLock<Vec<Lesson>>,
}

/// What is said of one version of a kind.
struct Lesson {
    /// Its group, version and kind.
    of: [String; 3],
    specs: Vec<Spec>,
}

impl Teachings {
    /// `file` is the number of the text's file.
    pub fn of(file: usize, text: &str) -> Self {
        const KIND: &str = "MutatingWebhookConfiguration";
        static FINDER: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new(KIND));
        let mut mutated_groups = Vec::new();
        if FINDER.find(text.as_bytes()).is_some() {
            for piece in pieces(text)
                .into_iter()
                .map(|it| &text[it])
                .filter(|it| it.contains(KIND) && it.contains("clientConfig"))
            {
                let words = piece.split(|c: char| !c.is_alphanumeric() && !".-".contains(c));
                mutated_groups.extend(words.filter(|word| word.contains('.')).map(String::from));
            }
        }
        Self { definitions: Definition::all_in(file, text), mutated_groups }
    }
}

impl Definition {
    /// Those in a file's text that have a quantity field.
    fn all_in(file: usize, text: &str) -> Vec<Self> {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#"(kind|group)"?: *["']?[\w.-]+"#));
        let has_quantity =
            |text: &str| memmem::find(text.as_bytes(), QUANTITY_PATTERN.as_bytes()).is_some();
        if !has_quantity(text) {
            return Vec::new();
        }
        let definition = |piece: Range<usize>| {
            let own = &text[piece.clone()];
            let names = NAME
                .find_iter(own.as_bytes())
                .filter_map(|it| own[it.range()].rsplit([' ', ':', '"', '\'']).next());
            Self { file, piece, names: names.map(String::from).collect(), lessons: OnceLock::new() }
        };
        pieces(text)
            .into_iter()
            .filter(|it| has_quantity(&text[it.clone()]))
            .map(definition)
            .collect()
    }

    fn lessons(&self, reread: Reread, mutated_groups: &HashSet<String>) -> &[Lesson] {
        self.lessons.get_or_init(|| {
            let file = reread(self.file);
            let text = file.get(self.piece.clone()).unwrap_or_default();
            let lessons = |text: &str| -> Vec<_> {
                let mut lessons =
                    Vec::from_iter(read_all(text).iter().flat_map(|it| lessons_in(it.root())));
                // A mutating webhook runs before the schema is checked, and most write 0.1 back as "100m".
                let mutated = lessons.iter_mut().filter(|it| mutated_groups.contains(&it.of[0]));
                for spec in
                    mutated.flat_map(|it| &mut it.specs).filter(|it| it.takes == Takes::NoFloat)
                {
                    spec.takes = Takes::NoFloatAsSent;
                }
                lessons
            };
            let short = lessons(&shortened(text, QUANTITY_PATTERN));
            // A chart wraps its definitions in a few markers, and an anchor may have been left out.
            if short.is_empty() {
                lessons(&if has_marker(text) { masked(text) } else { text.to_owned() })
            } else {
                short
            }
        })
    }
}

impl<'a> Definitions<'a> {
    pub fn new(teachings: Vec<Teachings>, reread: Reread<'a>) -> Self {
        let (mut all, mut mutated_groups) = (Vec::new(), HashSet::new());
        for one in teachings {
            all.extend(one.definitions);
            mutated_groups.extend(one.mutated_groups);
        }
        let mut by_kind = HashMap::<_, Vec<_>>::new();
        for (index, definition) in all.iter().enumerate() {
            definition
                .names
                .iter()
                .for_each(|kind| by_kind.entry(kind.clone()).or_default().push(index));
        }
        Self { all, by_kind, mutated_groups, reread }
    }

    /// Of several definitions of a kind, the first counts.
    pub fn specs(&self, identity: Identity) -> &[Spec] {
        let candidates =
            self.by_kind.get(identity.kind).into_iter().flatten().map(|index| &self.all[*index]);
        let of_group = candidates.filter(|it| it.names.contains(identity.group));
        let is_it =
            |lesson: &&Lesson| lesson.of == [identity.group, identity.version, identity.kind];
        of_group
            .flat_map(|it| it.lessons(self.reread, &self.mutated_groups))
            .find(is_it)
            .map_or(&[], |lesson| &lesson.specs)
    }
}

fn lessons_in(document: Node) -> Vec<Lesson> {
    if let Some(items) = document.get("items") {
        return items.items().flat_map(lessons_in).collect();
    }
    let spec = document
        .get("spec")
        .filter(|_| document.text_of("kind") == Some("CustomResourceDefinition"));
    let lesson = |version: Node| {
        let of = [
            spec?.text_of("group")?,
            version.text_of("name")?,
            spec?.get("names")?.text_of("kind")?,
        ];
        let schema = version.get("schema").or(spec?.get("validation"))?.get("openAPIV3Schema")?;
        let mut specs = Vec::new();
        learn(schema, &Selector::default(), "", &mut specs);
        Some(Lesson { of: of.map(String::from), specs })
    };
    spec.and_then(|it| it.get("versions"))
        .into_iter()
        .flat_map(Node::items)
        .filter_map(lesson)
        .collect()
}

/// `name` is the key that the schema is of, or nothing for each value of a map.
fn learn(schema: Node, path: &Selector, name: &str, specs: &mut Vec<Spec>) {
    if schema.text_of("pattern").is_some_and(|it| it.contains(QUANTITY_PATTERN)) {
        let reads = match measured_by(&Words::of(name)) {
            _ if name.is_empty() => Reads::ByKey,
            Resource::Cpu => Reads::Cpu,
            Resource::Memory => Reads::Memory,
            _ => Reads::Any,
        };
        let takes =
            if schema.has("x-kubernetes-int-or-string") { Takes::NoFloat } else { Takes::Usual };
        specs.push(Spec { path: path.clone(), reads, takes, unchecked: true, ..Spec::default() });
    }
    for entry in schema.get("properties").into_iter().flat_map(Node::entries) {
        learn(entry.value, &path.then_key(entry.name()), entry.name(), specs);
    }
    if let Some(items) = schema.get("items") {
        learn(items, &path.then_each_item(), name, specs);
    }
    if let Some(values) = schema.get("additionalProperties") {
        learn(values, &path.then_each_value(), "", specs);
    }
}

/// What a key that is known to hold a quantity measures.
fn measured_by(words: &Words) -> Resource {
    if words.has("cpu") {
        Resource::Cpu
    } else if words.has("memory mem storage disk")
        || (words.has("size") && words.has("volume limit"))
    {
        Resource::Memory
    } else {
        Resource::Any
    }
}
