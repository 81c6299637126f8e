# Runs every tier of the tests against Supabase's own services, to catch where the stand-ins differ.
name: Supabase

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        flags: ["", --system]
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # Some tests still start an embedded stack of their own.
      - uses: ./.github/actions/set-up

      - name: Test on `supabase start`
        run: npm test -- --supabase ${{ matrix.flags }}
        env:
          # The runner's Chromium is built without H.264.
          CHROMIUM_PATH: /usr/bin/google-chrome

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ strategy.job-index }}
          path: test-results
