//! A file that has been parsed, and gives a document for any values of its variables.

use hcl_edit::structure::Body;

use super::json;
use super::names::{Call, Context, Names};
use super::parse::{on_large_stack, parse};
use super::tree::Tree;
use crate::document::read::Unreadable;
use crate::document::tape::Document;

pub(crate) struct HclFile {
    /// The variables and the locals that it defines.
    pub names: Names,
    pub calls: Vec<Call>,
    /// `None` for JSON, which is read again.
    body: Option<Body>,
}

impl HclFile {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        on_large_stack(|| {
            let body = parse(text)?;
            Ok(Self { names: Names::of(&body), calls: Call::all_in(&body), body: Some(body) })
        })
    }

    pub fn parse_json(text: &str) -> Result<Self, Unreadable> {
        on_large_stack(|| {
            let document = json::read(text)?;
            let root = document.root();
            Ok(Self { names: json::names(root), calls: json::calls(root), body: None })
        })
    }

    /// `text` is what it was parsed from.
    pub fn document<'a>(
        &self,
        text: &'a str,
        context: &Context,
    ) -> Result<Document<'a>, Unreadable> {
        on_large_stack(|| {
            let mut tree = Tree::new(text);
            match &self.body {
                Some(body) => tree.body(body, 0..text.len(), context),
                None => tree.json_body(json::read(text)?.root(), context),
            }
            Ok(tree.builder.finish())
        })
    }
}
