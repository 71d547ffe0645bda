//! Which of a handler's helpers and tables a patch may edit: those whose every user is run after it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::files::shown;
use crate::flow::Tracer;
use crate::scan::{Entry, Pinned, Scanned};
use crate::source::{Binding, Extent, SourceFile};

pub(super) struct Leeway {
    /// The functions that are run after an edit, by their files and names.
    checked: Vec<(PathBuf, String)>,
    tracer: Arc<Tracer>,
}

/// What a mention of a name is part of.
enum User<'a> {
    /// The handler, another that is run, or a statement that only passes the name on.
    Harmless,
    /// Another of the handler's helpers or tables, whose users count in turn.
    Helper(&'a SourceFile, &'a str),
    Unchecked,
}

impl Leeway {
    /// `None` if the scan has run nothing.
    pub fn of(scanned: &Scanned) -> Option<Self> {
        // A slice leaves the rest of its function unchecked.
        let whole_function = |entry: &Entry| {
            let pinned = Pinned::of(entry).filter(|it| it.target.options.from.is_none())?;
            Some((pinned.definition.file, entry.name.clone()))
        };
        let checked = scanned.entries.iter().filter_map(whole_function).collect();
        Some(Self { checked, tracer: scanned.tracer.clone()? })
    }

    /// Leaves out what is shared with unchecked code, and what is vendored, generated or excluded.
    pub fn narrowed(&self, mut extents: Vec<Extent>) -> Vec<Extent> {
        for place in 0..extents.len() {
            let file = &*extents[place].file;
            let mut free = extents[place].used.clone();
            free.retain(|it| {
                self.tracer.has_file(&file.path) && !self.is_shared(file, &it.name, &extents)
            });
            extents[place].used = free;
        }
        extents
    }

    fn is_shared(&self, file: &SourceFile, name: &str, extents: &[Extent]) -> bool {
        let (mut pending, mut seen) = (vec![(file, name)], HashSet::new());
        while let Some((home, name)) = pending.pop() {
            if !seen.insert((&home.path, name)) {
                continue;
            }
            let mut users = self.tracer.users_elsewhere(&home.path, name);
            users.push((home, name));
            for (file, name) in users {
                // An earlier move may have edited it.
                let extent = extents.iter().find(|it| it.file.path == file.path);
                let file = extent.map_or(file, |it| &it.file);
                let mentions = file.model().mentions.iter();
                for mention in mentions.filter(|it| it.names().any(|own| own == name)) {
                    match self.user(file, extent, name, mention.at) {
                        User::Harmless => {}
                        User::Helper(file, name) => pending.push((file, name)),
                        User::Unchecked => {
                            log::debug!(
                                "{name} is not edited, since {}:{} uses it",
                                shown(&file.path),
                                file.line_number(mention.at)
                            );
                            return true;
                        }
                    }
                }
            }
        }
        false
    }

    /// `extent` is what the handler has in that file.
    fn user<'a>(
        &self,
        file: &SourceFile,
        extent: Option<&'a Extent>,
        name: &str,
        at: usize,
    ) -> User<'a> {
        let model = file.model();
        let function = model.functions.iter().find(|it| it.span.contains(&at));
        let is_checked = function.is_some_and(|it| {
            self.checked.contains(&(it.file.clone(), file.syntax.spelt(&it.name)))
        });
        if is_checked || extent.and_then(|it| it.own.as_ref()).is_some_and(|it| it.contains(&at)) {
            return User::Harmless;
        }
        if let Some(extent) = extent
            && let Some(helper) = extent.used.iter().find(|it| it.span.contains(&at))
        {
            return User::Helper(&extent.file, &helper.name);
        }
        // As in `exports.SIZES = UNITS`, whose users are not looked for.
        let label = file.text()[..at].trim_end().strip_suffix([':', '=']).map(str::trim_end);
        let is_renamed = label.is_some_and(|it| !it.ends_with(name) && !it.ends_with("exports"));
        let passes_it_on = |binding: &Binding| {
            model.origins([&binding.target]).0.contains(&name)
                || (binding.target.names().contains(&"exports") && !is_renamed)
        };
        let binding = model.bindings.iter().find(|it| it.span.contains(&at));
        let is_used = model.scope_at(at).is_some()
            || binding.is_some_and(|it| !passes_it_on(it))
            || model.calls.iter().any(|call| call.span.contains(&at));
        if is_used { User::Unchecked } else { User::Harmless }
    }
}
