// `cargo xtask studio --bench`. It prints figures beside their goals, and fails on none of them.
import type { Browser, Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { openGamePage, type Game } from './game-page';
import { test } from './harness';
import { drag, openPanel, settled } from './steps';

const NATIVE = process.env.STUDIO_BENCH ?? '';
const RADIUS = 32;
const RUNS = 3;

test.describe.configure({ timeout: 0 });

function row(...cells: (string | number)[]): void {
  const text = (cell: string | number): string =>
    typeof cell === 'string' ? cell : cell.toFixed(cell < 10 ? 2 : 0);
  console.log(`| ${cells.map(text).join(' | ')} |`);
}

test('generation', async ({ page, context }) => {
  const url = await openGamePage(page);
  const session = await context.newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN);
  };
  row('preset', 'Chromium, µs a chunk', 'native', 'times native (goal 2.5)');
  for (const preset of ['planet', 'continent', 'classic'] as const) {
    const [web, native] = [[] as number[], [] as number[]];
    for (let run = 0; run < RUNS; run++) {
      const start = await page.evaluateHandle(
        async ({ url, preset, radius }) => {
          const game = (await import(url)) as Game;
          await game.default();
          const world = game.World.create(7, preset, { radius });
          return { world, ...world.spawn() };
        },
        { url, preset, radius: RADIUS },
      );
      const before = await cpuMs();
      await start.evaluate(({ world, x, z }) => world.loadAround(x, z));
      web.push((await cpuMs()) - before);
      await start.evaluate(({ world }) => world.free());
      native.push(Number(execFileSync(NATIVE, [preset, '7', String(RADIUS)])));
    }
    const best = (runs: number[]): number => (1000 * Math.min(...runs)) / (2 * RADIUS + 1) ** 2;
    row(preset, best(web), best(native), best(web) / best(native));
  }
});

/** An event of Chromium's trace. Times are in microseconds, and `tdur` is the thread's CPU time. */
interface Traced {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

/** Milliseconds from the end of an input to each picture, and the page's longest task meanwhile. */
type Cost = Record<
  'coarse' | 'sharp' | 'coarseCpu' | 'sharpCpu' | 'longest' | 'longestCpu',
  number
>;

function costOf(events: Traced[]): Cost {
  const marks = (name: string): Traced[] =>
    events.filter((event) => event.name === name).sort((a, b) => a.ts - b.ts);
  const input = marks('input').at(-1);
  const coarse = marks('coarse').find(({ ts }) => ts > (input?.ts ?? NaN));
  const sharp = marks('sharp').at(-1);
  if (!input || !coarse || !sharp) throw new Error('The trace lacks a mark.');
  const own = events.filter(({ pid }) => pid === input.pid);
  const workers = own.filter(({ args }) => args?.name === 'DedicatedWorker thread');
  const threads = new Set([input, ...workers].map(({ tid }) => tid));
  const tasks = own.filter(({ name, tid }) => name === 'RunTask' && threads.has(tid));
  // A task that straddles a mark counts in proportion.
  const cpuUntil = (end: number): number =>
    tasks.reduce((sum, { ts, dur = 0, tdur = 0 }) => {
      const within = Math.min(ts + dur, end) - Math.max(ts, input.ts);
      return within > 0 ? sum + (tdur * within) / dur : sum;
    }, 0);
  const onPage = tasks.filter(({ tid }) => tid === input.tid);
  return {
    coarse: (coarse.ts - input.ts) / 1000,
    sharp: (sharp.ts - input.ts) / 1000,
    coarseCpu: cpuUntil(coarse.ts) / 1000,
    sharpCpu: cpuUntil(sharp.ts) / 1000,
    longest: Math.max(...onPage.map(({ dur = 0 }) => dur)) / 1000,
    longestCpu: Math.max(...onPage.map(({ tdur = 0 }) => tdur)) / 1000,
  };
}

async function measure(browser: Browser, page: Page, act: () => Promise<void>): Promise<Cost> {
  await settled(page);
  await page.evaluate(() => performance.clearMarks());
  const categories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
  await browser.startTracing(page, { categories });
  await act();
  await page.evaluate(async () => {
    const last = (name: string): number =>
      performance.getEntriesByName(name).at(-1)?.startTime ?? NaN;
    while (!(last('sharp') > last('coarse') && last('coarse') > last('input'))) {
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  });
  await settled(page);
  const trace = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: Traced[] };
  return costOf(trace.traceEvents);
}

test('pictures', async ({ browser, page }) => {
  await page.goto('./');
  await page.evaluate(() => {
    for (const type of ['keydown', 'pointerup']) {
      addEventListener(type, () => performance.mark('input'), { capture: true });
    }
  });
  const seed = page.getByLabel('Seed', { exact: true });
  const find = page.getByRole('searchbox', { name: 'Find a setting' });
  const level = page.getByRole('slider', { name: 'Water level' });
  const changes: [string, string | undefined, (run: number) => Promise<void>][] = [
    ['a new seed', undefined, (run) => seed.fill(`seed ${run}`).then(() => seed.press('Enter'))],
    ['a slider', 'Tune', () => find.fill('sea first').then(() => level.press('ArrowRight'))],
    [
      'a brush stroke',
      'Paint',
      (run) =>
        drag(
          page,
          [-100, -50, 0, 50, 100].map((x) => [x, 80 * run - 80 + x / 5]),
        ),
    ],
  ];
  row(
    'after',
    ...['coarse, ms', 'sharp', 'share', 'coarse, CPU ms', 'sharp', 'share (goal 0.1)'],
    ...['longest task, ms', 'its CPU'],
  );
  for (const [name, panel, change] of changes) {
    if (panel) await openPanel(page, panel);
    const costs: Cost[] = [];
    for (let run = 0; run < RUNS; run++)
      costs.push(await measure(browser, page, () => change(run)));
    const sorted = (key: keyof Cost): number[] => costs.map((it) => it[key]).sort((a, b) => a - b);
    const median = (key: keyof Cost): number => sorted(key)[RUNS >> 1] ?? NaN;
    const pair = (coarse: number, sharp: number): number[] => [coarse, sharp, coarse / sharp];
    row(
      name,
      ...pair(median('coarse'), median('sharp')),
      ...pair(median('coarseCpu'), median('sharpCpu')),
      ...(['longest', 'longestCpu'] as const).map((key) => Math.max(...sorted(key))),
    );
  }
});
