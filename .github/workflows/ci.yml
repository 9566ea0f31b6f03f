name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # The formatters and compilers are Debian 12's: other versions format and warn differently.
    container:
      image: debian:12
      options: --init # reaps the processes that tests kill
    timeout-minutes: 60
    steps:
      - name: Install git, without which the checkout would have no history
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git
          git config --system safe.directory '*'
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash .ci/run
