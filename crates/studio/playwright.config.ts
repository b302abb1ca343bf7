import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function chromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!path) throw new Error('Chromium is not on the PATH. Install it, or set CHROMIUM to it.');
  return path;
}

export default defineConfig({
  testDir: 'e2e',
  outputDir: process.env.STUDIO_RESULTS ?? '../../target/studio-results',
  // The page has workers of its own.
  workers: 1,
  forbidOnly: true,
  // A test that passes only the second time is listed as flaky.
  retries: 1,
  reporter: 'list',
  // These only end a test that is stuck. Speed is the benchmark's business.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  testMatch: process.env.STUDIO_BENCH ? '*.bench.ts' : '*.spec.ts',
  use: {
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    actionTimeout: 90_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: chromium(),
      args: [
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        // WebGL without a GPU.
        '--use-angle=swiftshader',
        '--enable-unsafe-swiftshader',
        // Otherwise the whole page is drawn through that, at nearly twice the cost.
        '--disable-gpu-compositing',
      ],
    },
  },
});
