//! A snapshot of each language's model: some source, and then all that the model has of it.

use super::{Access, Expr, Literal, Model, Root};
use crate::source::tests::parsed;

fn shown(model: &Model, value: &Expr) -> String {
    let list =
        |values: &[Expr]| Vec::from_iter(values.iter().map(|value| shown(model, value))).join(", ");
    match value {
        Expr::Literal(Literal::Text(text)) => format!("{text:?}"),
        Expr::Literal(Literal::Number(number)) => number.clone(),
        Expr::Call(place) => {
            let call = &model.calls[*place];
            match (
                call.name().filter(|sign| !sign.contains(char::is_alphabetic)),
                &call.arguments[..],
            ) {
                (Some(sign), [left, right]) => {
                    format!("({} {sign} {})", shown(model, left), shown(model, right))
                }
                _ => format!("{}({})", shown(model, &call.callee), list(&call.arguments)),
            }
        }
        Expr::Filled(text, parts) => format!("{:?} with {}", text.text(), list(parts)),
        Expr::Keyed(key, value) => format!("{key}: {}", shown(model, value)),
        Expr::Function(_) => "function".to_owned(),
        Expr::Other(parts) => format!("{{{}}}", list(parts)),
        Expr::Path(route) => {
            let root = match &route.root {
                Root::Name(name) => name.clone(),
                Root::Value(value) => shown(model, value),
            };
            route.steps.iter().fold(root, |path, step| match step {
                Access::Field(name) => format!("{path}.{name}"),
                Access::Element(key) => format!("{path}[{}]", shown(model, key)),
            })
        }
    }
}

