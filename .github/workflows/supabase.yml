# Runs the whole test suite against Supabase's own services, to catch where the stand-ins differ.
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
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm

      # The launcher's own tests still start an embedded stack. Ubuntu 24.04 has only Postgres 16,
      # so the script adds the PostgreSQL project's packages.
      - name: Install ffmpeg and Postgres 17
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends ffmpeg postgresql-common
          sudo /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y
          sudo apt-get install -y --no-install-recommends postgresql-17

      # With which `npm test` gets MediaMTX.
      - uses: mamba-org/setup-micromamba@v2

      - name: Test on `supabase start`
        run: npm test -- --supabase
        env:
          # The runner's Chromium is built without H.264.
          CHROMIUM_PATH: /usr/bin/google-chrome

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results
