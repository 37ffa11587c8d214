name: check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # This sackson is not on PyPI, so it is never installed by its name alone.
      - name: Install sackson
        env:
          SACKSON_SOURCE: ${{ vars.SACKSON_SOURCE || '' }}
        run: |
          wheels=(vendor/sackson-*.whl)
          if [ -f "${wheels[0]}" ]; then
            python -m pip install "./${wheels[0]}"
          elif [ -n "$SACKSON_SOURCE" ]; then
            python -m pip install "sackson @ $SACKSON_SOURCE"
          else
            echo "::error::Set the repository variable SACKSON_SOURCE, or commit a wheel to vendor/. See README.md."
            exit 1
          fi
      - run: python -m pytest
      - run: sackson check .
