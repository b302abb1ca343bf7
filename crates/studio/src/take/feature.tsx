import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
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

/** The ROM and the blueprint are the project's, so they step back while a save is on the map. */
function View(): VNode {
  const name = shownSave.value?.name;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    panel.current?.scrollIntoView();
  }, [name]);
  return (
    <div ref={panel} class="take">
      {name === undefined ? <Rom /> : <Save />}
      <Export />
      {name === undefined && (
        <div>
          <Blueprint />
          <Save />
        </div>
      )}
    </div>
  );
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
