//! More is reserved than may be used.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::{Block, BlockOf, Found, Pair};

pub(super) static RULE: Rule = Rule {
    name: "request-above-limit",
    text: RuleText {
        summary: "A request is above its limit",
        why: "More is reserved than may ever be used.",
        help: "Lower the request or raise the limit.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let blocks = found.blocks.iter().flat_map(of_block);
    blocks.chain(found.pairs.iter().filter_map(of_pair)).collect()
}

fn of_block(block: &Block) -> impl Iterator<Item = Problem> {
    let tolerance = matches!(block.of, BlockOf::Claim { .. })
        .then_some("Kubernetes accepts the claim, and no volume can satisfy it.");
    let problems =
        block.pairs().filter_map(|(_, request, limit)| request.above(limit, "the limit"));
    problems.map(move |problem| problem.tolerated(tolerance))
}

fn of_pair(pair: &Pair) -> Option<Problem> {
    Some(pair.request.above(&pair.limit, pair.limit_name)?.tolerated(pair.tolerance))
}
