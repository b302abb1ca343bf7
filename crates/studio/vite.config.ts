import { execFileSync } from 'node:child_process';
import type { Plugin, Rolldown } from 'vite';
import { defineConfig } from 'vitest/config';

// The module and the ROM are most of the site, and xz leaves a fifth less of them than a host's
// gzip does. `src/engine/load.ts` unpacks them.
const rolldownOptions: Rolldown.RolldownOptions = {
  output: {
    assetFileNames: ({ names }) =>
      `assets/[name]-[hash][extname]${names.some((name) => /\.(wasm|gba)$/.test(name)) ? '.xz' : ''}`,
  },
};

const pack: Plugin = {
  name: 'pack',
  enforce: 'post',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== 'asset' || !file.fileName.endsWith('.xz')) continue;
      // The decoder knows only this check. The rest suits instructions of two bytes.
      const tuning = file.fileName.includes('.gba') ? ['--lzma2=preset=6,lc=2,lp=1,pb=1'] : [];
      const options = { input: file.source, maxBuffer: Infinity };
      file.source = execFileSync('xz', ['--check=crc32', ...tuning], options);
    }
  },
};

export default defineConfig({
  // Relative addresses let any path of any static host serve the page.
  base: './',
  plugins: [pack],
  build: {
    outDir: '../../target/studio',
    emptyOutDir: true,
    // The size of the whole site is held by `cargo xtask studio`.
    chunkSizeWarningLimit: 1024,
    reportCompressedSize: false,
    rolldownOptions,
  },
  worker: { format: 'es', rolldownOptions },
  test: { include: ['src/**/*.test.ts'] },
});
