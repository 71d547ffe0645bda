- id: millicore-lint
  name: millicore lint
  description: Find faulty CPU and memory quantities in deployment files
  entry: millicore lint --allow-empty
  language: rust
  files: \.(ya?ml|json|tf|hcl|nomad|job|template|tpl|tmpl|gotmpl|j2|jinja2?)$
  require_serial: true

- id: millicore-test
  name: millicore test
  description: Hold the handlers in millicore.toml to their snapshots
  entry: millicore test
  language: rust
  pass_filenames: false

- id: millicore-scan
  name: millicore scan
  description: Find the repository's quantity handlers, and fail on the faults that a commit brings in
  entry: millicore scan --hook
  args: [--base, HEAD]
  language: rust
  pass_filenames: false
