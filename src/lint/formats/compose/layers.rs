//! A value as Compose merges it, from the files and services that each give a part.

use crate::lint::field::Field;

/// Weakest first, each with its rank among the service's layers.
#[derive(Clone, Default)]
pub(super) struct Layers<'a>(Vec<(usize, Field<'a>)>);

impl<'a> Layers<'a> {
    pub fn push(&mut self, field: Field<'a>) {
        let rank = self.rank().map_or(0, |rank| rank + 1);
        self.merge(rank, field);
    }

    /// The value at keys with dots between them.
    pub fn at(&self, path: &str) -> Self {
        path.split('.').fold(self.clone(), |layers, key| layers.get(key))
    }

    pub fn get(&self, key: &str) -> Self {
        let mut merged = Self::default();
        for (rank, layer) in &self.0 {
            if let Some(field) = layer.get(key) {
                merged.merge(*rank, field);
            }
        }
        merged
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.0.iter().map(|(_, field)| field)
    }

    /// The value that wins, or the last of several maps.
    pub fn top(&self) -> Option<&Field<'a>> {
        self.fields().last()
    }

    pub fn rank(&self) -> Option<usize> {
        self.0.last().map(|(rank, _)| *rank)
    }

    fn merge(&mut self, rank: usize, field: Field<'a>) {
        match field.node.tag() {
            Some("!reset") => return self.0.clear(),
            Some("!override") => self.0.clear(),
            _ if field.is_null() => return,
            _ if !field.node.is_map() => self.0.clear(),
            _ => {}
        }
        self.0.push((rank, field));
    }
}
