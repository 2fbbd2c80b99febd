export default {
  roots: ['<rootDir>/__tests__', '<rootDir>/src'],
  testMatch: ['**/*.test.ts'],
  // The runner test needs act and a network namespace: `npm run test:runner`.
  testPathIgnorePatterns: ['/node_modules/', '/__tests__/runner/'],
  // Tests run in plain Node, so a worker loads each module once, where jest's sandbox loads it for every test file.
  runner: 'jest-light-runner/child-process',
  transform: {},
  setupFiles: ['<rootDir>/__tests__/support/jest/setup.js'],
  // Tests spend half of their time waiting for git and for timers.
  maxWorkers: '100%',
  globalSetup: '<rootDir>/__tests__/support/jest/global-setup.js',
  globalTeardown: '<rootDir>/__tests__/support/jest/global-teardown.js',
}
