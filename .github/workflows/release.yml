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
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add ${{ matrix.target }}
      - run: cargo build --locked --release --target ${{ matrix.target }}
      - name: Pack the binary, its completions and its manual page
        env:
          PACKAGE: tictactoe-${{ github.ref_name }}-${{ matrix.name }}
          BINARY: target/${{ matrix.target }}/release/tictactoe${{ matrix.suffix }}
        run: |
          mkdir -p "$PACKAGE/completions" dist
          cp -r "$BINARY" README.md CHANGELOG.md docs examples screenshots "$PACKAGE"
          "$BINARY" man > "$PACKAGE/tictactoe.1"
          "$BINARY" completions bash > "$PACKAGE/completions/tictactoe.bash"
          "$BINARY" completions fish > "$PACKAGE/completions/tictactoe.fish"
          "$BINARY" completions zsh > "$PACKAGE/completions/_tictactoe"
          "$BINARY" completions powershell > "$PACKAGE/completions/_tictactoe.ps1"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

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
