//! `init`: infers a contract and adds it to `millicore.toml`.

use super::arguments::Init;
use super::config::{Config, FILE_NAME};
use super::entries::{ConfigFile, NewEntry, default_name};
use super::printing::print;
use super::selection::spelt_target;
use super::toml_reader::{NAME_RULE, is_name};
use crate::error::{Result, bail};
use crate::harness::opening::open;
use crate::worker::lifetime::Lifetime;

pub(super) fn init(arguments: &Init) -> Result<()> {
    let target = spelt_target(&arguments.handler, &arguments.settings)?;
    let name =
        arguments.name.clone().unwrap_or_else(|| default_name(&target.handler, &target.flags));
    if !is_name(&name) {
        bail!("`{name}` cannot name a handler: {NAME_RULE}. Choose another with --name");
    }
    let file = ConfigFile::nearest(&target.place.directory)?;
    let handler = file.respelt(&target.handler);
    let is_present = |config: Config| match config.handlers.iter().find(|entry| entry.name == name)
    {
        Some(entry) if entry.handler != handler => {
            bail!(
                "{FILE_NAME} already has `{name}`, for {}. Choose another name with --name",
                entry.handler
            )
        }
        entry => Ok(entry.is_some()),
    };
    if file.path.exists() && is_present(Config::read(&file.path)?)? {
        return print(&format!("{FILE_NAME} already has `{name}`; edit its contract there.\n"));
    }

    let _lifetime = Lifetime::begin();
    let trial = open(&target)?;
    let (inferred, doubt) = (&trial.inference.terms(&target.draft), trial.inference.doubt.note());
    let entry = NewEntry {
        handler: &target.handler,
        flags: &target.flags,
        inferred,
        doubt: doubt.as_deref(),
        rivals: &[],
        is_scanned: false,
    };
    let section = file.section(&name, &entry);
    file.edit(|config, _| Ok(if is_present(config)? { String::new() } else { section.clone() }))?;
    print(&format!(
        "Added to {}:\n\n{section}\nNext: `millicore test` judges it, and `millicore test --accept` records its answers as they are.\n",
        file.shown()
    ))
}
