//! The places that the user, the built-in table or a CustomResourceDefinition declares.

use super::scope::Scope;
use crate::lint::field::{Amount, Field, Held};
use crate::lint::found::{Found, Judge, Pair, Rank, ResourceList};
use crate::lint::places::{BOUNDS, BUILT_IN, Identity};
use crate::lint::read::read;

/// Tells whether a document has any. Where two declare one place, the earlier is heard.
pub(in crate::lint) fn find_declared<'a>(
    root: &Field<'a>,
    identity: Option<Identity>,
    scope: Scope,
    judge: Judge,
) -> bool {
    let own = scope.fields.iter().copied().filter(|it| it.is_for(identity)).map(|it| &it.spec);
    let built_in = |has_dialect: bool| {
        let all = identity.iter().flat_map(|_| BUILT_IN.iter());
        all.filter(move |it| it.spec.dialect.is_some() == has_dialect && it.is_for(identity))
            .map(|it| &it.spec)
    };
    let taught = identity.map_or(&[][..], |identity| scope.definitions.specs(identity));
    let mut has_any = false;
    // An operator may read a field in a dialect of its own, whatever its definition says.
    for spec in own.chain(built_in(true)).chain(taught).chain(built_in(false)) {
        let mut fields = spec.path.select(root).fields;
        // The server drops a null from a custom resource, and charts leave values empty.
        fields.retain(|it| !it.is_null() && it.value() != Held::Text("".into()));
        if !fields.is_empty() {
            has_any = true;
            let rank = if spec.dialect.is_some() { Rank::Respelt } else { Rank::Declared };
            judge(Found {
                rank,
                places: fields.iter().map(|it| read(it, spec)).collect(),
                ..Found::default()
            });
        }
    }
    let has_bounds = |own| BOUNDS.iter().filter(move |it| it.kind.has(own));
    for bounds in identity.into_iter().flat_map(has_bounds) {
        for holder in bounds.path.select(root).fields {
            let [least, most] = [&bounds.least, &bounds.most]
                .map(|key| ResourceList::read(holder.get(key), |_| true));
            let pair = |(name, low): (_, &Amount<'a>)| {
                Some(Pair {
                    request: low.clone(),
                    limit: most.get(name)?.clone(),
                    limit_name: "the maximum",
                    tolerance: None,
                })
            };
            judge(Found { pairs: least.known().filter_map(pair).collect(), ..Found::default() });
        }
    }
    has_any
}
