packages:
  - packages/*
  - benchmarks
  - examples
  - scenarios
  - test-support

minimumReleaseAge: 1440

# Tests may import any package and any test library; sources may not (scripts/check-imports.js).
publicHoistPattern:
  - '@holdfast/*'

allowBuilds:
  '@parcel/watcher': false
  '@swc/core': false
  esbuild: false
  protobufjs: false
  unrs-resolver: false
