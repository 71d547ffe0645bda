//! What some Go code needs, with its logging made a no-op.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::absent;
use super::module::{GoModule, Import};
use crate::source::chain::{names_from, names_to};
use crate::source::declared::meaning;
use crate::source::file::SourceFile;
use crate::source::locals::Locals;
use crate::source::logging;
use crate::source::model::Type;
use crate::source::outline::{Key, Part, line_breaks};
use crate::source::purity::Branches;
use crate::source::table::Role;
use crate::source::tree::Node;
use crate::vocabulary::GO_STAND_INS;

const BLOCKS: [&str; 9] = [
    "block",
    "if_statement",
    "for_statement",
    "expression_switch_statement",
    "type_switch_statement",
    "expression_case",
    "type_case",
    "default_case",
    "communication_case",
];

pub(super) struct Uses<'a> {
    pub file: &'a Path,
    pub scope: &'a Path,
    pub module: &'a GoModule,
    pub locals: Locals<'a>,
    /// Each name with the path that it stands for.
    imports: HashMap<String, &'a str>,
    /// `None` if other modules are installed.
    branches: Option<Branches<'a>>,
}

impl<'a> Uses<'a> {
    pub fn of(
        file: &'a SourceFile,
        scope: &'a Path,
        module: &'a GoModule,
        branches: Option<Branches<'a>>,
    ) -> Self {
        let specs = file.root().descendants().filter(|node| node.is("import_spec"));
        let mut imports = HashMap::new();
        for spec in specs {
            for name in names_of(spec, module) {
                // Of two guesses at one name, that of the last step of a path is the better.
                if import_path(spec).ends_with(&name)
                    || spec.field("name").is_some()
                    || !imports.contains_key(&name)
                {
                    imports.insert(name, import_path(spec));
                }
            }
        }
        Self { file: &file.path, scope, module, locals: locals(file.root()), imports, branches }
    }

    /// What is needed to read a dotted name.
    pub fn needs(&self, chain: &[&str]) -> Vec<Key> {
        let (Some(path), Some(name)) = (self.imports.get(chain[0]), chain.get(1)) else {
            return vec![Key::name(self.scope, chain[0])];
        };
        let mut needs = vec![Key::name(self.file, path)];
        if let Import::Own(folder) = self.module.import(path) {
            needs.push(Key::name(&folder, name));
        }
        needs
    }

    /// Whether a type is made of nothing but what Go itself has.
    pub fn is_standard(&self, written: Node) -> bool {
        written.descendants().all(|node| match node.kind() {
            "package_identifier" => {
                let path = self.imports.get(node.text());
                path.is_some_and(|path| matches!(self.module.import(path), Import::Standard))
            }
            "type_identifier" => node.parent().is("qualified_type") || is_predeclared(node),
            _ => true,
        })
    }

    /// Adds to a part what `code` needs, apart from the nodes that are parts of their own.
    pub fn collect(&self, code: Node, apart: &[Node], part: &mut Part) {
        self.collect_with(self.branches, code, apart, part);
    }

    fn collect_with(
        &self,
        branches: Option<Branches>,
        code: Node,
        apart: &[Node],
        part: &mut Part,
    ) {
        let mut halted_until = 0;
        code.walk(|node| {
            if node.is_among(apart) || node.start() < halted_until {
                return false;
            }
            if node != code && absent::is_in_branch(node) {
                if matches!(branches, Some(Branches::Skipped)) {
                    return false;
                } else if self.halt_if_lacking(node, part) {
                    halted_until = node.parent().end();
                    return false;
                }
            }
            if branches.is_some() && self.make_error_plain(node, part) {
                return false;
            }
            if logging::call_in(node).is_some() || makes_only_a_logger(node) {
                self.silence(node, part);
                return false;
            }
            match node.kind() {
                "qualified_type" => {
                    part.needs
                        .extend(self.needs(&[node.field_text("package"), node.field_text("name")]));
                    return false;
                }
                "field_identifier"
                    if node.field_name() != "name" || node.parent().is("method_elem") =>
                {
                    part.needs.push(Key::member(node.text()));
                    part.needs.extend(Key::picked_by(node));
                }
                // A literal's key is a field, or else a constant.
                "identifier" if node.parent().field_name() == "key" => {
                    part.needs
                        .extend([Key::member(node.text()), Key::export(self.scope, node.text())]);
                }
                "identifier" | "type_identifier"
                    if node.field_name() != "name" && !self.locals.has(node) =>
                {
                    part.needs.extend(self.needs(&names_from(node)));
                }
                "composite_literal" => part.needs.extend(filled_by_position(node)),
                _ => {}
            }
            true
        });
    }

    fn halt_if_lacking(&self, statement: Node, part: &mut Part) -> bool {
        let Some(Branches::HaltingOn(lacking)) = self.branches else { return false };
        let mut own = Part::default();
        self.collect_with(Some(Branches::Skipped), statement, &[], &mut own);
        let Some(package) = lacking.package_behind(&own.needs) else { return false };
        let rest = Vec::from_iter(statement.parent().children().skip_while(|it| *it != statement));
        let (span, text) = absent::halt(&rest, package, &self.variables_in(&rest, statement));
        part.edit(span, text);
        part.needs.push(absent::need(self.file));
        true
    }

