name: Set up
description: Installs Node, ffmpeg, Postgres and micromamba, with which the tests get MediaMTX.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 24
        cache: npm

    # Ubuntu 24.04 has only Postgres 16, so the script adds the PostgreSQL project's packages.
    - name: Install ffmpeg and Postgres 17
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y --no-install-recommends ffmpeg postgresql-common
        sudo /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y
        sudo apt-get install -y --no-install-recommends postgresql-17

    - uses: mamba-org/setup-micromamba@v2
