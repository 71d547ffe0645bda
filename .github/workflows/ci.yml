name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      # The record of the checks that have passed on their present inputs.
      - uses: actions/cache@v6
        with:
          path: target/passed
          key: passed-${{ github.run_id }}
          restore-keys: passed-
      - run: mkdir -p target && bash .ci/run

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
      # The system's Bash is 3.2, which no other job has.
      - run: PATH=/bin:$PATH cargo test --locked --test real_tools -- --ignored adapters::node adapters::shell shell_ javascript_

  core-on-windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo build --locked --no-default-features --features check

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
