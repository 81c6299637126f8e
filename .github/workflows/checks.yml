# The three steps of .ci/run, side by side.
name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  run:
    name: ${{ matrix.command }}
    strategy:
      fail-fast: false
      matrix:
        command: [npm run check, npm test, npm test -- --system]
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: ./.github/actions/set-up

      - run: ${{ matrix.command }}
        env:
          # The runner's Chromium is built without H.264.
          CHROMIUM_PATH: /usr/bin/google-chrome

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ strategy.job-index }}
          path: test-results
