// The three things that can be taken away: a ROM, a built blueprint and an export.
import { proxy } from 'comlink';
import { fetchUnpacked } from '../engine/load';
import { builtDesign, shownSave } from '../engine/world';
import gameUrl from '../generated/game.gba?url';
import { fileNameOf } from '../project/folder';
import { project } from '../project/store';
import { download, say } from '../ui';
import { fit, request, withNames } from './choices';
import { Task } from './task';

export const romTask = new Task();
export const blueprintTask = new Task();
export const exportTask = new Task();

function projectName(): string {
  return fileNameOf(project.peek()?.name ?? '', 'world');
}

function hand(name: string, content: Blob | Uint8Array): void {
  download(name, content);
  say(`“${name}” is ready.`);
}

function fetchGame(): Promise<Uint8Array> {
  return fetchUnpacked(gameUrl).catch(() => {
    throw new Error('The game did not load. Check your connection, and try again.');
  });
}

export function downloadRom(): Promise<void> {
  return romTask.run('Putting your world into the game', async ({ onWorker }) => {
    const name = projectName();
    const [design, game] = await Promise.all([builtDesign(), fetchGame()]);
    const { rom, roomBytes } = await onWorker((api) => api.rom(game, design));
    hand(`${name}.gba`, rom);
    return `Open it in an emulator such as mGBA. Its save has ${(roomBytes / 1024).toFixed(1)} KiB for what the player builds; drop that save here to see it.`;
  });
}

export function downloadBlueprint(): Promise<void> {
  return blueprintTask.run('Building the blueprint', async ({ abort }) => {
    const { blueprint } = await builtDesign();
    abort.throwIfAborted();
    hand(`${projectName()}.bin`, blueprint);
    return undefined;
  });
}

export function downloadExport(): Promise<void> {
  const save = shownSave.peek();
  const asked = request(
    save ? fileNameOf(save.name.replace(/\.[^.]*$/, ''), 'save') : projectName(),
  );
  const hasNames = asked.format === 'png' && asked.layer === 'map' && withNames.peek();
  return exportTask.run(`Making the ${fit.peek().file}`, async ({ onWorker, report, abort }) => {
    const source = save ?? (await builtDesign());
    const { files, advice } = await onWorker((api) =>
      api.export(source, asked, hasNames, proxy(report)),
    );
    const [file, ...others] = files;
    if (file && others.length === 0) {
      hand(file.name, file.bytes);
    } else {
      const { zipOf } = await import('../project/zip');
      const zip = await zipOf(asked.name, new Map(files.map(({ name, bytes }) => [name, bytes])));
      abort.throwIfAborted();
      hand(`${asked.name}-tiled.zip`, zip);
    }
    return advice && `In Unity, ${advice}.`;
  });
}
