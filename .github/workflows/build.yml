name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Includes the replays in tests/formats, which must come out the same on every Python.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run

  bundle:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            python: .venv/Scripts/python
            program: dist/Blocks/Blocks.exe
          - os: macos-latest
            python: .venv/bin/python
            program: dist/Blocks.app/Contents/MacOS/Blocks
          - os: ubuntu-22.04 # a bundle runs only where glibc is at least as new as its builder's
            python: .venv/bin/python
            program: xvfb-run -a dist/Blocks/Blocks
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test
        run: python scripts/check.py
      - name: Try the wheel, a git install and a bundle outside the checkout
        run: python scripts/check.py tests/packaging/installs.py
      - name: Build
        run: ${{ matrix.python }} scripts/bundle.py
      - name: Self-test
        run: ${{ matrix.program }} --self-test
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/Blocks-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach the bundles, whose version must be the tag's
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          ls "Blocks-${TAG#v}"-*
          gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" --clobber "Blocks-${TAG#v}"-*
