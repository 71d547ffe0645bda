//! Makes the model of a tree, by the roles in its language's table.

use std::collections::HashSet;

use super::model::{
    Access, Binding, Branch, CallSite, Constant, Expr, Function, Literal, Mention, Model, Root,
    Route, Scope, TypeDefinition,
};
use super::table::{Child, Passage, Role};
use super::tree::{Node, Tree};
use super::{checks, loose, setting, signature};

/// A language's own account of a function. `None` for one that no name leads to.
pub(super) type Describe = fn(Node) -> Option<Function>;

struct Modelling {
    model: Model,
    describe: Describe,
    /// The innermost scope around the node that is being read.
    scope: Option<usize>,
    /// Whether that is in one of the model's functions.
    is_local: bool,
    /// The variables that each scope has left to the code around it.
    shared: HashSet<(Option<usize>, String)>,
}

pub(super) fn model(tree: &Tree, describe: Describe) -> Model {
    let comments = tree.root().descendants().filter(|node| node.is_comment()).map(Node::span);
    let model = Model { comments: comments.collect(), gaps: tree.gaps.clone(), ..Model::default() };
    let mut modelling =
        Modelling { model, describe, scope: None, is_local: false, shared: HashSet::new() };
    modelling.read(tree.root());
    modelling.model
}

impl Modelling {
    /// Adds all that is in a node, and gives its value.
    fn read(&mut self, node: Node) -> Expr {
        if node.is_error() || node.is_past_recursion() {
            loose::read(node.text(), node.start(), &mut self.model);
            self.model.unread.push(node.span());
            return Expr::NOTHING;
        }
        self.model.checks.extend(checks::made_by(node));
        match node.passage() {
            Passage::Attempt => self.model.attempts.push(node.span()),
            Passage::Sharing => {
                self.shared.extend(node.children().map(|it| (self.scope, it.text().to_owned())));
            }
            _ => {}
        }
        let first_call = self.model.calls.len();
        match (node.passage(), self.read_by_role(node)) {
            (Passage::Entry, Expr::Other(mut values))
                if node.role() != Role::Wrapper(Child::Last) =>
            {
                values.pop().unwrap_or(Expr::NOTHING).under(signature::key_of(node))
            }
            (Passage::Entry, value) => value.under(signature::key_of(node)),
            (Passage::Choice(condition), Expr::Other(mut values)) => {
                take(&mut values, node, condition);
                Expr::Other(values)
            }
            (Passage::Logic, Expr::Other(mut values)) if node.sign() == "and" => {
                values.pop().unwrap_or(Expr::NOTHING)
            }
            (Passage::Expansion, Expr::Other(values))
                if node.tokens().any(|token| {
                    token.kind().starts_with(['%', '#', '/', '^', ',']) || token.is(":")
                }) =>
            {
                Expr::Filled(Literal::Text("{}".repeat(2)), values)
            }
            (Passage::Pipe, Expr::Other(values)) => self.pipe(node, values, first_call),
            (_, value) => value,
        }
    }

    fn read_by_role(&mut self, node: Node) -> Expr {
        match node.role() {
            Role::Name => return self.name(node),
            Role::Text => return self.text(node),
            Role::Number => return self.constant(node, loose::number(node.text())),
            Role::Member(object, name) => return self.member(node.part(object), node.part(name)),
            Role::Call(_) | Role::Construct(_) | Role::Method(..) | Role::Operator => {
                return self.call(node);
            }
            Role::Wrapper(inner) => return self.read_for(node, inner),
            Role::Tokens => return self.tokens(node),
            Role::Label => self.mention(node, None, vec![node.text().to_owned()]),
            Role::Function => return self.function(node),
            Role::Markup => return self.markup(node),
            Role::Bind(target, value) | Role::Assign(target, value) | Role::Each(target, value) => {
                self.binding(node, [target, value]);
            }
            Role::Branch(subject) => {
                let subject = self.read_for(node, subject);
                self.model.branches.push(Branch { span: node.span(), subject });
            }
            Role::Return => {
                let values = self.read_all(node);
                if let Some(scope) = self.scope.map(|place| &mut self.model.scopes[place]) {
                    scope.returned.extend(values);
                    scope.first_return_at.get_or_insert(node.start());
                }
            }
            _ => return self.other(node),
        }
        Expr::NOTHING
    }

    fn read_all(&mut self, node: Node) -> Vec<Expr> {
        node.children().map(|child| self.read(child)).collect()
    }

    /// Reads all its children, and gives the value of one.
    fn read_for(&mut self, node: Node, wanted: Child) -> Expr {
        take(&mut self.read_all(node), node, wanted)
    }

