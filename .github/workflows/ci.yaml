name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: bash .ci/run

  emulator:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      ACCEPT_EULA: 'Y'
      HOLDFAST_TEST_SERVICE_BUS: Endpoint=sb://127.0.0.1;SharedAccessKeyName=RootManageSharedAccessKey;SharedAccessKey=SAS_KEY_VALUE;UseDevelopmentEmulator=true
      HOLDFAST_TEST_SERVICE_BUS_ADMIN: Endpoint=sb://127.0.0.1:5300;SharedAccessKeyName=RootManageSharedAccessKey;SharedAccessKey=SAS_KEY_VALUE;UseDevelopmentEmulator=true
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: docker compose -f emulator/compose.yaml up --detach
      - run: curl --fail --retry 60 --retry-delay 2 --retry-all-errors http://127.0.0.1:5300/health
      - run: npm test -- --runInBand packages/service-bus
      - if: failure()
        run: docker compose -f emulator/compose.yaml logs service-bus
