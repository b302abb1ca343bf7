import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Feature } from '../app/feature';
import { openPanel } from '../app/panels';
import { shownSave } from '../engine/world';
import { Banner } from '../ui';
import { exportTask, romTask } from './downloads';
import { Export } from './Export';
import { Blueprint, Rom } from './Game';
import { drawEdits } from './marks';
import { Save } from './Save';
import { isRom, isSave, openSave, saveTask } from './saves';
import { TaskStatus } from './TaskStatus';
import './take.css';

/** A save that is on the map comes first. */
function View(): VNode {
  const [save, rom, land, blueprint] = [
    <Save key="save" />,
    <Rom key="rom" />,
    <Export key="land" />,
    <Blueprint key="blueprint" />,
  ];
  return <>{shownSave.value ? [save, land, rom, blueprint] : [rom, land, blueprint, save]}</>;
}

/** Work goes on while the panel is closed, and shows over the map then. */
function Overlay(): VNode {
  useEffect(drawEdits, []);
  const tasks = openPanel.value === 'take' ? [] : [romTask, exportTask, saveTask];
  return (
    <>
      {tasks.map(
        (task) =>
          task.running.value && (
            <Banner>
              <TaskStatus task={task} />
            </Banner>
          ),
      )}
    </>
  );
}

export const feature: Feature = {
  panel: { id: 'take', View },
  Overlay,
  drops: [
    {
      what: 'a save (.sav)',
      accepts: (files) => files.every(({ file }) => isSave(file) || isRom(file)),
      take: (files) => openSave(files.map(({ file }) => file)),
    },
  ],
};
