// Height maps and models that are dropped or picked.

import { folderLimits } from 'terrella/design';
import { openPanel } from '../app/panels';
import { currentSight, goTo, type Point } from '../map/map';
import { freePath } from '../project/content';
import { fileNameOf } from '../project/folder';
import { messageOf, say } from '../ui';
import { onWorker } from './change';
import { addItem, freePinName, pairOf } from './items';
import { PICTURES_FOLDER } from './sheets';
import { chooseTool, selected } from './state';

const MAX_MIB = 64;
/** The blocks to a pixel at which a building can be made out. */
const MODEL_STEP = 0.5;

/** Reads a file, and has the blueprint's reader look at it. */
async function read<T>(
  file: File,
  check: (bytes: Uint8Array) => Promise<T>,
): Promise<[Uint8Array, T]> {
  try {
    if (file.size > MAX_MIB << 20) throw new Error(`it is over the limit of ${MAX_MIB} MiB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return [bytes, await check(bytes)];
  } catch (cause) {
    throw new Error(`“${file.name}” was not added: ${messageOf(cause)}.`, { cause });
  }
}

function stemOf(file: File, otherwise: string): string {
  // A pin's name has at most 64 bytes, and a letter may take three.
  return fileNameOf(
    file.name
      .normalize()
      .replace(/\.\w+$/, '')
      .slice(0, 19),
    otherwise,
  );
}

function showSelected(): void {
  openPanel.value = 'paint';
  chooseTool('select');
}

/** Lays the picture around `at`, so that it fills about half of the view. */
export async function bringHeightMap(file: File, at: Point = currentSight().centre): Promise<void> {
  const { area } = currentSight();
  const [png, [width, rows]] = await read(file, (bytes) =>
    onWorker((api) => api.heightMapSize(bytes)),
  );
  const { minScale, maxScale } = folderLimits();
  const fitting = 2 ** Math.floor(Math.log2(0.7 * Math.min(area.width / width, area.depth / rows)));
  const scale = Math.min(Math.max(fitting, minScale), maxScale);
  const origin = pairOf({ x: at.x - (width * scale) / 2, z: at.z - (rows * scale) / 2 });
  await addItem('add a height map', 'height_image', false, (files) => {
    const path = freePath(PICTURES_FOLDER + stemOf(file, 'height'), '.png', files.keys());
    return { values: { file: path, origin, scale }, file: [path, png] };
  });
  showSelected();
  say('Drag the height map into place, and set its size in the panel.');
}

export async function bringModel(file: File, at: Point = currentSight().centre): Promise<void> {
  const [vox] = await read(file, (bytes) => onWorker((api) => api.checkModel(bytes)));
  const stem = stemOf(file, 'model');
  let structure: string | undefined;
  await addItem('add a model', 'pin', true, (files) => {
    // A model may also lie beside the tables, and is found there first.
    structure = freePath(
      stem,
      '.vox',
      [...files.keys()].map((path) => path.replace(/^models\//i, '')),
    );
    return {
      values: { name: freePinName(files, stem), at: pairOf(at), structure },
      file: [`models/${structure}`, vox],
    };
  });
  if (structure === undefined || !selected.peek()) return;
  showSelected();
  goTo(at, Math.min(currentSight().step, MODEL_STEP));
  say('The model stands at its pin. Drag the pin to move it.');
}
