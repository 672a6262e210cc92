import { configDefaults, defineConfig } from 'vitest/config';

/** The run on PostgreSQL would only repeat these. */
const NO_DATABASE = ['test/unit/**', 'test/faults/fuzz.test.ts', 'test/server/temporal-cli.test.ts'];

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // The browser tests need Chromium and the corpus checks need the corpus, so each has a command of its own.
    exclude: [
      ...configDefaults.exclude,
      'test/browser/**',
      'test/corpus/**',
      ...(process.env.CLOSEBOOK_TEST_POSTGRES ? NO_DATABASE : []),
    ],
    // Temporal's native core does not survive the thread pool.
    pool: 'forks',
    // Each fork loads the product once, not once a file. So a test puts back whatever it changes in its process.
    poolOptions: { forks: { maxForks: 2, minForks: 1, isolate: false } },
    unstubEnvs: true,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
