import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // The browser tests need Chromium and the corpus checks need the corpus, so each has a command of its own.
    exclude: [...configDefaults.exclude, 'test/browser/**', 'test/corpus/**'],
    // Temporal's native core does not survive the thread pool.
    pool: 'forks',
    poolOptions: { forks: { maxForks: 2, minForks: 1 } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
