name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: auto
          args: --profile dist --out dist
      # The wheel's program is linked for old systems, so the archive holds the same one.
      - run: |
          mkdir assets
          cp dist/*.whl assets
          unzip -j dist/*.whl '*/scripts/millicore' -d program
          tar -czf "assets/millicore-$GITHUB_REF_NAME-${{ matrix.target }}.tar.gz" LICENSE -C program millicore
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: assets

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
