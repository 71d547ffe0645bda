# pre-commit compiles these three, from the newest crates that Cargo.toml allows.
- id: millicore-lint
  name: millicore lint
  description: Find faulty CPU and memory quantities in deployment files
  entry: millicore lint --allow-empty
  language: rust
  files: \.(ya?ml|json|tf|tofu|hcl|nomad|job|template|tpl|tmpl|gotmpl|j2|jinja2?)$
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

# These take the release's archive, or else build from Cargo.lock.
- id: millicore-lint-locked
  name: millicore lint
  description: Find faulty CPU and memory quantities in deployment files
  entry: scripts/hook lint --allow-empty
  language: script
  files: \.(ya?ml|json|tf|tofu|hcl|nomad|job|template|tpl|tmpl|gotmpl|j2|jinja2?)$
  require_serial: true

- id: millicore-test-locked
  name: millicore test
  description: Hold the handlers in millicore.toml to their snapshots
  entry: scripts/hook test
  language: script
  pass_filenames: false

- id: millicore-scan-locked
  name: millicore scan
  description: Find the repository's quantity handlers, and fail on the faults that a commit brings in
  entry: scripts/hook scan --hook
  args: [--base, HEAD]
  language: script
  pass_filenames: false

# These run the millicore on the PATH.
- id: millicore-lint-installed
  name: millicore lint
  description: Find faulty CPU and memory quantities in deployment files
  entry: millicore lint --allow-empty
  language: system
  files: \.(ya?ml|json|tf|tofu|hcl|nomad|job|template|tpl|tmpl|gotmpl|j2|jinja2?)$
  require_serial: true

- id: millicore-test-installed
  name: millicore test
  description: Hold the handlers in millicore.toml to their snapshots
  entry: millicore test
  language: system
  pass_filenames: false

- id: millicore-scan-installed
  name: millicore scan
  description: Find the repository's quantity handlers, and fail on the faults that a commit brings in
  entry: millicore scan --hook
  args: [--base, HEAD]
  language: system
  pass_filenames: false
