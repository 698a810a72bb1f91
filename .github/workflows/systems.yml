name: Linux, macOS and Windows

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      # The commands are taken from the docs, so that they cannot go stale.
      - name: Install, ask, and do the main job
        if: runner.os != 'Windows'
        run: |
          bash -ec "$(grep -m1 'bin/twinlex' README.md)"
          .venv/bin/python .ci/main_job.py
      - name: Test
        if: runner.os != 'Windows'
        run: bash -ec "$(grep -m1 'bin/pytest' README.md)"

      - name: Install, ask, and do the main job in PowerShell
        if: runner.os == 'Windows'
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Invoke-Expression (Select-String -SimpleMatch 'Scripts\twinlex' docs/platforms.md)[0].Line
          .venv\Scripts\python .ci\main_job.py
      - name: Test in PowerShell
        if: runner.os == 'Windows'
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Invoke-Expression (Select-String -SimpleMatch 'Scripts\pytest' docs/platforms.md)[0].Line

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/lowest
