//! Tells a call that only logs from any other.

use super::chain::names_to;
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{LOG_LEVELS, LOGGERS};

/// As in `Infof`, `Println`, `InfoS`, `Infow` and `InfoContext`.
const ENDINGS: [&str; 6] = ["", "f", "ln", "s", "w", "context"];

/// The call, if the statement is one such as `app.logger.info(...)`.
pub(super) fn call_in(statement: Node) -> Option<Node> {
    let call = statement.children().next().filter(|_| statement.role() == Role::Statement)?;
    let names = names_to(call);
    let (method, receivers) = names.split_last()?;
    let method = method.to_ascii_lowercase();
    let is_level =
        |ending: &&str| method.strip_suffix(ending).is_some_and(|it| LOG_LEVELS.contains(it));
    let is_logging = receivers.iter().any(|name| is_logger(name)) && ENDINGS.iter().any(is_level);
    (call.is_call() && is_logging).then_some(call)
}

/// Whether it is a call such as `log.isDebugEnabled()`.
pub(super) fn asks_for_level(node: Node) -> bool {
    node.is_call()
        && names_to(node).split_last().is_some_and(|(method, receivers)| {
            method.contains("Enabled") && receivers.iter().any(|name| is_logger(name))
        })
}

/// Its last word decides, so that `setupLog` is one and `catalog` is not.
pub(super) fn is_logger(name: &str) -> bool {
    let name = name.trim_matches(['_', '#']).rsplit('_').next().unwrap_or_default();
    let last_word = name.rfind(char::is_uppercase).map_or(name, |at| &name[at..]);
    [name, last_word].iter().any(|word| LOGGERS.contains(&word.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::is_logger;

    #[test]
    fn a_logger_is_told_by_its_last_word() {
        for name in ["log", "LOG", "_logger", "APP_LOGGER", "setupLog", "getLogger", "klog"] {
            assert!(is_logger(name), "{name}");
        }
        for name in ["catalog", "logs", "log_sizes", "dialog", "CATALOG"] {
            assert!(!is_logger(name), "{name}");
        }
    }
}
