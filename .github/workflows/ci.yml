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
  stages:
    name: ${{ matrix.stages }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # Together these are all of `.ci/run`. Stages that share a build share a job.
        stages: [format lint, test slow, release solutions benches, fuzz packages, python, web]
    env:
      CARGO_INCREMENTAL: 0
    steps:
      - uses: actions/checkout@v5
      - if: matrix.stages == 'web'
        run: rustup target add wasm32-unknown-unknown
      - run: .ci/run ${{ matrix.stages }}
