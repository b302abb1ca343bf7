import type { Feature } from '../app/feature';
import { isSettingsFile } from './folder';
import { openFolder, openZip } from './open';
import { saveZip } from './save';
import { StorageWarning } from './StorageWarning';
import { redo, undo } from './store';
import { Toolbar } from './Toolbar';
import { sayError } from '../ui';
import './project.css';

export const feature: Feature = {
  Toolbar,
  Overlay: StorageWarning,
  drops: [
    {
      what: 'a blueprint’s .zip',
      accepts: (files) => files.length === 1 && files.every(({ path }) => /\.zip$/i.test(path)),
      take: async ([zip]) => zip && openZip(zip.file),
    },
    {
      what: 'a blueprint’s folder',
      accepts: (files) => files.some(({ path }) => path.includes('/') || isSettingsFile(path)),
      take: openFolder,
    },
  ],
  keys: [
    { keys: '$mod+z', does: 'Undo', run: () => void undo() },
    { keys: '$mod+Shift+z', does: 'Redo', run: () => void redo() },
    { keys: '$mod+y', does: 'Redo', run: () => void redo() },
    { keys: '$mod+s', does: 'Save as zip', run: () => void saveZip().catch(sayError) },
  ],
};
