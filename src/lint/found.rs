//! What the formats find in a document, for the rules to judge.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::field::{Amount, Doubt, Field};
use super::places::Spec;
use super::read::{Flaw, Place, read, stored};
use crate::contract::Severity;
use crate::document::{Origin, Unreadable};

/// Takes each part of a document as it is found.
pub(super) type Judge<'j> = &'j mut dyn FnMut(Found);

#[derive(Default)]
pub(super) struct Found<'a> {
    /// Whether it holds only for a Compose file that is used alone, or last.
    pub is_of_project: bool,
    pub rank: Rank,
    /// Those of the strings that its document is inside, innermost first.
    pub origins: Vec<Rc<Origin>>,
    pub broken: Option<Broken<'a>>,
    pub not_rendered: Option<NotRendered>,
    pub places: Vec<Place<'a>>,
    pub maps: Vec<KnownMap<'a>>,
    pub pairs: Vec<Pair<'a>>,
    /// Settings of which only one may be given.
    pub rivals: Vec<[Field<'a>; 2]>,
    pub heaps: Vec<Heap<'a>>,
    pub nomad_tasks: Vec<NomadResources<'a>>,
    /// The size with which a JVM starts, and the most that it may have.
    pub initial_heaps: Vec<Pair<'a>>,
    pub blocks: Vec<Block<'a>>,
    pub pods: Vec<Pod<'a>>,
    pub limit_ranges: Vec<LimitRange<'a>>,
    /// The `spec` of each ResourceQuota.
    pub quotas: Vec<Field<'a>>,
    /// The `spec` of each HorizontalPodAutoscaler.
    pub autoscalers: Vec<Field<'a>>,
    pub tasks: Vec<Task<'a>>,
    pub services: Vec<Service<'a>>,
}

/// Where several formats find one place, it is judged by the first of the highest rank.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Rank {
    Guessed,
    #[default]
    Known,
    Declared,
    /// It is declared, and has a dialect of its own.
    Respelt,
}

/// A document that could not be read.
pub(super) struct Broken<'a> {
    pub text: &'a str,
    pub cause: Unreadable,
    pub severity: Severity,
}

/// A chart or an overlay that its tool refused.
pub(super) struct NotRendered {
    pub is_chart: bool,
    pub words: String,
}

/// A field that holds quantities by name.
pub(super) struct KnownMap<'a> {
    pub field: Field<'a>,
    pub keys: Keys<'a>,
}

pub(super) enum Keys<'a> {
    /// Such as the names of resources, which are judged with their values.
    Any,
    /// A container's, among which its limits may have gone astray.
    Container,
    /// Those of a `resources` block of a built-in kind.
    Kubernetes(&'static [&'static str]),
    /// Those of a `resources` block that a chart or an operator may add to.
    Foreign,
    /// Those of a block of a Nomad job.
    Nomad(&'a [String]),
    Compose {
        path: &'a str,
        keys: &'a [String],
    },
}

/// What is reserved, and the most that may be used.
pub(super) struct Pair<'a> {
    pub request: Amount<'a>,
    pub limit: Amount<'a>,
    pub limit_name: &'static str,
    /// Why the platform accepts them in the wrong order, if it does.
    pub tolerance: Option<&'static str>,
}

/// Those of a task. Zero means that a size is not set, and -1 that there is no limit.
pub(super) struct NomadResources<'a> {
    pub cpu: Size<'a>,
    pub cores: Size<'a>,
    pub memory: Size<'a>,
    pub most_memory: Size<'a>,
    pub secrets: Size<'a>,
}

pub(super) struct Heap<'a> {
    /// Such as `-Xmx`.
    pub name: &'a str,
    pub size: Amount<'a>,
    /// The container's, in bytes.
    pub limit: Amount<'a>,
}

/// By resource name. A value that is not known is there, as `None`.
#[derive(Clone, Default)]
pub(super) struct ResourceList<'a>(pub BTreeMap<&'a str, Option<Amount<'a>>>);

/// Kubernetes' `resources`.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub field: Field<'a>,
    pub of: BlockOf,
    pub limits: ResourceList<'a>,
    pub requests: ResourceList<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockOf {
    /// What a patch leaves out may be in the object that it patches.
    Container {
        is_patch: bool,
    },
    Pod,
    Claim {
        is_patch: bool,
    },
    Foreign,
}

/// A pod that has `resources` of its own.
pub(super) struct Pod<'a> {
    pub own: Block<'a>,
    pub containers: Vec<Block<'a>>,
    pub init_containers: Vec<InitContainer<'a>>,
    /// Whether a missing request becomes its limit, as in a Pod and not in a template.
    pub copies_limits: bool,
}

pub(super) struct InitContainer<'a> {
    pub block: Block<'a>,
    pub is_sidecar: bool,
}

/// One item of a LimitRange.
pub(super) struct LimitRange<'a> {
    pub field: Field<'a>,
    /// Its `type`, unless that is not known yet.
    pub kind: Option<&'a str>,
}

