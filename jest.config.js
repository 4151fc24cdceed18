// Tests are ES modules, and import the built package by its name, as a user would.
export default {
  roots: ['<rootDir>/tests'],
  testMatch: ['**/*.test.js'],
  setupFiles: ['<rootDir>/tests/js/support/setup.js'],
  transform: {},
  testTimeout: 120_000,
};
