import { writeFileSync } from 'node:fs';
import { openGamePage, type Game } from './game-page';
import { expect, terrella, test } from './harness';

test('a save goes from a worker to the page, and on to the command line', async ({ page }) => {
  const { seen, save } = await page.evaluate(
    async (url) => {
      const script = `import init, { World } from '${url}';
        await init();
        const world = World.create('web', 'planet', { radius: 1 });
        world.loadAround(0, 0);
        world.setBlock(1, 120, 2, 'log');
        postMessage(world.save());`;
      const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
      const worker = new Worker(address, { type: 'module' });
      const { data } = await new Promise<MessageEvent<Uint8Array>>((resolve, reject) =>
        Object.assign(worker, { onmessage: resolve, onerror: reject }),
      );
      const game = (await import(url)) as Game;
      await game.default();
      const world = game.World.open(data, { radius: 1 });
      world.loadAround(0, 0);
      world.setBlock(1, 121, 2, 'planks');
      const kinds = world.blockKinds();
      const ids = Array.from({ length: world.height }, (_, y) => world.block(1, y, 2));
      const seen = ids.flatMap((id, y) => (id ? `1,${y},2,${kinds[id]?.name ?? ''}` : []));
      return { seen, save: Array.from(world.save()) };
    },
    await openGamePage(page),
  );
  expect(seen.slice(-2)).toEqual(['1,120,2,log', '1,121,2,planks']);
  writeFileSync(test.info().outputPath('web.sav'), Uint8Array.from(save));
  const printed = terrella('blocks', '--save=web.sav', '--origin=1,2', '--size=1x1');
  expect(printed.toString().trim().split('\n').slice(1)).toEqual(seen);
});
