import type { Feature } from './feature';

const modules = import.meta.glob<Feature>('../*/feature.tsx', { eager: true, import: 'feature' });

/** In the order in which they are offered a dropped file. */
export const FEATURES: readonly Feature[] = ['explore', 'take', 'paint', 'tune', 'project'].flatMap(
  (folder) => modules[`../${folder}/feature.tsx`] ?? [],
);
