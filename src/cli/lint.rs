//! `millicore lint`, from its arguments to its exit status.

use std::path::Path;

use super::arguments::Lint;
use super::config::Config;
use super::delivery::deliver;
use super::status::Status;
use crate::contract::Severity;
use crate::error::{Context, Result, bail};
use crate::exclusion::excluded;
use crate::files;
use crate::harness::base::Checkout;
use crate::lint::{self, Baseline, Level, Linted, Options, RENDER_FIRST};
use crate::report::{CommandName, Examined};
use crate::worker::lifetime::{Lifetime, check_interrupt};

pub(super) fn lint(arguments: &Lint) -> Result<Status> {
    let here = files::absolute(Path::new("."));
    let options = options(arguments, &here)?;
    let reads_stdin = arguments.paths.iter().any(|path| path == Path::new("-"));
    if reads_stdin && arguments.fix {
        bail!("--fix cannot write to stdin; name the files to repair");
    } else if reads_stdin && arguments.base.is_some() {
        bail!("--base cannot compare stdin with a revision; name the files to compare");
    }
    // From here a signal waits until the tools and the scratch folders are gone.
    let lifetime = (arguments.render || arguments.base.is_some()).then(Lifetime::begin);
    let checkout = arguments.base.as_ref().map(|it| Checkout::new(&here, it)).transpose()?;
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
    if let Some(checkout) = checkout {
        let baseline = Baseline { tree: checkout.tree(), copy: checkout.top() };
        baseline.subtract(&mut linted, &arguments.paths, &options);
    }
    drop(lifetime);
    check_interrupt()?;
    let errors = linted.errors.clone();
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
        render: arguments.render,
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
