module.exports = {
  testMatch: ['<rootDir>/{packages/*,examples,scenarios,test-support}/test/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/examples/.*/package.json'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  // Most suites wait on a broker, so even two cores can run two at once.
  maxWorkers: Math.max(2, require('node:os').availableParallelism() - 1),
  // A suite that starts AsyncLocalStorage would slow every promise of later suites in its process.
  workerIdleMemoryLimit: '1MB',
  testTimeout: 90_000,
};
