name: Test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly: pip takes the newest release of every library

permissions:
  contents: read

jobs:
  pip:
    runs-on: ubuntu-latest
    container: python:${{ matrix.python }}-bookworm # Debian, for its Chromium
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the tests run the last release's notebooks
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  windows-and-macos:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python course.py start --copy-only
      - run: python course.py test -q --ignore tests/browser

  colab-versions-and-wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install uv && bash tools/check_wheels.sh
      - run: bash tools/check_colab.sh

  installs:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: bash tools/check_installs.sh

  conda:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: bash tools/check_binder.sh