    fn other(&mut self, node: Node) -> Expr {
        match node.role() {
            Role::Type | Role::Enum => self.model.types.push(TypeDefinition {
                span: node.span(),
                name: node.field_text("name").to_owned(),
                is_enum: node.role() == Role::Enum,
                has_body: node.field("body").or(node.field("type")).is_some(),
            }),
            Role::Pair(key) => {
                let key = node.part(key).and_then(|key| key.descendants().last());
                if let Some(key) = key.filter(|key| matches!(key.role(), Role::Name | Role::Label))
                {
                    self.constant(key, Literal::Text(key.text().to_owned()));
                }
            }
            _ => {}
        }
        let mut values = self.read_all(node);
        match (node.role(), values.len()) {
            (Role::Group, 1) | (Role::GenericType, 1..) => values.remove(0),
            (Role::Index, 2) => {
                let key = values.remove(1);
                values.remove(0).then(Access::Element(key))
            }
            _ => Expr::Other(values),
        }
    }

    fn name(&mut self, node: Node) -> Expr {
        self.mention(node, Some(node.text().to_owned()), Vec::new());
        Expr::name(node.text())
    }

    fn mention(&mut self, node: Node, root: Option<String>, members: Vec<String>) {
        self.model.mentions.push(Mention { at: node.start(), root, members });
    }

    fn member(&mut self, object: Option<Node>, name: Option<Node>) -> Expr {
        let Some(name) = name else { return Expr::NOTHING };
        // Java calls its own methods with no object.
        let Some(object) = object else { return self.name(name) };
        let object = self.read(object);
        let member = name.text().to_owned();
        let is_dotted = matches!(&object, Expr::Path(Route { root: Root::Name(_), steps })
            if steps.iter().all(|step| matches!(step, Access::Field(_))));
        match self.model.mentions.last_mut().filter(|_| is_dotted) {
            Some(mention) => mention.members.push(member.clone()),
            None => self.mention(name, None, vec![member.clone()]),
        }
        object.then(Access::Field(member))
    }

    fn text(&mut self, node: Node) -> Expr {
        if node.parent().role() == Role::Statement {
            self.model.comments.push(node.span());
            return Expr::NOTHING;
        }
        let mut text = String::new();
        let mut done = 0;
        let mut parts = Vec::new();
        for hole in node.children().filter(|child| child.role() == Role::Hole) {
            text += &node.text()[done..hole.start() - node.start()];
            text += "{}";
            done = hole.end() - node.start();
            parts.push(self.read(hole));
        }
        match self.constant(node, loose::text(&(text + &node.text()[done..]))) {
            Expr::Literal(literal) if !parts.is_empty() => Expr::Filled(literal, parts),
            plain => plain,
        }
    }

    /// An element is a call of its tag, which is given its attributes as one mapping.
    fn markup(&mut self, node: Node) -> Expr {
        self.model.markup.push(node.span());
        let place = self.start_call(node);
        let tag = node.field("open_tag").unwrap_or(node);
        let callee = tag.field("name").map_or(Expr::NOTHING, |name| self.read(name));
        let mut attributes = Vec::new();
        for attribute in tag.fields("attribute") {
            let mut values = self.read_all(attribute);
            attributes.push(match values.len() {
                2 => values.remove(1).under(signature::key_of(attribute)),
                _ => Expr::Other(values),
            });
        }
        let children = node.children().filter(|child| child.field_name().is_empty());
        attributes
            .push(Expr::Other(children.map(|it| self.read(it)).collect()).under(Expr::MARKUP));
        let call = &mut self.model.calls[place];
        (call.callee, call.arguments) = (callee, vec![Expr::Other(attributes)]);
        Expr::Call(place)
    }

    /// The first command of each stage gets what the stage before it wrote, as its last argument.
    fn pipe(&mut self, node: Node, stages: Vec<Expr>, first_call: usize) -> Expr {
        let mut written = None;
        for (stage, value) in node.children().zip(stages) {
            let mut calls = self.model.calls[first_call..].iter_mut();
            if let Some(reader) = calls.find(|call| stage.span().contains(&call.span.start)) {
                reader.arguments.extend(written);
            }
            written = Some(value);
        }
        written.unwrap_or(Expr::NOTHING)
    }

    fn constant(&mut self, node: Node, literal: Literal) -> Expr {
        self.model.constants.push(Constant { at: node.start(), literal: literal.clone() });
        Expr::Literal(literal)
    }

    /// A call takes its place before the calls in it do, so that they stay in order.
    fn start_call(&mut self, node: Node) -> usize {
        let call = CallSite {
            span: node.span(),
            callee: Expr::NOTHING,
            arguments: Vec::new(),
            is_negated: node.parent().text().starts_with('!'),
            is_local: self.is_local,
        };
        self.model.calls.push(call);
        self.model.calls.len() - 1
    }

