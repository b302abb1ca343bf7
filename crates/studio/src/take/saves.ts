// Shows a player's save in place of the project, which it leaves alone.
import { batch, computed, signal } from '@preact/signals';
import { maxSaveBytes } from 'terrella/design';
import { openPanel } from '../app/panels';
import { builtDesign, design, shownSave, type SaveSource } from '../engine/world';
import { goTo } from '../map/map';
import { messageOf } from '../ui';
import type { SaveContents } from './take.worker';
import { Task } from './task';

/** What emulators, flash cartridges and the sandbox call a save. */
export const SAVE_ENDINGS = ['.sav', '.srm', '.sa1', '.sa2', '.fla', '.saveram'];
export const ROM_ENDING = '.gba';
/** The most that a cartridge holds. */
const MAX_ROM_BYTES = 32 << 20;
/** Single blocks can be made out from this near. */
const NEAR_STEP = 1 / 4;

export const saveTask = new Task();

const lastRead = signal<SaveContents>();
/** What the save on the map holds. */
export const contents = computed(() => shownSave.value && lastRead.value);

export function isSave({ name }: File): boolean {
  return SAVE_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
}

export function isRom({ name }: File): boolean {
  return name.toLowerCase().endsWith(ROM_ENDING);
}

function show(source: Pick<SaveSource, 'name' | 'save' | 'images'>, read: SaveContents): void {
  batch(() => {
    lastRead.value = read;
    shownSave.value = { ...source, kind: 'save', slot: read.slot.slot, dimension: read.dimension };
  });
  goTo(read.start, NEAR_STEP);
}

async function about<T>(name: string, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    const why = messageOf(cause).replace(/^./, (letter) => letter.toUpperCase());
    throw new Error(`“${name}” cannot be shown. ${why.replace(/\.?$/, '.')}`, { cause });
  }
}

async function bytesOf(file: File, most: number): Promise<Uint8Array> {
  if (file.size > most) throw new Error(`It is over the limit of ${most >> 20} MiB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Opens one save. A ROM that comes with it lends the painted land that the save only names. */
export function openSave(files: File[]): Promise<void> {
  return saveTask.run('Reading the save', async ({ onWorker }) => {
    const [file, ...others] = files.filter((file) => !isRom(file));
    if (!file)
      throw new Error(
        'A ROM holds no player’s progress. Choose the save that the emulator keeps beside it.',
      );
    if (others.length > 0) throw new Error('Choose one save at a time.');
    // Painted land may still be being laid out.
    const images = [(await builtDesign().catch(() => design.peek()))?.blueprint];
    for (const rom of files.filter(isRom)) {
      const read = async (): Promise<Uint8Array | undefined> => {
        const bytes = await bytesOf(rom, MAX_ROM_BYTES);
        return onWorker((api) => api.blueprintOfRom(bytes));
      };
      images.push(await about(rom.name, read));
    }
    await about(file.name, async () => {
      const save = await bytesOf(file, maxSaveBytes());
      const source = { name: file.name, save, images: images.filter((it) => it !== undefined) };
      show(source, await onWorker((api) => api.readSave(save, source.images)));
    });
    openPanel.value = 'take';
    return undefined;
  });
}

/** Shows another slot or dimension of the save on the map. */
export function switchTo(source: SaveSource, slot: number, dimension?: number): Promise<void> {
  return saveTask.run('Reading the save', ({ onWorker }) =>
    about(source.name, async () => {
      show(
        source,
        await onWorker((api) => api.readSave(source.save, source.images, slot, dimension)),
      );
      return undefined;
    }),
  );
}
