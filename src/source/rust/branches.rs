//! Code that needs an absent crate gives way to a halt, so that the other branches still run.

use super::table::attributes_of;
use crate::source::outline::{Part, Remark};
use crate::source::tree::Node;

/// Replaces the innermost statement or match arm around each use of an absent package. The rest of
/// a statement's block goes with it, since that may read what it binds. Gives what was taken out.
/// `entry` is the name of the function that is called.
pub(super) fn halt_at<'a>(
    uses: &[(Node<'a>, &str)],
    entry: &str,
    part: &mut Part,
) -> Vec<Node<'a>> {
    let mut halts: Vec<(Node, &str)> =
        uses.iter().filter_map(|(node, package)| Some((step_around(*node)?, *package))).collect();
    // No input would get past such a halt, so the package is better named without a build.
    if halts.iter().any(|(step, _)| is_always_reached(*step, entry)) {
        return Vec::new();
    }
    halts.sort_by_key(|(step, _)| step.start());
    let mut taken: Vec<Node> = Vec::new();
    for (step, package) in halts {
        if taken.iter().any(|it| it.span().contains(&step.start())) {
            continue;
        }
        // The driver's panic hook sends this on.
        let why = format!("it comes to code that uses {package}, which is not installed");
        let halt = format!("::std::panic::panic_any([\"millicore_halt\", {package:?}, {why:?}])");
        let is_statement = step.parent().is("block");
        part.replace(step, &if is_statement { halt + ";" } else { format!("{{ {halt} }}") });
        taken.push(step);
        // Where the build leaves it out, the rest still runs.
        let ends_block =
            is_statement && !attributes_of(step).iter().any(|it| it.text().starts_with("#[cfg("));
        let later = step.parent().children().filter(|it| ends_block && it.start() > step.start());
        for statement in later.filter(|it| is_step(*it)) {
            attributes_of(statement).into_iter().chain([statement]).for_each(|it| {
                part.replace(it, "");
                taken.push(it);
            });
        }
        let doubt = format!("code that needs {package} was left out, and no input came to it");
        part.remark = Some(Remark::Doubt(doubt));
    }
    taken
}

/// `None` where the use is in a signature, a type or a constant.
fn step_around(node: Node) -> Option<Node> {
    let mut around = [node].into_iter().chain(node.ancestors());
    let is_arm = |it: &Node| it.parent().is("match_arm") && it.field_name() == "value";
    around
        .find(|it| is_item(*it) || it.parent().is("block") || is_arm(it))
        .filter(|it| is_step(*it))
}

fn is_item(node: Node) -> bool {
    node.kind().ends_with("_item") || node.is("macro_definition")
}

fn is_step(node: Node) -> bool {
    !is_item(node) && !node.is_comment()
}

fn is_always_reached(step: Node, entry: &str) -> bool {
    let (block, function) = (step.parent(), step.parent().parent());
    let returns = |it: Node| it.is("return_expression") && it.start() < step.start();
    function.is("function_item")
        && function.field_text("name") == entry
        && !block.descendants().any(returns)
}
