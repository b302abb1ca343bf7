import { FileCode, Gamepad2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { project } from '../project/store';
import { Button, Hint, Section } from '../ui';
import handheld from './handheld.svg';
import { blueprintTask, downloadBlueprint, downloadRom, romTask } from './downloads';
import { TaskStatus } from './TaskStatus';

export function Rom(): VNode {
  return (
    <section class="take-rom">
      <div class="take-rom-head">
        <img src={handheld} alt="" width={104} height={62} />
        <div>
          <h3>Play this very world</h3>
          <p>A survival game for the Game Boy Advance that starts in your world.</p>
        </div>
      </div>
      <Button
        kind="primary"
        wide
        icon={Gamepad2}
        disabled={!project.value}
        onClick={() => void downloadRom()}
      >
        Download GBA ROM
      </Button>
      <TaskStatus task={romTask} />
    </section>
  );
}

export function Blueprint(): VNode {
  return (
    <Section title="For your own game">
      <Hint>
        The built blueprint is the one file that a programmer needs. With the seed “
        {project.value?.seed}”, it makes your world on any console.
      </Hint>
      <Button
        wide
        icon={FileCode}
        disabled={!project.value}
        onClick={() => void downloadBlueprint()}
      >
        Download blueprint
      </Button>
      <TaskStatus task={blueprintTask} />
    </Section>
  );
}
