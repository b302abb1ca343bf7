// Each project opens where it was last looked at.
import { computed, effect, untracked } from '@preact/signals';
import { outlineFolder, presetOf } from 'terrella/design';
import { shownSave } from '../engine/world';
import { project, type Files } from '../project/store';
import { goTo, HOME, showArea, sight, type Sight } from './map';

type Place = Pick<Sight, 'centre' | 'step'>;

const key = computed(() => project.value && `terrella-view-${project.value.id}`);

/** Where the browser refuses storage, only the view is lost. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The land of the other presets is this much smaller than a planet's. */
const SMALLER = 4;

/** Shows the painted land if there is any, or else the middle of the world. */
function showFirst(files: Files): void {
  const [painted] = outlineFolder(files).images;
  if (painted) {
    const { origin, width, rows, scale } = painted;
    showArea({ x: origin[0], z: origin[1], width: width * scale, depth: rows * scale });
  } else {
    goTo(HOME.centre, presetOf(files) === 'planet' ? HOME.step : HOME.step / SMALLER);
  }
}

function restore(key: string): void {
  const place = withStorage((storage) => JSON.parse(storage.getItem(key) ?? '') as Place);
  if (place) goTo(place.centre, place.step);
  else if (project.value) showFirst(project.value.files);
}

export function rememberViews(): void {
  effect(() => {
    const opened = key.value;
    if (opened && !shownSave.value) untracked(() => restore(opened));
  });
  effect(() => {
    const { centre, step } = sight.value;
    const opened = key.peek();
    if (!opened || shownSave.peek()) return;
    withStorage((storage) => storage.setItem(opened, JSON.stringify({ centre, step })));
  });
}
