name: Errors

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest@@defaults
    steps:
      - uses: actions/checkout@v5
        with:
          # errdex diff reads the catalog of the base commit.
          fetch-depth: 0
          submodules: recursive
      - uses: actions/setup-python@v6
        with:
          python-version: "@@python"
      - name: Install errdex
        env:
          # A git URL or a wheel. The repository variable ERRDEX_SOURCE sets it.
          ERRDEX_SOURCE: @@source
        run: python -m pip install "${ERRDEX_SOURCE:?set this repository variable to git+URL of errdex}"
      - name: Look for drift
        run: errdex check --format github
      - name: Look for breaking changes
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: errdex diff --against "$BASE" --format github
