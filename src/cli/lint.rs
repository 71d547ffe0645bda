//! `millicore lint`, from its arguments to its exit status.

use std::path::Path;
use std::sync::Arc;

use super::arguments::Lint;
use super::config::Config;
use super::delivery::deliver;
use super::repository::{draw_boundary, enforcement};
use super::status::Status;
use crate::contract::Severity;
use crate::error::{Context, Result, bail};
use crate::exclusion::excluded;
use crate::finding::Finding;
use crate::git::Base;
use crate::harness::base::{Checkout, Extent};
use crate::lint::{self, Baseline, Level, Linted, Options, RENDER_FIRST};
use crate::report::{CommandName, Examined};
use crate::worker::Sandbox;
use crate::worker::lifetime::{Lifetime, check_interrupt};
use crate::{boundary, files};

pub(super) fn lint(arguments: &Lint) -> Result<Status> {
    let here = files::absolute(Path::new("."));
    draw_boundary(&arguments.paths, &here)?;
    let options = options(arguments, &here)?;
    let reads_stdin = arguments.paths.iter().any(|path| path == Path::new("-"));
    if reads_stdin && arguments.fix {
        bail!("--fix cannot write to stdin; name the files to repair");
    } else if reads_stdin && arguments.base.is_some() {
        bail!("--base cannot compare stdin with a revision; name the files to compare");
    }
    // From here a signal waits until the tools and the scratch folders are gone.
    let lifetime = (arguments.render || arguments.base.is_some()).then(Lifetime::begin);
    let extent = if arguments.render { Extent::Whole } else { Extent::ForReading };
    let check_out = |revision: &String| {
        let base = Base::find(&here, revision)?;
        for real in arguments.paths.iter().flat_map(|path| path.canonicalize()) {
            base.check_holds(&real)?;
        }
        Checkout::new(&base, extent)
    };
    let checkout = arguments.base.as_ref().map(check_out).transpose()?;
    let mut linted = lint::lint(&arguments.paths, &options);
    if is_empty(&linted) && !arguments.allow_empty {
        let hint = match linted.templates {
            0 => "Check the path, or pass --allow-empty".to_owned(),
            count => format!("Unrendered templates are skipped ({count} here); {RENDER_FIRST}"),
        };
        bail!(
            "nothing to check: no Kubernetes, ECS, CloudFormation, Compose, Ansible, Terraform or Nomad file was found.\n{hint}"
        );
    }
    if has_only_warned(&linted) {
        let message = "nothing was checked, for the reasons that the warnings give";
        linted.errors.push(message.to_owned().into());
    }
    if let Some(checkout) = checkout {
        boundary::admit(checkout.top().to_owned());
        let baseline = Baseline { tree: checkout.tree(), copy: checkout.top() };
        baseline.subtract(&mut linted, &arguments.paths, &options);
    }
    drop(lifetime);
    check_interrupt()?;
    let errors = std::mem::take(&mut linted.errors);
    Ok(deliver(CommandName::Lint, Examined::Files(linted), &arguments.output, errors))
}

/// The flags add to the configuration, and overrule it.
fn options(arguments: &Lint, here: &Path) -> Result<Options> {
    let mut options = Config::nearest()?.map(|config| config.lint).unwrap_or_default();
    options.excluded.push(excluded(&arguments.exclude, here).context("--exclude")?);
    for rule in &arguments.warn {
        if arguments.deny.iter().any(|denied| denied.name == rule.name) {
            bail!("`{}` is given to both --deny and --warn; choose one", rule.name);
        }
        options.rules.set(rule, Level::Always(Severity::Warning));
    }
    for rule in &arguments.deny {
        options.rules.set(rule, Level::Always(Severity::Error));
    }
    Ok(Options {
        fix: arguments.fix,
        render: arguments.render.then(|| Arc::new(Sandbox::new(enforcement(arguments.unconfined)))),
        lists_passed_over: arguments.output.all,
        ..options
    })
}

/// Whether a run shows no sign of having been pointed at the right place.
fn is_empty(linted: &Linted) -> bool {
    linted.checked + linted.quantities + linted.excluded == 0
        && linted.errors.is_empty()
        && linted.findings.is_empty()
}

/// Whether there were files to check, and not one of them could be.
fn has_only_warned(linted: &Linted) -> bool {
    linted.checked + linted.quantities == 0
        && linted.errors.is_empty()
        && !linted.findings.is_empty()
        && !linted.findings.iter().any(Finding::is_error)
}
