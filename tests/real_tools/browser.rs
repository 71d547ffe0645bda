//! The HTML report in Chromium, at the width of a phone, in light and in dark.

use serde_json::Value;

use crate::project::{Project, SOUND};

const HOSTILE: &str = "<img src=x onerror=\"parent.hit=1\"><script>parent.hit=1<\u{202e}&amp;'";

/// Puts each page in a frame as wide as a phone, and writes what the browser has made of it.
const VIEWER: &str = r#"<!doctype html><body><script>
const brightness = (colour) => {
  const linear = (it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
  const [r, g, b] = colour.match(/[\d.]+/g).map((it) => linear(it / 255));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
};
const ground = (element) => {
  const colour = getComputedStyle(element).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? ground(element.parentElement) : brightness(colour);
};
const contrast = (element) => {
  const both = [brightness(getComputedStyle(element).color), ground(element)].map((it) => it + 0.05);
  return Math.max(...both) / Math.min(...both);
};
const frames = PAGES.map((page) => {
  const frame = Object.assign(document.createElement("iframe"), { src: page, width: 360, height: 640 });
  return document.body.appendChild(frame);
});
onload = () => {
  const seen = frames.map(({ contentDocument: page }) => ({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    foreign: page.querySelectorAll("script, img, link, iframe, [onerror], [src], [href]").length,
    contrast: Math.min(...[...page.querySelectorAll("body :not(svg, svg *)")].map(contrast)),
    isDark: ground(page.body) < 0.2,
    text: page.body.innerText,
    points: page.querySelectorAll("svg circle").length,
    unreached: [...page.querySelectorAll(".source .bad th")].map((it) => it.textContent),
    hit: "hit" in window,
  }));
  document.body.textContent = encodeURIComponent(JSON.stringify(seen));
};
</script>"#;

fn seen_in_chromium(project: &Project, pages: &[&str], is_dark: bool) -> Vec<Value> {
    project.write("viewer.html", VIEWER.replace("PAGES", &format!("{pages:?}")));
    let sandbox = if project.must("id -u").trim() == "0" { "--no-sandbox" } else { "" };
    let scheme = u8::from(!is_dark);
    let dom = project.must(&format!(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
         --disable-background-networking --disable-component-update --user-data-dir=profile {sandbox} \
         --allow-file-access-from-files --blink-settings=preferredColorScheme={scheme} \
         --dump-dom 'file://{}/viewer.html'",
        project.root.display()
    ));
    project.write("seen", dom.split_once("<body>").unwrap().1.split_once("</body>").unwrap().0);
    let decode = "import urllib.parse; print(urllib.parse.unquote(open(\"seen\").read()))";
    serde_json::from_str(&project.must(&format!("python3 -c '{decode}'"))).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_fits_a_phone_is_legible_and_keeps_hostile_names_as_text() {
    let file = format!("{HOSTILE}{}.py", "long".repeat(30));
    let dead = format!("    if text == []:\n        return {HOSTILE:?}\n    return")
        .replace("\\u{202e}", "");
    let source = SOUND.replace("    return", &dead);
    let pod = format!(
        "kind: Pod\napiVersion: v1\nmetadata: {{name: '<img src=x>{}'}}\nspec:\n  containers:\n  - resources: {{limits: {{cpu: 1GB}}}} # <img src=x>\n",
        "long".repeat(40)
    );
    let project = Project::with(&[(&file, &source), ("pod.yaml", &pod)]);
    project.commit();
    project.edit(&file, "1000", "1024");
    let quoted = |text: &str| shlex::try_quote(text).unwrap().into_owned();
    project.must(&format!("git commit -qam {}", quoted(HOSTILE)));
    let handler = quoted(&format!("python:{file}:cpu")) + " --returns millicores";
    let runs = [
        (1, "scan.html", "scan".to_owned()),
        (1, "lint.html", "lint".to_owned()),
        (1, "explain.html", format!("explain 1.5Gi {}", quoted(HOSTILE))),
        (1, "test.html", format!("test {handler}")),
        (1, "diff.html", format!("diff {handler} --base HEAD~")),
        (1, "fuzz.html", format!("fuzz {handler} --runs 1000")),
        (1, "patch.html", "scan --diff".to_owned()),
        (0, "bench.html", format!("bench {handler} --since HEAD~")),
    ];
    for (status, page, command) in &runs {
        project.write(page, project.expect(*status, &format!("{command} --format html")).stdout);
    }
    for is_dark in [false, true] {
        let seen = seen_in_chromium(&project, &runs.each_ref().map(|run| run.1), is_dark);
        for ((status, name, _), page) in runs.iter().zip(&seen) {
            let text = page["text"].as_str().unwrap();
            assert!(
                text.to_lowercase().starts_with(["passed", "failed"][*status as usize]),
                "{name}"
            );
            assert!(text.contains("<img src=x") && !text.contains('\u{202e}'), "{name}: {text}");
            assert!(page["foreign"] == 0 && page["hit"] == false, "{name}");
            assert!(page["overflow"] == 0 && page["isDark"] == is_dark, "{name}: {page}");
            assert!(page["contrast"].as_f64().unwrap() >= 4.5, "{name}: {}", page["contrast"]);
        }
        assert_eq!(seen[5]["unreached"], serde_json::json!(["8"]));
        assert!(seen[6]["text"].as_str().unwrap().contains("+++ "), "{}", seen[6]);
        assert_eq!(seen[7]["points"], 2);
    }
}