    /// Round brackets after a name are taken for a call, with arguments between the commas.
    fn tokens(&mut self, node: Node) -> Expr {
        let is_callee = |name: &Node| name.role() == Role::Name && node.text().starts_with('(');
        let call =
            node.previous_token().filter(is_callee).map(|name| (name, self.start_call(node)));
        let children = Vec::from_iter(node.children());
        let is_joined =
            |left: &Node, _: &Node| !left.next_token().is_some_and(|token| token.is(","));
        let arguments: Vec<Expr> =
            children.chunk_by(is_joined).map(|tokens| self.argument(tokens)).collect();
        let Some((name, place)) = call else { return Expr::Other(arguments) };
        self.model.calls[place].callee = Expr::name(name.text());
        self.model.calls[place].arguments = arguments;
        Expr::Call(place)
    }

    /// Joins the tokens of one argument into the paths and the calls that they spell.
    fn argument(&mut self, tokens: &[Node]) -> Expr {
        let mut values: Vec<Expr> = Vec::new();
        for token in tokens {
            let is_member = token.previous_token().is_some_and(|it| it.is(".") || it.is("::"));
            let value = match (self.read(*token), values.pop()) {
                (Expr::Path(_) | Expr::Literal(_), Some(object)) if is_member => {
                    object.then(Access::Field(token.text().to_owned()))
                }
                (Expr::Call(place), Some(callee)) => {
                    self.model.calls[place].callee = callee;
                    Expr::Call(place)
                }
                (value, earlier) => {
                    values.extend(earlier);
                    value
                }
            };
            values.push(value);
        }
        if values.len() == 1 { values.remove(0) } else { Expr::Other(values) }
    }

    fn call(&mut self, node: Node) -> Expr {
        let place = self.start_call(node);
        let (callee, named_by) = match node.role() {
            Role::Method(object, name) => {
                let named_by = [node.part(object), node.part(name)];
                (self.member(named_by[0], named_by[1]), named_by)
            }
            Role::Call(callee) | Role::Construct(callee) => {
                let callee = node.part(callee);
                (callee.map_or(Expr::NOTHING, |callee| self.read(callee)), [callee, None])
            }
            _ => (Expr::name(node.sign()), [None, None]),
        };
        let mut arguments = Vec::new();
        for child in node.children().filter(|child| !named_by.contains(&Some(*child))) {
            match self.read(child) {
                Expr::Other(listed)
                    if child.field_name() == "arguments" || child.role() == Role::Tokens =>
                {
                    arguments.extend(listed)
                }
                _ if child.field_name() == "type_arguments" => {}
                argument => arguments.push(argument),
            }
        }
        (self.model.calls[place].callee, self.model.calls[place].arguments) = (callee, arguments);
        Expr::Call(place)
    }

    /// `a += b` is read as `a = a + b`.
    fn binding(&mut self, node: Node, parts: [Child; 2]) {
        let update = setting::compound_operator(node).map(|sign| (sign, self.start_call(node)));
        let mut values = self.read_all(node);
        let [mut target, mut value] = parts.map(|part| take(&mut values, node, part));
        if let Some(field) = node.part(parts[0]).filter(|target| target.role() == Role::Label) {
            target = Expr::name(field.text());
        }
        if let Some((sign, place)) = update {
            let call = &mut self.model.calls[place];
            (call.callee, call.arguments) = (Expr::name(sign), vec![target.clone(), value]);
            value = Expr::Call(place);
        }
        let is_shared =
            target.variable().is_some_and(|it| self.shared.contains(&(self.scope, it.into())));
        let (is_local, setting) = (self.is_local, setting::of(node, is_shared));
        self.model.bindings.push(Binding { span: node.span(), target, value, is_local, setting });
    }

    fn function(&mut self, node: Node) -> Expr {
        let (function, place) = ((self.describe)(node), self.model.scopes.len());
        let (parent, was_local) = (self.scope.replace(place), self.is_local);
        self.model.scopes.push(Scope { parent, ..signature::scope(node, function.as_ref()) });
        self.is_local |= function.is_some();
        for child in node.children().filter(|child| child.field_name() != "name") {
            let value = self.read(child);
            // The body of an arrow function may be its answer.
            if child.field_name() == "body" && child.role() != Role::Block {
                self.model.scopes[place].returned.push(value);
            }
        }
        (self.scope, self.is_local) = (parent, was_local);
        let has_answer = !self.model.scopes[place].returned.is_empty();
        self.model.functions.extend(function.map(|function| Function { has_answer, ..function }));
        Expr::Function(place)
    }
}

/// Of the values of a node's children, that of one.
fn take(values: &mut [Expr], node: Node, wanted: Child) -> Expr {
    let wanted = node.part(wanted);
    let place = node.children().position(|child| Some(child) == wanted);
    place.map_or(Expr::NOTHING, |place| std::mem::replace(&mut values[place], Expr::NOTHING))
}
