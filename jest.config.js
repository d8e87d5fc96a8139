module.exports = {
  testMatch: ['<rootDir>/{packages/*,examples,test-support}/test/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/examples/.*/package.json'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  testTimeout: 30_000,
};
