- id: millicore-lint
  name: millicore lint
  description: Find faulty CPU and memory quantities in deployment files
  entry: millicore lint --allow-empty
  language: rust
  files: \.(ya?ml|json|template)$
  require_serial: true

- id: millicore-test
  name: millicore test
  description: Hold the handlers in millicore.toml to their snapshots
  entry: millicore test
  language: rust
  pass_filenames: false
