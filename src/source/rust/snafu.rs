//! What `#[derive(Snafu)]` would write: context selectors and conversions. They are written against
//! snafu's public traits, so they fit both the crate and its stand-in.

use super::attributes::derives;
use super::errors::{self, Field};
use super::paths::Module;
use super::table::attributes_of;
use super::uses;
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;

/// Each is kept only if it is used. Empty for a generic error, whose uses then do not compile.
pub(super) fn parts(error: Node, module: &Module) -> Vec<Part> {
    if !derives(error).any(|name| name == "Snafu") || error.field("type_parameters").is_some() {
        return Vec::new();
    }
    let (name, scope) = (error.field_text("name"), module.scope);
    let own = Key::export(scope, name);
    let inner = option(&attributes_of(error), "module")
        .map(|given| if given.is_empty() { snake_case(name) } else { given });
    let written = |code: String, provides: Vec<Key>| {
        Part::insertion(
            error.end(),
            code,
            provides,
            vec![own.clone(), Key::Package("snafu".into())],
        )
    };
    let compatible = format!(" impl ::snafu::ErrorCompat for {name} {{}}");
    let mut parts = vec![written(compatible, vec![own.clone()])];
    let mut selectors = Vec::new();
    let variants = error.within("body").filter(|it| it.is("enum_variant"));
    for case in variants.chain([error].into_iter().filter(|it| it.is("struct_item"))) {
        let case = Case::read(error, case);
        let (mut part, list) = match case.conversion() {
            Some(code) => {
                // It is used without being named, so it is there whenever its variant is.
                let part = written(code, vec![Key::Inside(scope.into(), case.node.start())]);
                (part, &mut parts)
            }
            None => {
                let selector = case.selector_name();
                let mut provides = vec![Key::export(scope, &selector), Key::member(&selector)];
                provides.extend(inner.iter().map(|it| Key::export(&scope.join(it), &selector)));
                let mut part = written(case.selector(&selector), provides);
                part.only_with.push(own.clone());
                part.needs.extend(inner.iter().map(|inner| Key::export(scope, inner)));
                // Naming a selector is enough to keep its error.
                selectors.push(Part::link(vec![Key::export(scope, &selector)], vec![own.clone()]));
                (part, &mut selectors)
            }
        };
        case.add_needs(module, &mut part);
        list.push(part);
    }
    let around = |code: String| Some(written(code, vec![Key::export(scope, inner.as_ref()?)]));
    parts.extend(around(format!(" pub mod {} {{ use super::*;", inner.as_deref().unwrap_or(""))));
    parts.extend(selectors);
    parts.extend(around(" }".to_owned()));
    parts
}

/// A variant, or a struct itself.
struct Case<'a> {
    error: Node<'a>,
    node: Node<'a>,
    attributes: Vec<Node<'a>>,
    fields: Vec<Field<'a>>,
}

impl<'a> Case<'a> {
    fn read(error: Node<'a>, node: Node<'a>) -> Self {
        Self { error, node, attributes: attributes_of(node), fields: errors::fields(node) }
    }

    fn add_needs(&self, module: &Module, part: &mut Part) {
        part.needs.push(Key::member(self.node.field_text("name")));
        part.needs.extend(self.fields.iter().map(|field| Key::member(&field.name)));
        for attribute in self.fields.iter().flat_map(|field| &field.attributes) {
            if option(&[*attribute], "from").is_some() {
                uses::collect_tokens(*attribute, module, part);
            }
        }
    }

    fn selector_name(&self) -> String {
        let name = self.node.field_text("name");
        let given = option(&self.attributes, "suffix");
        let suffix = match given.or(option(&attributes_of(self.error), "suffix")).as_deref() {
            None | Some("true") => "Snafu".to_owned(),
            Some("false") => String::new(),
            Some(suffix) => suffix.to_owned(),
        };
        let usual = name.trim_end_matches("Error").to_owned() + &suffix;
        option(&self.attributes, "name").unwrap_or(usual)
    }

    /// The type that its cause is given as, and the code that stores `it`.
    fn source(&self) -> Option<(String, String)> {
        let field = self.fields.iter().find(|field| is_source(field))?;
        // A wrapper of another error has the option on the struct.
        let from = option(&field.attributes, "from").or(option(&self.attributes, "from"));
        Some(match from.as_deref().and_then(split_at_comma) {
            Some((kind, function)) => (kind.to_owned(), format!("({function})(it)")),
            None => (field.kind.clone(), "it".to_owned()),
        })
    }

    fn construction(&self, source: &str, given: impl Fn(&str) -> String) -> String {
        errors::construction(self.error, self.node, |field| match () {
            () if is_source(field) => source.to_owned(),
            () if is_implicit(field) => "::snafu::GenerateImplicitData::generate()".to_owned(),
            () => given(&field.name),
        })
    }

