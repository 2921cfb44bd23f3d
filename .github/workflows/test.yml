name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      # ../shared is not in the repository. With CI=true, the tests that need it would fail.
      CI: "false"
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # some tests compare with the released commit
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python run.py fetch
      - run: python run.py test
      - run: python run.py build
      - run: python run.py report data/studies/community-society.toml
