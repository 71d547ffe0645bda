//! What a base revision says about today's handlers.

use super::config::{Config, FILE_NAME};
use super::selection::configured_target;
use super::settings::Settings;
use crate::adapter::{Definition, Options};
use crate::contract::Draft;
use crate::error::Result;
use crate::git::Base;
use crate::harness::base::{Checkout, Extent};
use crate::harness::run::Run;
use crate::harness::sides::{self, Pairing};
use crate::harness::target::Target;

pub(super) struct Revision {
    checkout: Checkout,
    /// The handlers of its own `millicore.toml`, with the flags of this run.
    configured: Vec<Target>,
}

impl Revision {
    pub fn open(name: &str, targets: &[Target], flags: &Settings) -> Result<Self> {
        let checkout =
            Checkout::new(&Base::find(&targets[0].place.directory, name)?, Extent::Whole)?;
        let mut configured = Vec::new();
        if let Some(target) = targets.iter().find(|target| target.records.is_some()) {
            let file = checkout.old_place(&target.place)?.directory.join(FILE_NAME);
            // The change may be the one that adds or repairs the file.
            if let Ok(config) = Config::read(&file) {
                let entries = config.handlers.iter();
                // A flag may name a dialect that only today's file has.
                let target = |entry| configured_target(&config, entry, flags).ok();
                configured.extend(entries.filter_map(target));
            }
        }
        Ok(Self { checkout, configured })
    }

    /// The old side is loaded as the revision's configuration says, since the handler may have
    /// moved or gained an argument, or else as today's says. The contract stays today's.
    pub fn pair(&self, target: &Target) -> Result<Pairing<'_>> {
        let as_today = Target {
            label: format!("{} at {}", target.label, self.checkout.revision()),
            place: self.checkout.old_place(&target.place)?,
            ..target.clone()
        };
        let (mut old, mut changed_keys) = (Vec::new(), Vec::new());
        if let Some(then) = self.configured.iter().find(|then| then.label == target.label) {
            changed_keys = then.draft.keys_that_differ(&target.draft);
            old.push(Target {
                handler: then.handler.clone(),
                options: Options { python: target.options.python.clone(), ..then.options.clone() },
                draft: Draft { habits: then.draft.habits, ..target.draft.clone() },
                ..as_today.clone()
            });
        }
        let is_worth_trying =
            |then: &Target| then.handler == target.handler && then.options != target.options;
        if old.first().is_none_or(is_worth_trying) {
            old.push(as_today);
        }
        let new = Target { place: self.checkout.new_place(&target.place), ..target.clone() };
        Ok(Pairing { old, new, checkout: Some(&self.checkout), changed_keys })
    }

    /// A warning for each handler of the revision that is not among all of today's.
    pub fn removed(&self, today: &[Target]) -> Vec<Run> {
        let mut runs = Vec::new();
        for then in &self.configured {
            if today.iter().all(|now| now.label != then.label && now.handler != then.handler) {
                let mut then = then.clone();
                if let Some(records) = &mut then.records {
                    records.entry = Definition { file: today[0].place.resolve(FILE_NAME), line: 1 };
                }
                runs.push(sides::removed(&then, &self.checkout));
            }
        }
        runs
    }
}