fn assert_model(name: &str, source: &str) {
    let (file, mut lines) = (parsed(name, source), Vec::new());
    let model = file.model();
    let mut add =
        |at: usize, text: String| lines.push((at, format!("{:2} {text}", file.line_number(at))));
    for function in &model.functions {
        let parameters = function.parameters.iter().map(|parameter| {
            let mark = if parameter.is_optional { "?" } else { "" };
            format!("{}{mark}: {:?}", parameter.name, parameter.declared.meaning)
        });
        let kind = if function.has_receiver { "method" } else { "function" };
        let (parameters, result) =
            (Vec::from_iter(parameters).join(", "), &function.result.meaning);
        let scope = model.scopes.iter().find(|it| it.name.as_ref() == Some(&function.name));
        let returned =
            shown(model, &Expr::Other(scope.map_or(Vec::new(), |it| it.returned.clone())));
        add(
            function.name_at,
            format!("{kind} {}({parameters}) -> {result:?} returns {returned}", function.name),
        );
    }
    model
        .types
        .iter()
        .for_each(|definition| add(definition.span.start, format!("type {}", definition.name)));
    for binding in &model.bindings {
        let (target, value) = (shown(model, &binding.target), shown(model, &binding.value));
        add(
            binding.span.start,
            format!("{} {target} = {value}", if binding.is_local { "local" } else { "global" }),
        );
    }
    for (place, call) in model.calls.iter().enumerate() {
        add(call.span.start, format!("call {}", shown(model, &Expr::Call(place))));
    }
    for branch in &model.branches {
        add(branch.span.start, format!("branch on {}", shown(model, &branch.subject)));
    }
    for (what, spans) in
        [("comment", &model.comments), ("markup", &model.markup), ("gap", &model.gaps)]
    {
        spans.iter().for_each(|span| add(span.start, what.to_owned()));
    }
    lines.sort_by_key(|(at, _)| *at);
    let literals = Vec::from_iter(
        model
            .constants
            .iter()
            .map(|constant| shown(model, &Expr::Literal(constant.literal.clone()))),
    );
    let mentions = Vec::from_iter(
        model.mentions.iter().map(|mention| Vec::from_iter(mention.names()).join(".")),
    );
    let tables = Vec::from_iter(model.tables().into_iter().map(|(name, _)| name));
    let text = format!(
        "{source}\n{}\n\nliterals: {}\nmentions: {}\ntables: {}",
        Vec::from_iter(lines.into_iter().map(|(_, line)| line)).join("\n"),
        literals.join(" "),
        mentions.join(" "),
        tables.join(" ")
    );
    let name = format!("model-{}", name.split('.').next().unwrap());
    insta::with_settings!({ snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn python() {
    assert_model(
        "python.py",
        r#"FACTORS = {"Ki": 2**10, "Mi": 1 << 20}  # binary
class Units:
    def __init__(self):
        self.scale = 1_000
    @staticmethod
    def read(text: Optional[str], pods: list[Pod], unit: int | None = None, *rest):
        """Reads "Gi"."""
        for pod in pods:
            number, suffix = split(pod.limits["memory"], strict=True)
        if unit == "cpu":
            return f"{number}m"
        return float(number) * FACTORS[suffix]
"#,
    );
}

#[test]
fn typescript() {
    assert_model(
        "typescript.tsx",
        r#"import { round } from "./math";
enum Unit { Ki = 1024 }
export const show = (bytes: number | undefined, { digits }: Options) => `${round(bytes!)}Mi`;
class Units {
  readonly factors = { K: 1e3, "Mi": 2 ** 20 };
  // millicore: ignore
  read(text: Quantity, list?: string[]): number {
    const [, number, suffix] = /(\d+)(\w*)/.exec(text);
    switch (suffix) { case "m": return number / 1000; }
    return new Big(number).times(this.factors[suffix]);
  }
}
const Title = () => <h2>Requests && limits</h2>;
"#,
    );
}

#[test]
fn go() {
    assert_model(
        "go.go",
        r#"package units
type Size struct{ bytes int64 }
var factors = map[string]int64{"Ki": 1 << 10}
var short = func(a, b float32) bool { return a < b }
// Parse reads a size.
func (s *Size) Parse(text []byte, pod *v1.Pod, rest ...string) (Size, error) {
	for suffix, factor := range factors {
		if number, found := strings.CutSuffix(text, suffix); found {
			s.bytes = atoi(number) * factor
		}
	}
	return Size{bytes: s.bytes}, nil
}
"#,
    );
}

#[test]
fn java() {
    assert_model(
        "java.java",
        r#"class Units {
    static final Map<String, Long> FACTORS = new HashMap<>();
    static { FACTORS.put("Ki", 1_024L); }
    enum Scale { Mi }
    /** Reads a size. */
    private Optional<Long> read(String text, BigDecimal most, int[] places) {
        for (String suffix : FACTORS.keySet()) {
            if (text.endsWith(suffix)) return of((long) digits(text) * FACTORS.get(suffix));
        }
        return Optional.empty();
    }
}
"#,
    );
}

#[test]
fn rust() {
    assert_model(
        "rust.rs",
        r#"const FACTORS: [(&str, u64); 1] = [("Ki", 1_u64 << 10)];
struct Units;
impl Units {
    /// Reads a size.
    fn read(&self, text: impl AsRef<str>, scale: Option<f32>) -> io::Result<Option<u64>> {
        let number = u64::from_str(text.as_ref())?;
        match scale { None => return Ok(None), _ => {} }
        Ok(Some(number * FACTORS[0].1))
    }
}
fn parse(text: &str) -> ParseResult { read(text) }
fn show(bytes: &[u8]) { println!("{}Mi", mib(bytes)); }
#[test]
fn reads() {}
"#,
    );
}

#[test]
fn shell() {
    assert_model(
        "shell.sh",
        r#"declare -A FACTORS=([Ki]=1024)
# Reads a size.
to_bytes() {
  local number=${1%m} unit="$2"
  case $1 in
    *Gi) echo $((10#$number << 30)) ;;
    *) scale "${number}Mi" 'x' ;;
  esac
}
"#,
    );
}

#[test]
fn helm() {
    assert_model(
        "helm.tpl",
        r#"{{/* Sizes. */}}
{{- define "app.mib" -}}
  {{- $number := trimSuffix "Gi" (index .sizes 0) | float64 -}}
  {{- if gt $number 0.5 -}}
    {{ include "app.round" (mulf $number 1024) }}Mi
  {{- else }}{{ $.Values.app.memory }}{{ end -}}
{{- end -}}
"#,
    );
}

#[test]
fn a_language_with_no_grammar() {
    assert_model(
        "ruby.rb",
        r#"# Reads "Gi".
def parse_memory(text)
  return helper(text) if text =~ /(\d+)([KM])/
  text.to_i * { Ki: 1_024, 'Mi' => 2**20 }[text[-2..]]
end
"#,
    );
}
