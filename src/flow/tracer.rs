//! The traces of one repository.

use super::backward::Backward;
use super::callers::{Callers, Manner, Use};
use super::forward::Forward;
use super::index::Indexed;
use super::repository::{Files, Repository};
use super::trace::{Input, Origin, OriginKind, Site};
use crate::source::Function;

/// Any further use of a function counts as unknown.
const MOST_USES: usize = 5_000;

pub(crate) struct Tracer {
    files: Files,
    callers: Callers,
}

impl Tracer {
    pub fn new(repository: impl Repository + 'static) -> Self {
        Self { files: Files::new(Box::new(repository)), callers: Callers::default() }
    }

    pub fn has_word(&self, word: &str) -> bool {
        !self.files.repository.naming(word).is_empty()
    }

    /// Each use of a function but those in its own body.
    pub fn sites(&self, function: &Function, input: &Input) -> Vec<Site> {
        let Some((file, scope)) = self.scope_of(function) else { return Vec::new() };
        let name = function.parameters.get(input.parameter).map_or("", |it| &it.name);
        let uses = self.callers.of(&self.files, file, scope);
        let is_closed = file.model().scopes[scope].is_private
            && uses.iter().all(|it| it.manner != Manner::Exported && self.is_beside(file, *it));

        let mut sites = Vec::new();
        for found in uses.into_iter().filter(|it| it.manner != Manner::Exported) {
            let Some(user) = self.files.open(found.file) else { continue };
            let spot = found.spot(user);
            let is_in_body = user.place == file.place && function.span.contains(&spot.at);
            if is_in_body && found.manner != Manner::Unseen {
                continue;
            }
            let around = user.model().scopes_around(spot.scope);
            let caller = around.filter_map(|it| user.model().scopes[it].name.clone()).next();
            let mut site = Site {
                caller: caller.map(|name| (user.source.path.clone(), name)),
                origins: vec![Origin::unknown(spot.whereabouts())],
                destinations: Vec::new(),
            };
            if sites.len() == MOST_USES {
                sites.push(Site { caller: None, ..site });
                break;
            }
            site.origins = Backward::origins(&self.files, &self.callers, found, name, input);
            site.destinations = Forward::destinations(&self.files, &self.callers, found);
            sites.push(site);
        }

        // Those who call a public function from elsewhere do not keep to the literals here.
        let is_literal = |origin: &Origin| matches!(origin.kind, OriginKind::Literal(_));
        if !is_closed
            && sites.iter().flat_map(|site| &site.origins).all(is_literal)
            && let Some(site) = sites.first_mut()
        {
            site.origins.push(Origin::unknown(site.origins[0].at.clone()));
        }
        sites
    }

    fn scope_of(&self, function: &Function) -> Option<(&Indexed, usize)> {
        let file = self.files.open(self.files.place_of(&function.file)?)?;
        let is_it =
            |scope: &&usize| function.span.contains(&file.model().scopes[**scope].span.start);
        Some((file, *file.functions(&function.own_name).iter().find(is_it)?))
    }

    /// Whether a use is in the function's own file or package, as those of a private one are.
    fn is_beside(&self, file: &Indexed, found: Use) -> bool {
        let syntax = file.source.syntax;
        syntax.names_neighbours()
            || syntax.home(self.files.path(found.file)) == syntax.home(&file.source.path)
    }
}
