import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relative addresses let any path of any static host serve the page.
  base: './',
  build: {
    outDir: '../../target/studio',
    emptyOutDir: true,
    // The size of the whole site is held by `cargo xtask studio`.
    chunkSizeWarningLimit: 1024,
    reportCompressedSize: false,
  },
  worker: { format: 'es' },
  test: { include: ['src/**/*.test.ts'] },
});
