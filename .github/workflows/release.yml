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
          # With musl the binary is static, so it starts whatever C library the system has.
          - { os: ubuntu-24.04, name: linux-x86_64, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, name: macos-arm64, target: aarch64-apple-darwin }
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add ${{ matrix.target }}
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl
      - run: tools/package/build ${{ matrix.target }} ${{ matrix.name }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: |
            target/packages/*.tar.gz
            target/packages/*.zip

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
