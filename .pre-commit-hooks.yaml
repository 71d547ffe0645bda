# pre-commit compiles these three, from the newest crates that Cargo.toml allows.
- &lint
  id: millicore-lint
  name: millicore lint
  description: Find faulty CPU and memory quantities in deployment files
  entry: millicore lint --allow-empty
  language: rust
  files: \.(ya?ml|json|tf|tofu|hcl|nomad|job|template|tpl|tmpl|gotmpl|j2|jinja2?)$
  require_serial: true

- &test
  id: millicore-test
  name: millicore test
  description: Hold the handlers in millicore.toml to their snapshots
  entry: millicore test
  language: rust
  pass_filenames: false

- &scan
  id: millicore-scan
  name: millicore scan
  description: Find the repository's quantity handlers, and fail on the faults that a commit brings in
  entry: millicore scan --hook
  args: [--base, HEAD]
  language: rust
  pass_filenames: false

# These take the release's archive, or else build from Cargo.lock.
- <<: *lint
  id: millicore-lint-locked
  entry: scripts/hook lint --allow-empty
  language: script

- <<: *test
  id: millicore-test-locked
  entry: scripts/hook test
  language: script

- <<: *scan
  id: millicore-scan-locked
  entry: scripts/hook scan --hook
  language: script

# These run the millicore on the PATH.
- <<: *lint
  id: millicore-lint-installed
  entry: millicore lint --allow-empty
  language: system

- <<: *test
  id: millicore-test-installed
  entry: millicore test
  language: system

- <<: *scan
  id: millicore-scan-installed
  entry: millicore scan --hook
  language: system
