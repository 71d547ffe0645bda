//! The keys of the YAML that a template has written so far, going by its indentation.

use super::model::{Access, Expr};

/// In bytes. No more of a line is kept, nor of what follows an action.
const LONGEST: usize = 200;

#[derive(Default)]
pub(super) struct Keys {
    /// Each with its column, from the outside in.
    open: Vec<(usize, String)>,
    /// The line that is being written, without its actions.
    line: String,
    /// What the last `name` was, as that of a variable is above its `value`.
    name: String,
}

impl Keys {
    /// Takes the text between two actions.
    pub fn read(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            let line = &line[..line.floor_char_boundary(LONGEST)];
            if index > 0 || self.line.len() > LONGEST {
                self.line.clear();
            }
            if self.line.is_empty() {
                self.open_key(line);
            }
            self.line += line;
        }
    }

    /// The path of keys to an action, and the word that it is part of, with `{}` in its place.
    pub fn around_action(&self, rest: &str) -> (Expr, String) {
        let is_edge = |c: char| c.is_whitespace() || "\"'[],{}".contains(c);
        let before = self.line.rsplit(is_edge).next().unwrap_or_default();
        let after = rest[..rest.floor_char_boundary(LONGEST)].split(is_edge).next();
        let keys = self.open.iter().map(|(_, key)| Access::Field(key.clone()));
        let path = keys.fold(Expr::NOTHING, Expr::then);
        (path, format!("{before}{{}}{}", after.unwrap_or_default()))
    }

    fn open_key(&mut self, line: &str) {
        let code = line.trim_start_matches([' ', '-']);
        let Some((key, value)) = code.split_once(':') else { return };
        if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c)) {
            return;
        }
        let column = line.len() - code.len();
        let outer = self.open.partition_point(|(own, _)| *own < column);
        self.open.truncate(outer);
        if key == "name" {
            self.name = value.trim().trim_matches(['"', '\'']).to_owned();
        }
        self.open.push((column, if key == "value" { self.name.clone() } else { key.to_owned() }));
    }
}