    fn make_error_plain(&self, call: Node, part: &mut Part) -> bool {
        let Some(start) = self.absent_package_of(call).and_then(|it| absent::plain_error(call, it))
        else {
            return false;
        };
        let (lines, variables) = (line_breaks(call.text()), self.variables_in(&[call], call));
        part.edit(call.span(), format!("{start},{lines} {variables})"));
        part.needs.push(absent::need(self.file));
        true
    }

    fn absent_package_of(&self, call: Node) -> Option<&str> {
        let function = call.field("function").filter(|_| call.is("call_expression"))?;
        let name = function.field("operand").filter(|it| !self.locals.has(*it))?;
        let path = *self.imports.get(name.text())?;
        let is_foreign = matches!(self.module.import(path), Import::Foreign);
        (is_foreign && !GO_STAND_INS.contains(path)).then_some(path)
    }

    fn silence(&self, statement: Node, part: &mut Part) {
        let names = self.variables_in(&[statement.field("right").unwrap_or(statement)], statement);
        let lines = line_breaks(statement.text());
        part.edit(statement.span(), format!("_ = []interface{{}}{{{lines}{names}}}"));
    }

    /// Those that were declared before `first`, between commas. Go refuses a variable that is never
    /// used, so what replaces some code still names those that it read.
    fn variables_in(&self, code: &[Node], first: Node) -> String {
        let is_variable = |it: &Node| {
            let is_earlier = self.locals.has_at(it.text(), first.start().saturating_sub(1));
            it.is("identifier") && it.text() != "_" && is_earlier && self.locals.has(*it)
        };
        let read = code.iter().flat_map(|node| node.descendants()).filter(is_variable);
        let names: BTreeSet<&str> =
            read.filter(|it| !is_dropped_logger(*it)).map(Node::text).collect();
        Vec::from_iter(names).join(", ")
    }
}

pub(super) fn import_path(spec: Node<'_>) -> &str {
    spec.field_text("path").trim_matches(['"', '`'])
}

fn names_of(spec: Node, module: &GoModule) -> Vec<String> {
    match spec.field("name") {
        Some(alias) => vec![alias.text().to_owned()],
        None => module.names_of(import_path(spec)),
    }
}

/// A literal without keys gives every field a value, so none may be dropped.
fn filled_by_position(literal: Node) -> Vec<Key> {
    let has_bare_value =
        literal.descendants().any(|it| it.is("literal_element") && it.parent().is("literal_value"));
    let types = literal.field("type").into_iter().flat_map(Node::descendants);
    types
        .filter(|it| has_bare_value && it.is("type_identifier"))
        .map(|it| Key::constructed(it.text()))
        .collect()
}

/// Whether it is such as `log := ctrl.Log.WithName("units")`, and nothing but logging reads that.
fn makes_only_a_logger(statement: Node) -> bool {
    let name = statement.field_text("left");
    if !statement.is("short_var_declaration") || !logging::is_logger(name) || name.contains(',') {
        return false;
    }
    let later = statement.parent().descendants().filter(|it| it.start() >= statement.end());
    let mut reads = later.filter(|it| it.is("identifier") && it.text() == name);
    reads.all(|read| {
        read.ancestors().filter_map(logging::call_in).any(|call| names_to(call)[0] == name)
    })
}

fn is_dropped_logger(name: Node) -> bool {
    let declares_it = |it: Node| it.field_text("left") == name.text() && makes_only_a_logger(it);
    logging::is_logger(name.text()) && name.ancestors().flat_map(Node::children).any(declares_it)
}

fn locals(root: Node) -> Locals {
    let mut locals = Locals::default();
    for node in root.descendants() {
        let around = |kinds: &[&str]| node.ancestors().find(|it| it.is_any(kinds));
        let (names, visible): (Vec<Node>, _) = match node.kind() {
            "parameter_declaration" | "variadic_parameter_declaration" => {
                let function =
                    Some(node.parent().parent()).filter(|it| it.role() == Role::Function);
                (
                    node.fields("name").collect(),
                    function.and_then(|it| it.field("body")).map(Node::span),
                )
            }
            "type_parameter_declaration" => {
                (node.fields("name").collect(), Some(node.parent().parent().span()))
            }
            "var_spec" | "const_spec" | "type_spec" => {
                (node.fields("name").collect(), around(&BLOCKS).map(|it| node.end()..it.end()))
            }
            "short_var_declaration" | "range_clause" | "receive_statement"
                if node.has_token(":=") =>
            {
                (node.within("left").collect(), around(&BLOCKS).map(|it| node.end()..it.end()))
            }
            "type_switch_statement" => {
                (node.within("alias").collect(), node.field("value").map(|it| it.end()..node.end()))
            }
            _ => continue,
        };
        for (name, visible) in names.into_iter().filter_map(|name| Some((name, visible.clone()?))) {
            locals.declare(name, visible);
        }
    }
    locals
}

fn is_predeclared(name: Node) -> bool {
    matches!(name.text(), "rune" | "error")
        || !matches!(meaning(name), Type::Named(_) | Type::Compound)
}
