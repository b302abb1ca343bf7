import { listTables, readTable } from 'terrella/design';
import type { DroppedFile, Feature } from '../app/feature';
import { openPanel } from '../app/panels';
import { edit } from '../project/store';
import { say } from '../ui';
import { TunePanel } from './Panel';
import { ProblemsDialog } from './Problems';
import { docked, tab } from './state';
import './tune.css';

const TABLE_FILE = /^([^/]*)\.(csv|xlsx)$/i;
/** More than the reader takes, so that it can refuse the rest unread. */
const MOST_BYTES = 32 << 20;

function stemOf(path: string): string | undefined {
  return TABLE_FILE.exec(path)?.[1]?.toLowerCase();
}

/** Puts dropped files in the place of the tables that they are named after. */
async function takeTables(dropped: DroppedFile[]): Promise<void> {
  await edit('replace a table', async (files) => {
    const names = listTables(files).map(({ name }) => name);
    const changes = new Map<string, Uint8Array | null>();
    for (const { path, file } of dropped) {
      const name = names.find((name) => name === stemOf(path));
      if (!name) throw new Error(`${path} is not named after a table: ${names.join(', ')}.`);
      const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
      readTable(new Map([[path, bytes]]), name);
      for (const old of files.keys()) if (stemOf(old) === name) changes.set(old, null);
      // In a saved folder, a name in other letter case would lie beside the old one.
      const same = [...files.keys()].find((old) => old.toLowerCase() === path.toLowerCase());
      changes.set(same ?? path, bytes);
    }
    return changes;
  });
  [openPanel.value, tab.value, docked.value] = ['tune', 'tables', stemOf(dropped[0]?.path ?? '')];
  say(`Took ${dropped.map(({ path }) => path).join(', ')}. Undo brings back what was there.`);
}

export const feature: Feature = {
  panel: { id: 'tune', View: TunePanel },
  Overlay: ProblemsDialog,
  drops: [
    {
      what: 'a table (.csv, .xlsx)',
      accepts: (files) => files.every(({ path }) => TABLE_FILE.test(path)),
      take: takeTables,
    },
  ],
};
