name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        target: [any_bytes, bounded_work, model, round_trip, arithmetic, reply, lint, table, source]
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      # A cache is never rewritten, so each night restores the latest and saves a new one.
      - uses: actions/cache/restore@v6
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.target }}-${{ github.run_id }}
          restore-keys: corpus-${{ matrix.target }}-
      - run: scripts/fuzz --seconds 1800 --prune ${{ matrix.target }}
      - if: always()
        uses: actions/cache/save@v6
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.target }}-${{ github.run_id }}
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: crashes-${{ matrix.target }}
          path: fuzz/artifacts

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
      - run: mkdir -p target && bash .ci/run --all
        env:
          SEED: ${{ github.run_id }}

  benchmarks:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo bench --locked --no-default-features --bench quantity -- --output-format bencher | tee benchmarks.txt
        shell: bash
        env:
          # rust-cache keeps the folders of target/criterion without their files, and criterion then
          # prints errors in the middle of the lines that the chart is made from.
          CRITERION_HOME: ${{ runner.temp }}/criterion
      - name: Start the history's branch if there is none
        run: |
          if ! git ls-remote --exit-code origin gh-pages; then
            empty=$(git hash-object -w -t tree /dev/null)
            commit=$(git -c user.name=github-actions -c user.email=github-actions@github.com commit-tree "$empty" -m "Start the history")
            git push origin "$commit:refs/heads/gh-pages"
          fi
      # It keeps the results on the gh-pages branch, with a chart at dev/bench/.
      - uses: benchmark-action/github-action-benchmark@v1
        with:
          tool: cargo
          output-file-path: benchmarks.txt
          github-token: ${{ secrets.GITHUB_TOKEN }}
          auto-push: true
