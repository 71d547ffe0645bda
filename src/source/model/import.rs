//! What a file takes from another, as it is written.

#[derive(Debug, PartialEq)]
pub(crate) struct Import {
    /// What the importer calls it. `None` if it takes every name, as a star does.
    pub local: Option<String>,
    pub module: String,
    /// `None` for the whole module.
    pub item: Option<String>,
}

impl Import {
    pub(in crate::source) fn new(local: Option<&str>, module: &str, item: Option<&str>) -> Self {
        let (local, item) = (local.map(String::from), item.map(String::from));
        Self { local, module: module.to_owned(), item }
    }
}
