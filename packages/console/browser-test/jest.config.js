const { transform } = require('../../../jest.config');

module.exports = {
  testMatch: ['<rootDir>/*.test.ts'],
  transform,
  // One browser at a time.
  maxWorkers: 1,
  testTimeout: 120_000,
};
