//! The Go modules that take the place of those which are not installed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::vocabulary::{GO_ABSENT, GO_STAND_INS};

/// A file's name and its text, from the folder of a package.
macro_rules! files {
    ($package:literal: $($name:literal)+) => {
        &[$(($name, include_str!(concat!("stand_ins/", $package, "/", $name)))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

const WORDING: Files = files!("github.com/pkg/errors": "errors.go");
/// Each package as its module, its folder there and its files.
const PACKAGES: [(&str, &str, Files); 13] = [
    ("emperror.dev/errors", "", WORDING),
    ("github.com/cockroachdb/errors", "", WORDING),
    ("github.com/pingcap/errors", "", WORDING),
    ("github.com/pkg/errors", "", WORDING),
    ("gopkg.in/inf.v0", "", files!("gopkg.in/inf.v0": "dec.go" "rounding.go")),
    ("k8s.io/api", "/core/v1", files!("k8s.io/api/core/v1": "objects.go" "resources.go")),
    (
        "k8s.io/apimachinery",
        "/pkg/api/equality",
        files!("k8s.io/apimachinery/pkg/api/equality": "semantic.go"),
    ),
    (
        "k8s.io/apimachinery",
        "/pkg/api/resource",
        files!("k8s.io/apimachinery/pkg/api/resource":
            "arithmetic.go" "narrow.go" "numbers.go" "parsing.go" "printing.go" "quantity.go"),
    ),
    (
        "k8s.io/apimachinery",
        "/pkg/apis/meta/v1",
        files!("k8s.io/apimachinery/pkg/apis/meta/v1": "meta.go"),
    ),
    (
        "k8s.io/apimachinery",
        "/pkg/util/intstr",
        files!("k8s.io/apimachinery/pkg/util/intstr": "intstr.go"),
    ),
    (
        "k8s.io/apimachinery",
        "/pkg/util/validation/field",
        files!("k8s.io/apimachinery/pkg/util/validation/field": "field.go"),
    ),
    ("k8s.io/utils", "/ptr", files!("k8s.io/utils/ptr": "ptr.go")),
    (GO_ABSENT, "", files!("millicore.invalid/absent": "absent.go")),
];
/// In the scratch folder, beside the module that is built.
const FOLDER: &str = "stand-ins";

/// Each file, by its path in the scratch folder.
pub(super) fn files() -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for module in modules() {
        let manifest = format!("module {module}\n\ngo 1.18\n");
        files.push((Path::new(FOLDER).join(module).join("go.mod"), manifest));
    }
    for (module, inner, own) in PACKAGES {
        let folder = Path::new(FOLDER).join(format!("{module}{inner}"));
        files.extend(own.iter().map(|(name, text)| (folder.join(name), (*text).to_owned())));
    }
    files
}

/// The lines that lead to them from the `go.mod` of a module.
pub(super) fn requirements(own_module: &str) -> String {
    let others = modules().into_iter().filter(|module| *module != own_module);
    others.map(|it| format!("require {it} v0.0.0\nreplace {it} => ../{FOLDER}/{it}\n")).collect()
}

/// Those that some code imports. They are read from its text, since code is added after lifting.
pub(super) fn imported_by<'a>(
    texts: impl Iterator<Item = &'a String> + Clone,
) -> Vec<&'static str> {
    let is_imported = |path: &&str| texts.clone().any(|text| text.contains(&format!("\"{path}\"")));
    GO_STAND_INS.iter().filter(is_imported).collect()
}

pub(super) fn doubt(imported: &[&str]) -> Option<String> {
    let named = Vec::from_iter(imported.iter().copied().filter(|path| *path != GO_ABSENT));
    (!named.is_empty()).then(|| format!("millicore's own code stood in for {}", named.join(", ")))
}

fn modules() -> BTreeSet<&'static str> {
    PACKAGES.iter().map(|(module, ..)| *module).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lifting_knows_of_each_package() {
        let paths = PACKAGES.map(|(module, inner, _)| format!("{module}{inner}"));
        assert_eq!(Vec::from_iter(GO_STAND_INS.iter()), paths);
    }
}
