//! Which file of the repository a specifier means, and what its lifted copy is called.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use regex_lite::Regex;
use sha2::{Digest, Sha256};

use super::workspace::{self, Workspace};
use crate::source::file::SourceFile;
use crate::source::store::{self, Store};
use crate::source::syntax::Syntax;
use crate::source::tree::Node;

const EXTENSIONS: [&str; 8] = ["ts", "tsx", "js", "jsx", "mts", "mjs", "cts", "cjs"];
const CONFIGURATIONS: [&str; 2] = ["tsconfig.json", "jsconfig.json"];
/// Configurations may extend or refer to each other in a circle.
const MOST_STEPS: usize = 4;

/// A pattern such as `@app/*`, and a place such as `/project/src/*`.
type Alias = (String, PathBuf);

pub(in crate::source) struct Resolver {
    pub sources: Store,
    /// By their configuration.
    aliases: Mutex<HashMap<PathBuf, Vec<Alias>>>,
    /// That of the first file to import a package, since all that it leads to is in the same.
    workspace: OnceLock<Option<Workspace>>,
}

/// All lifted files lie in one folder, and only their extension tells Node what kind they are.
pub(crate) fn lifted_script_name(sources: &Store, original: &Path) -> String {
    let digest = hex::encode(Sha256::digest(original.as_os_str().as_encoded_bytes()));
    format!("{}.{}", &digest[..16], if is_module(sources, original) { "mjs" } else { "cjs" })
}

pub(crate) fn is_module(sources: &Store, file: &Path) -> bool {
    static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
        let import = r#"import\s*[{*"']|import\s+(type\s+)?[\w$]+\s*(,|from\b)|import\s+type\s*\{"#;
        Regex::new(&format!(r"(?m)(^|[;}}]|\*/)\s*({import}|export\s*[{{*]|export\s+[a-z@])"))
            .expect("a valid pattern")
    });
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("mjs" | "mts" | "vue" | "svelte") => true,
        Some("cjs") => false,
        _ => sources.text(Syntax::JavaScript, file).is_ok_and(|text| STATEMENT.is_match(&text)),
    }
}

impl Resolver {
    pub fn new(sources: &Store) -> Self {
        Self { sources: sources.clone(), aliases: Mutex::default(), workspace: OnceLock::new() }
    }

    /// `None` for a package, or anything else that is not the repository's own code.
    pub fn file(&self, importer: &Path, specifier: &str) -> Option<PathBuf> {
        if specifier.starts_with('.') {
            return source_file(&importer.parent()?.join(specifier));
        }
        self.by_alias(importer, specifier).or_else(|| {
            let workspace =
                self.workspace.get_or_init(|| workspace::top_of(importer).map(Workspace::at));
            workspace.as_ref()?.places(specifier).iter().find_map(|place| source_file(place))
        })
    }

    fn by_alias(&self, importer: &Path, specifier: &str) -> Option<PathBuf> {
        let folders = importer.ancestors().skip(1);
        let mut configurations = folders.flat_map(|it| CONFIGURATIONS.map(|name| it.join(name)));
        let configuration = configurations.find(|file| file.is_file())?;
        let mut known = self.aliases.lock().unwrap_or_else(PoisonError::into_inner);
        let aliases =
            known.entry(configuration).or_insert_with_key(|it| aliases_of(it, MOST_STEPS));
        aliases.iter().find_map(|(pattern, place)| {
            let rest = match pattern.split_once('*') {
                Some((start, end)) => specifier.strip_prefix(start)?.strip_suffix(end)?,
                None => (pattern == specifier).then_some("")?,
            };
            source_file(Path::new(&place.to_string_lossy().replacen('*', rest, 1)))
        })
    }
}

fn source_file(path: &Path) -> Option<PathBuf> {
    let with = |path: &Path, extension| PathBuf::from(format!("{}.{extension}", path.display()));
    let has_extension = path.extension().is_some_and(|own| EXTENSIONS.iter().any(|it| own == *it));
    // TypeScript has `./units.js` stand for `units.ts`.
    let stem = if has_extension { path.with_extension("") } else { path.into() };
    let index = path.join("index");
    let guesses = [stem, index].into_iter().flat_map(|base| EXTENSIONS.map(|it| with(&base, it)));
    let mut candidates = has_extension.then(|| path.to_owned()).into_iter().chain(guesses);
    let file = candidates.find(|file| file.is_file())?.canonicalize().ok()?;
    (!file.iter().any(|part| part == "node_modules")).then_some(file)
}

/// Its own `paths` and `baseUrl`, then those of the configurations that it names.
fn aliases_of(configuration: &Path, steps: usize) -> Vec<Alias> {
    // These files have comments and trailing commas, as an expression may.
    let parsed = store::read(configuration)
        .and_then(|text| SourceFile::of_expression(Syntax::JavaScript, &text));
    let Ok(file) = parsed else { return Vec::new() };
    let pairs = || file.root().descendants().filter(|node| node.is("pair"));
    let values = |key| {
        pairs()
            .filter(move |it| it.field("key").map(unquoted) == Some(key))
            .filter_map(|it| it.field("value"))
    };
    let strings = |value| Node::descendants(value).filter(|it| it.is("string")).map(unquoted);

    let folder = configuration.with_file_name("");
    let base = values("baseUrl").next().map(|base| folder.join(unquoted(base)));
    let mut aliases = Vec::new();
    for pair in values("paths").flat_map(Node::children) {
        let (Some(pattern), Some(places)) = (pair.field("key"), pair.field("value")) else {
            continue;
        };
        let start = base.as_ref().unwrap_or(&folder);
        aliases.extend(strings(places).map(|it| (unquoted(pattern).to_owned(), start.join(it))));
    }
    // The longest prefix wins.
    aliases.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find('*').unwrap_or(usize::MAX)));
    aliases.extend(base.map(|base| ("*".to_owned(), base.join("*"))));
    for other in values("extends").chain(values("path")).flat_map(strings).filter(|_| steps > 0) {
        let other = folder.join(if other.ends_with(".json") {
            other.into()
        } else {
            format!("{other}.json")
        });
        aliases.extend(aliases_of(&other, steps - 1));
    }
    aliases
}

pub(super) fn unquoted(string: Node<'_>) -> &str {
    string.text().trim_matches(['"', '\'', '`'])
}