    /// For a case that has no selector.
    fn conversion(&self) -> Option<String> {
        let has = |name| option(&self.attributes, name);
        if has("whatever").is_some() {
            return Some(self.made_from_words());
        }
        let is_direct = has("context").is_some_and(|it| it == "false")
            || has("transparent").is_some_and(|it| it != "false")
            || self.fields.first().is_some_and(|field| field.name == "0");
        let (kind, stored) = self.source().filter(|_| is_direct)?;
        Some(errors::from(self.error, &kind, &self.construction(&stored, str::to_owned)))
    }

    fn made_from_words(&self) -> String {
        let name = self.error.field_text("name");
        let (kind, stored) = self.source().unwrap_or(("::snafu::NoneError".into(), String::new()));
        let [with, without] = [&stored, "None"].map(|it| self.construction(it, str::to_owned));
        format!(
            " impl ::snafu::FromString for {name} {{ type Source = {kind}; \
             fn without_source(message: String) -> Self {{ {without} }} \
             fn with_source(it: Self::Source, message: String) -> Self {{ {with} }} }}"
        )
    }

    fn selector(&self, selector: &str) -> String {
        let name = self.error.field_text("name");
        let [mut arguments, mut bounds, mut members] = [const { String::new() }; 3];
        let given = self.fields.iter().filter(|field| !is_source(field) && !is_implicit(field));
        for (place, field) in given.enumerate() {
            arguments += &format!("Given{place}, ");
            bounds += &format!("Given{place}: ::std::convert::Into<{}>, ", field.kind);
            members += &format!("pub {}: Given{place}, ", field.name);
        }
        let body = if members.is_empty() { ";".to_owned() } else { format!("{{ {members} }}") };
        let (arguments, bounds) = (errors::angled(&arguments), errors::angled(&bounds));
        let source = self.source();
        let (kind, stored) = source.clone().unwrap_or(("::snafu::NoneError".into(), String::new()));
        let value = self.construction(&stored, |field| format!("self.{field}.into()"));
        let mut code = format!(
            " #[derive(Clone, Copy, Debug)] pub struct {selector}{arguments}{body} \
             impl{bounds} ::snafu::IntoError<{name}> for {selector}{arguments} {{ \
             type Source = {kind}; fn into_error(self, it: Self::Source) -> {name} {{ {value} }} }}"
        );
        if source.is_none() {
            code += &format!(
                " impl{bounds} {selector}{arguments} {{ \
                 pub fn build(self) -> {name} {{ {value} }} \
                 pub fn fail<T>(self) -> ::std::result::Result<T, {name}> {{ \
                 ::std::result::Result::Err(self.build()) }} }}"
            );
        }
        code
    }
}

fn is_source(field: &Field) -> bool {
    let by_name = matches!(&*field.name, "source" | "0");
    option(&field.attributes, "source").map_or(by_name, |it| it != "false")
}

fn is_implicit(field: &Field) -> bool {
    let given = option(&field.attributes, "implicit").or(option(&field.attributes, "backtrace"));
    given.map_or(field.name == "backtrace", |it| it != "false")
}

/// What is in the brackets after a word of `#[snafu(...)]`: empty if it has none.
fn option(attributes: &[Node], word: &str) -> Option<String> {
    let mut found = None;
    for attribute in attributes.iter().filter(|it| it.text().starts_with("#[snafu")) {
        attribute.walk(|node| {
            if node.is("identifier") && node.text() == word && found.is_none() {
                let list =
                    node.next_token().filter(|it| it.is("token_tree")).map_or("()", Node::text);
                found = list.get(1..list.len() - 1).map(|it| errors::on_one_line(it.trim()));
            }
            // A message may name any field.
            node.previous_token().is_none_or(|it| it.text() != "display")
        });
    }
    found
}

/// At the first that is outside a type's brackets.
fn split_at_comma(text: &str) -> Option<(&str, &str)> {
    let is_outside =
        |before: &str| before.matches(['<', '(']).count() == before.matches(['>', ')']).count();
    let (at, _) = text.match_indices(',').find(|(at, _)| is_outside(&text[..*at]))?;
    Some((&text[..at], text[at + 1..].trim_end_matches([',', ' '])))
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for (at, letter) in name.char_indices() {
        let (before, after) = (&name[..at], &name[at + letter.len_utf8()..]);
        let starts_word =
            !before.ends_with(char::is_uppercase) || after.starts_with(char::is_lowercase);
        snake.extend((at > 0 && letter.is_uppercase() && starts_word).then_some('_'));
        snake.extend(letter.to_lowercase());
    }
    snake
}
