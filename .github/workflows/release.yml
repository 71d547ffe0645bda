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
      - id: version
        name: Check the tag, since installers find a release by the version in Cargo.toml
        run: |
          if ! grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml; then
            echo "::error::The tag $GITHUB_REF_NAME is not the version in Cargo.toml. Change one of them, and tag again."
            exit 1
          fi
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: auto
          args: --profile dist --out dist
      # The wheel's program is linked for old systems, so the archive holds the same one.
      - id: pack
        env:
          TARGET: ${{ matrix.target }}
        run: |
          mkdir assets
          cp dist/*.whl assets
          unzip -j dist/*.whl '*/scripts/millicore' -d program
          scripts/install --source > program/SOURCE
          tar -czf "assets/millicore-$GITHUB_REF_NAME-$TARGET.tar.gz" LICENSE -C program millicore SOURCE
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
      - id: digests
        run: sha256sum millicore-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