/// An ECS task definition.
pub(super) struct Task<'a> {
    pub cpu: Size<'a>,
    pub memory: Size<'a>,
    pub container_list: Option<Field<'a>>,
    pub containers: Vec<Container<'a>>,
    /// Where it asks for Fargate, if it does.
    pub fargate: Option<Field<'a>>,
    pub is_windows: bool,
    /// Whether its CPU is written in vCPUs, as Batch has it. It is held here in CPU units all the same.
    pub counts_vcpus: bool,
    /// Whether what is not here is really missing, and not merged in later.
    pub is_whole: bool,
}

pub(super) struct Container<'a> {
    pub field: Field<'a>,
    pub cpu: Size<'a>,
    pub memory: Size<'a>,
    pub reservation: Size<'a>,
}

pub(super) enum Size<'a> {
    Absent,
    Unknown,
    Known(Amount<'a>),
}

/// What must agree within a Compose service.
#[derive(Default)]
pub(super) struct Service<'a> {
    pub twins: Vec<Twin<'a>>,
    /// How many containers there are, where `container_name` names them all.
    pub named_replicas: Option<Amount<'a>>,
}

/// A setting that Compose also takes under `deploy`.
pub(super) struct Twin<'a> {
    pub own: Amount<'a>,
    /// Such as `deploy.resources.limits.memory`.
    pub path: String,
    /// Absent, where the map that would hold it is there.
    pub other: Size<'a>,
    /// The other value or its map, if that is what was merged in last and so brought the conflict.
    pub latest: Option<Field<'a>>,
}

impl<'a> Found<'a> {
    /// Reads the places that the specs give under a field, but for those that are left out.
    pub fn add_places(
        &mut self,
        under: &Field<'a>,
        specs: &'a [Spec],
        is_left_out: fn(&Field) -> bool,
    ) {
        for spec in specs {
            let selection = spec.path.select(under);
            let fields = selection.fields.iter().filter(|field| !is_left_out(field));
            self.places.extend(fields.map(|field| read(field, spec)));
            let maps = selection.maps.into_iter();
            self.maps.extend(maps.map(|field| KnownMap { field, keys: Keys::Any }));
        }
    }

    /// What holds in a template too, whose lines may be repeated, left out or added to.
    pub fn only_literals(self) -> Self {
        let mut places = self.places;
        places.retain(|place| place.field.node.text().is_some() && !place.field.is_null());
        places.retain(|place| !place.flaws.iter().any(|it| matches!(it, Flaw::Collection { .. })));
        places.iter_mut().for_each(|place| place.field = place.field.doubted(Doubt::InTemplate));
        let mut maps = self.maps;
        maps.retain(|map| map.field.node.is_map());
        maps.iter_mut().for_each(|map| map.field = map.field.doubted(Doubt::InTemplate));
        Self { places, maps, rank: self.rank, origins: self.origins, ..Self::default() }
    }

    pub fn flaws(&self) -> impl Iterator<Item = (&Place<'a>, &Flaw<'a>)> {
        self.places.iter().flat_map(|place| place.flaws.iter().map(move |flaw| (place, flaw)))
    }

    /// What was read in a field, among the places from `since` on.
    pub fn size_at(&self, field: Option<Field<'a>>, since: usize) -> Size<'a> {
        let Some(field) = field else { return Size::Absent };
        let is_it = |place: &&Place| place.field.key == field.key && place.field.file == field.file;
        let amount = self.places[since..].iter().find(is_it).and_then(Place::amount);
        amount.map_or(Size::Unknown, Size::Known)
    }
}

impl<'a> ResourceList<'a> {
    pub fn read(list: Option<Field<'a>>, is_wanted: impl Fn(&Field) -> bool) -> Self {
        let fields = list.iter().flat_map(Field::values);
        let present = fields.filter(|field| !field.is_null() && is_wanted(field));
        Self(present.map(|field| (field.name(), stored(&field))).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Option<&Amount<'a>> {
        self.0.get(name)?.as_ref()
    }

    pub fn known(&self) -> impl Iterator<Item = (&'a str, &Amount<'a>)> {
        self.0.iter().filter_map(|(name, amount)| Some((*name, amount.as_ref()?)))
    }
}

impl<'a> Block<'a> {
    pub fn read(field: &Field<'a>, of: BlockOf, is_wanted: impl Fn(&Field) -> bool) -> Self {
        let list = |key| ResourceList::read(field.get(key), &is_wanted);
        Self { field: field.clone(), of, limits: list("limits"), requests: list("requests") }
    }

    /// Each request that has a limit, by name.
    pub fn pairs(&self) -> impl Iterator<Item = (&'a str, &Amount<'a>, &Amount<'a>)> {
        self.requests.known().filter_map(|(name, it)| Some((name, it, self.limits.get(name)?)))
    }
}

impl<'a> LimitRange<'a> {
    pub fn list(&self, key: &str) -> ResourceList<'a> {
        ResourceList::read(self.field.get(key), |_| true)
    }
}

impl<'a> Task<'a> {
    pub fn of_job(cpu: Size<'a>, memory: Size<'a>, fargate: Field<'a>) -> Self {
        Self {
            cpu,
            memory,
            container_list: None,
            containers: Vec::new(),
            fargate: Some(fargate),
            is_windows: false,
            counts_vcpus: true,
            is_whole: false,
        }
    }
}

impl<'a> Size<'a> {
    pub fn known(&self) -> Option<&Amount<'a>> {
        if let Self::Known(amount) = self { Some(amount) } else { None }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }
}
