export default {
  roots: ['<rootDir>/__tests__', '<rootDir>/src'],
  testMatch: ['**/*.test.ts'],
  // The runner test needs act and a network namespace: `npm run test:runner`.
  testPathIgnorePatterns: ['/node_modules/', '/__tests__/runner/'],
  testTimeout: 120_000,
  // Tests spend half of their time waiting for git and for timers.
  maxWorkers: '100%',
  globalSetup: '<rootDir>/__tests__/support/global-setup.js',
  globalTeardown: '<rootDir>/__tests__/support/global-teardown.js',
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': [
      'ts-jest',
      { useESM: true, tsconfig: { module: 'ESNext', target: 'ES2023', isolatedModules: true, esModuleInterop: true } },
    ],
  },
  // Jest keeps every ES module that a test file loaded, so workers are recycled.
  workerIdleMemoryLimit: '1GB',
}
