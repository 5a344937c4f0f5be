name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install dmhost, and play the demo
        run: python host/install.py
      - name: Run the tests
        run: python host/install.py --test
        env:
          UV_PYTHON: ${{ matrix.python }}
      - name: Check the style, the types and the imports
        if: matrix.system == 'ubuntu-latest'
        run: |
          python -m pip install uv
          uv run ruff check .
          uv run ruff format --check .
          .ci/biome
          uv run mypy
          uv run lint-imports
        env:
          UV_PYTHON: ${{ matrix.python }}
