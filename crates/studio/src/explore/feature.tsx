import type { Feature } from '../app/feature';
import { openPanel } from '../app/panels';
import { showLabels } from '../map/options';
import { FirstSteps } from './FirstSteps';
import { Frame3d, is3d, visitSpawn } from './Frame3d';
import { Layers } from './Layers';
import { Places, wantsPlace } from './Places';
import { Readout } from './Readout';
import { rollSeed, Seed } from './Seed';
import { SeedFinder } from './SeedFinder';
import { Share } from './Share';
import { map } from '../map/map';
import './explore.css';

function askForPlace(): void {
  openPanel.value = 'explore';
  wantsPlace.value = true;
}

export const feature: Feature = {
  panel: {
    id: 'explore',
    View: () => (
      <>
        <Seed />
        <Layers />
        <Places />
        <SeedFinder />
        <FirstSteps />
      </>
    ),
  },
  Toolbar: Share,
  Overlay: () => (
    <>
      {!is3d.value && <Readout />}
      <Frame3d />
    </>
  ),
  keys: [
    { keys: 'm', does: 'Put the focus on the map', run: () => map.getTargetElement()?.focus() },
    { keys: 'g', does: 'Go to a place', run: askForPlace },
    { keys: '0', does: 'Go to the spawn point', run: () => void visitSpawn() },
    { keys: 'l', does: 'Show or hide names', run: () => (showLabels.value = !showLabels.value) },
    { keys: 'v', does: 'Switch between the map and 3D', run: () => (is3d.value = !is3d.value) },
    { keys: 'r', does: 'Roll a seed', run: rollSeed, panel: 'explore' },
  ],
};
