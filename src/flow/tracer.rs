//! The traces of one repository.

use std::path::Path;

use super::backward::Backward;
use super::callers::{Callers, Manner, Use};
use super::forward::Forward;
use super::index::{Indexed, Spot};
use super::repository::{Files, Repository};
use super::trace::{Input, Origin, OriginKind, Site};
use super::users;
use crate::source::{Expr, Function, Model, SourceFile};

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

    /// Whether a file is the repository's own source: not vendored, generated, excluded or a link.
    pub fn has_file(&self, path: &Path) -> bool {
        self.files.place_of(path).is_some_and(|place| self.files.open(place).is_some())
    }

    /// The other files that name a function or a variable which this one defines, each with its name there.
    pub fn users_elsewhere<'a>(
        &'a self,
        path: &Path,
        name: &'a str,
    ) -> Vec<(&'a SourceFile, &'a str)> {
        let Some(owner) = self.files.place_of(path).and_then(|it| self.files.open(it)) else {
            return Vec::new();
        };
        users::of(&self.files, owner, name)
            .into_iter()
            .map(|(it, local)| (&*it.source, local))
            .collect()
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

    /// The one use of a slice. `input` and `answer` are values of a file, each with its byte.
    pub fn site_of_slice(
        &self,
        path: &Path,
        input: &(Expr, usize),
        answer: Option<&(Expr, usize)>,
    ) -> Option<Site> {
        let file = self.files.open(self.files.place_of(path)?)?;
        let spot = |at: usize| Spot { file, scope: file.model().scope_at(at), at };
        let origins = Backward::origins_of(&self.files, &self.callers, spot(input.1), &input.0);
        let follow = |(value, at): &(Expr, usize)| {
            Forward::destinations_of(&self.files, &self.callers, spot(*at), value)
        };
        Some(Site { caller: None, origins, destinations: answer.map(follow).unwrap_or_default() })
    }

    /// The arguments of each call of a function.
    pub fn arguments(&self, function: &Function) -> Vec<Vec<Expr>> {
        let Some((file, scope)) = self.scope_of(function) else { return Vec::new() };
        let of_use = |found: Use| {
            let Manner::Called(place) = found.manner else { return None };
            let model = self.files.open(found.file)?.model();
            Some(model.calls[place].arguments.iter().map(|it| with_entries(model, it)).collect())
        };
        self.callers
            .of(&self.files, file, scope)
            .into_iter()
            .take(MOST_USES)
            .filter_map(of_use)
            .collect()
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

/// Helm writes a mapping as a call of `dict`.
fn with_entries(model: &Model, value: &Expr) -> Expr {
    let Expr::Call(place) = value else { return value.clone() };
    let call = &model.calls[*place];
    let entry = |pair: &[Expr]| Some(pair.get(1)?.clone().under(pair[0].text()?));
    match call.name() {
        Some("dict") => Expr::Other(call.arguments.chunks(2).filter_map(entry).collect()),
        _ => value.clone(),
    }
}
