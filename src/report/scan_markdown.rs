//! A scan for a pull-request comment or a job summary.

use super::markdown::{MOST_CHARACTERS, code, finding, length, opening, plain, table};
use super::scan_words::{self, Detailed, place};
use super::section::of_repository;
use super::words::{self, counted};
use super::{Results, grid_table, patch_words};
use crate::patch::Patch;
use crate::scan::Scanned;

/// So many rows leave room for the faults.
const MOST_ROWS: usize = 100;

/// Whatever does not fit a comment is left off the end.
pub(super) fn render(results: &Results, scanned: &Scanned) -> String {
    let mut section = of_repository(results, scanned);
    let mut blocks = opening(results, &section);
    if let Some(mut handlers) = section.table.take() {
        let left_out =
            if results.in_full { 0 } else { handlers.rows.len().saturating_sub(MOST_ROWS) };
        handlers.rows.truncate(handlers.rows.len() - left_out);
        blocks.push(table(&handlers));
        blocks.extend((left_out > 0).then(|| {
            format!("And {}; `--all` shows every one.", counted(left_out, "more handler"))
        }));
    }
    blocks.extend(scan_words::detailed(results, scanned).iter().map(|it| details(scanned, it)));
    blocks.extend(scanned.patches.iter().map(|it| patch(results, it)));
    blocks.extend(
        scan_words::on_literals(results, scanned).map(|it| finding(it, it.help.as_deref())),
    );
    for (entry, why) in scan_words::not_run(scanned) {
        let command = code(&scan_words::command(entry).join(" "));
        blocks.push(format!(
            "**Not run** {} {}: {}. Try {command}",
            code(&place(entry)),
            code(&entry.name),
            plain(&(why + &scan_words::evidence(entry)))
        ));
        blocks.extend(
            entry
                .failure
                .iter()
                .map(|it| format!("- **error** `{}`: {}.", it.rule(), plain(&it.message))),
        );
    }
    blocks.extend(
        results.errors.iter().map(|error| format!("Error: {}.", plain(&error.to_string()))),
    );
    blocks.extend(section.notes.iter().map(|note| format!("Note: {}.", plain(note))));

    let mut text = String::new();
    for block in blocks {
        if !results.in_full && length(&text) + length(&block) > MOST_CHARACTERS {
            return text + "The rest does not fit a comment; `--all` shows it.\n";
        }
        text += &format!("{block}\n\n");
    }
    text.trim_end().to_owned() + "\n"
}

fn patch(results: &Results, patch: &Patch) -> String {
    let sentences = patch_words::sentences(patch, results.in_full);
    let items = Vec::from_iter(sentences.iter().map(|it| format!("- {}", plain(it)))).join("\n");
    let diff = patch.shown_lines().join("\n");
    let longest_run = diff.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("#### {}\n\n{items}\n\n{fence}diff\n{diff}\n{fence}", plain(&patch_words::title(patch)))
}

fn details(scanned: &Scanned, Detailed { entry, judged, findings, changes }: &Detailed) -> String {
    let source: String = entry.source.replace('\t', " ").chars().take(200).collect();
    let mut blocks = vec![format!("#### {}", code(&place(entry))), code(&source)];
    let grid = grid_table::of(&judged.run.grid, false).filter(|_| !findings.is_empty());
    blocks.extend(grid.iter().chain(changes).map(table));
    let mut items = Vec::new();
    for finding in findings {
        let (headline, why) = (plain(&finding.headline()), plain(&finding.why));
        items.push(format!("- **{}** `{}`: {headline}. {why}", finding.severity, finding.rule()));
        items.extend(finding.suspect.iter().map(|it| {
            let source: String = it.source.replace('\t', " ").chars().take(200).collect();
            format!("  - Suspect: {} {}", code(&format!("{}:{}", it.file, it.line)), code(&source))
        }));
        let more = words::trace(&finding.trace).into_iter().chain(words::lowered(finding));
        items.extend(more.map(|line| format!("  - {}", plain(&line))));
    }
    items.extend(
        judged.doubt.iter().map(|doubt| format!("- In doubt: {}.", plain(&doubt.suspicion.words))),
    );
    items.extend(scan_words::without_patch(scanned, entry).map(|it| format!("- No patch: {it}.")));
    items.push(format!("- Replay: {}", code(&scan_words::command(entry).join(" "))));
    blocks.push(items.join("\n"));
    blocks.join("\n\n")
}
