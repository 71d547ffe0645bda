//! `node:FILE_OR_PACKAGE:NAME`: JavaScript and TypeScript.

use super::setup::{Setup, driver};
use crate::error::Result;
use crate::worker::Launch;

/// `import` finds packages from where it is written, and this is as if written in the project.
const BOOTSTRAP: &str = "const [driver, settings] = process.argv.splice(1);
import(require('node:url').pathToFileURL(driver))
  .then((module) => module.serve(JSON.parse(settings), (name) => import(name)));";

pub(super) fn launch(setup: &mut Setup) -> Result<Launch> {
    let node = setup.runtime("node", "install Node.js")?;
    let script = setup.write("driver.mjs", include_str!("drivers/driver.mjs"))?;
    let mut target = setup.handler.target.clone();
    if target.starts_with(['.', '/']) || setup.place.resolve(&target).is_file() {
        let file = setup.target()?;
        target = file.to_string_lossy().into_owned();
        let pattern =
            r"(function\*?|const|let|var|static|async)\s+NAME\b|\bNAME\s*[=:]|^\s*NAME\(.*\{";
        setup.find_definition([file.clone()], pattern);
        setup.definition.get_or_insert((file, 1));
    }
    Ok(driver(node, ["-e".into(), BOOTSTRAP.into(), script.into(), setup.settings(&target)]))
}
