name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  debian:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    container:
      image: debian:12
      # The tests end background processes, which something must reap, and one attaches gdb.
      options: --init --cap-add=SYS_PTRACE --shm-size=1g
    env:
      CCACHE_MAXSIZE: 2G
      LANG: C.UTF-8
    steps:
      - name: Install what the checkout and the cache need
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd

      - uses: actions/checkout@v4

      - name: Let the lint list the checkout's files
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"

      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/reticle
            ~/.npm
          key: debian-12-${{ github.sha }}
          restore-keys: debian-12-

      - name: Test and lint
        run: .ci/run

      - name: Make the package
        run: scripts/package

      - uses: actions/upload-artifact@v4
        with:
          name: reticle-deb
          path: build-system/reticle_*.deb
          if-no-files-found: error
