import { FolderOpen, MapPin } from 'lucide-preact';
import type { VNode } from 'preact';
import { shownSave, type SaveSource } from '../engine/world';
import { visit } from '../explore/marker';
import { Button, FileButton, Hint, Notice, Section, Select, Switch } from '../ui';
import { marksEdits } from './marks';
import { count } from './plan';
import { contents, openSave, ROM_ENDING, SAVE_ENDINGS, saveTask, switchTo } from './saves';
import type { SaveContents } from './take.worker';
import { TaskStatus } from './TaskStatus';

function playTime(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes === 0) return `${Math.floor(milliseconds / 1000)} s`;
  return minutes < 60
    ? `${minutes} min`
    : `${count(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

function Numbered(props: {
  label: string;
  value: number;
  all: number[];
  onChange: (number: number) => Promise<void>;
}): VNode | null {
  const { label, value, all, onChange } = props;
  if (all.length < 2) return null;
  const options = all.map((number) => ({ value: String(number), label: `${label} ${number}` }));
  return (
    <Select
      {...{ label, options }}
      value={String(value)}
      onChange={(it) => void onChange(Number(it))}
    />
  );
}

function Contents({ source, read }: { source: SaveSource; read: SaveContents }): VNode {
  const { slots, slot, dimension, chunks } = read;
  const facts = {
    File: source.name,
    Seed: slot.seed,
    Blueprint:
      slot.dimensions.find((it) => it.dimension === dimension)?.preset ?? 'a designer’s own',
    Played: playTime(slot.clockMs),
    'Edited chunks': count(chunks.length / 2),
  };
  return (
    <>
      <Numbered
        label="Slot"
        value={slot.slot}
        all={slots}
        onChange={(it) => switchTo(source, it)}
      />
      <Numbered
        label="Dimension"
        value={dimension}
        all={slot.dimensions.map((it) => it.dimension)}
        onChange={(it) => switchTo(source, slot.slot, it)}
      />
      <dl class="take-facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {slot.droppedCommit && (
        <Notice kind="warning">
          The game was cut off while it saved. This is the save from just before.
        </Notice>
      )}
      {slot.players
        .filter((player) => player.dimension === dimension)
        .map((player) => (
          <Button key={player.name} wide icon={MapPin} onClick={() => visit(player)}>
            {player.name} at {player.x}, {player.z}
          </Button>
        ))}
      <Switch
        label="Outline the edited chunks"
        checked={marksEdits.value}
        onChange={(on) => (marksEdits.value = on)}
      />
    </>
  );
}

export function Save(): VNode {
  const [source, read] = [shownSave.value, contents.value];
  return (
    <Section title="A player’s world">
      {source && read ? (
        <Contents source={source} read={read} />
      ) : (
        <Hint>
          Drop a save or an emulator’s .sav on the map to see what the player has built. Your
          project stays as it is.
        </Hint>
      )}
      <FileButton
        wide
        multiple
        icon={FolderOpen}
        accept={[...SAVE_ENDINGS, ROM_ENDING].join()}
        onFiles={(files) => void openSave(files)}
      >
        {source ? 'Open another save' : 'Open a save'}
      </FileButton>
      <TaskStatus task={saveTask} />
    </Section>
  );
}
